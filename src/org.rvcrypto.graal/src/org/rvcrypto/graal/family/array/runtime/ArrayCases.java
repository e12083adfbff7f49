// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array.runtime;

import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of the array routines. Each runs on a long and a short range, with and without a reason to stop near the end. */
public enum ArrayCases implements Cases {
    EQUALS, MISMATCH, ORDER_BYTES, ORDER_CHARS, ORDER_MIXED, FILL_BYTES, FILL_SHORTS, FILL_INTS, FILL_LONGS, COPY_LONGS, INDEX_OF_BYTE, INDEX_OF_CHAR,
            COUNT_POSITIVES, INFLATE, TO_LATIN1, TO_ASCII, HASH_BYTES, HASH_SHORTS, HASH_INTS;

    /** The long one exceeds the widest register group. */
    private static final int[] LENGTHS = {1107, 13};

    @Override
    public void run(Trial trial) {
        switch (this) {
            case EQUALS -> compare(trial, 1, 1, false);
            case MISMATCH -> mismatch(trial);
            case ORDER_BYTES -> compare(trial, 1, 1, true);
            case ORDER_CHARS -> compare(trial, 2, 2, true);
            case ORDER_MIXED -> compare(trial, 1, 2, true);
            case FILL_BYTES -> fill(trial, 1);
            case FILL_SHORTS -> fill(trial, 2);
            case FILL_INTS -> fill(trial, 4);
            case FILL_LONGS -> fill(trial, 8);
            case COPY_LONGS -> copyLongs(trial);
            case INDEX_OF_BYTE -> indexOf(trial, 1);
            case INDEX_OF_CHAR -> indexOf(trial, 2);
            case COUNT_POSITIVES -> countPositives(trial);
            case INFLATE -> inflate(trial);
            case TO_LATIN1 -> compress(trial, 0xff);
            case TO_ASCII -> compress(trial, 0x7f);
            case HASH_BYTES -> hash(trial, 1);
            case HASH_SHORTS -> hash(trial, 2);
            default -> hash(trial, 4);
        }
    }

    /** For an order, b is one element shorter. */
    private static void compare(Trial trial, int sizeOfA, int sizeOfB, boolean order) {
        for (int length : LENGTHS) {
            for (int differs = 0; differs < 2; differs++) {
                long a = text(trial, length, sizeOfA, 0);
                long b = text(trial, length, sizeOfB, 0);
                trial.put(b + (length - 3) * sizeOfB, 1, trial.get(a + (length - 3) * sizeOfA, 1) ^ differs << 7);
                trial.runForResult(a, b, length * sizeOfA, (order ? length - 1 : length) * sizeOfB);
            }
        }
    }

    private static void mismatch(Trial trial) {
        for (int bytes : LENGTHS) {
            for (int scale = 0; scale < 3; scale++) {
                long a = trial.noise(bytes, 0);
                long b = trial.copy(a, bytes, 3 * scale);
                // With the last scale, the difference lies behind the range.
                trial.put(b + bytes - 1 - scale % 2 * 4, 1, ~trial.get(b + bytes - 1 - scale % 2 * 4, 1));
                trial.runForResult(a, b, bytes >> scale, scale);
            }
        }
    }

    private static void fill(Trial trial, int size) {
        for (int length : LENGTHS) {
            int elements = length / size + 2;
            trial.run(trial.zeros(elements * size, size % Long.BYTES), elements, size == Long.BYTES ? 0x0123456789abcdefL : 0x89abcdef);
        }
    }

    private static void copyLongs(Trial trial) {
        for (int skew : new int[] {0, 5, 2, 4}) {
            int longs = LENGTHS[skew % 5 == 0 ? 0 : 1] / Long.BYTES + 1;
            trial.run(trial.noise(longs * Long.BYTES, skew), trial.zeros(longs * Long.BYTES, 0), longs);
        }
    }

    private static void inflate(Trial trial) {
        for (int length : LENGTHS) {
            trial.run(trial.noise(length + 2, 0), trial.zeros(2 * (length + 2), 0), length + 2);
        }
    }

    private static void indexOf(Trial trial, int size) {
        for (int length : LENGTHS) {
            for (int sought = 0xe9; sought <= 0xea; sought++) {
                long data = text(trial, length, size, 0xe9);
                trial.put(data, size, sought);
                trial.runForResult(data, 1, length, sought);
            }
        }
    }

    private static void countPositives(Trial trial) {
        for (int length : LENGTHS) {
            trial.runForResult(text(trial, length, 1, 0x7f), length);
            trial.runForResult(text(trial, length, 1, 0x80), length);
        }
    }

    private static void compress(Trial trial, int largest) {
        for (int length : LENGTHS) {
            trial.runForResult(text(trial, length, 2, largest), trial.zeros(length, 0), length);
            trial.runForResult(text(trial, length, 2, largest + 1), trial.zeros(length, 0), length);
        }
    }

    private static void hash(Trial trial, int size) {
        for (int length : LENGTHS) {
            trial.runForResult(trial.noise(length * size, size), length, -7);
        }
    }

    /** Printable ASCII in elements of this size, but for the one that comes third from the end. */
    private static long text(Trial trial, int length, int size, int special) {
        long text = trial.zeros(length * size, 0);
        long eachElement = size == 1 ? Trial.EACH_BYTE : 0x0001000100010001L;
        long steps = size == 1 ? 0x0706050403020100L : 0x0003000200010000L;
        for (int i = 0; i < length; i += Long.BYTES / size) {
            trial.put(text + i * size, Long.BYTES, (' ' + i % 88) * eachElement + steps);
        }
        trial.put(text + (length - 3) * size, size, special);
        return text;
    }
}
