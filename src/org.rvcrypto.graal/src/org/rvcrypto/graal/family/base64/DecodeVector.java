// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.base64;

import static org.rvcrypto.graal.asm.Abi.A0;
import static org.rvcrypto.graal.asm.Abi.S1;
import static org.rvcrypto.graal.asm.Abi.T0;
import static org.rvcrypto.graal.asm.Abi.T1;
import static org.rvcrypto.graal.asm.Abi.T2;
import static org.rvcrypto.graal.asm.Abi.T3;
import static org.rvcrypto.graal.asm.Abi.T4;
import static org.rvcrypto.graal.asm.Abi.T5;
import static org.rvcrypto.graal.asm.Abi.T6;
import static org.rvcrypto.graal.asm.Abi.ZERO;
import static org.rvcrypto.graal.asm.BranchOp.BEQ;
import static org.rvcrypto.graal.asm.BranchOp.BGE;
import static org.rvcrypto.graal.asm.BranchOp.BGEU;
import static org.rvcrypto.graal.asm.BranchOp.BLT;
import static org.rvcrypto.graal.asm.BranchOp.BLTU;
import static org.rvcrypto.graal.asm.ImmediateOp.ANDI;
import static org.rvcrypto.graal.asm.ImmediateOp.SLLI;
import static org.rvcrypto.graal.asm.ImmediateOp.SRLI;
import static org.rvcrypto.graal.asm.Masking.MASKED;
import static org.rvcrypto.graal.asm.MemoryOp.LBU;
import static org.rvcrypto.graal.asm.RegisterOp.ADD;
import static org.rvcrypto.graal.asm.RegisterOp.SUB;
import static org.rvcrypto.graal.asm.VectorOp.VADD;
import static org.rvcrypto.graal.asm.VectorOp.VCOMPRESS;
import static org.rvcrypto.graal.asm.VectorOp.VMACC;
import static org.rvcrypto.graal.asm.VectorOp.VMERGE;
import static org.rvcrypto.graal.asm.VectorOp.VMSGTU;
import static org.rvcrypto.graal.asm.VectorOp.VMSLTU;
import static org.rvcrypto.graal.asm.VectorOp.VMSNE;
import static org.rvcrypto.graal.asm.VectorOp.VMULHU;
import static org.rvcrypto.graal.asm.VectorOp.VSLIDE1DOWN;
import static org.rvcrypto.graal.asm.VectorOp.VSLL;
import static org.rvcrypto.graal.asm.VectorOp.VSUB;
import static org.rvcrypto.graal.asm.VectorRegister.V0;
import static org.rvcrypto.graal.asm.VectorRegister.V1;
import static org.rvcrypto.graal.asm.VectorRegister.V16;
import static org.rvcrypto.graal.asm.VectorRegister.V8;
import static org.rvcrypto.graal.family.base64.Alphabet.DIGITS;
import static org.rvcrypto.graal.family.base64.Alphabet.GROUP_CHARS;
import static org.rvcrypto.graal.family.base64.Alphabet.LETTERS;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Base64 decoding without a table. Its branches show only where the first character outside the alphabet stands, and whether that is the
 * first of all and below '+', as a line break is.
 * Extensions: V. Contract: {@code Base64Blocks.DECODE}. Clobbers: a0-a7, t0-t6, s1, v0, v1, v8-v31.
 */
public final class DecodeVector extends Strips {
    /** Lanes 0 to 2 of each group. */
    private static final int KEPT_LANES = 0x77;

    private static final Register DIGIT_ZERO = T1;
    private static final Register AFTER_Z = T2;
    private static final Register MINUS_LETTERS = T3;
    private static final Register FIRST_DIGIT = T4;
    private static final Register CAPITAL_A = T5;
    private static final Register LAST_CAPITAL = T6;
    private static final Register START = S1;
    private static final VectorRegister UNKNOWN = V0;
    private static final VectorRegister KEPT = V1;
    private static final VectorRegister TEXT = V8;
    private static final VectorRegister VALUES = V16;

    private DecodeVector(RISCV64MacroAssembler asm) {
        super(asm);
    }

    public static Kernel kernel() {
        return new Kernel("v", Timing.MASKS, asm -> new DecodeVector(asm).emit(), Extension.V);
    }

    private void emit() {
        Label done = new Label();
        asm.mv(START, OUT);
        asm.branch(BEQ, GROUPS, ZERO, done);
        // The JDK's MIME decoder calls for each character between two lines.
        asm.emit(LBU, T0, IN, 0);
        asm.li(T1, Alphabet.BASIC.sixtyTwo);
        asm.branch(BLTU, T0, T1, done);
        asm.li(DIGIT_ZERO, '0');
        asm.li(AFTER_Z, 'z' + 1);
        asm.li(MINUS_LETTERS, -LETTERS);
        asm.li(FIRST_DIGIT, 2 * LETTERS);
        asm.li(CAPITAL_A, 'A');
        asm.li(LAST_CAPITAL, LETTERS - 1);
        strips();
        asm.bind(done);
        asm.emit(SUB, A0, OUT, START);
    }

    @Override
    void prepare(Lmul lmul) {
        setFactors(1, 1 << 2, 1 << 4, 1 << 6);
        asm.vsetvli(T0, ZERO, VectorType.of(Sew.E8, Lmul.M1));
        asm.li(T0, KEPT_LANES);
        asm.vmv(KEPT, T0);
    }

    /** A strip with a stranger in it is left to the narrow ones. */
    @Override
    void wideStrips() {
        Register lastStart = IS_URL;
        Label done = new Label();
        asm.emit(SLLI, lastStart, GROUPS, 2);
        asm.emit(ADD, lastStart, lastStart, IN);
        asm.emit(SUB, lastStart, lastStart, CHARS);
        asm.branch(BLTU, lastStart, IN, done);
        Label loop = asm.here();
        translate(WIDE);
        asm.branch(BGE, T0, ZERO, done);
        pack(WIDE);
        asm.branch(BGEU, lastStart, IN, loop);
        asm.bind(done);
        asm.emit(ADD, GROUPS, lastStart, CHARS);
        asm.emit(SUB, GROUPS, GROUPS, IN);
        asm.emit(SRLI, GROUPS, GROUPS, 2);
    }

    @Override
    void narrowStrip() {
        Label whole = new Label();
        translate(NARROW);
        asm.branch(BLT, T0, ZERO, whole);
        asm.emit(ANDI, BYTES, T0, -GROUP_CHARS);
        asm.emit(SRLI, T0, T0, 2);
        asm.emit(SUB, BYTES, BYTES, T0);
        asm.li(GROUPS, 0);
        asm.bind(whole);
        pack(NARROW);
    }

    /**
     * Tries one class after another on the lanes that are still unknown, and leaves the first stranger's place in t0, or -1. Until the
     * capitals, values count from the first digit, so that one unsigned comparison finds the digits, and one the small letters.
     */
    private void translate(Lmul lmul) {
        lanes(CHARS, lmul);
        asm.vle(Sew.E8, TEXT, IN);
        asm.emit(VSUB, VALUES, TEXT, DIGIT_ZERO);
        asm.emit(VMSGTU, UNKNOWN, VALUES, DIGITS - 1);
        asm.emit(VSUB, VALUES, TEXT, AFTER_Z, MASKED);
        asm.emit(VMSLTU, UNKNOWN, VALUES, MINUS_LETTERS, MASKED);
        asm.emit(VMERGE, VALUES, VALUES, DIGITS);
        asm.emit(VMSNE, UNKNOWN, TEXT, SIXTY_TWO, MASKED);
        asm.emit(VMERGE, VALUES, VALUES, DIGITS + 1);
        asm.emit(VMSNE, UNKNOWN, TEXT, SIXTY_THREE, MASKED);
        asm.emit(VADD, VALUES, VALUES, FIRST_DIGIT);
        asm.emit(VSUB, VALUES, TEXT, CAPITAL_A, MASKED);
        asm.emit(VMSGTU, UNKNOWN, VALUES, LAST_CAPITAL, MASKED);
        asm.vfirst(T0, UNKNOWN, Masking.UNMASKED);
    }

    private void pack(Lmul lmul) {
        asm.emit(VSLL, VALUES, VALUES, 2);
        asm.emit(VMULHU, TEXT, VALUES, FACTORS);
        asm.emit(VSLIDE1DOWN, TEXT, TEXT, ZERO);
        asm.emit(VMACC, TEXT, VALUES, FACTORS);
        asm.emit(VCOMPRESS, VALUES, TEXT, KEPT);
        asm.emit(ADD, IN, IN, CHARS);
        lanes(BYTES, lmul);
        asm.vse(Sew.E8, VALUES, OUT);
        asm.emit(ADD, OUT, OUT, BYTES);
    }
}
