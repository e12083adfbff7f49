// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice.runtime;

/**
 * A parameter set of ML-DSA, and the array of longs on which its kernel works. Offsets count bytes. The first long names the operation. The keys
 * are encoded as in FIPS 204, and a signature is not: it is its hash, and its hints and response in 256 ints a polynomial. The kernel wipes all
 * behind the signature, and a check wipes that too.
 */
public enum DsaSet {
    ML_DSA_44(4, 4, 2, 39, 17, 88, 80, 32), ML_DSA_65(6, 5, 4, 49, 19, 32, 55, 48), ML_DSA_87(8, 7, 2, 60, 19, 32, 75, 64);

    /** From the seed to both keys. */
    public static final int GENERATE = 0;
    /** From the private key, the seed and the message's hash to a signature. A call makes one attempt, and returns 1 if that failed. */
    public static final int SIGN = 1;
    /** From the public key, the message's hash and a signature to 1 or 0 in {@link #COUNT}. */
    public static final int VERIFY = 2;

    public static final int Q = 8380417;
    public static final int SEED_BYTES = 32;
    public static final int HASH_BYTES = 64;
    public static final int POLYNOMIAL_BYTES = 1024;
    /** A long that counts the masks which signing has used, and must begin as zero. */
    public static final int COUNT = Long.BYTES;
    public static final int PUBLIC_KEY = COUNT + Long.BYTES;

    /** In the standard's order: k, l, eta, tau, the logarithm of gamma1, gamma2, omega, and lambda / 4. */
    public final int rows;
    public final int columns;
    public final int eta;
    public final int weight;
    public final int maskBits;
    public final int lowRange;
    public final int mostHints;
    public final int commitmentBytes;

    public final int privateKey;
    public final int commitment;
    public final int hints;
    public final int response;
    public final int wiped;
    public final int seed;
    public final int messageHash;

    DsaSet(int rows, int columns, int eta, int weight, int maskBits, int lowRanges, int mostHints, int commitmentBytes) {
        this.rows = rows;
        this.columns = columns;
        this.eta = eta;
        this.weight = weight;
        this.maskBits = maskBits;
        this.lowRange = (Q - 1) / lowRanges;
        this.mostHints = mostHints;
        this.commitmentBytes = commitmentBytes;
        privateKey = PUBLIC_KEY + SEED_BYTES + 320 * rows;
        commitment = privateKey + 2 * SEED_BYTES + HASH_BYTES + 32 * ((rows + columns) * etaBits() + 13 * rows);
        hints = commitment + commitmentBytes;
        response = hints + rows * POLYNOMIAL_BYTES;
        wiped = response + columns * POLYNOMIAL_BYTES;
        seed = wiped + POLYNOMIAL_BYTES + SEED_BYTES;
        messageHash = seed + SEED_BYTES;
    }

    public int etaBits() {
        return eta == 2 ? 3 : 4;
    }

    /** What an operation is called in this set. */
    public int operation(int operation) {
        return 3 * ordinal() + operation;
    }

    /** Signing keeps the whole matrix. */
    public int bytes(int operation) {
        return wiped + POLYNOMIAL_BYTES * (10 + (operation == SIGN ? rows * columns + 3 * rows + 2 * columns : columns));
    }

    static DsaSet withRows(int rows) {
        return values()[rows / 2 - 2];
    }
}
