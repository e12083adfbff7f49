// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.selftest;

import org.rvcrypto.graal.runtime.ArrayRoutine;

/** As {@link KnownAnswers}, for the array routines. Each runs on a long and a short range, with and without a reason to stop near the end. */
final class ArrayAnswers {
    /** The long one exceeds the widest register group. */
    private static final int[] LENGTHS = {1107, 13};

    private ArrayAnswers() {
    }

    static boolean areGiven(ArrayRoutine routine, Trial trial) {
        return switch (routine) {
            case EQUALS -> compare(trial, 1, 1, false).gave(0x938d03e4cebb345aL);
            case MISMATCH -> mismatch(trial).gave(0x36e6b98ab2474cacL);
            case COMPARE_LATIN1 -> compare(trial, 1, 1, true).gave(0x340050380618d168L);
            case COMPARE_UTF16 -> compare(trial, 2, 2, true).gave(0xda0e738d58e09c6dL);
            case COMPARE_LATIN1_TO_UTF16 -> compare(trial, 1, 2, true).gave(0x4ddcdf752bb6cffaL);
            case FILL_BYTES -> fill(trial, 1).gave(0x51349a7f65e56990L);
            case FILL_SHORTS -> fill(trial, 2).gave(0xf8898d0acf763f19L);
            case FILL_INTS -> fill(trial, 4).gave(0x0df41aa1f352c752L);
            case FILL_LONGS -> fill(trial, 8).gave(0xc17e0e9cda1de190L);
            case COPY_LONGS -> copy(trial, 8, 8).gave(0x82f7b2aa5b1bbcfdL);
            case INDEX_OF_BYTE -> indexOf(trial, 1).gave(0x4a23bb88abe51995L);
            case INDEX_OF_CHAR -> indexOf(trial, 2).gave(0x21a280ddb5a4c06fL);
            case COUNT_POSITIVES -> countPositives(trial).gave(0x5ec582f7ee30caacL);
            case INFLATE -> copy(trial, 1, 2).gave(0x73e724bcf630a508L);
            case COMPRESS_TO_LATIN1 -> compress(trial, 0xff).gave(0x4a2608a884de5479L);
            case COMPRESS_TO_ASCII -> compress(trial, 0x7f).gave(0x00946a755a709afcL);
            case HASH_UNSIGNED_BYTES -> hash(trial, 1).gave(0xbffd0dabb48c9517L);
            case HASH_BYTES -> hash(trial, 1).gave(0x9fb98077113341d0L);
            case HASH_CHARS -> hash(trial, 2).gave(0x08eb12cf2d596c3bL);
            case HASH_SHORTS -> hash(trial, 2).gave(0xc339669e5e00671bL);
            case HASH_INTS -> hash(trial, 4).gave(0xbf8b5d6766959c74L);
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
        long eachElement = size == 1 ? Trial.EACH_BYTE : 0x0001000100010001L;
        long steps = size == 1 ? 0x0706050403020100L : 0x0003000200010000L;
        for (int i = 0; i < length; i += Long.BYTES / size) {
            trial.put(text + i * size, Long.BYTES, (' ' + i % 88) * eachElement + steps);
        }
        trial.put(text + (length - 3) * size, size, special);
        return text;
    }
}
