// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertArrayEquals;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.rvcrypto.graal.test.reference.Reference;

/** All that decides the result of an operation. The host and the guest make the same bytes from it. */
record Message(ApiUse operation, int keyBytes, int length, Fill fill, long seed) {
    /** Random bytes miss most carries. */
    enum Fill { RANDOM, ONES, ZEROS, RUNS }

    /** A long message repeats after a prime number of bytes, as QEMU is slow to make more. */
    private static final int PERIOD = 65521;
    private static final int BLOCK = 16;

    Message {
        length -= operation.needsWholeBlocks() ? length % BLOCK : 0;
    }

    /** The name in the file of answers. A record's own toString is slow to link. */
    @Override
    public String toString() {
        return operation + " key " + keyBytes + " length " + length + " " + fill + " seed " + seed;
    }

    /** A decryption that checks its input gets a real ciphertext. */
    byte[] input() throws GeneralSecurityException {
        byte[] period = bytes(Math.min(length, PERIOD), fill, 0);
        byte[] data = new byte[length];
        for (int at = 0; at < length; at += PERIOD) {
            System.arraycopy(period, 0, data, at, Math.min(PERIOD, length - at));
        }
        return operation.decrypts() && !operation.needsWholeBlocks() ? cipher(Cipher.ENCRYPT_MODE).doFinal(data) : data;
    }

    Checksum checksum() throws GeneralSecurityException {
        if (operation.isCalculation()) {
            return new Calculation(operation);
        } else if (operation.compareTo(ApiUse.SHA_256) >= 0) {
            return new DigestChecksum(MessageDigest.getInstance(operation.name().replace('_', '-')));
        }
        return operation == ApiUse.CRC32 ? new CRC32() : operation == ApiUse.CRC32C ? new CRC32C() : new Adler32();
    }

    Cipher cipher(int direction) throws GeneralSecurityException {
        SecretKeySpec key = new SecretKeySpec(bytes(keyBytes, seed % 2 == 0 ? Fill.RANDOM : fill, 1), operation.transformation.split("[/-]")[0]);
        Cipher cipher = Cipher.getInstance(operation.transformation);
        if (operation.is("ECB")) {
            cipher.init(direction, key);
        } else if (operation == ApiUse.CHACHA20) {
            // Unless the bytes are random, the counter soon wraps.
            cipher.init(direction, key, new ChaCha20ParameterSpec(bytes(12, fill, 2), (fill == Fill.RANDOM ? 1 : -1) * Math.floorMod(seed, 19)));
        } else if (operation.is("GCM")) {
            byte[] nonce = operation == ApiUse.GCM_WRAPPING ? nonceThatWraps(key) : bytes(seed % 4 == 0 ? 61 : 12, fill, 2);
            cipher.init(direction, key, new GCMParameterSpec(128, nonce));
            cipher.updateAAD(bytes(Math.floorMod(seed, 3) * 13, fill, 3));
        } else {
            cipher.init(direction, key, new IvParameterSpec(operation.is("ChaCha20") ? bytes(12, fill, 2) : iv(operation.is("AES") ? BLOCK : 8)));
        }
        return cipher;
    }

    /** Unless it is random, a counter from here soon carries out of 32 bits, 64 or all. */
    private byte[] iv(int size) {
        byte[] iv = bytes(size, Fill.RANDOM, 2);
        if (fill != Fill.RANDOM) {
            Arrays.fill(iv, Math.max(0, size - (4 << Math.floorMod(seed, 3))), size, (byte) -1);
            iv[size - 1] -= (byte) Math.floorMod(seed, 61);
        }
        return iv;
    }

    /** The first counter block is (nonce H + lengths) H, which two divisions by H undo. */
    private byte[] nonceThatWraps(SecretKeySpec key) throws GeneralSecurityException {
        Cipher aes = Cipher.getInstance("AES/ECB/NoPadding");
        aes.init(Cipher.ENCRYPT_MODE, key);
        byte[] zero = new byte[BLOCK];
        byte[] hashKey = aes.doFinal(zero);
        byte[] power = hashKey;
        for (int ones = 1; ones < 127; ones++) {
            power = Reference.ghash(zero, hashKey, Reference.ghash(zero, power, power));
        }
        byte[] inverse = Reference.ghash(zero, power, power);
        byte[] counter = ByteBuffer.wrap(bytes(BLOCK, fill, 2)).putInt(12, -2 - Math.floorMod(seed, length / BLOCK + 1)).array();
        byte[] lengths = ByteBuffer.allocate(BLOCK).putLong(8, 128).array();
        byte[] nonce = Reference.ghash(lengths, inverse, Reference.ghash(zero, inverse, counter));
        assertArrayEquals(counter, Reference.ghash(zero, hashKey, Reference.concat(nonce, lengths)));
        return nonce;
    }

    private byte[] bytes(int count, Fill kind, int purpose) {
        SplittableRandom random = new SplittableRandom(4 * seed + purpose);
        byte[] bytes = new byte[count];
        switch (kind) {
            case RANDOM -> random.nextBytes(bytes);
            case ONES -> Arrays.fill(bytes, (byte) -1);
            case ZEROS -> { }
            default -> {
                for (int at = 0; at < count; at += random.nextInt(1, 60)) {
                    Arrays.fill(bytes, at, Math.min(count, at + random.nextInt(1, 40)), (byte) -1);
                }
            }
        }
        return bytes;
    }
}
