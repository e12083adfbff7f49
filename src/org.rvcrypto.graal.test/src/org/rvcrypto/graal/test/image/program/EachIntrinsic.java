// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** Reaches every intrinsic and little else, so that QEMU's log of it stays small. Prints the checksums, which any JVM agrees on. */
public final class EachIntrinsic {
    private EachIntrinsic() {
    }

    public static void main(String[] arguments) throws GeneralSecurityException {
        byte[] message = new byte[16_384];
        Arrays.fill(message, (byte) 0xa7);
        for (Checksum checksum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            checksum.update(message);
            checksum.update(ByteBuffer.allocateDirect(message.length).put(0, message));
            System.out.println(checksum.getValue());
        }
        for (String name : List.of("SHA-256", "SHA-512", "SHA-1", "MD5", "SHA3-256")) {
            System.out.println(Arrays.hashCode(MessageDigest.getInstance(name).digest(message)));
        }
        System.out.println(Arrays.hashCode(Base64.getDecoder().decode(Base64.getEncoder().encode(message))));
        BigInteger odd = new BigInteger(1, message, 0, 128);
        System.out.println(odd.multiply(odd).multiply(odd).add(BigInteger.TWO).modPow(BigInteger.valueOf(65537), odd.shiftLeft(1)).hashCode());
        System.out.println(BigInteger.TEN.modPow(odd, odd).hashCode());
        System.out.println(Arrays.hashCode(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256").generateSecret(new PBEKeySpec(new char[1], message, 2,
                256)).getEncoded()));
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(message, "HmacSHA256"));
        System.out.println(Arrays.hashCode(mac.doFinal(message)));
        for (String name : List.of("X25519", "Ed25519", "ML-KEM", "ML-DSA")) {
            KeyPairGenerator.getInstance(name).generateKeyPair();
        }
        KeyPairGenerator curve = KeyPairGenerator.getInstance("EC");
        curve.initialize(256);
        curve.generateKeyPair();
        for (String name : List.of("AES/ECB/NoPadding", "AES/CBC/NoPadding", "AES/PCBC/NoPadding", "AES/KW/NoPadding", "AES/CTR/NoPadding",
                "AES/OFB/NoPadding", "AES/CFB/NoPadding", "AES/GCM/NoPadding", "ChaCha20-Poly1305")) {
            SecretKeySpec key = new SecretKeySpec(message, 0, 32, name.split("[/-]")[0]);
            Cipher sealer = Cipher.getInstance(name);
            sealer.init(Cipher.ENCRYPT_MODE, key);
            byte[] sealed = sealer.doFinal(message);
            Cipher opener = Cipher.getInstance(name);
            opener.init(Cipher.DECRYPT_MODE, key, sealer.getParameters());
            if (!Arrays.equals(message, opener.doFinal(sealed))) {
                throw new AssertionError(name);
            }
            if (name.contains("GCM")) {
                // A message in parts takes the other kernels.
                sealer.init(Cipher.ENCRYPT_MODE, key);
                sealer.update(message);
                sealer.doFinal();
            }
        }
    }
}
