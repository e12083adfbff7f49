// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue.selftest;

import org.rvcrypto.graal.kernel.array.ArrayRoutine;

/** As {@link KnownAnswers}, for the array routines. Each runs on a long and a short range, with and without a reason to stop near the end. */
public final class ArrayAnswers {
    /** The long one exceeds the widest register group. */
    private static final int[] LENGTHS = {1107, 13};

    private ArrayAnswers() {
    }

    public static boolean areGiven(ArrayRoutine routine, Trial trial) {
        return switch (routine) {
            case EQUALS -> compare(trial, 1, 1, false).gave(0x8523fd03c29ca595L);
            case MISMATCH -> mismatch(trial).gave(0xd05a25a98e178ca4L);
            case COMPARE_LATIN1 -> compare(trial, 1, 1, true).gave(0x28bf2041aea5f2a5L);
            case COMPARE_UTF16 -> compare(trial, 2, 2, true).gave(0xf9dd0a1b912257e5L);
            case COMPARE_LATIN1_TO_UTF16 -> compare(trial, 1, 2, true).gave(0xaa389b135528e661L);
            case FILL_BYTES -> fill(trial, 1).gave(0x0388b0b9681424c3L);
            case FILL_SHORTS -> fill(trial, 2).gave(0x2796b32723b70099L);
            case FILL_INTS -> fill(trial, 4).gave(0x7d32189d19ed669dL);
            case FILL_LONGS -> fill(trial, 8).gave(0xeba1d3011a2ca4f5L);
            case COPY_LONGS -> copy(trial, 8, 8).gave(0xed374353c1981585L);
            case INDEX_OF_BYTE -> indexOf(trial, 1).gave(0xadf07393175c72d3L);
            case INDEX_OF_CHAR -> indexOf(trial, 2).gave(0x9658d18b2ba63fd3L);
            case COUNT_POSITIVES -> countPositives(trial).gave(0x52a06484588d961dL);
            case INFLATE -> copy(trial, 1, 2).gave(0x43d29bb0ca92bbf9L);
            case COMPRESS_TO_LATIN1 -> compress(trial, 0xff).gave(0x1b01ee0062cae7d1L);
            case COMPRESS_TO_ASCII -> compress(trial, 0x7f).gave(0xd9b5caadb327df95L);
            case HASH_UNSIGNED_BYTES -> hash(trial, 1).gave(0xefa91bd59e776383L);
            case HASH_BYTES -> hash(trial, 1).gave(0x65969f541916e683L);
            case HASH_CHARS -> hash(trial, 2).gave(0xd1205524e4a9b4faL);
            case HASH_SHORTS -> hash(trial, 2).gave(0xb6771a588b73b5e9L);
            case HASH_INTS -> hash(trial, 4).gave(0xff5a7710769645afL);
        };
    }

    /** For an order, b is one element shorter. */
    private static Trial compare(Trial trial, int sizeOfA, int sizeOfB, boolean order) {
        for (int length : LENGTHS) {
            for (int differs = 0; differs < 2; differs++) {
                long a = text(trial, length, sizeOfA, 0);
                long b = text(trial, length, sizeOfB, 0);
                trial.put(b + (length - 3) * sizeOfB, 1, trial.get(a + (length - 3) * sizeOfA, 1) ^ differs << 7);
                trial.runForResult(a, b, length * sizeOfA, (order ? length - 1 : length) * sizeOfB);
            }
        }
        return trial;
    }

    private static Trial mismatch(Trial trial) {
        for (int bytes : LENGTHS) {
            for (int scale = 0; scale < 3; scale++) {
                long a = trial.noise(bytes, 0);
                long b = trial.copy(a, bytes, 3 * scale);
                // With the last scale, the difference lies behind the range.
                trial.put(b + bytes - 1 - scale % 2 * 4, 1, ~trial.get(b + bytes - 1 - scale % 2 * 4, 1));
                trial.runForResult(a, b, bytes >> scale, scale);
            }
        }
        return trial;
    }

    private static Trial fill(Trial trial, int size) {
        for (int length : LENGTHS) {
            int elements = length / size + 2;
            trial.run(trial.zeros(elements * size, size % Long.BYTES), elements, size == Long.BYTES ? 0x0123456789abcdefL : 0x89abcdef);
        }
        return trial;
    }

    private static Trial copy(Trial trial, int sizeIn, int sizeOut) {
        for (int length : LENGTHS) {
            int elements = length / sizeIn + 2;
            trial.run(trial.noise(elements * sizeIn, 0), trial.zeros(elements * sizeOut, 0), elements);
        }
        return trial;
    }

    private static Trial indexOf(Trial trial, int size) {
        for (int length : LENGTHS) {
            for (int sought = 0xe9; sought <= 0xea; sought++) {
                long data = text(trial, length, size, 0xe9);
                trial.put(data, size, sought);
                trial.runForResult(data, 1, length, sought);
            }
        }
        return trial;
    }

    private static Trial countPositives(Trial trial) {
        for (int length : LENGTHS) {
            trial.runForResult(text(trial, length, 1, 0x7f), length);
            trial.runForResult(text(trial, length, 1, 0x80), length);
        }
        return trial;
    }

    private static Trial compress(Trial trial, int largest) {
        for (int length : LENGTHS) {
            trial.runForResult(text(trial, length, 2, largest), trial.zeros(length, 0), length);
            trial.runForResult(text(trial, length, 2, largest + 1), trial.zeros(length, 0), length);
        }
        return trial;
    }

    private static Trial hash(Trial trial, int size) {
        for (int length : LENGTHS) {
            trial.runForResult(trial.noise(length * size, size), length, -7);
        }
        return trial;
    }

    /** Printable ASCII in elements of this size, but for the one that comes third from the end. */
    private static long text(Trial trial, int length, int size, int special) {
        long text = trial.zeros(length * size, 0);
        for (int i = 0; i < length; i++) {
            trial.put(text + i * size, size, i == length - 3 ? special : ' ' + i % 89);
        }
        return text;
    }
}
