// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

/** What {@link ScalarModes} can emit. */
public enum ScalarTask {
    ENCRYPT_BLOCK(true, false), DECRYPT_BLOCK(false, false), ECB_ENCRYPT(true, true), ECB_DECRYPT(false, true), CBC_ENCRYPT(true, false),
    CBC_DECRYPT(false, true), CTR(true, true);

    /** Whether it runs the cipher forwards. */
    final boolean encrypts;
    /** Whether it has several blocks to work on at once. */
    final boolean isParallel;

    ScalarTask(boolean encrypts, boolean isParallel) {
        this.encrypts = encrypts;
        this.isParallel = isParallel;
    }
}
