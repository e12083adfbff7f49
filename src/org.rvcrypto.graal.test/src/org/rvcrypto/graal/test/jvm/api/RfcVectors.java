// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.security.AlgorithmParameters;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.ECPublicKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.concurrent.Callable;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.rvcrypto.graal.test.jvm.Vm;

/** The worked examples of the RFCs, each of which must reach its kernel. */
final class RfcVectors {
    private static final HexFormat HEX = HexFormat.of();
    private static final byte[] SUNSCREEN = ("Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, "
            + "sunscreen would be it.").getBytes(US_ASCII);
    private static final String TWO_BLOCKS = "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";

    private RfcVectors() {
    }

    static void check() throws Exception {
        endsWith("RFC 8439, 2.4.2", ApiUse.CHACHA20, "5af90bbf74a35be6b40b8eedf2785e42874d", RfcVectors::chaCha20);
        endsWith("RFC 8439, 2.8.2", ApiUse.CHACHA20_SEALING, "1ae10b594f09e26a7e902ecbd0600691", RfcVectors::sealed);
        endsWith("RFC 1321, A.5", ApiUse.MD5, "57edf4a22be3c955ac49da2e2107b67a", () -> digest("MD5", "1234567890".repeat(8)));
        endsWith("RFC 3174, 7.3", ApiUse.SHA_1, "84983e441c3bd26ebaae4aa1f95129e5e54670f1", () -> digest("SHA-1", TWO_BLOCKS));
        endsWith("RFC 6234, 8.5", ApiUse.SHA_256, "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1",
                () -> digest("SHA-256", TWO_BLOCKS));
        endsWith("RFC 6234, 8.5", ApiUse.SHA_512, "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f",
                () -> digest("SHA-512", "abc"));
        endsWith("RFC 4648, 10", ApiUse.BASE64, hex("Zm9vYmFy"), () -> Base64.getEncoder().encode("foobar".getBytes(US_ASCII)));
        endsWith("RFC 4648, 10", ApiUse.BASE64_DECODE, hex("fooba"), () -> Base64.getDecoder().decode("Zm9vYmE="));
        endsWith("RFC 5903, 8.1", ApiUse.ECDH, "d6840f6b42f6edafd13116e0e12565202fef8e9ece7dce03812464d04b9442de", RfcVectors::agreed);
    }

    private static void endsWith(String source, ApiUse operation, String expected, Callable<byte[]> calculation) throws Exception {
        long before = Vm.calls(operation.intrinsic);
        String result = HEX.formatHex(calculation.call());
        assertEquals(source, expected, result.substring(result.length() - expected.length()));
        assertTrue(ApiChecks.NO_KERNEL + source, Vm.calls(operation.intrinsic) > before);
    }

    private static String hex(String text) {
        return HEX.formatHex(text.getBytes(US_ASCII));
    }

    private static byte[] digest(String name, String text) throws Exception {
        return MessageDigest.getInstance(name).digest(text.getBytes(US_ASCII));
    }

    private static SecretKeySpec countingFrom(int first) {
        byte[] key = new byte[32];
        for (int i = 0; i < key.length; i++) {
            key[i] = (byte) (first + i);
        }
        return new SecretKeySpec(key, "ChaCha20");
    }

    private static byte[] chaCha20() throws Exception {
        Cipher cipher = Cipher.getInstance("ChaCha20");
        cipher.init(Cipher.ENCRYPT_MODE, countingFrom(0), new ChaCha20ParameterSpec(HEX.parseHex("000000000000004a00000000"), 1));
        return cipher.doFinal(SUNSCREEN);
    }

    private static byte[] sealed() throws Exception {
        Cipher cipher = Cipher.getInstance("ChaCha20-Poly1305");
        cipher.init(Cipher.ENCRYPT_MODE, countingFrom(0x80), new IvParameterSpec(HEX.parseHex("070000004041424344454647")));
        cipher.updateAAD(HEX.parseHex("50515253c0c1c2c3c4c5c6c7"));
        return cipher.doFinal(SUNSCREEN);
    }

    private static byte[] agreed() throws Exception {
        AlgorithmParameters named = AlgorithmParameters.getInstance("EC");
        named.init(new ECGenParameterSpec("secp256r1"));
        ECParameterSpec curve = named.getParameterSpec(ECParameterSpec.class);
        BigInteger secret = new BigInteger("c88f01f510d9ac3f70a292daa2316de544e9aab8afe84049c62a9c57862d1433", 16);
        ECPoint peer = new ECPoint(new BigInteger("d12dfb5289c8d4f81208b70270398c342296970a0bccb74c736fc7554494bf63", 16),
                new BigInteger("56fbf3ca366cc23e8157854c13c58d6aac23f046ada30f8353e74f33039872ab", 16));
        KeyFactory keys = KeyFactory.getInstance("EC");
        KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
        agreement.init(keys.generatePrivate(new ECPrivateKeySpec(secret, curve)));
        agreement.doPhase(keys.generatePublic(new ECPublicKeySpec(peer, curve)), true);
        return agreement.generateSecret();
    }
}
