// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.field;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * A subroutine of field arithmetic, with a contract that a program can read. It takes the address of its result in a0, and those of its operands
 * in a1 and a2. They may be the same. All that can lose a carry is in one of these, and FieldProofTest proves each from its emitted code.
 *
 * @param scale the second factor of {@link Kind#SCALE}
 */
public record Primitive(Field field, Kind kind, int scale) {
    public enum Kind {
        /** Each gives the product over the field's radix. */
        MULTIPLY, SQUARE,
        /** For a folding field. */
        SCALE,
        /** These two keep the value. The second makes it the least that is not negative. */
        CARRY, NORMALISE,
        /** From limbs to whole words, and back. The latter drops the bits above those of the modulus. */
        PACK, UNPACK
    }

    /** Null for words. So is the next. */
    public Bounds operands() {
        return switch (kind) {
            case MULTIPLY, SQUARE, SCALE -> field.factor();
            case CARRY -> field.anySum();
            case NORMALISE -> field.reduced();
            case PACK -> field.plain();
            case UNPACK -> null;
        };
    }

    public Bounds result() {
        return kind == Kind.PACK ? null : kind == Kind.NORMALISE || kind == Kind.UNPACK ? field.plain() : field.reduced();
    }

    void write(Formula formula) {
        Term target = formula.take(A0);
        Term first = formula.take(A1);
        IntFunction<Term> limb = i -> first.load(LD, i * Long.BYTES);
        Carries carries = new Carries(field, formula);
        List<Term> result = switch (kind) {
            case MULTIPLY -> {
                Term second = formula.take(A2);
                yield new Product(field, formula, carries).of(limb, IntStream.range(0, field.limbs()).mapToObj(i -> second.load(LD, i * Long.BYTES))
                        .toList());
            }
            case SQUARE -> new Product(field, formula, carries).ofItself(limb);
            case SCALE -> new Product(field, formula, carries).of(limb, List.of(formula.number(scale)));
            case CARRY -> carries.reduce(load(limb, field.limbs()));
            case NORMALISE -> carries.normalise(load(limb, field.limbs()));
            case PACK -> regroup(load(limb, field.limbs()), field.bits(), Long.SIZE, field.words(), (_, word) -> word);
            case UNPACK -> regroup(load(limb, field.words()), Long.SIZE, field.bits(), field.limbs(),
                    (i, word) -> i < field.limbs() - 1 ? carries.lowBits(word) : word.and((1L << field.topBits()) - 1));
        };
        IntStream.range(0, result.size()).forEach(i -> target.store(SD, i * Long.BYTES, result.get(i)));
    }

    private static List<Term> load(IntFunction<Term> limb, int count) {
        return IntStream.range(0, count).mapToObj(limb).toList();
    }

    private static List<Term> regroup(List<Term> parts, int from, int to, int count, BiFunction<Integer, Term, Term> trim) {
        return IntStream.range(0, count).mapToObj(i -> trim.apply(i, IntStream.range(0, parts.size())
                .filter(j -> j * from < (i + 1) * to && (j + 1) * from > i * to)
                .mapToObj(j -> j * from < i * to ? parts.get(j).shiftRight(i * to - j * from) : parts.get(j).shiftLeft(j * from - i * to))
                .reduce(Term::plus).orElseThrow())).toList();
    }
}
