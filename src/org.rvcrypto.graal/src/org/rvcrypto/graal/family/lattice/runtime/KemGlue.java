// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice.runtime;

import java.util.Arrays;
import jdk.internal.misc.Unsafe;
import org.rvcrypto.graal.runtime.pieces.Longs;

/**
 * Between the JDK's ML-KEM and the kernel's work. No other package may name its records, so they are made through Unsafe. An image needs each
 * class and field as a constant where that is called.
 */
public final class KemGlue {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final String RECORDS = "com.sun.crypto.provider.ML_KEM$";

    private KemGlue() {
    }

    /** Some updates pass the private key's last part behind the seed. */
    static long[] beforeKeys(int rank, byte[] seed) {
        KemSet set = KemSet.withRank(rank);
        if (seed == null || seed.length < KemSet.SEED_BYTES) {
            return null;
        }
        long[] work = work(set, KemSet.GENERATE);
        byte[] own = Arrays.copyOf(seed, KemSet.SEED_BYTES);
        Longs.put(work, set.seed, own);
        Longs.wipe(own);
        return work;
    }

    static Object afterKeys(long[] work, int rank) throws ReflectiveOperationException {
        KemSet set = KemSet.withRank(rank);
        return keys(take(work, set.publicKey, set.keyHash), take(work, KemSet.PRIVATE_KEY, set.publicKey));
    }

    static long[] beforeCapsule(int rank, byte[] publicKey, byte[] seed) {
        KemSet set = KemSet.withRank(rank);
        if (publicKey == null || publicKey.length != set.publicKeyBytes || seed == null || seed.length != KemSet.SEED_BYTES) {
            return null;
        }
        long[] work = work(set, KemSet.ENCAPSULATE);
        Longs.put(work, set.seed, seed);
        Longs.put(work, set.publicKey, publicKey);
        return work;
    }

    static Object afterCapsule(long[] work, int rank) throws ReflectiveOperationException {
        KemSet set = KemSet.withRank(rank);
        return encapsulated(Longs.bytes(work, set.capsule, set.seed - set.capsule), take(work, KemSet.SECRET, KemSet.PRIVATE_KEY));
    }

    static long[] beforeSecret(int rank, byte[] privateKey, byte[] capsule) {
        KemSet set = KemSet.withRank(rank);
        if (privateKey == null || privateKey.length != set.capsule - KemSet.PRIVATE_KEY || capsule == null
                || capsule.length != set.seed - set.capsule) {
            return null;
        }
        long[] work = work(set, KemSet.DECAPSULATE);
        Longs.put(work, KemSet.PRIVATE_KEY, privateKey);
        Longs.put(work, set.capsule, capsule);
        return work;
    }

    static byte[] afterSecret(long[] work, int rank) {
        Arrays.fill(work, KemSet.PRIVATE_KEY / Long.BYTES, KemSet.withRank(rank).capsule / Long.BYTES, 0);
        return take(work, KemSet.SECRET, KemSet.PRIVATE_KEY);
    }

    private static Object keys(byte[] publicBytes, byte[] privateBytes) throws ReflectiveOperationException {
        Class<?> ofPublic = Class.forName(RECORDS + "K_PKE_EncryptionKey");
        Class<?> ofPrivate = Class.forName(RECORDS + "K_PKE_DecryptionKey");
        Class<?> ofPair = Class.forName(RECORDS + "K_PKE_KeyPair");
        Object publicKey = with(UNSAFE.allocateInstance(ofPublic), UNSAFE.objectFieldOffset(ofPublic, "keyBytes"), publicBytes);
        Object privateKey = with(UNSAFE.allocateInstance(ofPrivate), UNSAFE.objectFieldOffset(ofPrivate, "keyBytes"), privateBytes);
        return with(with(UNSAFE.allocateInstance(ofPair), UNSAFE.objectFieldOffset(ofPair, "publicKey"), publicKey),
                UNSAFE.objectFieldOffset(ofPair, "privateKey"), privateKey);
    }

    private static Object encapsulated(byte[] bytes, byte[] secret) throws ReflectiveOperationException {
        Class<?> ofCapsule = Class.forName(RECORDS + "K_PKE_CipherText");
        Class<?> ofResult = Class.forName(RECORDS + "ML_KEM_EncapsulateResult");
        Object capsule = with(UNSAFE.allocateInstance(ofCapsule), UNSAFE.objectFieldOffset(ofCapsule, "encryptedBytes"), bytes);
        return with(with(UNSAFE.allocateInstance(ofResult), UNSAFE.objectFieldOffset(ofResult, "cipherText"), capsule),
                UNSAFE.objectFieldOffset(ofResult, "sharedSecret"), secret);
    }

    private static Object with(Object record, long field, Object value) {
        UNSAFE.putReference(record, field, value);
        return record;
    }

    private static long[] work(KemSet set, int operation) {
        long[] work = new long[set.bytes / Long.BYTES];
        work[0] = set.operation(operation);
        return work;
    }

    /** They are wiped. */
    private static byte[] take(long[] work, int from, int to) {
        byte[] bytes = Longs.bytes(work, from, to - from);
        Arrays.fill(work, from / Long.BYTES, to / Long.BYTES, 0);
        return bytes;
    }
}
