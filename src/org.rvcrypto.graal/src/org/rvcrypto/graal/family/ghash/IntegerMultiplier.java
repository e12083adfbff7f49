// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.ghash;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.stream.IntStream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * Word products by integer multiplications with holes (Pornin, "Constant-time crypto", BearSSL).
 *
 * <p>Comb i of a word keeps the bits at 4 t + i. In the integer product of combs i and j, the 4 bits from each position 4 t + i + j count
 * the terms of that coefficient, so the lowest of them is its value. Only one count can reach 16, at bit 60 + i + j, and it then spoils the
 * upper word alone. So the upper word is computed without the key's lowest 4 bits, which are multiplied apart: one comb of the data times
 * 4 adjacent bits has no two terms in the same place.
 */
final class IntegerMultiplier extends FieldMultiplier {
    static final int FRAME = 128;

    private static final int COMBS = 4;
    /** For each half of the key, its combs and its lowest bits. */
    private static final int HALF_BYTES = (COMBS + 1) * Long.BYTES;

    private final RISCV64MacroAssembler asm;
    private final List<Register> masks;
    private final List<Register> temporaries;

    /** Keeps four masks, and writes three temporaries when it gets a key. {@link #start} lowers sp, and {@link #finish} restores it. */
    IntegerMultiplier(RISCV64MacroAssembler asm, List<Register> masks, List<Register> temporaries) {
        this.asm = asm;
        this.masks = masks;
        this.temporaries = temporaries;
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
        Formula formula = new Formula(asm, temporaries);
        List<Term> halves = List.of(formula.read(keyLow), formula.read(keyHigh), formula.read(keyHigh).xor(formula.read(keyLow)));
        for (Half half : Half.values()) {
            Term word = halves.get(half.ordinal());
            for (int i = 0; i <= COMBS; i++) {
                formula.read(SP).store(SD, slot(half, i), i < COMBS ? word.and(formula.read(masks.get(i))) : word.and((1 << COMBS) - 1));
            }
        }
        formula.emit();
    }

    @Override
    void finish() {
        for (int offset = 0; offset < Half.values().length * HALF_BYTES; offset += Long.BYTES) {
            asm.emit(SD, ZERO, SP, offset);
        }
        asm.emit(ADDI, SP, SP, FRAME);
    }

    @Override
    Pair product(Term word, Half half) {
        Term frame = word.formula().read(SP);
        List<Term> combs = masks.stream().map(mask -> word.and(word.formula().read(mask))).toList();
        List<Term> key = IntStream.range(0, COMBS).mapToObj(i -> frame.load(LD, slot(half, i))).toList();
        Term low = productWord(MUL, combs, key);
        Term high = productWord(MULHU, combs, key.stream().map(comb -> comb.and(-1 << COMBS)).toList());
        Term lowestBits = frame.load(LD, slot(half, COMBS));
        // Comb 0 ends at bit 60, too low to reach the upper word.
        for (Term comb : combs.subList(1, COMBS)) {
            high = high.xor(comb.apply(MULHU, lowestBits));
        }
        return new Pair(low, high);
    }

    @Override
    Pair timesModulus(Term word) {
        return IntStream.range(0, Long.SIZE).filter(power -> (MODULUS >>> power & 1) != 0)
                .mapToObj(power -> new Pair(word.shiftLeft(power), word.shiftRight(Long.SIZE - power))).reduce(Pair::xor).orElseThrow();
    }

    private Term productWord(RegisterOp op, List<Term> combs, List<Term> key) {
        return IntStream.range(0, COMBS).mapToObj(comb -> IntStream.range(0, COMBS)
                .mapToObj(j -> combs.get(Math.floorMod(comb - j, COMBS)).apply(op, key.get(j))).reduce(Term::xor).orElseThrow()
                .and(key.getFirst().formula().read(masks.get(comb)))).reduce(Term::xor).orElseThrow();
    }

    private static int slot(Half half, int index) {
        return half.ordinal() * HALF_BYTES + index * Long.BYTES;
    }
}
