// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorAccess;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * CRC by folding with vector carry-less multiplies.
 * Extensions: V, Zvbc. Contract: {@code ZipChecksums.CRC32} and {@code CRC32C}. Clobbers: a0-a7, t0-t4 (to t6 with Zbc), v1, v8-v31.
 *
 * <p>Each lane holds a 16-byte chunk as its FIRST and SECOND eight bytes. With T[m] = x^(64m+31) mod P, multiplying them by T[2n] and
 * T[2n-1] moves the chunk n chunks ahead, onto the lane's next data. At the end, T[2j+1] and T[2j] turn the chunk that has j others behind
 * it into 96 bits of the CRC, of which Barrett's method reduces the upper 64. The same reduction takes the odd bytes at both ends.
 */
public final class CrcZvbc {
    private static final int MOST_LANES = 64;
    private static final int CHUNK = 16;
    private static final int WORTH_FOLDING = 40;
    private static final int WORTH_VECTORS = 256;

    private static final Register CRC = A0;
    private static final Register DATA = A1;
    private static final Register LENGTH = A2;
    private static final Register RECIPROCAL = A3;
    private static final Register DIVISOR = A4;
    private static final Register STEP = A5;
    private static final Register POWERS = A6;
    private static final Register LAST_BATCH = A7;
    private static final Register FOLD_FIRST = T3;
    private static final Register FOLD_SECOND = T4;

    private static final VectorRegister WORD = V1;
    private static final VectorRegister FIRST = V8;
    private static final VectorRegister SECOND = V12;
    private static final VectorRegister LOADED_FIRST = V16;
    private static final VectorRegister LOADED_SECOND = V20;
    private static final VectorRegister LOW = V24;
    private static final VectorRegister HIGH = V28;

    private static final VectorType LANES = VectorType.of(Sew.E64, Lmul.M4);
    private static final VectorType ONE_WORD = VectorType.of(Sew.E64, Lmul.M1);
    private static final VectorAccess CHUNKS = VectorAccess.unit(Sew.E64).segments(2);

    private final RISCV64MacroAssembler asm;
    private final CrcPolynomial polynomial;

    private CrcZvbc(RISCV64MacroAssembler asm, CrcPolynomial polynomial) {
        this.asm = asm;
        this.polynomial = polynomial;
    }

    public static Kernel kernel(CrcPolynomial polynomial) {
        return new Kernel("zvbc", Timing.CONSTANT, asm -> new CrcZvbc(asm, polynomial).emit(), Extension.V, Extension.ZVBC);
    }

    /** Leaves short inputs to {@link CrcZbc}, which spares them the reductions across lanes and the moves out of the vector unit. */
    public static Kernel kernelWithZbc(CrcPolynomial polynomial) {
        return new Kernel("zvbc-zbc", Timing.CONSTANT, asm -> new CrcZvbc(asm, polynomial).emitWithZbc(),
                Extension.V, Extension.ZVBC, Extension.ZBKC, Extension.FAST_MISALIGNED);
    }

    private void emitWithZbc() {
        Label scalar = new Label();
        Label done = new Label();
        asm.li(T0, WORTH_VECTORS);
        asm.branch(BLTU, LENGTH, T0, scalar);
        emit();
        asm.jmp(done);
        asm.bind(scalar);
        new CrcZbc(asm, polynomial).emit();
        asm.bind(done);
    }

    private void emit() {
        Label done = new Label();
        Label fewBytes = new Label();
        Label fold = new Label();
        asm.branch(BEQ, LENGTH, ZERO, done);
        asm.zeroExtend(CRC, CRC, 32);
        asm.load(LD, RECIPROCAL, asm.constant(polynomial.reciprocal()));
        asm.load(LD, DIVISOR, asm.constant(polynomial.divisor()));

        // A step of up to 8 bytes always ends on an 8-byte boundary, from which the wide loads are aligned.
        Label next = asm.here();
        asm.emit(ANDI, T0, DATA, 7);
        asm.emit(SLTIU, T1, LENGTH, WORTH_FOLDING);
        asm.emit(OR, T1, T1, T0);
        asm.branch(BEQ, T1, ZERO, fold);
        asm.li(STEP, 8);
        asm.emit(SUB, STEP, STEP, T0);
        asm.limit(STEP, LENGTH);
        absorbFewBytes();
        asm.jmp(fewBytes);

        asm.bind(fold);
        foldChunks();
        asm.bind(fewBytes);
        asm.branch(BNE, LENGTH, ZERO, next);
        asm.bind(done);
    }

    /** Shifting the bytes to the top pads them with leading zeros, which a CRC ignores. What is shifted out of the old CRC stays linear. */
    private void absorbFewBytes() {
        asm.vsetvli(ZERO, STEP, VectorType.of(Sew.E8, Lmul.M1));
        asm.vle(Sew.E8, WORD, DATA);
        asm.emit(ADD, DATA, DATA, STEP);
        asm.emit(SUB, LENGTH, LENGTH, STEP);
        asm.emit(SLLI, T0, STEP, 3);
        asm.emit(SUB, T1, ZERO, T0);
        asm.vsetivli(ZERO, 1, ONE_WORD);
        asm.emit(VXOR, WORD, WORD, CRC);
        asm.emit(VSLL, WORD, WORD, T1);
        asm.emit(ADDI, T0, T0, -1);
        asm.emit(SRL, CRC, CRC, T0);
        asm.emit(SRLI, CRC, CRC, 1);
        reduceInto(WORD);
    }

    /** Takes as many whole batches as there are, in as many lanes as there are chunks for. */
    private void foldChunks() {
        asm.emit(SRLI, T0, LENGTH, 4);
        asm.li(T1, MOST_LANES);
        asm.limit(T0, T1);
        asm.vsetvli(T0, T0, LANES.keepingTail());
        asm.emit(SLLI, STEP, T0, 4);
        asm.emit(ADD, LENGTH, LENGTH, DATA);
        asm.emit(SUB, LAST_BATCH, LENGTH, STEP);
        asm.la(POWERS, asm.constant(descendingPowers()));
        asm.emit(SUB, POWERS, POWERS, STEP);
        asm.emit(ADDI, POWERS, POWERS, MOST_LANES * CHUNK + 8);
        asm.emit(LD, FOLD_FIRST, POWERS, -8);
        asm.emit(LD, FOLD_SECOND, POWERS, 0);

        asm.vload(CHUNKS, FIRST, DATA);
        asm.emit(ADD, DATA, DATA, STEP);
        asm.vmvFromFirst(T0, FIRST);
        asm.emit(XOR, T0, T0, CRC);
        asm.vmvToFirst(FIRST, T0);
        Label folded = new Label();
        asm.branch(BLTU, LAST_BATCH, DATA, folded);
        Label loop = asm.here();
        asm.vload(CHUNKS, LOADED_FIRST, DATA);
        asm.emit(ADD, DATA, DATA, STEP);
        asm.emit(VCLMUL, LOW, FIRST, FOLD_FIRST);
        asm.emit(VCLMULH, HIGH, FIRST, FOLD_FIRST);
        asm.emit(VCLMUL, FIRST, SECOND, FOLD_SECOND);
        asm.emit(VCLMULH, SECOND, SECOND, FOLD_SECOND);
        asm.emit(VXOR, LOW, LOW, LOADED_FIRST);
        asm.emit(VXOR, HIGH, HIGH, LOADED_SECOND);
        asm.emit(VXOR, FIRST, FIRST, LOW);
        asm.emit(VXOR, SECOND, SECOND, HIGH);
        asm.branch(BGEU, LAST_BATCH, DATA, loop);
        asm.bind(folded);
        asm.emit(SUB, LENGTH, LENGTH, DATA);
        mergeLanes();
    }

    private void mergeLanes() {
        asm.vload(CHUNKS, LOADED_FIRST, POWERS);
        asm.emit(VCLMUL, LOW, FIRST, LOADED_FIRST);
        asm.emit(VCLMULH, HIGH, FIRST, LOADED_FIRST);
        asm.emit(VCLMUL, FIRST, SECOND, LOADED_SECOND);
        asm.emit(VCLMULH, SECOND, SECOND, LOADED_SECOND);
        asm.emit(VXOR, LOW, LOW, FIRST);
        asm.emit(VXOR, HIGH, HIGH, SECOND);
        asm.vmvToFirst(WORD, ZERO);
        asm.emit(VREDXOR, HIGH, HIGH, WORD);
        asm.emit(VREDXOR, WORD, LOW, WORD);
        asm.vmvFromFirst(CRC, HIGH);
        asm.vsetivli(ZERO, 1, ONE_WORD);
        reduceInto(WORD);
    }

    /** CRC ^= the CRC of the eight bytes in the register. */
    private void reduceInto(VectorRegister word) {
        asm.emit(VCLMUL, word, word, RECIPROCAL);
        asm.emit(VCLMULH, word, word, DIVISOR);
        asm.vmvFromFirst(T0, word);
        asm.emit(XOR, CRC, CRC, T0);
    }

    /** T[2 * MOST_LANES] down to T[0]. */
    private long[] descendingPowers() {
        long[] powers = new long[2 * MOST_LANES + 1];
        int power = polynomial.powerOfX(31);
        for (int m = 0; m < powers.length; m++) {
            powers[powers.length - 1 - m] = Integer.toUnsignedLong(power);
            power = polynomial.timesPowerOfX(power, 64);
        }
        return powers;
    }
}
