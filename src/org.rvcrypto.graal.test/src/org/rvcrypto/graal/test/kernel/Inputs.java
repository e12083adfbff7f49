// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.util.Arrays;
import java.util.Random;

/**
 * The inputs of one test call. What a kernel's timing may depend on comes from the shape, and everything else from the secret seed.
 *
 * @param length in bytes; a routine rounds it to what its contract allows
 * @param variant picks the key size, the overlap and the counter
 */
record Inputs(int length, int variant, Fill fill, long secretSeed) {
    /** Random bytes miss most carries. */
    enum Fill { RANDOM, ONES, ZEROS, EXTREMES }

    Random shape() {
        return new Random(31L * length + 1_000_003L * variant);
    }

    Supply secrets() {
        return new Supply(fill, new Random(secretSeed));
    }

    record Supply(Fill fill, Random random) {
        byte[] bytes(int count) {
            byte[] bytes = new byte[count];
            switch (fill) {
                case RANDOM -> random.nextBytes(bytes);
                case ONES -> Arrays.fill(bytes, (byte) -1);
                case ZEROS -> { }
                default -> fillWithExtremes(bytes);
            }
            return bytes;
        }

        /** Runs of 00 or ff, with a few values next to those. */
        private void fillWithExtremes(byte[] bytes) {
            byte run = (byte) -random.nextInt(2);
            for (int i = 0; i < bytes.length; i++) {
                run = random.nextInt(12) == 0 ? (byte) ~run : run;
                bytes[i] = (byte) (random.nextInt(10) == 0 ? run ^ 1 << random.nextInt(8) : run);
            }
        }
    }
}
