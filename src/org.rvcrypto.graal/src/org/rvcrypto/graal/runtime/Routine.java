// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * What a kernel computes, and its contract. Names and arguments follow the stubs of Graal 25.3.
 *
 * <p>Arguments arrive in a0 and up, an int sign-extended; a result is the low 32 bits of a0. Lengths count bytes and may be zero, unless
 * said otherwise. Caller data ({@code in}, {@code out}, {@code ct}, {@code data}) may start at any address; where input and output overlap,
 * {@code out <= in}. The JDK's own arrays are aligned to their elements, and its byte arrays to 4.
 *
 * <p>{@code key} points at the JDK's schedule of big-endian words, and the int before it holds their number: 44, 52 or 60. In decryption
 * it is the schedule of the equivalent inverse cipher, rotated so that the round key used last comes first; {@code forwardKey} is then the
 * encryption schedule, for kernels that prefer it.
 */
public enum Routine implements Contract {
    /** The bare shift register, with no inversion on entry or exit. */
    CRC32("updateBytesCRC32", int.class, "int crc", "data", "int length"),
    /** As {@link #CRC32}, with Castagnoli's polynomial. */
    CRC32C("updateBytesCRC32C", int.class, "int crc", "data", "int length"),
    ADLER32("updateBytesAdler32", int.class, "int adler", "data", "int length"),
    /**
     * Whole blocks, each with 2^128 added. {@code a} and the clamped {@code r} are five longs in base 2^26, low first. In {@code a}, before
     * and after, limbs 0 to 3 are below 2^26 and limb 4 below 2^27; it need not be fully reduced.
     */
    POLY1305("poly1305_processBlocks", void.class, "data", "int length", "a", "r"),
    /**
     * {@code state} and the hash key at the start of {@code subkeys} are two longs each, bytes 0 to 7 big-endian in the first. The other 16
     * longs of {@code subkeys} start as zero, and a kernel may cache powers of the key there.
     */
    GHASH("ghash_processBlocks", void.class, "state", "subkeys", "data", "int blocks"),
    /** HotSpot has no such intrinsic. From a key of 16, 24 or 32 bytes, it makes both schedules, of 28 ints more than that. */
    AES_KEY_SCHEDULE("aescrypt_keySchedule", void.class, "secret", "int length", "forwardKey", "inverseKey"),
    AES_ENCRYPT_BLOCK("aescrypt_encryptBlock", void.class, "in", "out", "key"),
    AES_DECRYPT_BLOCK("aescrypt_decryptBlock", void.class, "in", "out", "key", "forwardKey"),
    /** Whole blocks. */
    ECB_ENCRYPT("electronicCodeBook_encryptAESCrypt", void.class, "in", "out", "key", "int length"),
    ECB_DECRYPT("electronicCodeBook_decryptAESCrypt", void.class, "in", "out", "key", "int length", "forwardKey"),
    /** One or more whole blocks. {@code chain} holds the IV, and gets the last block of ciphertext. */
    CBC_ENCRYPT("cipherBlockChaining_encryptAESCrypt", void.class, "in", "out", "key", "chain", "int length"),
    CBC_DECRYPT("cipherBlockChaining_decryptAESCrypt", void.class, "in", "out", "key", "chain", "int length", "forwardKey"),
    /**
     * Any length from 1. {@code counter} is the next block to encrypt, a 128-bit big-endian number. {@code used} points at an int: that many
     * bytes of the block {@code keystream} are spent, and the rest come first. 16 or more means none is left.
     */
    CTR("counterMode_AESCrypt", void.class, "in", "out", "key", "counter", "int length", "keystream", "used"),
    /**
     * Whole blocks: counter mode in which only the low 32 bits count, and {@link #GHASH} of the ciphertext. {@code ct} equals {@code out} in
     * encryption, and {@code in} in decryption, where input and output never overlap.
     */
    GCM("galoisCounterMode_AESCrypt", void.class, "in", "int length", "ct", "out", "key", "state", "subkeys", "counter"),
    /** Compresses whole blocks into {@code state}, the digest's words as ints or longs. So do the next three. */
    SHA256("sha2_implCompress", void.class, "data", "state", "int blocks"),
    SHA512("sha5_implCompress", void.class, "data", "state", "int blocks"),
    SHA1("sha_implCompress", void.class, "data", "state", "int blocks"),
    MD5("md5_implCompress", void.class, "data", "state", "int blocks"),
    /** Absorbs blocks of {@code rate} bytes, a multiple of 8, into 25 longs. One block of no bytes is the bare permutation. */
    KECCAK("sha3_implCompress", void.class, "data", "state", "int blocks", "int rate"),
    /**
     * Writes 1 to 16 blocks of keystream to the start of an array of 1024 bytes, and returns how many bytes that is. {@code state} is the 16
     * ints of the first block; its counter wraps at 32 bits.
     */
    CHACHA20("chacha20Block", int.class, "state", "keystream"),
    /** HotSpot has no such intrinsic. The keystream may start at any address, and lies apart from the output. */
    CHACHA20_XOR("chacha20Xor", void.class, "keystream", "in", "out", "int length"),
    /**
     * Numbers are BigInteger's: ints, high first, 1 to {@link #MOST_INTS} of them. {@code product} gets as many as both factors have, and may
     * be a factor's array.
     */
    MULTIPLY("multiplyToLen", void.class, "x", "int xInts", "y", "int yInts", "product"),
    SQUARE("squareToLen", void.class, "x", "int ints", "product"),
    /** Adds x times the unsigned {@code factor} to as many ints of {@code sum}, and returns the int that is carried out. */
    MULTIPLY_ADD("mulAdd", int.class, "sum", "x", "int ints", "int factor"),
    /**
     * x y / 2^(32 ints) modulo the odd n, fully reduced. {@code ints} is even, x and y are below n, and {@code inverse} is the long -1 / n
     * modulo 2^64.
     */
    MONTGOMERY_MULTIPLY("montgomeryMultiply", void.class, "x", "y", "n", "int ints", "inverse", "product"),
    MONTGOMERY_SQUARE("montgomerySquare", void.class, "x", "n", "int ints", "inverse", "product"),
    /**
     * x y / 2^260 modulo P-256's prime, in five longs of base 2^52, low first. The factors' limbs are from 0 to 2^56. The prime is subtracted
     * at most once, which reduces the product fully if a factor is below it and the other below 2^260. {@code product} may be a factor.
     */
    P256_MULTIPLY("intpoly_montgomeryMult_P256", void.class, "x", "y", "product"),
    /** A group is three bytes, or four characters. {@code url} is 1 for the alphabet of URLs, and otherwise 0. Nothing overlaps. */
    BASE64_ENCODE("base64_encodeBlock", void.class, "in", "out", "int groups", "int url"),
    /** Stops before the first group with a byte outside the alphabet, padding included, and returns how many bytes it wrote. */
    BASE64_DECODE("base64_decodeBlock", int.class, "in", "out", "int groups", "int url");

    /** The JDK's own limit for its Montgomery intrinsics. The kernels keep their operands on the stack. */
    public static final int MOST_INTS = 512;
    public static final List<Routine> DIGESTS = List.of(SHA256, SHA512, SHA1, MD5, KECCAK);

    private final String publicName;
    private final Class<?> result;
    private final List<String> parameters;

    Routine(String publicName, Class<?> result, String... parameters) {
        this.publicName = publicName;
        this.result = result;
        this.parameters = List.of(parameters);
    }

    @Override
    public String publicName() {
        return publicName;
    }

    @Override
    public Class<?> resultType() {
        return result;
    }

    /** Whether keys, keystream or what is derived from them may pass through its registers. A digest has them in HMAC. */
    public boolean handlesKeys() {
        return !List.of(CRC32, CRC32C, ADLER32, P256_MULTIPLY, BASE64_ENCODE, BASE64_DECODE).contains(this);
    }

    @Override
    public int index() {
        return ordinal();
    }

    @Override
    public Class<?>[] parameterTypes() {
        return parameters.stream().map(parameter -> parameter.startsWith("int ") ? int.class : long.class).toArray(Class<?>[]::new);
    }
}
