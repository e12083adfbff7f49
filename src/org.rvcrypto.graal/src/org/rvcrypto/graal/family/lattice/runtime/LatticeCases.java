// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice.runtime;

import javax.crypto.KEM;
import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of ML-KEM and ML-DSA. In each parameter set, each operation works on the result of the one before. */
public enum LatticeCases implements Cases {
    KEM, DSA;

    @Override
    public void run(Trial trial) {
        if (this == KEM) {
            for (KemSet set : KemSet.values()) {
                exchange(trial, set);
            }
        } else {
            for (DsaSet set : DsaSet.values()) {
                sign(trial, set);
            }
        }
    }

    @Override
    public int memoryBytes() {
        return 1024 + (this == KEM ? KemSet.ML_KEM_1024.bytes : DsaSet.ML_DSA_87.bytes(DsaSet.SIGN));
    }

    /** The last capsule is damaged, and the secret before it goes into the answer to that. */
    private static void exchange(Trial trial, KemSet set) {
        long work = trial.zeros(set.bytes, 0);
        call(trial, work, set.operation(KemSet.GENERATE), work + set.seed);
        call(trial, work, set.operation(KemSet.ENCAPSULATE), work + set.seed);
        call(trial, work, set.operation(KemSet.DECAPSULATE), work + KemSet.SECRET);
        trial.put(work + set.rejection, Long.BYTES, trial.get(work + KemSet.SECRET, Long.BYTES));
        call(trial, work, set.operation(KemSet.DECAPSULATE), work + set.seed - Long.BYTES);
        trial.record(0);
    }

    /** A wrong kernel might never end its attempts. */
    private static void sign(Trial trial, DsaSet set) {
        long work = trial.zeros(set.bytes(DsaSet.SIGN), 0);
        call(trial, work, set.operation(DsaSet.GENERATE), work + set.seed);
        int attempts = 20;
        int failed = call(trial, work, set.operation(DsaSet.SIGN), work + set.seed);
        while (failed != 0 && --attempts > 0) {
            failed = trial.call(work);
        }
        int commitment = (int) trial.get(work + set.commitment, Integer.BYTES);
        trial.put(work, Long.BYTES, set.operation(DsaSet.VERIFY));
        trial.record(commitment + failed + trial.call(work));
    }

    /** With a change to one long of the input. */
    private static int call(Trial trial, long work, int operation, long changed) {
        trial.put(work, Long.BYTES, operation);
        trial.put(changed, Long.BYTES, trial.get(changed, Long.BYTES) ^ (1 + operation) * Trial.EACH_BYTE);
        return trial.call(work);
    }
}
