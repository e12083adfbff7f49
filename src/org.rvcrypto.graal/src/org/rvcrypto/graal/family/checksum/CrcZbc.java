// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * CRC by folding with scalar carry-less multiplies (after Gopal and others, "Fast CRC Computation for Generic Polynomials").
 * Extensions: Zbkc, which Zbc contains. Contract: {@code ZipChecksums.CRC32} and {@code CRC32C}. Clobbers: a0-a7, t0-t6.
 *
 * <p>The window holds two 16-byte chunks. With T[m] = x^(64m+31) mod P, multiplying a chunk's first word by T[4] and its second by T[3] moves
 * it two chunks ahead, onto new data. Barrett's method takes the last window, and all other bytes, a word at a time.
 */
public final class CrcZbc {
    private static final int WINDOW_BYTES = 32;
    private static final int UNROLLED = 4;
    /** From here on, even cores that allow misaligned loads gain by never crossing a cache line. */
    private static final int WORTH_ALIGNING = 256;

    private static final Register CRC = A0;
    private static final Register DATA = A1;
    private static final Register END = A2;
    private static final Register LENGTH = A2;
    private static final Register RECIPROCAL = A3;
    private static final Register DIVISOR = A4;
    private static final Register LIMIT = A5;
    private static final Register COUNT = A6;
    private static final Register WORD = A7;
    private static final List<Register> WINDOW = List.of(A6, A7, T5, T6);

    // While the window is folded, the CRC is part of it, and Barrett's constants make way.
    private static final Register FOLD_FIRST = A3;
    private static final Register FOLD_SECOND = A4;
    private static final Register CONSTANTS = T4;

    private final RISCV64MacroAssembler asm;
    private final CrcPolynomial polynomial;
    private final boolean misalignedLoads;

    CrcZbc(RISCV64MacroAssembler asm, CrcPolynomial polynomial) {
        this.asm = asm;
        this.polynomial = polynomial;
        misalignedLoads = asm.has(Extension.FAST_MISALIGNED);
    }

    public static Kernel kernel(CrcPolynomial polynomial) {
        return new Kernel("zbc-aligned", Timing.CONSTANT, asm -> new CrcZbc(asm, polynomial).emit(), Extension.ZBKC);
    }

    public static Kernel kernelWithMisalignedLoads(CrcPolynomial polynomial) {
        return new Kernel("zbc", Timing.CONSTANT, asm -> new CrcZbc(asm, polynomial).emit(), Extension.ZBKC, Extension.FAST_MISALIGNED);
    }

    void emit() {
        Label words = new Label();
        Label tail = new Label();
        Label fewBytes = new Label();
        Label lastBytes = new Label();
        Label done = new Label();
        asm.la(CONSTANTS, asm.constant(polynomial.reciprocal(), polynomial.divisor(), power(4), power(3)));
        loadBarrettConstants();
        asm.zeroExtend(CRC, CRC, Integer.SIZE);
        asm.mv(T3, LENGTH);
        asm.emit(ADD, END, DATA, LENGTH);
        asm.emit(ADDI, LIMIT, END, -Long.BYTES);
        asm.branch(BLTU, LIMIT, DATA, fewBytes);
        align(T3);
        asm.emit(ADDI, T0, END, -2 * WINDOW_BYTES);
        asm.branch(BLTU, T0, DATA, words);
        foldWindows();

        asm.bind(words);
        asm.branch(BLTU, LIMIT, DATA, tail);
        Label nextWord = asm.here();
        asm.emit(LD, WORD, DATA, 0);
        asm.emit(ADDI, DATA, DATA, Long.BYTES);
        asm.emit(XOR, CRC, CRC, WORD);
        reduce(CRC);
        asm.branch(BGEU, LIMIT, DATA, nextWord);

        asm.bind(tail);
        if (misalignedLoads) {
            // The message's last word ends with the bytes that are left.
            asm.branch(BEQ, DATA, END, done);
            asm.emit(LD, WORD, LIMIT, 0);
            asm.emit(SUB, COUNT, END, DATA);
            asm.emit(SUB, T0, DATA, LIMIT);
            asm.emit(SLLI, T0, T0, 3);
            asm.emit(SRL, WORD, WORD, T0);
            asm.jmp(lastBytes);
        }
        asm.bind(fewBytes);
        asm.branch(BEQ, DATA, END, done);
        asm.emit(SUB, COUNT, END, DATA);
        gatherBytes();
        asm.bind(lastBytes);
        absorbBytes();
        asm.bind(done);
    }

    /** There are at least eight bytes. */
    private void align(Register length) {
        Label aligned = new Label();
        if (misalignedLoads) {
            asm.li(T0, WORTH_ALIGNING);
            asm.branch(BLTU, length, T0, aligned);
        }
        asm.emit(SUB, COUNT, ZERO, DATA);
        asm.emit(ANDI, COUNT, COUNT, Long.BYTES - 1);
        asm.branch(BEQ, COUNT, ZERO, aligned);
        if (misalignedLoads) {
            asm.emit(LD, WORD, DATA, 0);
        } else {
            gatherBytes();
        }
        asm.emit(ADD, DATA, DATA, COUNT);
        absorbBytes();
        asm.bind(aligned);
    }

    /** WORD = the next COUNT bytes. */
    private void gatherBytes() {
        asm.emit(ADD, T0, DATA, COUNT);
        asm.li(WORD, 0);
        Label loop = asm.here();
        asm.emit(LBU, T1, T0, -1);
        asm.emit(ADDI, T0, T0, -1);
        asm.emit(SLLI, WORD, WORD, Byte.SIZE);
        asm.emit(OR, WORD, WORD, T1);
        asm.branch(BNE, T0, DATA, loop);
    }

    /** Takes the low COUNT bytes of WORD, 1 to 7. Shifting them to the top pads them with leading zeros, which a CRC ignores. */
    private void absorbBytes() {
        asm.emit(SLLI, COUNT, COUNT, 3);
        asm.emit(XOR, WORD, WORD, CRC);
        asm.emit(SUB, T0, ZERO, COUNT);
        asm.emit(SRL, CRC, CRC, COUNT);
        asm.emit(SLL, WORD, WORD, T0);
        reduce(WORD);
        asm.emit(XOR, CRC, CRC, WORD);
    }

    /** Takes all the whole windows, of which there are at least two. */
    private void foldWindows() {
        for (int i = 0; i < WINDOW.size(); i++) {
            asm.emit(LD, WINDOW.get(i), DATA, i * Long.BYTES);
        }
        asm.emit(LD, FOLD_FIRST, CONSTANTS, 2 * Long.BYTES);
        asm.emit(LD, FOLD_SECOND, CONSTANTS, 3 * Long.BYTES);
        asm.emit(ADDI, DATA, DATA, WINDOW_BYTES);
        asm.emit(XOR, WINDOW.getFirst(), WINDOW.getFirst(), CRC);
        foldLoop(UNROLLED * WINDOW_BYTES);
        foldLoop(WINDOW_BYTES);
        loadBarrettConstants();
        asm.emit(ADDI, LIMIT, END, -Long.BYTES);
        Register sofar = WINDOW.getFirst();
        for (Register word : WINDOW.subList(1, WINDOW.size())) {
            reduce(sofar);
            asm.emit(XOR, CRC, sofar, word);
            sofar = CRC;
        }
        reduce(CRC);
    }

    private void foldLoop(int bytes) {
        Label done = new Label();
        asm.emit(ADDI, LIMIT, END, -bytes);
        asm.branch(BLTU, LIMIT, DATA, done);
        Label loop = asm.here();
        for (int word = 0; word < bytes / Long.BYTES; word += 2) {
            Register first = WINDOW.get(word % WINDOW.size());
            Register second = WINDOW.get(word % WINDOW.size() + 1);
            asm.emit(CLMULH, T0, second, FOLD_SECOND);
            asm.emit(CLMUL, T1, second, FOLD_SECOND);
            asm.emit(LD, second, DATA, (word + 1) * Long.BYTES);
            asm.emit(CLMULH, T2, first, FOLD_FIRST);
            asm.emit(CLMUL, T3, first, FOLD_FIRST);
            asm.emit(LD, first, DATA, word * Long.BYTES);
            asm.emit(XOR, second, second, T0);
            asm.emit(XOR, T1, T1, T3);
            asm.emit(XOR, second, second, T2);
            asm.emit(XOR, first, first, T1);
        }
        asm.emit(ADDI, DATA, DATA, bytes);
        asm.branch(BGEU, LIMIT, DATA, loop);
        asm.bind(done);
    }

    private void loadBarrettConstants() {
        asm.emit(LD, RECIPROCAL, CONSTANTS, 0);
        asm.emit(LD, DIVISOR, CONSTANTS, Long.BYTES);
    }

    /** Replaces eight bytes by their CRC. */
    private void reduce(Register word) {
        asm.emit(CLMUL, word, word, RECIPROCAL);
        asm.emit(CLMULH, word, word, DIVISOR);
    }

    private long power(int m) {
        return Integer.toUnsignedLong(polynomial.powerOfX(Long.SIZE * m + 31));
    }
}
