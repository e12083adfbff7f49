// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.agent;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.rvcrypto.graal.runtime.loader.Admission;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/**
 * A short job of ordinary crypto. The launcher puts the classes that it loads, the JDK's and the runtime's, into a class-data archive, and
 * keeps the option that it prints.
 */
public final class Training {
    private static final int BYTES = 1024;

    private Training() {
    }

    public static void main(String[] arguments) throws GeneralSecurityException {
        byte[] data = new byte[BYTES];
        byte[] key = new byte[32];
        new SecureRandom().nextBytes(key);
        seal("AES/GCM/NoPadding", new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, new byte[12]), data);
        seal("AES/CBC/PKCS5Padding", new SecretKeySpec(key, "AES"), new IvParameterSpec(new byte[16]), data);
        seal("ChaCha20-Poly1305", new SecretKeySpec(key, "ChaCha20"), new IvParameterSpec(new byte[12]), data);
        for (String digest : List.of("SHA-256", "SHA-512", "MD5")) {
            HexFormat.of().formatHex(MessageDigest.getInstance(digest).digest(data));
        }
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        Base64.getDecoder().decode(Base64.getEncoder().encode(mac.doFinal(data)));
        new CRC32().update(data);
        new CRC32C().update(data);
        try {
            System.out.println(Admission.get().library().hints());
        } catch (Unavailable e) {
            // The application's JVM will say why.
            return;
        }
    }

    private static void seal(String transformation, SecretKeySpec key, AlgorithmParameterSpec nonce, byte[] data) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance(transformation);
        cipher.init(Cipher.ENCRYPT_MODE, key, nonce);
        cipher.doFinal(data);
    }
}
