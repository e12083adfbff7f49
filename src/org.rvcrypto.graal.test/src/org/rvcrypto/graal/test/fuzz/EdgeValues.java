// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.fuzz;

import java.util.Random;

/** Random values, most of them where an encoding or an operator changes its behaviour. */
final class EdgeValues {
    private static final int[] BOUNDARY_BITS = {5, 6, 7, 8, 11, 11, 12, 15, 16, 20, 31, 31, 32, 63};
    private static final double[] SPECIAL = {0, 0, Double.NaN, Double.NaN, Double.POSITIVE_INFINITY, 1, 0.5, 1.5, 2.5, Math.nextDown(0.5),
        Math.nextDown(0.5f), Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE, Float.MIN_VALUE, Float.MIN_NORMAL, Float.MAX_VALUE, 0x1p23 + 1,
        0x1p23 - 0.5, 0x1p31, 0x1p31 - 0.5, 0x1p32, 0x1p52 + 1, 0x1p52 - 0.5, 0x1p63, Math.nextDown(0x1p63), 0x1p64};

    private EdgeValues() {
    }

    static Object of(Type type, Random random) {
        return switch (type) {
            case BOOLEAN -> random.nextBoolean();
            case BYTE -> (byte) integer(random, Byte.SIZE);
            case SHORT -> (short) integer(random, Short.SIZE);
            case CHAR -> (char) integer(random, Character.SIZE);
            case INT -> (int) integer(random, Integer.SIZE);
            case LONG -> integer(random, Long.SIZE);
            case FLOAT -> (float) floating(random);
            case DOUBLE -> floating(random);
        };
    }

    static long integer(Random random, int width) {
        long sign = random.nextBoolean() ? 1 : -1;
        return switch (random.nextInt(10)) {
            case 0, 1 -> random.nextInt(-1, 2);
            case 2 -> (1L << width - 1) - random.nextInt(2);
            case 3 -> random.nextInt(-8, 70);
            case 4, 5 -> sign * (1L << BOUNDARY_BITS[random.nextInt(BOUNDARY_BITS.length)] % width) + random.nextInt(-1, 2);
            case 6 -> sign * (1L << random.nextInt(width)) - random.nextInt(2);
            // From here on, the upper part of a constant has to make up for a negative lower part.
            case 7 -> sign * ((random.nextBoolean() ? 0x7ffff800 : random.nextLong() << 12 | 0x800) - random.nextInt(2));
            default -> random.nextLong() >> random.nextInt(2) * random.nextInt(Long.SIZE);
        };
    }

    private static double floating(Random random) {
        return switch (random.nextInt(8)) {
            case 0, 1, 2, 3 -> (random.nextBoolean() ? 1 : -1) * SPECIAL[random.nextInt(SPECIAL.length)];
            case 4 -> integer(random, Long.SIZE);
            case 5 -> random.nextInt(-40, 40) / 4.0;
            case 6 -> Math.scalb(random.nextDouble(-1, 1), random.nextInt(-10, 40));
            default -> Double.longBitsToDouble(random.nextLong());
        };
    }
}
