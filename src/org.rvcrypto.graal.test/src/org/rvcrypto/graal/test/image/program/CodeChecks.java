// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import static org.junit.Assert.*;

import java.util.List;

/** The corners of compiled Java that only an image's back end has. The volatile fields keep the builder from computing the answers. */
public class CodeChecks {
    private static volatile double half = 0.5;
    private static volatile int one = 1;
    private static volatile Object sink;

    public void floatingRemainders() {
        assertEquals(-1.5, -15 * half % 2, 0);
        assertEquals(0.5f, (float) (7 * half) % -1.5f, 0);
        assertEquals(Double.NaN, half % (half - half), 0);
        assertEquals(half, half % Double.POSITIVE_INFINITY, 0);
        assertEquals(Double.valueOf(-0.0), Double.valueOf(-2 * half % one));
    }

    /** By reflection, a method of Math is compiled by itself. */
    public void mathIsStrictEvenByReflection() throws ReflectiveOperationException {
        assertEquals(StrictMath.sin(half), Math.sin(half), 0);
        assertEquals(StrictMath.log(half), Math.class.getMethod("log", double.class).invoke(null, half));
        assertEquals(StrictMath.pow(half, 0.3), Math.class.getMethod("pow", double.class, double.class).invoke(null, half, 0.3));
        assertEquals(-1.0, Math.class.getMethod("floor", double.class).invoke(null, -half));
        assertEquals(62, Long.class.getMethod("numberOfLeadingZeros", long.class).invoke(null, 2L * one));
    }

    public void argumentsBeyondTheRegistersSurviveACollection() {
        double x = half;
        assertEquals(List.of(x, 2f, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, -9f, -10.0, "a1", -1, 1L << 40, "b1", (byte) -2, 'c', "d1", -3, 11f, "e1"),
                many(x, 2, 3, 4, 5, 6, 7, 8, -9, -10, "a" + one, -1, 1L << 40, "b" + one, (byte) -2, 'c', "d" + one, -3, 11, "e" + one));
    }

    /** Allocation's slow path keeps its caller's registers, whether it collects and returns, or throws. */
    public void valuesSurviveTheSlowPathOfAllocation() {
        double sum = half;
        long count = one;
        StringBuilder young = new StringBuilder();
        for (int round = 0; round < 2000; round++) {
            StringBuilder live = new StringBuilder().append(round % 10);
            try {
                sink = new long[round % 4 == 0 ? Integer.MAX_VALUE - one : 20_000 * one];
                sum += half;
            } catch (OutOfMemoryError e) {
                count += 3;
            }
            young.append(live);
        }
        assertEquals(750.5, sum, 0);
        assertEquals(1501, count);
        assertEquals("0123456789".repeat(200), young.toString());
    }

    private static List<Object> many(double a, float b, double c, double d, double e, double f, double g, double h, float i, double j, String k,
            int l, long m, String n, byte o, char p, String q, int r, float s, String t) {
        System.gc();
        return List.of(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t);
    }
}
