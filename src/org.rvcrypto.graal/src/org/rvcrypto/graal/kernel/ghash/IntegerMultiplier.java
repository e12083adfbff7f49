// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.ghash;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.function.Consumer;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;

/**
 * Word products by integer multiplications with holes (Pornin, "Constant-time crypto", BearSSL).
 *
 * <p>Comb i of a word keeps the bits at 4 t + i. In the integer product of combs i and j, the 4 bits from each position 4 t + i + j count
 * the terms of that coefficient, so the lowest of them is its value. Only one count can reach 16, at bit 60 + i + j, and it then spoils the
 * upper word alone. So the upper word is computed without the key's lowest 4 bits, which are multiplied apart: one comb of the data times
 * 4 adjacent bits has no two terms in the same place.
 */
final class IntegerMultiplier<R> extends FieldMultiplier<R> {
    static final int FRAME = 128;

    private static final int COMBS = 4;
    /** For each half of the key, its combs and its lowest bits. */
    private static final int HALF_BYTES = (COMBS + 1) * Long.BYTES;

    private final List<R> combs;
    private final List<Register> masks;
    private final List<Register> keyCombs;
    private final Terms<R> terms;
    /** The term in which the four products of a comb of the result are summed. */
    private R sum;

    /** Takes 14 or more registers for words, and 8 integer registers. {@link #start} lowers sp, and {@link #finish} restores it. */
    IntegerMultiplier(RISCV64MacroAssembler asm, Words<R> words, List<R> registers, List<Register> scalars) {
        super(asm, words, registers);
        combs = registers.subList(6, 6 + COMBS);
        masks = scalars.subList(0, COMBS);
        keyCombs = scalars.subList(COMBS, 2 * COMBS);
        terms = new Terms<>(words, registers.subList(6 + COMBS, registers.size()));
    }

    @Override
    void start() {
        asm.emit(ADDI, SP, SP, -FRAME);
        asm.load(LD, masks.getFirst(), asm.constant(Long.divideUnsigned(-1, (1 << COMBS) - 1)));
        for (int i = 1; i < COMBS; i++) {
            asm.emit(SLLI, masks.get(i), masks.getFirst(), i);
        }
    }

    @Override
    void setKey(Register keyHigh, Register keyLow) {
        storeCombs(Half.LOW, keyLow);
        storeCombs(Half.HIGH, keyHigh);
        asm.emit(XOR, keyCombs.getLast(), keyHigh, keyLow);
        storeCombs(Half.SUM, keyCombs.getLast());
    }

    @Override
    void finish() {
        for (int offset = 0; offset < Half.values().length * HALF_BYTES; offset += Long.BYTES) {
            asm.emit(SD, ZERO, SP, offset);
        }
        asm.emit(ADDI, SP, SP, FRAME);
    }

    @Override
    void product(R productHigh, R productLow, R source, Half half) {
        for (int i = 0; i < COMBS; i++) {
            asm.emit(LD, keyCombs.get(i), SP, slot(half, i));
            words.emit(AND, combs.get(i), source, masks.get(i));
        }
        terms.drain();
        productWord(MUL, productLow);
        productWord(MULHU, productHigh);
        asm.emit(LD, keyCombs.getFirst(), SP, slot(half, COMBS));
        // Comb 0 ends at bit 60, too low to reach the upper word.
        for (int i = 1; i < COMBS; i++) {
            terms.multiplyThen(MULHU, combs.get(i), keyCombs.getFirst(), term -> terms.absorb(productHigh, term));
        }
    }

    @Override
    void completeProducts() {
        terms.drain();
    }

    @Override
    void addTimesModulus(R sumHigh, R sumLow, R source) {
        for (long bits = MODULUS; bits != 0; bits &= bits - 1) {
            int power = Long.numberOfTrailingZeros(bits);
            words.shift(SLLI, crossLow, source, power);
            words.shift(SRLI, crossHigh, source, Long.SIZE - power);
            words.xor(sumLow, sumLow, crossLow);
            words.xor(sumHigh, sumHigh, crossHigh);
        }
    }

    /** The lower word comes first, and strips the key of its lowest bits after their last use. */
    private void productWord(RegisterOp op, R result) {
        for (int comb = 0; comb < COMBS; comb++) {
            for (int j = 0; j < COMBS; j++) {
                Consumer<R> use = j == 0 ? term -> sum = term : term -> terms.absorb(sum, term);
                terms.multiplyThen(op, combs.get(Math.floorMod(comb - j, COMBS)), keyCombs.get(j), use);
                if (op == MUL && comb == COMBS - 1) {
                    asm.emit(ANDI, keyCombs.get(j), keyCombs.get(j), -1 << COMBS);
                }
            }
            Register mask = masks.get(comb);
            boolean first = comb == 0;
            terms.then(() -> clearCounts(result, mask, first));
        }
    }

    /** Moves the comb that {@link #sum} holds into the result. */
    private void clearCounts(R result, Register mask, boolean first) {
        words.emit(AND, first ? result : sum, sum, mask);
        if (first) {
            terms.release(sum);
        } else {
            terms.absorb(result, sum);
        }
    }

    private void storeCombs(Half half, Register word) {
        for (int i = 0; i <= COMBS; i++) {
            Register part = keyCombs.get(i % 2);
            if (i < COMBS) {
                asm.emit(AND, part, word, masks.get(i));
            } else {
                asm.emit(ANDI, part, word, (1 << COMBS) - 1);
            }
            asm.emit(SD, part, SP, slot(half, i));
        }
    }

    private static int slot(Half half, int index) {
        return half.ordinal() * HALF_BYTES + index * Long.BYTES;
    }
}
