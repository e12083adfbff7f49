// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.runtime;

import org.rvcrypto.graal.family.ghash.runtime.GhashCases;
import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of AES, each with every size of key. */
public enum AesCases implements Cases {
    KEY_SCHEDULE, ENCRYPT_BLOCK, DECRYPT_BLOCK, ECB_ENCRYPT, ECB_DECRYPT, CHAINED_ENCRYPT, CHAINED_DECRYPT, CTR, GCM, GCM_MESSAGE;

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
            case GCM -> gcm(trial);
            default -> messages(trial);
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

    /** The kernels that it calls have passed their own cases. */
    private static void messages(Trial trial) {
        message(trial, 4, 4 * BLOCK, 0, BLOCK);
        message(trial, 6, 5, 13, 12);
        message(trial, 8, 70 * BLOCK + 9, 2 * BLOCK + 1, BLOCK);
    }

    /** It is sealed, opened, and opened again with the last bit of its tag wrong. */
    private static void message(Trial trial, int words, int length, int additionalLength, int tagLength) {
        long plain = trial.noise(length + 2 * BLOCK, words - 4);
        long sealed = trial.zeros(length + 2 * BLOCK, 3);
        long key = key(trial, words, false);
        long subkeys = GhashCases.subkeys(trial, trial.noise(BLOCK, 0));
        long first = trial.noise(BLOCK, 4);
        trial.put(first + 12, Integer.BYTES, 1 << 24);
        long additional = trial.noise(additionalLength + 1, 4);
        int shape = additionalLength << GcmShape.ADDITIONAL_SHIFT | tagLength << GcmShape.TAG_SHIFT;
        int results = trial.call(plain, sealed, key, subkeys, first, additional, length, shape);
        results += 2 * trial.call(sealed, trial.zeros(length, 1), key, subkeys, first, additional, length, shape + 1);
        trial.put(sealed + length + tagLength - 1, 1, trial.get(sealed + length + tagLength - 1, 1) ^ 1);
        results += 4 * trial.call(sealed, sealed, key, subkeys, first, additional, length, shape + 1);
        GhashCases.forgetPowers(trial, subkeys);
        trial.record(results);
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
