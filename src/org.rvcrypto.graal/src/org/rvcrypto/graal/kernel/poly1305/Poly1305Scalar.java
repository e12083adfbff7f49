// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.poly1305;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.MessageReader;
import org.rvcrypto.graal.kernel.Timing;

/**
 * Poly1305 in base 2^64, and its steps for the vector kernel.
 * Extensions: none; shorter with fast misaligned loads. Contract: {@code Routine.POLY1305}. Clobbers: a0-a1, a3-a7, t0-t6, s1-s3.
 *
 * <p>Let h = h0 + h1 2^64 + h2 2^128 and r = r0 + r1 2^64. Clamping leaves r0 and r1 below 2^60 and r1 a multiple of 4. As 2^130 = 5,
 * r1 2^128 = s1 = 5 r1 / 4, and h r = (h0 r0 + h1 s1) + (h0 r1 + h1 r0 + h2 s1) 2^64 + h2 r0 2^128.
 *
 * <p>A multiplication takes h2 up to 10. It leaves h2 at most 4, or 6 if it also adds a block; the caller's h2 is at most 7. Every addition
 * either has its carry taken, or has a bound beside it.
 */
public final class Poly1305Scalar {
    static final int LIMBS = 5;
    static final int LIMB_BITS = 26;
    static final Register DATA = A0;
    static final Register END = A1;
    static final Register ACCUMULATOR = A2;
    /** Where limbs in base 2^26 wait to be joined. The steps write these and t6. */
    static final List<Register> LIMB_TEMPS = List.of(T1, T2, T3, T4, T5);

    private static final Register KEY = A3;
    private static final Register R0 = A4;
    private static final Register R1 = A5;
    private static final Register R1_FOLDED = A3;
    private static final Register H0 = A6;
    private static final Register H1 = A7;
    private static final Register H2 = T0;
    private static final Register TEMP = T6;

    private final RISCV64MacroAssembler asm;
    private final MessageReader reader;

    Poly1305Scalar(RISCV64MacroAssembler asm) {
        this.asm = asm;
        this.reader = new MessageReader(asm, DATA, END, S1, S2, S3, TEMP);
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> {
            Poly1305Scalar scalar = new Poly1305Scalar(asm);
            scalar.start();
            scalar.loadAccumulator();
            scalar.finish();
        }, needs);
    }

    /** Turns the length into {@link #END}, and loads r. */
    void start() {
        asm.emit(ADD, END, END, DATA);
        loadLimbs(KEY);
        join(R0, R1);
        asm.emit(SRLI, R1_FOLDED, R1, 2);
        asm.emit(ADD, R1_FOLDED, R1_FOLDED, R1);
    }

    void loadAccumulator() {
        loadLimbs(ACCUMULATOR);
        asm.emit(SRLI, H2, LIMB_TEMPS.getLast(), 128 - 4 * LIMB_BITS);
        join(H0, H1);
    }

    /** Absorbs the blocks from {@link #DATA} to {@link #END}, and stores h. */
    void finish() {
        Label store = new Label();
        Label lastProduct = new Label();
        asm.branch(BEQ, DATA, END, store);
        reader.read(() -> {
            reader.take(T1, T2, MessageReader.BLOCK);
            asm.emit(ADDI, H2, H2, 1);
            add(T1, T2);
            asm.branch(BEQ, DATA, END, lastProduct);
            Label loop = asm.here();
            multiply(true);
            asm.branch(BNE, DATA, END, loop);
        });
        asm.bind(lastProduct);
        multiply(false);
        asm.bind(store);
        split(LIMB_TEMPS);
        for (int i = 0; i < LIMBS; i++) {
            asm.emit(SD, LIMB_TEMPS.get(i), ACCUMULATOR, i * Long.BYTES);
        }
    }

    void setToKey() {
        set(R0, R1);
    }

    void setToZero() {
        set(ZERO, ZERO);
    }

    /** Adds the number in {@link #LIMB_TEMPS}, whose limbs 0 to 3 are below 2^26. */
    void addLimbs() {
        asm.emit(SRLI, TEMP, LIMB_TEMPS.getLast(), 128 - 4 * LIMB_BITS);
        asm.emit(ADD, H2, H2, TEMP);
        join(T1, T2);
        add(T1, T2);
    }

    /** h = h r. If the next block is added in the same step, its carries join those of the product. */
    void multiply(boolean addBlock) {
        Register word0 = T1;
        Register word1 = T2;
        Register word2 = T3;
        Register intoWord1 = T4;
        Register part = T5;
        asm.emit(MUL, word1, H0, R1);
        asm.emit(MUL, intoWord1, H1, R0);
        asm.emit(MULHU, word2, H0, R1);
        asm.emit(MULHU, part, H1, R0);
        asm.emit(MUL, TEMP, H2, R0);
        asm.emit(ADD, word1, word1, intoWord1);
        asm.emit(MUL, word0, H0, R0);
        asm.emit(SLTU, intoWord1, word1, intoWord1);
        asm.emit(MULHU, H0, H0, R0);
        asm.emit(ADD, word2, word2, part);
        asm.emit(MUL, part, H1, R1_FOLDED);
        asm.emit(ADD, word2, word2, intoWord1);
        asm.emit(MULHU, H1, H1, R1_FOLDED);
        asm.emit(ADD, word2, word2, TEMP); // below (1 + 1 + 10) 2^60
        asm.emit(MUL, TEMP, H2, R1_FOLDED);

        // All but two bits of word 2 return to word 0, times 5.
        Register wrapped = word2;
        asm.emit(ANDI, H2, word2, 3);
        asm.emit(SRLI, intoWord1, word2, 2);
        asm.emit(ANDI, wrapped, word2, -4);
        asm.emit(ADD, word0, word0, part);
        asm.emit(ADD, wrapped, wrapped, intoWord1); // below 15 2^60
        asm.emit(SLTU, part, word0, part);
        asm.emit(ADD, intoWord1, H0, H1);
        asm.emit(ADD, part, part, TEMP);
        if (addBlock) {
            reader.take(H0, H1, MessageReader.BLOCK);
            asm.emit(ADD, word0, word0, wrapped);
            asm.emit(ADD, intoWord1, intoWord1, part);
            asm.emit(SLTU, wrapped, word0, wrapped);
            asm.emit(ADDI, H2, H2, 1);
            asm.emit(ADD, H0, H0, word0);
            asm.emit(ADD, H1, H1, word1);
            asm.emit(ADD, intoWord1, intoWord1, wrapped);
            asm.emit(SLTU, wrapped, H0, word0);
            asm.emit(SLTU, word1, H1, word1);
        } else {
            asm.emit(ADD, H0, word0, wrapped);
            asm.emit(ADD, intoWord1, intoWord1, part);
            asm.emit(SLTU, wrapped, H0, wrapped);
        }
        asm.emit(ADD, intoWord1, intoWord1, wrapped); // below (1 + 1.25 + 12.5) 2^60 + 3
        if (addBlock) {
            asm.emit(ADD, H2, H2, word1);
        }
        asm.emit(ADD, H1, addBlock ? H1 : word1, intoWord1);
        asm.emit(SLTU, intoWord1, H1, intoWord1);
        asm.emit(ADD, H2, H2, intoWord1);
    }

    /** Writes h in base 2^26. Limb 4 is below (h2 + 1) 2^24. */
    void split(List<Register> limbs) {
        asm.emit(SRLI, limbs.get(1), H0, LIMB_BITS);
        asm.emit(SRLI, limbs.get(2), H0, 2 * LIMB_BITS);
        asm.emit(SLLI, limbs.get(0), H1, 64 - 2 * LIMB_BITS);
        asm.emit(SRLI, limbs.get(3), H1, 3 * LIMB_BITS - 64);
        asm.emit(SRLI, limbs.get(4), H1, 4 * LIMB_BITS - 64);
        asm.emit(SLLI, TEMP, H2, 128 - 4 * LIMB_BITS);
        asm.emit(OR, limbs.get(2), limbs.get(2), limbs.get(0));
        asm.emit(OR, limbs.get(4), limbs.get(4), TEMP);
        asm.li(TEMP, (1 << LIMB_BITS) - 1);
        for (int i = 0; i < LIMBS - 1; i++) {
            asm.emit(AND, limbs.get(i), i == 0 ? H0 : limbs.get(i), TEMP);
        }
    }

    private void set(Register low, Register high) {
        asm.mv(H0, low);
        asm.mv(H1, high);
        asm.li(H2, 0);
    }

    private void loadLimbs(Register address) {
        for (int i = 0; i < LIMBS; i++) {
            asm.emit(LD, LIMB_TEMPS.get(i), address, i * Long.BYTES);
        }
    }

    /** The low 128 bits of the number in {@link #LIMB_TEMPS}. */
    private void join(Register low, Register high) {
        asm.emit(SLLI, T2, T2, LIMB_BITS);
        asm.emit(SLLI, TEMP, T3, 2 * LIMB_BITS);
        asm.emit(SRLI, T3, T3, 64 - 2 * LIMB_BITS);
        asm.emit(SLLI, T4, T4, 3 * LIMB_BITS - 64);
        asm.emit(SLLI, T5, T5, 4 * LIMB_BITS - 64);
        asm.emit(OR, T1, T1, T2);
        asm.emit(OR, T3, T3, T4);
        asm.emit(OR, low, T1, TEMP);
        asm.emit(OR, high, T3, T5);
    }

    /** Adds 128 bits and destroys them. The two carries out of word 1 exclude each other, so h2 grows by 1 at most. */
    private void add(Register low, Register high) {
        asm.emit(ADD, H0, H0, low);
        asm.emit(ADD, H1, H1, high);
        asm.emit(SLTU, low, H0, low);
        asm.emit(SLTU, high, H1, high);
        asm.emit(ADD, H1, H1, low);
        asm.emit(ADD, H2, H2, high);
        asm.emit(SLTU, low, H1, low);
        asm.emit(ADD, H2, H2, low);
    }
}
