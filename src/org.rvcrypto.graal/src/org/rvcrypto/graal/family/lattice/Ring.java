// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * Arithmetic on polynomials modulo X^256 + 1 and a prime, in places of a {@link Workspace}. A polynomial is 256 ints, which are not negative
 * unless said otherwise. The transforms see it as 16 rows of 16, and do all layers of a row or a column in registers.
 */
final class Ring {
    static final int DEGREE = 256;
    static final int BYTES = DEGREE * Integer.BYTES;

    private static final int SIDE = 16;

    /** The twiddle factor of the butterfly whose first coefficient has this index, and whose second lies so far behind. */
    private interface Twiddles {
        long of(int index, int distance);
    }

    final int q;

    private final Workspace work;
    private final int root;
    private final int layers;
    /** The coefficients that stay together in a transform: 1 or 2. */
    private final int unit;

    /** @param root one of order 2^(layers + 1) */
    Ring(Workspace work, int q, int root, int layers) {
        this.work = work;
        this.q = q;
        this.root = root;
        this.layers = layers;
        unit = DEGREE >> layers;
    }

    /** The place of one in a run. */
    static int at(int polynomials, int index) {
        return polynomials + index * BYTES;
    }

    /** From coefficients below 4 q to those below 20 q. */
    void transform(int polynomial) {
        Twiddles twiddles = (index, distance) -> power(reversed((DEGREE + index) / (2 * distance)));
        work.call("columns", () -> pass(SIDE, List.of(8, 4, 2, 1), twiddles, true, null), polynomial);
        work.call("rows", () -> pass(1, List.of(8, 4, 2, 1).subList(0, layers - 4), twiddles, false, null), polynomial);
    }

    /**
     * Of what {@link #multiply} gives, to coefficients below q. It uses the same butterflies as the transform, which grow by no more than q a
     * layer, and then takes the twist off.
     */
    void transformBack(int polynomial) {
        Twiddles twiddles = (index, distance) -> power(-(index % distance / unit) * (DEGREE / distance));
        long size = BigInteger.valueOf(DEGREE / unit).modInverse(BigInteger.valueOf(q)).longValue();
        work.call("rows back", () -> pass(1, List.of(1, 2, 4, 8).subList(8 - layers, 4), twiddles, true, null), polynomial);
        work.call("columns back", () -> pass(SIDE, List.of(1, 2, 4, 8), twiddles, false, index -> power(-index / unit) * size % q), polynomial);
    }

    /** The sum of the products of two runs of transformed polynomials, over {@link Group#productDivisor}. */
    void multiply(int target, int left, int right, int count) {
        Loop.Shape shape = new Loop.Shape(DEGREE / unit, 4 / unit, false, unit, unit, unit);
        work.call(List.of("multiply", count), () -> Loop.emit(work.asm, q, shape, group -> {
            if (unit == 1) {
                group.set(0, 0, group.sumOfProducts(count, i -> group.get(1, i * DEGREE), i -> group.get(2, i * DEGREE)));
            } else {
                multiplyPairs(group, count);
            }
        }), target, left, right);
    }

    /** A formula for every coefficient of the operands, as a subroutine with this key. */
    void each(Object key, Consumer<Group> formula, int... operands) {
        int[] strides = IntStream.of(operands).map(_ -> 1).toArray();
        work.call(key, () -> Loop.emit(work.asm, q, new Loop.Shape(DEGREE, 4, false, strides), formula), operands);
    }

    /** (a + b X) (c + d X) modulo X^2 - gamma */
    private void multiplyPairs(Group group, int count) {
        Term even = null;
        Term odd = null;
        Term square = null;
        for (int i = 0; i < count; i++) {
            Term a = group.get(1, i * DEGREE);
            Term b = group.get(1, i * DEGREE + 1);
            Term c = group.get(2, i * DEGREE);
            Term d = group.get(2, i * DEGREE + 1);
            even = sum(even, a.times(c));
            odd = sum(odd, a.times(d).plus(b.times(c)));
            square = sum(square, b.times(d));
        }
        Term twisted = group.plus(group.times(square, group.factor(pair -> power(2 * reversed(pair) + 1), true)), q);
        group.set(0, 0, group.reduce(even.plus(twisted)));
        group.set(0, 1, group.reduce(odd));
    }

    private static Term sum(Term before, Term more) {
        return before == null ? more : before.plus(more);
    }

    /**
     * @param spacing from one of a group's coefficients to the next: 16 for columns, and 1 for rows
     * @param isFirst whether it adds the multiple of q that keeps all differences of the transform from being negative
     * @param scale the last factor of each coefficient, or null
     */
    private void pass(int spacing, List<Integer> distances, Twiddles twiddles, boolean isFirst, IntToLongFunction scale) {
        int stride = SIDE / spacing;
        Loop.emit(work.asm, q, new Loop.Shape(SIDE, 1, true, stride), group -> {
            Term[] values = IntStream.range(0, SIDE).mapToObj(i -> group.get(0, i * spacing)).toArray(Term[]::new);
            for (int i = 0; i < SIDE; i++) {
                values[i] = isFirst && (i & distances.getFirst()) == 0 ? group.plus(values[i], layers * q) : values[i];
            }
            for (int distance : distances) {
                Map<List<Long>, List<Integer>> byFactor = IntStream.range(0, SIDE).filter(i -> (i & distance) == 0).boxed()
                        .collect(Collectors.groupingBy(i -> IntStream.range(0, SIDE).mapToObj(each -> twiddles.of(each * stride + i * spacing,
                                distance * spacing)).toList(), LinkedHashMap::new, Collectors.toList()));
                byFactor.forEach((factors, firsts) -> butterflies(group, values, firsts, distance, group.factor(factors::get, false)));
            }
            IntStream.range(0, SIDE).forEach(i -> group.set(0, i * spacing, scale == null ? values[i] : group.leastTimes(values[i],
                    group.factor(each -> scale.applyAsLong(each * stride + i * spacing) * group.productDivisor() % q, false))));
        });
    }

    private static void butterflies(Group group, Term[] values, List<Integer> firsts, int distance, Group.Factor factor) {
        for (int i : firsts) {
            Term product = group.times(values[i + distance], factor);
            values[i + distance] = values[i].minus(product);
            values[i] = values[i].plus(product);
        }
    }

    private long power(int exponent) {
        return BigInteger.valueOf(root).modPow(BigInteger.valueOf(exponent), BigInteger.valueOf(q)).longValue();
    }

    private int reversed(int index) {
        return Integer.reverse(index) >>> Integer.SIZE - layers;
    }
}
