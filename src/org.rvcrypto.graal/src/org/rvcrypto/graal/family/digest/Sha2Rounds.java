// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The working variables of SHA-2 in a formula, from one round to the next. */
final class Sha2Rounds {
    private final Sha2 sha;
    private final Formula formula;
    /** From a to h. */
    private List<Term> state;
    /** One round's a ^ b is the next one's b ^ c. */
    private Term difference;

    Sha2Rounds(Sha2 sha, List<Term> state, Term difference) {
        this.sha = sha;
        this.state = state;
        this.difference = difference;
        formula = difference.formula();
    }

    /** @param withAddends adds the round's word and constant to h */
    void round(UnaryOperator<Term> withAddends) {
        Term a = state.get(0);
        Term b = state.get(1);
        Term e = state.get(4);
        Term sum = withAddends.apply(state.get(7)).plus(e.choose(state.get(5), state.get(6))).plus(sigma(sha.ofE, e, false));
        Term newE = state.get(3).plus(sum);
        Term earlier = difference;
        difference = a.xor(b);
        Term majority = earlier.and(difference).xor(b);
        state = List.of(sum.plus(majority).plus(sigma(sha.ofA, a, false)), a, b, state.get(2), newE, e, state.get(5), state.get(6));
    }

    void putInto(List<Register> stateHomes, Register differenceHome) {
        formula.set(stateHomes, state);
        formula.set(differenceHome, difference);
    }

    Term sigma(Sha2.Sigma sigma, Term x, boolean thirdIsShift) {
        if (formula.has(Extension.ZKNH)) {
            return x.apply(sigma.instruction());
        } else if (!formula.has(Extension.ZBB) && sha.bits == Long.SIZE) {
            List<Integer> distances = List.of(sigma.first(), sigma.second(), sigma.third());
            return sumOfShifts(x, Term::shiftRight, distances.stream())
                    .xor(sumOfShifts(x, Term::shiftLeft, distances.stream().limit(thirdIsShift ? 2 : 3).map(right -> Long.SIZE - right)));
        }
        // Without Zbb, a shift is a rotation once the word is in both halves.
        Term upper = formula.has(Extension.ZBB) ? null : x.shiftLeft(32);
        IntFunction<Term> rotated = upper == null ? distance -> x.rotateRight(sha.bits, distance) : upper.or(upper.shiftRight(32))::shiftRight;
        return rotated.apply(sigma.first()).xor(rotated.apply(sigma.second()))
                .xor(thirdIsShift ? x.shiftRight(sha.bits, sigma.third()) : rotated.apply(sigma.third()));
    }

    /** By Horner's rule, from the longest distance down. */
    private static Term sumOfShifts(Term x, BiFunction<Term, Integer, Term> shift, Stream<Integer> distances) {
        List<Integer> falling = distances.sorted(Comparator.reverseOrder()).toList();
        Term sum = x;
        for (int i = 1; i < falling.size(); i++) {
            sum = shift.apply(sum, falling.get(i - 1) - falling.get(i)).xor(x);
        }
        return shift.apply(sum, falling.getLast());
    }
}
