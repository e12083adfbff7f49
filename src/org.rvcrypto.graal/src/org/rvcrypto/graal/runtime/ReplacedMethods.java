// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** The JDK's methods whose work each intrinsic does. The plugins replace them, and a deoptimized piece calls them. */
public final class ReplacedMethods {
    private static final String ZIP = "java.util.zip.";
    private static final String PROVIDER = "com.sun.crypto.provider.";
    private static final String SUN = "sun.security.provider.";
    private static final String BIG_INTEGER = "java.math.BigInteger.";
    private static final String BUFFER = "Ljava/nio/ByteBuffer;";
    private static final String ONE_BLOCK = "([BI[BI)V";
    private static final String MANY_BLOCKS = "([BII[BI)I";

    /** What all digests do with many blocks. */
    public static final JdkMethod DIGEST_BLOCKS = JdkMethod.parse(SUN + "DigestBase.implCompressMultiBlock0([BII)I");
    public static final JdkMethod KECCAK_PERMUTATION = JdkMethod.parse(SUN + "SHA3.keccak([J)V");

    private ReplacedMethods() {
    }

    public static JdkMethod onArrays(Routine routine) {
        return JdkMethod.parse(switch (routine) {
            case CRC32 -> ZIP + "CRC32.updateBytes0(I[BII)I";
            case CRC32C -> ZIP + "CRC32C.updateBytes(I[BII)I";
            case ADLER32 -> ZIP + "Adler32.updateBytes(I[BII)I";
            case POLY1305 -> PROVIDER + "Poly1305.processMultipleBlocks([BII[J[J)V";
            case GHASH -> PROVIDER + "GHASH.processBlocks([BII[J[J)V";
            case AES_KEY_SCHEDULE -> PROVIDER + "AESCrypt.makeSessionKey([B)V";
            case AES_ENCRYPT_BLOCK -> PROVIDER + "AESCrypt.implEncryptBlock" + ONE_BLOCK;
            case AES_DECRYPT_BLOCK -> PROVIDER + "AESCrypt.implDecryptBlock" + ONE_BLOCK;
            case ECB_ENCRYPT -> PROVIDER + "ElectronicCodeBook.implECBEncrypt" + MANY_BLOCKS;
            case ECB_DECRYPT -> PROVIDER + "ElectronicCodeBook.implECBDecrypt" + MANY_BLOCKS;
            case CBC_ENCRYPT -> PROVIDER + "CipherBlockChaining.implEncrypt" + MANY_BLOCKS;
            case CBC_DECRYPT -> PROVIDER + "CipherBlockChaining.implDecrypt" + MANY_BLOCKS;
            case CTR -> PROVIDER + "CounterMode.implCrypt" + MANY_BLOCKS;
            case GCM -> PROVIDER + "GaloisCounterMode.implGCMCrypt0([BII[BI[BILcom/sun/crypto/provider/GCTR;Lcom/sun/crypto/provider/GHASH;)I";
            case SHA256 -> SUN + "SHA2.implCompress0([BI)V";
            case SHA512 -> SUN + "SHA5.implCompress0([BI)V";
            case SHA1 -> SUN + "SHA.implCompress0([BI)V";
            case MD5 -> SUN + "MD5.implCompress0([BI)V";
            case KECCAK -> SUN + "SHA3.implCompress0([BI)V";
            case CHACHA20 -> PROVIDER + "ChaCha20Cipher.implChaCha20Block([I[B)I";
            case CHACHA20_XOR -> PROVIDER + "ChaCha20Cipher.xor([BI[BI[BII)V";
            case MULTIPLY -> BIG_INTEGER + "implMultiplyToLen([II[II[I)[I";
            case SQUARE -> BIG_INTEGER + "implSquareToLen([II[II)[I";
            case MULTIPLY_ADD -> BIG_INTEGER + "implMulAdd([I[IIII)I";
            case MONTGOMERY_MULTIPLY -> BIG_INTEGER + "implMontgomeryMultiply([I[I[IIJ[I)[I";
            case MONTGOMERY_SQUARE -> BIG_INTEGER + "implMontgomerySquare([I[IIJ[I)[I";
            case P256_MULTIPLY -> "sun.security.util.math.intpoly.MontgomeryIntegerPolynomialP256.mult([J[J[J)V";
            case BASE64_ENCODE -> "java.util.Base64$Encoder.encodeBlock([BII[BIZ)V";
            case BASE64_DECODE -> "java.util.Base64$Decoder.decodeBlock([BII[BIZZ)I";
        });
    }

    /** Null if the routine has no form for buffers. */
    public static JdkMethod onBuffers(Routine routine) {
        String method = switch (routine) {
            case CRC32 -> ZIP + "CRC32.updateByteBuffer0(IJII)I";
            case CRC32C -> ZIP + "CRC32C.updateDirectByteBuffer(IJII)I";
            case ADLER32 -> ZIP + "Adler32.updateByteBuffer(IJII)I";
            case POLY1305 -> PROVIDER + "Poly1305.processMultipleBlocks(" + BUFFER + "I)V";
            case GHASH -> PROVIDER + "GHASH.processBlocksDirect(" + BUFFER + "I)V";
            case GCM -> PROVIDER + "GaloisCounterMode$GCMEngine.implGCMCrypt(" + BUFFER + BUFFER + ")I";
            default -> null;
        };
        return method == null ? null : JdkMethod.parse(method);
    }

    /** The class whose work the routine is. */
    public static String holder(Routine routine) {
        return onArrays(routine).holder();
    }

    public static List<JdkMethod> all(Routine routine) {
        List<JdkMethod> all = new ArrayList<>(List.of(onArrays(routine)));
        if (onBuffers(routine) != null) {
            all.add(onBuffers(routine));
        }
        if (Routine.DIGESTS.contains(routine)) {
            all.add(DIGEST_BLOCKS);
        }
        if (routine == Routine.KECCAK) {
            all.add(KECCAK_PERMUTATION);
        }
        return all;
    }
}
