// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.mac.runtime;

/** The digests whose HMAC has a kernel, which knows them by the length of their result. */
public enum MacDigest {
    SHA1("SHA-1", 20, 64), SHA224("SHA-224", 28, 64), SHA256("SHA-256", 32, 64), SHA384("SHA-384", 48, 128), SHA512("SHA-512", 64, 128);

    public static final int LARGEST_BLOCK = 128;
    public static final int LARGEST_STATE = 64;
    /** What is remembered of a pad: an int that is 1 once it is filled, the pad, and the digest's state behind it. */
    public static final int MEMO_BYTES = Integer.BYTES + LARGEST_BLOCK + LARGEST_STATE;

    public final String algorithm;
    public final int length;
    public final int block;

    MacDigest(String algorithm, int length, int block) {
        this.algorithm = algorithm;
        this.length = length;
        this.block = block;
    }

    public int stateBytes() {
        return this == SHA1 ? length : block / 2;
    }
}
