// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.runtime;

/** The fields of the argument {@code shape} of a whole GCM message: 1 for decryption, and from these bits on two lengths in bytes. */
public final class GcmShape {
    public static final int TAG_SHIFT = 1;
    public static final int ADDITIONAL_SHIFT = 6;

    private GcmShape() {
    }
}
