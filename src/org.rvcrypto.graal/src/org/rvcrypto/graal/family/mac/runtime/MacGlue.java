// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.mac.runtime;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import javax.crypto.Mac;
import jdk.internal.misc.Unsafe;
import org.rvcrypto.graal.runtime.pieces.Longs;

/** Between the JDK's HMAC and PBKDF2 and their kernels. */
public final class MacGlue {
    /** The JDK keeps the first byte of the array. The memos of the two pads follow. */
    public static final int FIRST_MEMO = Integer.BYTES;
    public static final int ROOM = FIRST_MEMO + 2 * MacDigest.MEMO_BYTES;

    /** More would take many times the key's own memory. */
    private static final int MOST_BLOCKS = 1 << 16;

    private MacGlue() {
    }

    /** A root stores no reference. */
    static int makeRoom(Object digest, long field) {
        Unsafe.getUnsafe().putReference(digest, field, new byte[ROOM]);
        return 0;
    }

    static long[] beforeDerivation(Mac mac, int keyBits, byte[] password, byte[] salt, int iterations) throws NoSuchAlgorithmException {
        MacDigest digest = digestOf(mac);
        int blocks = digest == null ? 0 : Math.ceilDiv(keyBits / Byte.SIZE, digest.length);
        return blocks < 1 || blocks > MOST_BLOCKS || iterations < 1 ? null : work(digest, blocks, password, salt, iterations);
    }

    static byte[] afterDerivation(long[] work, Mac mac, int keyBits) {
        return takeKey(work, mac.getMacLength(), keyBits / Byte.SIZE);
    }

    private static MacDigest digestOf(Mac mac) {
        for (MacDigest digest : MacDigest.values()) {
            if (mac.getAlgorithm().equals("Hmac".concat(digest.name()))) {
                return digest;
            }
        }
        return null;
    }

    /** Each block gets its first MAC here, since only that has a message of any length. */
    private static long[] work(MacDigest digest, int blocks, byte[] password, byte[] salt, int iterations) throws NoSuchAlgorithmException {
        MessageDigest hash = MessageDigest.getInstance(digest.algorithm);
        byte[] key = password.length > digest.block ? hash.digest(password) : password.clone();
        byte[] inner = pad(key, digest, 0x36);
        byte[] outer = pad(key, digest, 0x5c);
        long[] work = new long[(Pbkdf2Work.BLOCKS + blocks * Pbkdf2Work.BLOCK_BYTES) / Long.BYTES];
        work[Pbkdf2Work.LENGTH / Long.BYTES] = digest.length;
        work[Pbkdf2Work.ITERATIONS / Long.BYTES] = iterations - 1;
        work[Pbkdf2Work.BLOCKS_LEFT / Long.BYTES] = blocks;
        Longs.put(work, Pbkdf2Work.INNER_PAD, inner);
        Longs.put(work, Pbkdf2Work.OUTER_PAD, outer);
        for (int number = 1; number <= blocks; number++) {
            hash.update(inner);
            hash.update(salt);
            byte[] innerHash = hash.digest(new byte[] {0, (byte) (number >> 16), (byte) (number >> 8), (byte) number});
            hash.update(outer);
            byte[] first = hash.digest(innerHash);
            int at = Pbkdf2Work.BLOCKS + (number - 1) * Pbkdf2Work.BLOCK_BYTES;
            Longs.put(work, at, first);
            Longs.put(work, at + Pbkdf2Work.SUM, first);
            Longs.wipe(innerHash, first);
        }
        hash.reset();
        Longs.wipe(key, inner, outer);
        return work;
    }

    private static byte[] pad(byte[] key, MacDigest digest, int mask) {
        byte[] pad = Arrays.copyOf(key, digest.block);
        for (int i = 0; i < pad.length; i++) {
            pad[i] ^= (byte) mask;
        }
        return pad;
    }

    private static byte[] takeKey(long[] work, int macLength, int length) {
        byte[] key = new byte[length];
        for (int done = 0, at = Pbkdf2Work.BLOCKS + Pbkdf2Work.SUM; done < length; done += macLength, at += Pbkdf2Work.BLOCK_BYTES) {
            byte[] sum = Longs.bytes(work, at, Math.min(macLength, length - done));
            System.arraycopy(sum, 0, key, done, sum.length);
            Longs.wipe(sum);
        }
        Arrays.fill(work, 0);
        return key;
    }
}
