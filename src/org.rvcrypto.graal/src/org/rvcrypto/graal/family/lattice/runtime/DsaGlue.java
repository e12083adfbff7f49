// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice.runtime;

import java.security.SignatureException;
import java.util.Arrays;
import org.rvcrypto.graal.runtime.pieces.Longs;
import sun.security.provider.ML_DSA;
import sun.security.provider.SHA3;

/** Between the JDK's ML-DSA and the kernel's work. The JDK hashes the message, and encodes and decodes the signature. */
public final class DsaGlue {
    private static final int COEFFICIENTS = 256;

    private DsaGlue() {
    }

    static long[] beforeKeys(int rows, ML_DSA scheme, byte[] seed) {
        DsaSet set = DsaSet.withRows(rows);
        if (seed == null || seed.length != DsaSet.SEED_BYTES) {
            return null;
        }
        long[] work = work(set, DsaSet.GENERATE);
        Longs.put(work, set.seed, seed);
        return work;
    }

    static ML_DSA.ML_DSA_KeyPair afterKeys(long[] work, int rows, ML_DSA scheme) {
        DsaSet set = DsaSet.withRows(rows);
        byte[] privateKey = Longs.bytes(work, set.privateKey, set.commitment - set.privateKey);
        ML_DSA.ML_DSA_KeyPair keys = new ML_DSA.ML_DSA_KeyPair(scheme.skDecode(privateKey),
                scheme.pkDecode(Longs.bytes(work, DsaSet.PUBLIC_KEY, set.privateKey - DsaSet.PUBLIC_KEY)));
        Longs.wipe(privateKey);
        wipeKey(work, set);
        return keys;
    }

    static long[] beforeSignature(int rows, byte[] message, byte[] seed, byte[] privateKey) {
        DsaSet set = DsaSet.withRows(rows);
        if (message == null || seed == null || seed.length != DsaSet.SEED_BYTES || privateKey == null
                || privateKey.length != set.commitment - set.privateKey) {
            return null;
        }
        long[] work = work(set, DsaSet.SIGN);
        Longs.put(work, set.privateKey, privateKey);
        Longs.put(work, set.seed, seed);
        Longs.put(work, set.messageHash, hash(Longs.bytes(work, set.privateKey + 2 * DsaSet.SEED_BYTES, DsaSet.HASH_BYTES), message));
        return work;
    }

    static ML_DSA.ML_DSA_Signature afterSignature(long[] work, int rows) {
        return takeSignature(work, DsaSet.withRows(rows));
    }

    static long[] beforeCheck(int rows, ML_DSA scheme, byte[] publicKey, byte[] message, byte[] signature) throws SignatureException {
        DsaSet set = DsaSet.withRows(rows);
        return publicKey == null || publicKey.length != set.privateKey - DsaSet.PUBLIC_KEY || message == null || signature == null ? null
                : toCheck(set, publicKey, message, scheme.sigDecode(signature));
    }

    static boolean afterCheck(long[] work) {
        return work[DsaSet.COUNT / Long.BYTES] == 1;
    }

    private static long[] toCheck(DsaSet set, byte[] publicKey, byte[] message, ML_DSA.ML_DSA_Signature signature) {
        long[] work = work(set, DsaSet.VERIFY);
        Longs.put(work, DsaSet.PUBLIC_KEY, publicKey);
        Longs.put(work, set.messageHash, hash(hash(publicKey), message));
        Longs.put(work, set.commitment, signature.commitmentHash());
        for (int i = 0; i < set.columns; i++) {
            Longs.put(work, set.response + i * DsaSet.POLYNOMIAL_BYTES, signature.response()[i]);
        }
        for (int i = 0; i < set.rows; i++) {
            boolean[] hints = signature.hint()[i];
            for (int j = 0; j < hints.length; j++) {
                if (hints[j]) {
                    work[set.hints / Long.BYTES + (i * COEFFICIENTS + j) / 2] |= 1L << j % 2 * Integer.SIZE;
                }
            }
        }
        return work;
    }

    private static ML_DSA.ML_DSA_Signature takeSignature(long[] work, DsaSet set) {
        wipeKey(work, set);
        int[][] response = new int[set.columns][];
        for (int i = 0; i < set.columns; i++) {
            response[i] = Longs.ints(work, set.response + i * DsaSet.POLYNOMIAL_BYTES, COEFFICIENTS);
        }
        boolean[][] hints = new boolean[set.rows][];
        for (int i = 0; i < set.rows; i++) {
            int[] ints = Longs.ints(work, set.hints + i * DsaSet.POLYNOMIAL_BYTES, COEFFICIENTS);
            hints[i] = new boolean[COEFFICIENTS];
            for (int j = 0; j < COEFFICIENTS; j++) {
                hints[i][j] = ints[j] != 0;
            }
        }
        return new ML_DSA.ML_DSA_Signature(Longs.bytes(work, set.commitment, set.commitmentBytes), response, hints);
    }

    private static byte[] hash(byte[]... parts) {
        SHA3.SHAKE256 hash = new SHA3.SHAKE256(0);
        for (byte[] part : parts) {
            hash.update(part);
        }
        return hash.squeeze(DsaSet.HASH_BYTES);
    }

    private static long[] work(DsaSet set, int operation) {
        long[] work = new long[set.bytes(operation) / Long.BYTES];
        work[0] = set.operation(operation);
        return work;
    }

    private static void wipeKey(long[] work, DsaSet set) {
        Arrays.fill(work, set.privateKey / Long.BYTES, set.commitment / Long.BYTES, 0);
    }
}
