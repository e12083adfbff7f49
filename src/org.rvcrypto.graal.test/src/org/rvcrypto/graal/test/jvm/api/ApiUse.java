// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.rvcrypto.graal.test.jvm.Vm;

/** A use of the public API, and the intrinsic that it must reach. */
enum ApiUse {
    CRC32(null, "updateBytesCRC32"),
    CRC32C(null, "updateBytesCRC32C"),
    ADLER32(null, "updateBytesAdler32"),
    /** The message is additional data, which goes to the authenticator alone. */
    POLY1305("ChaCha20-Poly1305", "poly1305_processBlocks"),
    /** As {@link #POLY1305}. */
    GMAC("AES/GCM/NoPadding", "ghash_processBlocks"),
    NEW_AES_KEY("AES/ECB/NoPadding", "aescrypt_keySchedule"),
    OFB_64("AES/OFB64/NoPadding", "aescrypt_encryptBlock"),
    OFB("AES/OFB/NoPadding", "ofb_AESCrypt"),
    CFB("AES/CFB/NoPadding", "cfb_encryptAESCrypt"),
    CFB_DECRYPT("AES/CFB/NoPadding", "cfb_decryptAESCrypt"),
    PCBC("AES/PCBC/NoPadding", bulkOf("AES/PCBC encryption")),
    PCBC_DECRYPT("AES/PCBC/NoPadding", bulkOf("AES/PCBC decryption")),
    ECB("AES/ECB/NoPadding", "electronicCodeBook_encryptAESCrypt"),
    ECB_DECRYPT("AES/ECB/NoPadding", "electronicCodeBook_decryptAESCrypt"),
    CBC("AES/CBC/NoPadding", "cipherBlockChaining_encryptAESCrypt"),
    CBC_DECRYPT("AES/CBC/NoPadding", "cipherBlockChaining_decryptAESCrypt"),
    CTR("AES/CTR/NoPadding", "counterMode_AESCrypt"),
    GCM("AES/GCM/NoPadding", "galoisCounterMode_AESCrypt"),
    GCM_DECRYPT("AES/GCM/NoPadding", "galoisCounterMode_AESCrypt"),

    CHACHA20_POLY1305("ChaCha20-Poly1305", "poly1305_processBlocks"),
    CBC_PADDED("AES/CBC/PKCS5Padding", "cipherBlockChaining_encryptAESCrypt"),
    CBC_PADDED_DECRYPT("AES/CBC/PKCS5Padding", "cipherBlockChaining_decryptAESCrypt"),
    /** With a nonce that makes the counter's low 32 bits wrap inside the message. */
    GCM_WRAPPING("AES/GCM/NoPadding", "galoisCounterMode_AESCrypt"),

    DES_ECB("DES/ECB/NoPadding", ECB.intrinsic),
    DES_ECB_DECRYPT("DES/ECB/NoPadding", ECB_DECRYPT.intrinsic),
    DES_CBC("DES/CBC/NoPadding", CBC.intrinsic),
    DESEDE_CBC_DECRYPT("DESede/CBC/NoPadding", CBC_DECRYPT.intrinsic),
    DES_CTR("DES/CTR/NoPadding", CTR.intrinsic),
    DES_CFB("DES/CFB/NoPadding", CFB.intrinsic),
    RC2_CBC("RC2/CBC/PKCS5Padding", CBC.intrinsic),
    BLOWFISH_CTR("Blowfish/CTR/NoPadding", CTR.intrinsic),

    CHACHA20("ChaCha20", "chacha20Block"),
    CHACHA20_SEALING("ChaCha20-Poly1305", "chacha20Xor"),
    CHACHA20_DECRYPT("ChaCha20-Poly1305", CHACHA20.intrinsic),

    SHA_256(null, "sha2_implCompress"),
    SHA_512(null, "sha5_implCompress"),
    SHA_1(null, "sha_implCompress"),
    MD5(null, "md5_implCompress"),
    SHA3_256(null, "sha3_implCompress"),
    SHA_224(null, SHA_256.intrinsic),
    SHA_384(null, SHA_512.intrinsic),
    SHA3_224(null, SHA3_256.intrinsic),
    SHA3_384(null, SHA3_256.intrinsic),
    SHA3_512(null, SHA3_256.intrinsic),
    SHAKE128_256(null, SHA3_256.intrinsic),
    /** It passes through the root that all digests share, which must leave it to the Java code. */
    MD2(null, SHA_256.intrinsic),

    /** From here on, the message supplies the numbers of a {@link Calculation}. */
    ML_KEM(null, SHA3_256.intrinsic),
    PRODUCT(null, "multiplyToLen"),
    SQUARE(null, "squareToLen"),
    /** The last step of modPow uses this intrinsic. */
    REDUCTION(null, "mulAdd"),
    MOD_POW(null, "montgomeryMultiply"),
    MOD_POW_OF_SQUARES(null, "montgomerySquare"),
    ECDSA(null, "intpoly_montgomeryMult_P256"),
    ECDH(null, ECDSA.intrinsic),
    BASE64(null, "base64_encodeBlock"),
    BASE64_URL(null, BASE64.intrinsic),
    BASE64_MIME(null, BASE64.intrinsic),
    BASE64_DECODE(null, "base64_decodeBlock"),
    BASE64_URL_DECODE(null, BASE64_DECODE.intrinsic),
    BASE64_MIME_DECODE(null, BASE64_DECODE.intrinsic),
    BASE64_DAMAGED(null, BASE64_DECODE.intrinsic);

    /** Before the name of one of the catalogue's uses. {@link ApiGuests} sets it to the intrinsic that does its work. */
    static final String BULK_PROPERTY = "rvcrypto.test.bulk.";
    /** A message of GCM that {@code gcm_message} leaves to the JDK. */
    static final int TOO_LONG_FOR_ONE_CALL = 24 * 1024 + 3;
    /** One for each intrinsic, and both directions of GCM. */
    static final Set<ApiUse> BASIC = EnumSet.range(CRC32, GCM_DECRYPT);
    static final Set<ApiUse> ON_KERNELS = EnumSet.range(CRC32, GCM_WRAPPING);
    /** These pass through a mode's root, which must leave them to the Java code. */
    static final Set<ApiUse> OTHER_CIPHERS = EnumSet.range(DES_ECB, BLOWFISH_CTR);
    static final Set<ApiUse> CHACHA = EnumSet.range(CHACHA20, CHACHA20_DECRYPT);
    static final Set<ApiUse> DIGESTS = EnumSet.range(SHA_256, SHAKE128_256);

    /** Null for all but ciphers. */
    final String transformation;
    final String intrinsic;

    ApiUse(String transformation, String intrinsic) {
        this.transformation = transformation;
        this.intrinsic = intrinsic;
    }

    private static String bulkOf(String use) {
        return System.getProperty(BULK_PROPERTY + use);
    }

    boolean is(String part) {
        return transformation != null && transformation.contains(part);
    }

    boolean isCalculation() {
        return compareTo(ML_KEM) >= 0;
    }

    boolean decrypts() {
        return name().endsWith("DECRYPT");
    }

    /** Of the calls of its kernel. A short message of GCM may go whole to another, whose own calls are not counted. */
    LongSupplier counter(int length) {
        LongSupplier own = Vm.counter(intrinsic);
        LongSupplier whole = is("GCM") && length < TOO_LONG_FOR_ONE_CALL ? Vm.counter("gcm_message") : () -> 0;
        return () -> own.getAsLong() + whole.getAsLong();
    }

    /** Whether it takes the message without giving one back. */
    boolean onlyReads() {
        return transformation == null || this == POLY1305 || this == GMAC;
    }

    boolean needsWholeBlocks() {
        return is("CBC/NoPadding") || is("ECB/NoPadding");
    }

    int[] keySizes() {
        return is("AES") ? new int[] {16, 24, 32} : new int[] {is("DESede") ? 24 : is("DES") ? 8 : is("ChaCha20") ? 32 : 16};
    }

    /** Decryption in place, and on direct buffers, takes counter mode and GHASH in turn. */
    boolean reachesKernelIn(Layout layout) {
        return switch (this) {
            case GCM_DECRYPT -> layout != Layout.IN_PLACE && layout != Layout.OUTPUT_BEFORE && !layout.readsDirect() && !layout.writesDirect();
            case MD2 -> false;
            default -> true;
        };
    }
}
