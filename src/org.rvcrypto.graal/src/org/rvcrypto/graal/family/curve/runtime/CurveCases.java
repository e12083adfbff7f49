// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.runtime;

import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of the curves: each operation once, on noise or on the result of the one before. */
public enum CurveCases implements Cases {
    X25519, ED25519, NIST;

    private static final int WORDS_OF_25519 = 4;

    @Override
    public void run(Trial trial) {
        switch (this) {
            case X25519 -> {
                trial.runForResult(work(trial, Work.MULTIPLY_BASE, WORDS_OF_25519));
                trial.runForResult(work(trial, Work.MULTIPLY, WORDS_OF_25519));
            }
            case ED25519 -> edwards(trial);
            default -> {
                weierstrass(trial, NistCurve.P256);
                weierstrass(trial, NistCurve.P384);
            }
        }
    }

    private static void edwards(Trial trial) {
        long key = work(trial, Work.MULTIPLY_BASE, WORDS_OF_25519);
        long check = work(trial, Work.VERIFY, WORDS_OF_25519);
        long decoding = work(trial, Work.DECODE, WORDS_OF_25519);
        int results = trial.call(key);
        move(trial, key, 0, check, 2, 2);
        results += trial.call(check);
        move(trial, check, 1, decoding, 1, 1);
        trial.record(results + trial.call(decoding));
    }

    /** A signature is checked with the key that made it. */
    private static void weierstrass(Trial trial, NistCurve curve) {
        int words = curve.bytes / Long.BYTES;
        long key = work(trial, curve.operation(Work.MULTIPLY_BASE), words);
        long signing = work(trial, curve.operation(Work.SIGN), words);
        long check = work(trial, curve.operation(Work.VERIFY), words);
        long secret = work(trial, curve.operation(Work.MULTIPLY), words);
        move(trial, key, 0, signing, 3, 1);
        move(trial, signing, 2, check, 3, 1);
        int results = trial.call(key) + trial.call(signing);
        move(trial, key, 0, secret, 1, 2);
        move(trial, key, 0, check, 1, 2);
        move(trial, signing, 1, check, 0, 1);
        move(trial, signing, 0, check, 4, 1);
        trial.record(results + trial.call(check) + trial.call(secret));
    }

    /** Each number lacks its top bit. */
    private static long work(Trial trial, int operation, int words) {
        long work = trial.noise(Work.LONGS * Long.BYTES, 0);
        trial.put(work, Long.BYTES, operation);
        for (int number = 0; number < Work.NUMBERS; number++) {
            long top = work + (Work.at(number) + words - 1) * Long.BYTES;
            trial.put(top, Long.BYTES, trial.get(top, Long.BYTES) >>> 1);
            trial.fill(top + Long.BYTES, (Work.MOST_WORDS - words) * Long.BYTES, 0);
        }
        return work;
    }

    private static void move(Trial trial, long from, int first, long to, int place, int numbers) {
        for (int at = 0; at < numbers * Work.MOST_WORDS * Long.BYTES; at += Long.BYTES) {
            trial.put(to + Work.at(place) * Long.BYTES + at, Long.BYTES, trial.get(from + Work.at(first) * Long.BYTES + at, Long.BYTES));
        }
    }
}
