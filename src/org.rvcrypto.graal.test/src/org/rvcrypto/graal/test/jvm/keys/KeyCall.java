// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.keys;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.NamedParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.KEM;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.PSource;
import javax.crypto.spec.SecretKeySpec;

/**
 * A call of the public API that gives the same on every JVM, and that a line of text describes. Keys are encoded as PKCS #8 or X.509.
 *
 * @param intrinsic the one that must run if the call succeeds, or {@link #NONE}
 * @param names those of the algorithm, and of the kind of key or its parameters, with a colon between
 */
record KeyCall(String intrinsic, Kind kind, String names, List<byte[]> arguments) {
    static final String NONE = "-";

    enum Kind {
        /** Takes the random bytes, to begin with. So do the others that need some, as their last argument. */
        GENERATE,
        /** A key and a message, and for the second a signature. */
        SIGN, VERIFY,
        /** A private key and a public one. */
        AGREE,
        /** A key, and for the second a capsule. */
        ENCAPSULATE, DECAPSULATE,
        /** A key, the ciphertext and OAEP's label. */
        DECRYPT,
        /** Keys and messages in turn, all for one object. A key that is the one before is not set again. */
        AUTHENTICATE,
        /** A password, a salt, and as numbers the iterations and the bits. */
        DERIVE,
        /** A base, an exponent and a modulus. */
        RAISE
    }

    /** It counts what it gives. Behind the given bytes come others that follow from them. */
    private static final class Given extends SecureRandom {
        private static final long serialVersionUID = 1;

        private final byte[] first;
        private final transient SplittableRandom later;
        private int used;

        Given(byte[] first) {
            this.first = first;
            later = new SplittableRandom(Arrays.hashCode(first));
        }

        @Override
        public void nextBytes(byte[] bytes) {
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = used < first.length ? first[used] : (byte) later.nextInt();
                used++;
            }
        }
    }

    static KeyCall of(String intrinsic, Kind kind, String names, byte[]... arguments) {
        return new KeyCall(intrinsic, kind, names, List.of(arguments));
    }

    static KeyCall parse(String line) {
        String[] words = line.split(" ", -1);
        return new KeyCall(words[0], Kind.valueOf(words[1]), words[2], Stream.of(words).skip(3).map(Base64.getDecoder()::decode).toList());
    }

    /** The results in hexadecimal, with the count of random bytes. Otherwise "false", or "threw" and the exception. */
    String outcome() {
        Given random = new Given(arguments.getLast());
        try {
            List<byte[]> results = results(random);
            if (kind == Kind.GENERATE && algorithm().startsWith("ML-")) {
                results = withUseOfKey(results.getFirst(), results.getLast());
            }
            return results == null ? "false" : results.stream().map(HexFormat.of()::formatHex).collect(Collectors.joining(" ")) + " drawing "
                    + random.used;
        } catch (GeneralSecurityException | RuntimeException e) {
            return "threw " + e;
        }
    }

    /** A public key comes before its private one, and a capsule before its secret. Null is for a signature that is false. */
    List<byte[]> results() throws GeneralSecurityException {
        return results(new Given(arguments.getLast()));
    }

    @Override
    public String toString() {
        return arguments.stream().map(Base64.getEncoder()::encodeToString).collect(Collectors.joining(" ", intrinsic + " " + kind + " " + names + " ",
                ""));
    }

    private List<byte[]> results(SecureRandom random) throws GeneralSecurityException {
        return switch (kind) {
            case GENERATE -> generate(random);
            case SIGN -> {
                Signature signer = Signature.getInstance(algorithm());
                signer.initSign(privateKey(), random);
                signer.update(arguments.get(1));
                yield List.of(signer.sign());
            }
            case VERIFY -> {
                Signature checker = Signature.getInstance(algorithm());
                checker.initVerify(publicKey(0));
                checker.update(arguments.get(1));
                yield checker.verify(arguments.get(2)) ? List.of() : null;
            }
            case AGREE -> {
                KeyAgreement agreement = KeyAgreement.getInstance(algorithm());
                agreement.init(privateKey());
                agreement.doPhase(publicKey(1), true);
                yield List.of(agreement.generateSecret());
            }
            case ENCAPSULATE -> {
                KEM.Encapsulated made = KEM.getInstance(algorithm()).newEncapsulator(publicKey(0), random).encapsulate();
                yield List.of(made.encapsulation(), made.key().getEncoded());
            }
            case DECAPSULATE -> List.of(KEM.getInstance(algorithm()).newDecapsulator(privateKey()).decapsulate(arguments.get(1)).getEncoded());
            case DECRYPT -> {
                Cipher cipher = Cipher.getInstance(algorithm());
                cipher.init(Cipher.DECRYPT_MODE, privateKey(), new OAEPParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256,
                        new PSource.PSpecified(arguments.get(2))));
                yield List.of(cipher.doFinal(arguments.get(1)));
            }
            case AUTHENTICATE -> authenticate();
            case DERIVE -> List.of(SecretKeyFactory.getInstance(algorithm()).generateSecret(new PBEKeySpec(new String(arguments.getFirst(),
                    StandardCharsets.UTF_8).toCharArray(), arguments.get(1), number(2).intValue(), number(3).intValue())).getEncoded());
            case RAISE -> List.of(number(0).modPow(number(1), number(2)).toByteArray());
        };
    }

    private List<byte[]> generate(SecureRandom random) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm());
        if (detail().matches("\\d+")) {
            generator.initialize(Integer.parseInt(detail()), random);
        } else {
            generator.initialize(algorithm().equals("EC") ? new ECGenParameterSpec(detail()) : new NamedParameterSpec(detail()), random);
        }
        KeyPair keys = generator.generateKeyPair();
        return List.of(keys.getPublic().getEncoded(), keys.getPrivate().getEncoded());
    }

    /** Updates of the JDK encode these private keys in different ways. */
    private List<byte[]> withUseOfKey(byte[] publicKey, byte[] privateKey) throws GeneralSecurityException {
        byte[] input = algorithm().equals("ML-DSA") ? new byte[0] : of(NONE, Kind.ENCAPSULATE, algorithm(), publicKey).results().getFirst();
        return List.of(publicKey, of(NONE, input.length == 0 ? Kind.SIGN : Kind.DECAPSULATE, algorithm(), privateKey, input).results().getFirst());
    }

    /** Each message begins in another way, by its length. Some are ended by a clone, and some come after a false start. */
    private List<byte[]> authenticate() throws GeneralSecurityException {
        Mac mac = Mac.getInstance(algorithm());
        List<byte[]> tags = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i += 2) {
            if (i == 0 || !Arrays.equals(arguments.get(i), arguments.get(i - 2))) {
                mac.init(new SecretKeySpec(arguments.get(i), algorithm()));
            }
            byte[] message = arguments.get(i + 1);
            int head = Math.min(message.length, 1 + message.length % 3);
            switch (message.length % 7) {
                case 1 -> IntStream.range(0, head).forEach(at -> mac.update(message[at]));
                case 2 -> mac.update(ByteBuffer.wrap(message, 0, head));
                case 3 -> {
                    mac.update(message);
                    mac.reset();
                    mac.update(message, 0, head);
                }
                default -> mac.update(message, 0, head);
            }
            mac.update(message, head, message.length - head);
            tags.add((message.length % 7 == 4 ? cloned(mac) : mac).doFinal());
            mac.reset();
        }
        return tags;
    }

    private static Mac cloned(Mac mac) {
        try {
            return (Mac) mac.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    private String algorithm() {
        return names.split(":")[0];
    }

    private String detail() {
        return names.substring(names.indexOf(':') + 1);
    }

    private PrivateKey privateKey() throws GeneralSecurityException {
        return KeyFactory.getInstance(detail()).generatePrivate(new PKCS8EncodedKeySpec(arguments.getFirst()));
    }

    private PublicKey publicKey(int index) throws GeneralSecurityException {
        return KeyFactory.getInstance(detail()).generatePublic(new X509EncodedKeySpec(arguments.get(index)));
    }

    private BigInteger number(int index) {
        return new BigInteger(arguments.get(index));
    }
}
