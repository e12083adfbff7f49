// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.EncodableDigest;
import org.bouncycastle.crypto.digests.KeccakDigest;
import org.bouncycastle.crypto.digests.MD5Digest;
import org.bouncycastle.crypto.digests.SHA1Digest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.crypto.engines.ChaChaEngine;
import org.rvcrypto.graal.kernel.bignum.P256;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.test.reference.Reference;

/** A routine's contract on a trial's memory, by {@link Reference}, the host's JDK and Bouncy Castle. No kernel has a part in it. */
final class Model implements OnBytes {
    private static final BigInteger P256 = new BigInteger("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff", 16);

    private final Routine routine;
    private ByteBuffer memory;

    Model(Routine routine) {
        this.routine = routine;
    }

    @Override
    public long address() {
        return 0;
    }

    @Override
    public int call(long[] registers, byte[] bytes, int length) {
        memory = ByteBuffer.wrap(bytes, 0, length).order(ByteOrder.LITTLE_ENDIAN);
        int[] a = Arrays.stream(registers).mapToInt(value -> (int) value).toArray();
        return switch (routine) {
            case CRC32 -> Reference.crc(Reference.CRC32_POLYNOMIAL, a[0], read(a[1], a[2]));
            case CRC32C -> Reference.crc(Reference.CRC32C_POLYNOMIAL, a[0], read(a[1], a[2]));
            case ADLER32 -> Reference.adler32(a[0], read(a[1], a[2]));
            case POLY1305 -> putLimbs(a[2], 26, Reference.poly1305(limbs(a[2], 26), limbs(a[3], 26), read(a[0], a[1])));
            case GHASH -> ghash(a[0], a[1], read(a[2], 16 * a[3]));
            case AES_KEY_SCHEDULE -> write(a[2], new HostAes(read(a[0], a[1])).words(true))
                    + write(a[3], new HostAes(read(a[0], a[1])).words(false));
            case AES_ENCRYPT_BLOCK -> write(a[1], aes(a[2]).ecb(true, read(a[0], 16)));
            case AES_DECRYPT_BLOCK -> write(a[1], inverse(a[2], a[3]).ecb(false, read(a[0], 16)));
            case ECB_ENCRYPT -> write(a[1], aes(a[2]).ecb(true, read(a[0], a[3])));
            case ECB_DECRYPT -> write(a[1], inverse(a[2], a[4]).ecb(false, read(a[0], a[3])));
            case CBC_ENCRYPT -> cbc(aes(a[2]), true, read(a[0], a[4]), a[1], a[3]);
            case CBC_DECRYPT -> cbc(inverse(a[2], a[5]), false, read(a[0], a[4]), a[1], a[3]);
            case CTR -> ctr(aes(a[2]), read(a[0], a[4]), a[1], a[3], a[5], a[6]);
            case GCM -> {
                write(a[3], Reference.xor(read(a[0], a[1]), keystream(aes(a[4]), a[7], 4, a[1])));
                yield ghash(a[5], a[6], read(a[2], a[1]));
            }
            case SHA256 -> digest(new SHA256Digest(), SHA256Digest::new, 4, a);
            case SHA512 -> digest(new SHA512Digest(), SHA512Digest::new, 8, a);
            case SHA1 -> digest(new SHA1Digest(), SHA1Digest::new, 4, a);
            case MD5 -> digest(new MD5Digest(), MD5Digest::new, 4, a);
            case KECCAK -> new Sponge().absorb(a[0], a[1], a[2], a[3]);
            case CHACHA20 -> chaCha20(a[0], a[1]);
            case CHACHA20_XOR -> write(a[2], Reference.xor(read(a[0], a[3]), read(a[1], a[3])));
            case MULTIPLY -> putNumber(a[4], a[1] + a[3], number(a[0], a[1]).multiply(number(a[2], a[3])));
            case SQUARE -> putNumber(a[2], 2 * a[1], number(a[0], a[1]).pow(2));
            case MULTIPLY_ADD -> multiplyAdd(a[0], a[1], a[2], a[3]);
            case MONTGOMERY_MULTIPLY -> montgomery(a[0], a[1], a[2], a[3], registers[4], a[5]);
            case MONTGOMERY_SQUARE -> montgomery(a[0], a[0], a[1], a[2], registers[3], a[4]);
            case P256_MULTIPLY -> p256(limbs(a[0], 52).multiply(limbs(a[1], 52)), a[2]);
            case BASE64_ENCODE -> write(a[1], Base64Exercises.text(read(a[0], 3 * a[2]), a[3]));
            case BASE64_DECODE -> decode(new String(read(a[0], 4 * a[2]), StandardCharsets.ISO_8859_1), a[1], a[3] == 1);
        };
    }

    private int decode(String text, int out, boolean url) {
        String valid = text.split(url ? "[^A-Za-z0-9_-]" : "[^A-Za-z0-9+/]", 2)[0];
        byte[] bytes = (url ? Base64.getUrlDecoder() : Base64.getDecoder()).decode(valid.substring(0, valid.length() & -4));
        write(out, bytes);
        return bytes.length;
    }

    private int ghash(int state, int subkeys, byte[] data) {
        return write(state, swapped(Reference.ghash(swapped(read(state, 16), 8), swapped(read(subkeys, 16), 8), data), 8));
    }

    /** A schedule begins with its key, and must be the one that the JDK makes of that. */
    private HostAes aes(int key) {
        int words = memory.getInt(key - 4);
        HostAes aes = new HostAes(swapped(read(key, words - 28), 4));
        assertArrayEquals("the schedule", aes.schedule(true), read(key - 4, 4 + 4 * words));
        return aes;
    }

    private HostAes inverse(int key, int forwardKey) {
        HostAes aes = aes(forwardKey);
        assertArrayEquals("the inverse schedule", aes.schedule(false), read(key - 4, 4 + 4 * memory.getInt(key - 4)));
        return aes;
    }

    private int cbc(HostAes aes, boolean encrypt, byte[] input, int out, int chain) {
        for (int at = 0; at < input.length; at += 16) {
            byte[] block = Arrays.copyOfRange(input, at, at + 16);
            byte[] result = encrypt ? aes.ecb(true, Reference.xor(block, read(chain, 16))) : Reference.xor(aes.ecb(false, block), read(chain, 16));
            write(out + at, result);
            write(chain, encrypt ? result : block);
        }
        return 0;
    }

    private int ctr(HostAes aes, byte[] input, int out, int counter, int keystream, int used) {
        for (int at = 0; at < input.length; at++) {
            if (memory.getInt(used) >= 16) {
                write(keystream, keystream(aes, counter, 16, 16));
                memory.putInt(used, 0);
            }
            memory.put(out + at, (byte) (input[at] ^ memory.get(keystream + memory.getInt(used))));
            memory.putInt(used, memory.getInt(used) + 1);
        }
        return 0;
    }

    private byte[] keystream(HostAes aes, int counter, int countingBytes, int length) {
        byte[] next = read(counter, 16);
        byte[] stream = aes.keystream(next, countingBytes, length);
        write(counter, next);
        return stream;
    }

    /** An encoded digest holds its words big-endian, behind a partial word and the counts. */
    private <T extends Digest & EncodableDigest> int digest(T fresh, Function<byte[], T> decode, int word, int[] a) {
        int wordsAt = word == Long.BYTES ? 28 : 16;
        int size = fresh.getDigestSize();
        T digest = decode.apply(ByteBuffer.wrap(fresh.getEncodedState()).put(wordsAt, swapped(read(a[1], size), word)).array());
        digest.update(memory.array(), a[0], a[2] * 16 * word);
        return write(a[1], swapped(Arrays.copyOfRange(digest.getEncodedState(), wordsAt, wordsAt + size), word));
    }

    /** Absorbing its own block of zeros is the bare permutation. */
    private final class Sponge extends KeccakDigest {
        int absorb(int data, int lanes, int blocks, int blockBytes) {
            for (int block = 0; block < blocks; block++) {
                write(lanes, Reference.xor(read(data + block * blockBytes, blockBytes), read(lanes, blockBytes)));
                Arrays.setAll(state, i -> memory.getLong(lanes + 8 * i));
                update(new byte[getByteLength()], 0, getByteLength());
                IntStream.range(0, state.length).forEach(i -> memory.putLong(lanes + 8 * i, state[i]));
            }
            return 0;
        }
    }

    private int chaCha20(int state, int keystream) {
        int[] block = new int[16];
        ChaChaEngine.chachaCore(20, IntStream.range(0, 16).map(i -> memory.getInt(state + 4 * i)).toArray(), block);
        IntStream.range(0, 16).forEach(i -> memory.putInt(keystream + 4 * i, block[i]));
        return 64;
    }

    private int multiplyAdd(int sum, int x, int ints, int factor) {
        BigInteger whole = number(x, ints).multiply(BigInteger.valueOf(Integer.toUnsignedLong(factor))).add(number(sum, ints));
        putNumber(sum, ints, whole);
        return whole.shiftRight(32 * ints).intValue();
    }

    private int montgomery(int x, int y, int modulus, int ints, long inverse, int product) {
        BigInteger n = number(modulus, ints);
        assertTrue("the operands", n.longValue() * inverse == -1 && number(x, ints).max(number(y, ints)).compareTo(n) < 0);
        return putNumber(product, ints, number(x, ints).multiply(number(y, ints)).multiply(BigInteger.TWO.pow(32 * ints).modInverse(n)).mod(n));
    }

    private int p256(BigInteger whole, int product) {
        BigInteger radix = BigInteger.TWO.pow(260);
        BigInteger quotient = whole.add(whole.negate().multiply(P256.modInverse(radix)).mod(radix).multiply(P256)).divide(radix);
        return putLimbs(product, 52, quotient.compareTo(P256) < 0 ? quotient : quotient.subtract(P256));
    }

    private BigInteger limbs(int address, int bits) {
        return IntStream.range(0, 5).mapToObj(i -> BigInteger.valueOf(memory.getLong(address + 8 * i)).shiftLeft(bits * i))
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    private int putLimbs(int address, int bits, BigInteger value) {
        IntStream.range(0, 5).forEach(i -> memory.putLong(address + 8 * i, value.shiftRight(bits * i).longValue() & (i == 4 ? -1 : ~(-1L << bits))));
        return 0;
    }

    private BigInteger number(int address, int ints) {
        return new BigInteger(1, swapped(read(address, 4 * ints), 4));
    }

    private int putNumber(int address, int ints, BigInteger value) {
        IntStream.range(0, ints).forEach(i -> memory.putInt(address + 4 * i, value.shiftRight(32 * (ints - 1 - i)).intValue()));
        return 0;
    }

    private byte[] read(int address, int length) {
        byte[] bytes = new byte[length];
        memory.get(address, bytes);
        return bytes;
    }

    /** Like the other writers, it returns the result of a routine that has none. */
    private int write(int address, byte[] bytes) {
        memory.put(address, bytes);
        return 0;
    }

    private static byte[] swapped(byte[] words, int word) {
        byte[] swapped = new byte[words.length];
        for (int i = 0; i < words.length; i++) {
            swapped[i] = words[i ^ word - 1];
        }
        return swapped;
    }
}
