// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;
import static org.rvcrypto.graal.asm.VectorUnaryOp.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorAccess;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * SHA-256 and SHA-512 with the vector SHA-2 instructions, which work on four words at a time. SHA-512 needs two registers for those at
 * VLEN 128. As many round constants as fit stay in registers.
 * Extensions: V, Zvkb, and Zvknha or for SHA-512 Zvknhb. Contract: {@code Digests.SHA256}. Clobbers: a0, a2-a4, t0, t1, v0-v31.
 */
public final class Sha2Zvknh {
    private static final int QUAD = 4;
    private static final Register DATA = A0;
    private static final Register STATE = A1;
    private static final Register END = A2;
    private static final Register STATE_PLUS_TWO = A3;
    private static final Register OTHER_CONSTANTS = A4;
    /** Register groups by number. Group 0 holds the mask of the first element. */
    private static final int TEMP = 1;
    private static final int ABEF = 2;
    private static final int CDGH = 3;
    private static final int SAVED = 4;
    private static final int SCHEDULE = 6;
    private static final int CONSTANTS = 10;

    private final RISCV64MacroAssembler asm;
    private final Sha2 sha;
    private final Sew sew;
    private final Lmul lmul;
    private final int quadBytes;
    private final int residentQuads;

    private Sha2Zvknh(RISCV64MacroAssembler asm, Sha2 sha, Lmul lmul) {
        this.asm = asm;
        this.sha = sha;
        this.lmul = lmul;
        sew = sha == Sha2.SHA256 ? Sew.E32 : Sew.E64;
        quadBytes = QUAD * sha.wordBytes();
        residentQuads = Math.min(sha.rounds / QUAD, (32 >> lmul.log2()) - CONSTANTS);
    }

    public static Kernel kernel(Sha2 sha) {
        Extension hash = sha == Sha2.SHA256 ? Extension.ZVKNHA : Extension.ZVKNHB;
        return new Kernel(hash.toString(), Timing.CONSTANT, asm -> emit(asm, sha), Extension.V, Extension.ZVKB, hash);
    }

    private static void emit(RISCV64MacroAssembler asm, Sha2 sha) {
        Label done = new Label();
        asm.branch(BEQ, A2, ZERO, done);
        asm.emit(SLLI, END, A2, Integer.numberOfTrailingZeros(sha.blockBytes()));
        asm.emit(ADD, END, END, DATA);
        if (sha == Sha2.SHA512) {
            Label wide = new Label();
            asm.vlenb(T0);
            asm.li(T1, QUAD * Long.BYTES);
            asm.branch(BGEU, T0, T1, wide);
            new Sha2Zvknh(asm, sha, Lmul.M2).hash();
            asm.jmp(done);
            asm.bind(wide);
        }
        new Sha2Zvknh(asm, sha, Lmul.M1).hash();
        asm.bind(done);
    }

    private void hash() {
        configureForWords();
        asm.vid(group(TEMP), Masking.UNMASKED);
        asm.emit(VMSEQ, V0, group(TEMP), 0);
        asm.la(OTHER_CONSTANTS, sha.roundConstants(asm));
        for (int quad = 0; quad < residentQuads; quad++) {
            asm.vle(sew, group(CONSTANTS + quad), OTHER_CONSTANTS);
            asm.emit(ADDI, OTHER_CONSTANTS, OTHER_CONSTANTS, quadBytes);
        }
        asm.emit(ADDI, STATE_PLUS_TWO, STATE, 2 * sha.wordBytes());
        VectorAccess order = loadStateOrder();
        asm.vload(order, group(ABEF), STATE);
        asm.vload(order, group(CDGH), STATE_PLUS_TWO);
        Label misaligned = new Label();
        Label hashed = new Label();
        asm.emit(ANDI, T0, DATA, sha.wordBytes() - 1);
        asm.branch(BNE, T0, ZERO, misaligned);
        blocks(true);
        asm.jmp(hashed);
        asm.bind(misaligned);
        blocks(false);
        asm.bind(hashed);
        loadStateOrder();
        asm.vstore(order, group(ABEF), STATE);
        asm.vstore(order, group(CDGH), STATE_PLUS_TWO);
    }

    /** The instructions want f, e, b, a in one group, and in the other the words two places on. */
    private VectorAccess loadStateOrder() {
        int size = sha.wordBytes();
        asm.la(T0, asm.constant(new byte[] {(byte) (5 * size), (byte) (4 * size), (byte) size, 0}));
        asm.vle(Sew.E8, group(TEMP), T0);
        return VectorAccess.indexed(Sew.E8, group(TEMP), false);
    }

    private void blocks(boolean aligned) {
        if (!aligned) {
            asm.li(T1, quadBytes);
        }
        Label loop = asm.here();
        if (!aligned) {
            asm.vsetvli(ZERO, T1, VectorType.of(Sew.E8, lmul));
        }
        for (int quad = 0; quad < QUAD; quad++) {
            asm.vle(aligned ? sew : Sew.E8, schedule(quad), DATA);
            asm.emit(ADDI, DATA, DATA, quadBytes);
        }
        if (!aligned) {
            configureForWords();
        }
        for (int quad = 0; quad < QUAD; quad++) {
            asm.emit(VREV8_V, schedule(quad), schedule(quad));
        }
        asm.vmvWhole(2 << lmul.log2(), group(SAVED), group(ABEF));
        for (int quad = 0; quad < sha.rounds / QUAD; quad++) {
            fourRounds(quad);
        }
        asm.emit(VADD, group(ABEF), group(ABEF), group(SAVED));
        asm.emit(VADD, group(CDGH), group(CDGH), group(SAVED + 1));
        asm.branch(BNE, DATA, END, loop);
    }

    private void fourRounds(int quad) {
        VectorRegister temp = group(TEMP);
        if (quad >= residentQuads) {
            asm.emit(ADDI, T0, OTHER_CONSTANTS, (quad - residentQuads) * quadBytes);
            asm.vle(sew, temp, T0);
        }
        asm.emit(VADD, temp, schedule(quad), quad < residentQuads ? group(CONSTANTS + quad) : temp);
        asm.emit(VSHA2CL, group(CDGH), group(ABEF), temp);
        asm.emit(VSHA2CH, group(ABEF), group(CDGH), temp);
        if (quad + QUAD < sha.rounds / QUAD) {
            asm.emit(VMERGE, temp, schedule(quad + 2), schedule(quad + 1));
            asm.emit(VSHA2MS, schedule(quad), temp, schedule(quad + 3));
        }
    }

    private void configureForWords() {
        asm.vsetivli(ZERO, QUAD, VectorType.of(sew, lmul));
    }

    private VectorRegister schedule(int quad) {
        return group(SCHEDULE + quad % QUAD);
    }

    private VectorRegister group(int number) {
        return V0.plus(number << lmul.log2());
    }
}
