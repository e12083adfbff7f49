// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.proof;

import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.family.poly1305.Poly1305;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.Extension;

/** As {@link FieldProofTest}. The first pass of each loop starts from bounds as wide as any that a pass leaves, so a few stand for all. */
public class Poly1305ProofTest {
    private static final long ACCUMULATOR = 1L << 32;
    private static final long DATA = 2L << 32;
    private static final long KEY = 3L << 32;
    private static final BigInteger PRIME = BigInteger.TWO.pow(130).subtract(BigInteger.valueOf(5));
    private static final int BITS = 26;
    /** The fewest that take the vectors, and one more. */
    private static final int BLOCKS_ON_VECTORS = 33;

    @Test
    public void everyKernel() throws Exception {
        for (Kernel kernel : Poly1305.BLOCKS.kernels()) {
            SymbolicRun.Program program = SymbolicRun.Program.of(kernel);
            List.of(0, 1, 2, kernel.needs().contains(Extension.V) ? BLOCKS_ON_VECTORS : 3).forEach(blocks -> prove(program, blocks));
        }
    }

    @Test
    public void everyDroppedCarryIsFound() throws Exception {
        SymbolicRun.Program scalar = SymbolicRun.Program.of(Poly1305.BLOCKS.kernels().getLast());
        scalar.assertEachFails(prove(scalar, 2), "sltu (\\w+), .*", "addi $1, zero, 0", faulty -> prove(faulty, 2));
        SymbolicRun.Program vector = SymbolicRun.Program.of(Poly1305.BLOCKS.kernels().getFirst());
        vector.assertEachFails(prove(vector, BLOCKS_ON_VECTORS), "vsrl.vi (\\w+), .*", "vmv.v.i $1, 0", faulty -> prove(faulty, BLOCKS_ON_VECTORS));
    }

    /** Returns the positions that ran. */
    private static Set<Long> prove(SymbolicRun.Program program, int blocks) {
        SymbolicRun run = new SymbolicRun(program, Algebra.Splitting.TERMS);
        Algebra algebra = run.algebra;
        Exact key = algebra.bits(60).plus(algebra.bits(58).shiftLeft(Long.SIZE + 2));
        run.put(KEY, Stream.iterate(key, rest -> algebra.quotient(rest, BITS)).limit(5).map(rest -> algebra.remainder(rest, BITS)).toList());
        run.put(ACCUMULATOR, IntStream.range(0, 5).mapToObj(i -> algebra.bits(BITS + i / 4)).toList());
        run.put(DATA, Stream.generate(() -> algebra.bits(Long.SIZE)).limit(2L * blocks).toList());
        Exact expected = Exact.join(run.get(ACCUMULATOR, 5), BITS);
        for (int i = 0; i < blocks; i++) {
            expected = algebra.product(expected.plus(Exact.join(run.get(DATA + 16L * i, 2), Long.SIZE)).plus(Exact.of(1).shiftLeft(128)), key);
        }
        run.call(0, DATA, 16L * blocks, ACCUMULATOR, KEY);
        List<Exact> limbs = run.get(ACCUMULATOR, 5).stream().map(algebra::unsigned).toList();
        IntStream.range(0, 5).forEach(i -> assertTrue("limb " + i, limbs.get(i).high().bitLength() <= BITS + i / 4));
        algebra.assertCongruent(blocks + " blocks", Exact.join(limbs, BITS), expected, PRIME);
        return run.positions;
    }
}
