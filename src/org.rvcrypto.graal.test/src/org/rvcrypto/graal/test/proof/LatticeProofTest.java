// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.proof;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.Test;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.lattice.Lattices;
import org.rvcrypto.graal.family.lattice.runtime.DsaSet;
import org.rvcrypto.graal.kernel.Kernel;

/**
 * No sum or product in the transforms and the products of ML-KEM and ML-DSA overflows or goes negative, for any input. Each loop is run as
 * emitted, on symbols within the bounds that the one before leaves. The kernels' own tests then show that it computes the right polynomial.
 */
public class LatticeProofTest {
    private static final long PLACES = 1L << 32;
    private static final int DEGREE = 256;

    private record Range(long low, long high) {
    }

    @Test
    public void everyKernel() throws Exception {
        for (Routine routine : Lattices.FAMILY.routines()) {
            for (Kernel kernel : routine.kernels()) {
                prove(SymbolicRun.Program.of(kernel), routine == Lattices.KEM ? 3329 : DsaSet.Q);
            }
        }
    }

    @Test
    public void inputsBeyondTheContractAreFound() throws Exception {
        for (Kernel kernel : Lattices.KEM.kernels()) {
            SymbolicRun.Program program = SymbolicRun.Program.of(kernel);
            assertThrows(AssertionError.class, () -> run(program, "columns", 3329, new Range(-1, 3328), null, null, 0));
            assertThrows(AssertionError.class, () -> run(program, "rows", 3329, new Range(0, 3328), null, null, 0));
        }
    }

    /** A row of ML-KEM has fields of 12 bits, and one of ML-DSA may be transformed too. The longest product has the largest sums. */
    private static void prove(SymbolicRun.Program program, int q) {
        Range transformed = run(program, "rows", q, run(program, "columns", q, new Range(0, 2 * q), null, null, 0), null, null, 0);
        int count = q == DsaSet.Q ? 8 : 4;
        Range product = run(program, List.of("multiply", count), q, null, q == DsaSet.Q ? transformed : new Range(0, 4095), transformed, count);
        assertEquals(new Range(0, q - 1), run(program, "columns back", q, run(program, "rows back", q, new Range(0, product.high), null, null, 0),
                null, null, 0));
    }

    /** Returns the range of the first operand. Each of the others has so many polynomials. */
    private static Range run(SymbolicRun.Program program, Object leaf, int q, Range first, Range second, Range third, int count) {
        SymbolicRun run = new SymbolicRun(program, Algebra.Splitting.MULTIPLES);
        List<Range> operands = Arrays.asList(first, second, third);
        for (int operand = 0; operand < operands.size(); operand++) {
            Range range = operands.get(operand);
            for (int i = 0; range != null && i < Math.max(1, count) * DEGREE; i++) {
                run.putInt((1 + operand) * PLACES + (long) i * Integer.BYTES, run.algebra.input(range.low, range.high));
            }
        }
        run.call(program.leaves().get(leaf), PLACES, 2 * PLACES, 3 * PLACES);
        List<Exact> results = IntStream.range(0, DEGREE).mapToObj(i -> run.algebra.signed(run.getInt(PLACES + (long) i * Integer.BYTES),
                Integer.SIZE))
                .toList();
        results.forEach(result -> run.algebra.assertFreeOfQuotients(leaf.toString(), result, BigInteger.valueOf(q)));
        Range all = new Range(results.stream().mapToLong(each -> each.low().longValueExact()).min().orElseThrow(),
                results.stream().mapToLong(each -> each.high().longValueExact()).max().orElseThrow());
        assertTrue(leaf + " gives " + all, all.low >= 0);
        return all;
    }
}
