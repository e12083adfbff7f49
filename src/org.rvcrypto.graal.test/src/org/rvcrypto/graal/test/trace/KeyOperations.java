// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.EdECPrivateKeySpec;
import java.security.spec.NamedParameterSpec;
import java.security.spec.XECPrivateKeySpec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import javax.crypto.KEM;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Calls whose secrets come from a seed, and whose public parts are always the same. A BigInteger shows its length, so that stays too. */
final class KeyOperations {
    private static final Map<String, KeyPair> PEERS = new HashMap<>();
    /** The glue remembers so many public keys, and finds the newest first. */
    private static final int RECENT_KEYS = 4;

    private static final class Seeded extends SecureRandom {
        private static final long serialVersionUID = 1;

        private final byte[] secret;

        Seeded(byte[] secret) {
            this.secret = secret;
        }

        @Override
        public void nextBytes(byte[] bytes) {
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = secret[i % secret.length];
            }
        }
    }

    private KeyOperations() {
    }

    static Callable<byte[]> prepare(String name, int seed) throws Exception {
        byte[] secret = new byte[32];
        new SplittableRandom(seed).nextBytes(secret);
        secret[0] = 0x5a;
        secret[secret.length - 1] = 0x5a;
        return switch (name) {
            case "X25519" -> agreeing(name, KeyFactory.getInstance(name).generatePrivate(new XECPrivateKeySpec(NamedParameterSpec.X25519, secret)),
                    peer(name));
            case "ECDH" -> agreeing(name, onP256(secret), peer("EC"));
            case "ECDSA" -> signing("SHA256withECDSAinP1363Format", onP256(secret), secret);
            case "Ed25519" -> {
                for (int i = 0; i < RECENT_KEYS; i++) {
                    signing(name, onEd25519(Arrays.copyOf(new byte[] {(byte) i}, secret.length)), secret).call();
                }
                signing(name, onEd25519(secret), secret).call();
                yield signing(name, onEd25519(secret), secret);
            }
            case "ML-KEM" -> {
                byte[] capsule = KEM.getInstance(name).newEncapsulator(peer(name).getPublic(), new Seeded(secret)).encapsulate().encapsulation();
                capsule[0] ^= (byte) (seed - 1);
                KEM.Decapsulator receiver = KEM.getInstance(name).newDecapsulator(peer(name).getPrivate());
                yield () -> receiver.decapsulate(capsule).getEncoded();
            }
            case "modPow" -> {
                BigInteger modulus = BigInteger.TWO.pow(521).subtract(BigInteger.ONE);
                BigInteger exponent = new BigInteger(1, secret, 0, 8).clearBit(0);
                // The result is a BigInteger too, and -1 to an even power is always the same.
                BigInteger base = modulus.subtract(BigInteger.ONE);
                yield () -> base.modPow(exponent, modulus).toByteArray();
            }
            default -> {
                Mac mac = Mac.getInstance(name);
                SecretKeySpec key = new SecretKeySpec(secret, name);
                yield () -> {
                    mac.init(key);
                    return mac.doFinal(mac.doFinal(mac.doFinal(secret)));
                };
            }
        };
    }

    private static Callable<byte[]> agreeing(String name, PrivateKey own, KeyPair peer) throws GeneralSecurityException {
        KeyAgreement agreement = KeyAgreement.getInstance(name);
        return () -> {
            agreement.init(own);
            agreement.doPhase(peer.getPublic(), true);
            return agreement.generateSecret();
        };
    }

    private static Callable<byte[]> signing(String name, PrivateKey key, byte[] nonce) throws GeneralSecurityException {
        Signature signer = Signature.getInstance(name);
        signer.initSign(key, new Seeded(nonce));
        signer.update(new byte[1]);
        return signer::sign;
    }

    private static PrivateKey onP256(byte[] secret) throws GeneralSecurityException {
        return KeyFactory.getInstance("EC").generatePrivate(new ECPrivateKeySpec(new BigInteger(1, secret),
                ((ECPublicKey) peer("EC").getPublic()).getParams()));
    }

    private static PrivateKey onEd25519(byte[] secret) throws GeneralSecurityException {
        return KeyFactory.getInstance("Ed25519").generatePrivate(new EdECPrivateKeySpec(NamedParameterSpec.ED25519, secret));
    }

    private static KeyPair peer(String name) throws GeneralSecurityException {
        if (!PEERS.containsKey(name)) {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(name);
            if (name.equals("EC")) {
                generator.initialize(256);
            }
            PEERS.put(name, generator.generateKeyPair());
        }
        return PEERS.get(name);
    }
}
