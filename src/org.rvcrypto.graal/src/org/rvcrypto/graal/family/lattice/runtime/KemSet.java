// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice.runtime;

/**
 * A parameter set of ML-KEM, and the array of longs on which its kernel works. Offsets count bytes. The first long names the operation. Behind
 * it lie the shared secret, the private key with the public one inside, and the capsule, as FIPS 203 encodes them. The kernel wipes the rest.
 */
public enum KemSet {
    ML_KEM_512(2, 3, 10, 4), ML_KEM_768(3, 2, 10, 4), ML_KEM_1024(4, 2, 11, 5);

    /** From the seed to the private key, up to the end of the public one. */
    public static final int GENERATE = 0;
    /** From the seed and the public key to that key's hash, the secret and the capsule. */
    public static final int ENCAPSULATE = 1;
    /** From the private key and the capsule to the secret. */
    public static final int DECAPSULATE = 2;

    public static final int SEED_BYTES = 32;
    public static final int SECRET = Long.BYTES;
    public static final int PRIVATE_KEY = SECRET + SEED_BYTES;

    public final int rank;
    public final int eta;
    public final int bitsOfU;
    public final int bitsOfV;

    public final int publicKey;
    public final int publicKeyBytes;
    public final int keyHash;
    /** The secret that a false capsule is answered from. */
    public final int rejection;
    public final int capsule;
    public final int seed;
    public final int bytes;

    KemSet(int rank, int eta, int bitsOfU, int bitsOfV) {
        this.rank = rank;
        this.eta = eta;
        this.bitsOfU = bitsOfU;
        this.bitsOfV = bitsOfV;
        publicKey = PRIVATE_KEY + 384 * rank;
        publicKeyBytes = 384 * rank + SEED_BYTES;
        keyHash = publicKey + publicKeyBytes;
        rejection = keyHash + SEED_BYTES;
        capsule = rejection + SEED_BYTES;
        seed = capsule + 32 * (bitsOfU * rank + bitsOfV);
        bytes = seed + 1024 * (2 * rank + 5);
    }

    /** What an operation is called in this set. */
    public int operation(int operation) {
        return 3 * ordinal() + operation;
    }

    static KemSet withRank(int rank) {
        return values()[rank - 2];
    }
}
