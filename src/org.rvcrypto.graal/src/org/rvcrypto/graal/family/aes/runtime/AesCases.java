// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.runtime;

import org.rvcrypto.graal.family.ghash.runtime.GhashCases;
import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of AES, each with every size of key. */
public enum AesCases implements Cases {
    KEY_SCHEDULE, ENCRYPT_BLOCK, DECRYPT_BLOCK, ECB_ENCRYPT, ECB_DECRYPT, CHAINED_ENCRYPT, CHAINED_DECRYPT, CTR, GCM;

    private static final int BLOCK = 16;
    private static final int[] KEY_WORDS = {4, 6, 8};
    /** The long one has two batches of the widest kernel, and a tail that a narrower loop must share with single blocks. */
    private static final int[] LENGTHS = {151 * BLOCK, 3 * BLOCK, BLOCK};
    private static final int WITH_CACHED_ROUNDS = 519 * BLOCK;

    @Override
    public void run(Trial trial) {
        switch (this) {
            case KEY_SCHEDULE -> keySchedule(trial);
            case ENCRYPT_BLOCK -> oneBlock(trial, false);
            case DECRYPT_BLOCK -> oneBlock(trial, true);
            case ECB_ENCRYPT -> ecb(trial, false);
            case ECB_DECRYPT -> ecb(trial, true);
            case CHAINED_ENCRYPT -> chained(trial, false);
            case CHAINED_DECRYPT -> chained(trial, true);
            case CTR -> ctr(trial);
            default -> gcm(trial);
        }
    }

    private static void keySchedule(Trial trial) {
        for (int words : KEY_WORDS) {
            int scheduleBytes = BLOCK * (words + 7);
            trial.run(trial.noise(Integer.BYTES * words, Integer.BYTES), Integer.BYTES * words, trial.zeros(scheduleBytes, 0),
                    trial.zeros(scheduleBytes, Integer.BYTES));
        }
    }

    private static void oneBlock(Trial trial, boolean decrypt) {
        for (int words : KEY_WORDS) {
            for (int skew = 0; skew < 2; skew++) {
                long forward = key(trial, words, false);
                trial.run(trial.noise(BLOCK, skew), trial.zeros(BLOCK, 3 * skew), decrypt ? key(trial, words, true) : forward, forward);
            }
        }
    }

    private static void ecb(Trial trial, boolean decrypt) {
        for (int words : KEY_WORDS) {
            for (int length : LENGTHS) {
                long forward = key(trial, words, false);
                long in = input(trial, length, words);
                trial.run(in, output(trial, in, length, words), decrypt ? key(trial, words, true) : forward, length, forward);
            }
        }
    }

    private static void chained(Trial trial, boolean decrypt) {
        for (int words : KEY_WORDS) {
            for (int length : LENGTHS) {
                long forward = key(trial, words, false);
                long in = input(trial, length, words);
                trial.run(in, output(trial, in, length, words), decrypt ? key(trial, words, true) : forward, trial.noise(BLOCK, 0), length, forward);
            }
        }
    }

    /** Each call begins with what an earlier one left over, and ends inside a block. */
    private static void ctr(Trial trial) {
        for (int words : KEY_WORDS) {
            for (int length : LENGTHS) {
                ctr(trial, words, length);
            }
        }
        ctr(trial, KEY_WORDS[0], WITH_CACHED_ROUNDS);
    }

    private static void ctr(Trial trial, int words, int length) {
        long in = input(trial, length, words);
        long keystream = trial.noise(BLOCK, 0);
        long used = trial.zeros(Integer.BYTES, 0);
        trial.put(used, Integer.BYTES, 11);
        trial.call(in, output(trial, in, length, words), key(trial, words, false), counter(trial, 2 * words), length, keystream, used);
        trial.fill(keystream, 11, 0);
        trial.record(0);
    }

    private static void gcm(Trial trial) {
        for (int words : KEY_WORDS) {
            gcm(trial, words, 139 * BLOCK, false);
            gcm(trial, words, 107 * BLOCK, true);
        }
        gcm(trial, KEY_WORDS[0], 3 * BLOCK, false);
        gcm(trial, KEY_WORDS[1], WITH_CACHED_ROUNDS, false);
    }

    private static void gcm(Trial trial, int words, int length, boolean decrypt) {
        long in = input(trial, length, words);
        long out = decrypt ? trial.zeros(length, 0) : output(trial, in, length, words);
        long subkeys = GhashCases.subkeys(trial, trial.noise(BLOCK, 0));
        trial.call(in, length, decrypt ? in : out, out, key(trial, words, false), trial.noise(BLOCK, 0), subkeys, counter(trial, 2 * words));
        GhashCases.forgetPowers(trial, subkeys);
        trial.record(0);
    }

    /** AES-128 gets aligned data, and the others do not. */
    private static long input(Trial trial, int length, int keyWords) {
        return trial.noise(length, keyWords == 4 ? 0 : keyWords - 1);
    }

    /** AES-256 writes to a buffer of its own, and the others over their input. */
    private static long output(Trial trial, long in, int length, int keyWords) {
        return keyWords == 8 ? trial.zeros(length, 2) : in;
    }

    /** Its last bytes, this many, wrap after two blocks. */
    private static long counter(Trial trial, int wrappingBytes) {
        long counter = trial.noise(BLOCK, 0);
        trial.fill(counter + BLOCK - wrappingBytes, wrappingBytes, -1);
        trial.put(counter + BLOCK - 1, 1, -2);
        return counter;
    }

    /** An int array, behind its length. */
    private static long key(Trial trial, int keyWords, boolean inverse) {
        int[] schedule = AesSchedule.of(keyWords, inverse);
        long key = trial.zeros(Integer.BYTES * (1 + schedule.length), Integer.BYTES) + Integer.BYTES;
        for (int i = -1; i < schedule.length; i++) {
            trial.put(key + Integer.BYTES * i, Integer.BYTES, i < 0 ? schedule.length : schedule[i]);
        }
        return key;
    }
}
