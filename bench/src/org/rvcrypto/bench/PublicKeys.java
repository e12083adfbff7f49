// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import javax.crypto.KEM;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** The operations of a handshake, which have no size. Every run has the same keys, since the cost of RSA depends on its exponents. */
final class PublicKeys extends Operation {
    private static final int MESSAGE_BYTES = 32;
    private static final int MAC_BYTES = 64;
    private static final int ITERATIONS = 1000;

    private interface Call {
        Object run() throws GeneralSecurityException;
    }

    private final byte[] message = pattern(MESSAGE_BYTES);
    private final SecureRandom repeatable = SecureRandom.getInstance("SHA1PRNG");
    private final Call call;
    private Object result;

    /** The verb is sign, verify, agree, encapsulate or decapsulate. */
    PublicKeys(String algorithm, String verb) throws GeneralSecurityException {
        repeatable.setSeed(algorithm.length());
        call = switch (algorithm.startsWith("HMAC") || algorithm.equals("PBKDF2") ? algorithm : verb) {
            case "HMAC-SHA-256" -> authenticating();
            case "PBKDF2" -> stretching();
            case "agree" -> agreeing(algorithm);
            case "encapsulate", "decapsulate" -> encapsulating(algorithm, verb.equals("encapsulate"));
            default -> signing(algorithm, verb.equals("sign"));
        };
    }

    @Override
    public void run() throws GeneralSecurityException {
        result = call.run();
        if (Boolean.FALSE.equals(result)) {
            throw new GeneralSecurityException("a good signature was refused");
        }
    }

    private KeyPair keys(String algorithm) throws GeneralSecurityException {
        boolean hasSize = algorithm.startsWith("RSA-") || algorithm.startsWith("P-");
        KeyPairGenerator keys = KeyPairGenerator.getInstance(!hasSize ? algorithm : algorithm.startsWith("P-") ? "EC" : "RSA");
        if (hasSize) {
            keys.initialize(Integer.parseInt(algorithm.substring(algorithm.indexOf('-') + 1)), repeatable);
        }
        return keys.generateKeyPair();
    }

    /** The signing key is set once, and each check takes the public key anew. */
    private Call signing(String algorithm, boolean signs) throws GeneralSecurityException {
        KeyPair keys = keys(algorithm);
        Signature signature = Signature.getInstance(switch (algorithm) {
            case "RSA-2048" -> "SHA256withRSA";
            case "P-256" -> "SHA256withECDSA";
            case "P-384" -> "SHA384withECDSA";
            default -> algorithm;
        });
        signature.initSign(keys.getPrivate());
        Call sign = () -> {
            signature.update(message);
            return signature.sign();
        };
        byte[] signed = (byte[]) sign.run();
        return signs ? sign : () -> {
            signature.initVerify(keys.getPublic());
            signature.update(message);
            return signature.verify(signed);
        };
    }

    private Call agreeing(String algorithm) throws GeneralSecurityException {
        KeyAgreement agreement = KeyAgreement.getInstance(algorithm.startsWith("P-") ? "ECDH" : algorithm);
        KeyPair own = keys(algorithm);
        KeyPair peer = keys(algorithm);
        return () -> {
            agreement.init(own.getPrivate());
            agreement.doPhase(peer.getPublic(), true);
            return agreement.generateSecret();
        };
    }

    private Call encapsulating(String algorithm, boolean makes) throws GeneralSecurityException {
        KeyPair keys = keys(algorithm);
        KEM.Encapsulator sender = KEM.getInstance(algorithm).newEncapsulator(keys.getPublic());
        KEM.Decapsulator receiver = KEM.getInstance(algorithm).newDecapsulator(keys.getPrivate());
        byte[] capsule = sender.encapsulate().encapsulation();
        return makes ? sender::encapsulate : () -> receiver.decapsulate(capsule);
    }

    private Call authenticating() throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(message, "HmacSHA256"));
        byte[] data = pattern(MAC_BYTES);
        return () -> mac.doFinal(data);
    }

    private Call stretching() throws GeneralSecurityException {
        SecretKeyFactory factory = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256");
        PBEKeySpec password = new PBEKeySpec("a password".toCharArray(), pattern(16), ITERATIONS, 256);
        return () -> factory.generateSecret(password);
    }
}
