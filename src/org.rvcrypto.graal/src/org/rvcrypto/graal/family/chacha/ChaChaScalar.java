// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.chacha;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * ChaCha20, a block at a time in integer registers.
 * Extensions: none; better with Zbb. Contract: {@code ChaCha.KEYSTREAM}. Clobbers: all usable registers.
 */
public final class ChaChaScalar extends QuarterRounds {
    private static final int MOST_BLOCKS = 4;
    /** A block too many costs what some ten save against the JDK's own code. */
    private static final int SPARE_BLOCKS_ONE_IN = 16;
    private static final List<Register> BLOCK = List.of(A6, A7, T2, T3, T4, T5, T6, S1, S2, S3, S4, S5, S6, S8, S9, S10);

    ChaChaScalar(RISCV64MacroAssembler asm) {
        super(asm);
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> {
            asm.emit(LWU, COUNTER, STATE, COUNTER_WORD * Integer.BYTES);
            new ChaChaScalar(asm).batches(SPARE_BLOCKS_ONE_IN, MOST_BLOCKS);
        }, needs);
    }

    @Override
    void batch() {
        for (int i = 0; i < WORDS; i++) {
            asm.mv(BLOCK.get(i), initial(i, BLOCK.get(i)));
        }
        rounds();
        for (int i = 0; i < WORDS; i += 2) {
            Register first = initial(i, T0);
            Register second = initial(i + 1, T1);
            asm.emit(ADD, T0, first, BLOCK.get(i));
            asm.emit(ADD, T1, second, BLOCK.get(i + 1));
            asm.emit(MemoryOp.SW, T0, OUT, i * Integer.BYTES);
            asm.emit(MemoryOp.SW, T1, OUT, (i + 1) * Integer.BYTES);
        }
        asm.emit(ADDI, COUNTER, COUNTER, 1);
        asm.emit(ADDI, OUT, OUT, BLOCK_BYTES);
    }

    private Register initial(int word, Register free) {
        if (word == COUNTER_WORD) {
            return COUNTER;
        }
        asm.emit(MemoryOp.LW, free, STATE, word * Integer.BYTES);
        return free;
    }

    @Override
    void add(int word, int other) {
        asm.emit(ADD, BLOCK.get(word), BLOCK.get(word), BLOCK.get(other));
    }

    @Override
    void xor(int word, int other) {
        asm.emit(XOR, BLOCK.get(word), BLOCK.get(word), BLOCK.get(other));
    }

    @Override
    void rotateLeft(int word, int distance) {
        Formula formula = new Formula(asm, List.of(word % 2 == 0 ? T0 : T1));
        formula.set(BLOCK.get(word), formula.take(BLOCK.get(word)).rotateLeft(Integer.SIZE, distance));
        formula.emit();
    }
}
