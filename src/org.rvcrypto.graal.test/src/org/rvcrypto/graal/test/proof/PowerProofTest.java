// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.proof;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.family.bignum.BigNumbers;
import org.rvcrypto.graal.family.bignum.runtime.PowerWork;

/**
 * As {@link FieldProofTest}, for a step of modPow. The modulus is a prime whose limbs are as large as they can be. A longer number only repeats
 * the loops, and a strip stores no column that is larger for a larger one before.
 */
public class PowerProofTest {
    private static final long WORK = 1L << 32;
    private static final int BITS = PowerWork.LIMB_BITS;
    private static final int FIRST = PowerWork.FIRST_FREE;

    @Test
    public void aSquareAndAProduct() throws Exception {
        SymbolicRun.Program program = SymbolicRun.Program.of(BigNumbers.POWER.kernels().getFirst());
        prove(program, 2, 1);
        prove(program, 3, 1);
    }

    @Test
    public void aHighHalfWithASignIsFound() throws Exception {
        SymbolicRun.Program program = SymbolicRun.Program.of(BigNumbers.POWER.kernels().getFirst());
        Set<Long> some = prove(program, 2, 0).stream().filter(at -> program.text().get(at).startsWith("mulhu"))
                .gather(Gatherers.windowFixed(40)).map(List::getFirst).collect(Collectors.toSet());
        program.assertEachFails(some, "mulhu (.*)", "mulh $1", faulty -> prove(faulty, 2, 0));
    }

    /** Returns the positions that ran. */
    private static Set<Long> prove(SymbolicRun.Program program, int blocks, int squarings) {
        int limbs = blocks * PowerWork.BLOCK_LIMBS;
        BigInteger limit = BigInteger.ONE.shiftLeft(limbs * BITS - 2);
        BigInteger prime = Stream.iterate(limit, each -> each.subtract(BigInteger.ONE)).filter(each -> each.isProbablePrime(20)).findFirst()
                .orElseThrow();
        SymbolicRun run = new SymbolicRun(program, Algebra.Splitting.NOTHING);
        Algebra algebra = run.algebra;
        IntToLongFunction slot = index -> WORK + (long) PowerWork.at(index, limbs) * Long.BYTES;
        run.put(WORK, Collections.nCopies(PowerWork.at(FIRST, limbs), Exact.of(0)));
        run.put(WORK, Stream.of((long) limbs, PowerWork.inverse(prime.longValue()), 1L).map(Exact::of).toList());
        run.put(slot.applyAsLong(PowerWork.MODULUS), IntStream.range(0, limbs)
                .mapToObj(i -> Exact.of(prime.shiftRight(i * BITS).longValue() & ~(-1L << BITS))).toList());
        run.put(slot.applyAsLong(FIRST), IntStream.range(0, 2 * limbs).mapToObj(i -> algebra.bits(i % limbs < limbs - 1 ? BITS : BITS - 1)).toList());
        run.put(slot.applyAsLong(PowerWork.SLOTS), List.of(Exact.of(PowerWork.step(FIRST + 1, FIRST + 1, FIRST + 1, squarings, FIRST, FIRST + 2))));
        IntFunction<Exact> number = index -> Exact.join(run.get(slot.applyAsLong(index), limbs), BITS);
        BigInteger divisor = BigInteger.ONE.shiftLeft(limbs * BITS).modInverse(prime);
        Exact first = number.apply(FIRST);
        Exact expected = algebra.product(squarings == 0 ? first : algebra.product(first, first).times(divisor), number.apply(FIRST + 1));
        run.call(0, WORK);
        algebra.assertCongruent(limbs + " limbs", number.apply(FIRST + 2), expected.times(divisor), prime);
        return run.positions;
    }
}
