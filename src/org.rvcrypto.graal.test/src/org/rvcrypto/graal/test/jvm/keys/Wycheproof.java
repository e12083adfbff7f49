// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.keys;

import static org.rvcrypto.graal.test.jvm.keys.Encodings.hex;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.number;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.privateKey;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.publicKey;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.AGREE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.AUTHENTICATE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.DECAPSULATE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.DECRYPT;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.DERIVE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.ENCAPSULATE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.GENERATE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.SIGN;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.VERIFY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jdk.graal.compiler.util.json.JsonParser;
import org.graalvm.collections.EconomicMap;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.bignum.BigNumbers;
import org.rvcrypto.graal.family.curve.Curves;
import org.rvcrypto.graal.family.lattice.Lattices;
import org.rvcrypto.graal.family.mac.Macs;

/** The calls in a folder of Project Wycheproof's files. Their outcomes are the host JDK's, which differs from the files in a few. */
final class Wycheproof {
    private static final String FOLDER = System.getProperty("rvcrypto.test.wycheproof");
    /** One case has 2^24. */
    private static final int MOST_ITERATIONS = 100_000;

    private final Calls calls = new Calls();
    private EconomicMap<?, ?> group;
    private EconomicMap<?, ?> test;

    private Wycheproof() {
    }

    static boolean isThere() {
        return FOLDER != null;
    }

    static List<KeyCall> calls() throws IOException, GeneralSecurityException {
        Wycheproof reader = new Wycheproof();
        try (Stream<Path> files = isThere() ? Files.list(Path.of(FOLDER)) : Stream.empty()) {
            for (Path file : files.filter(each -> each.toString().endsWith(".json")).sorted().toList()) {
                reader.read(file);
            }
        }
        return reader.calls.all;
    }

    private void read(Path file) throws IOException, GeneralSecurityException {
        for (Object eachGroup : (List<?>) get(new JsonParser(Files.readString(file)).parse(), "testGroups")) {
            group = (EconomicMap<?, ?>) eachGroup;
            for (Object eachTest : (List<?>) get(group, "tests")) {
                test = (EconomicMap<?, ?>) eachTest;
                add(file.getFileName().toString());
            }
        }
    }

    /** Files of other kinds are passed over. */
    private void add(String name) throws IOException, GeneralSecurityException {
        if (name.matches("ecdh_secp(256|384)r1_ecpoint.*")) {
            calls.reaching(Curves.NIST);
            calls.add(AGREE, "ECDH:EC", privateKey(text("curve"), bytes("private")), publicKey(text("curve"), bytes("public")));
        } else if (name.startsWith("x25519_test")) {
            calls.reaching(Curves.X25519);
            calls.add(AGREE, "X25519", privateKey("X25519", bytes("private")), publicKey("X25519", bytes("public")));
        } else if (name.matches("ecdsa_secp(256|384)r1_sha\\d+_test.*")) {
            verify(Curves.NIST, digest() + "withECDSA:EC");
        } else if (name.startsWith("ed25519")) {
            verify(Curves.ED25519, "Ed25519");
        } else if (name.startsWith("rsa_signature")) {
            verify(BigNumbers.POWER, digest() + "withRSA:RSA");
        } else if (name.matches("mldsa.*verify.*")) {
            verify(Lattices.DSA, "ML-DSA");
        } else if (name.matches("rsa_pkcs1.*sig_gen.*")) {
            calls.reaching(BigNumbers.POWER);
            calls.add(SIGN, digest() + "withRSA:RSA", bytes("privateKeyPkcs8"), bytes("msg"));
        } else if (name.matches("rsa_oaep.*_sha256_mgf1sha256.*")) {
            calls.reaching(BigNumbers.POWER);
            calls.add(DECRYPT, "RSA/ECB/OAEPPadding:RSA", bytes("privateKeyPkcs8"), bytes("ct"), bytes("label"));
        } else if (name.matches("hmac_sha\\d+_test.*")) {
            calls.reaching(Macs.HMAC);
            calls.add(AUTHENTICATE, "HmacSHA" + name.replaceAll("\\D", ""), bytes("key"), bytes("msg"), bytes("key"), bytes("msg"), bytes("key"),
                    new byte[5]);
        } else if (name.startsWith("pbkdf2") && Integer.parseInt(text("iterationCount")) <= MOST_ITERATIONS) {
            calls.reaching(Macs.PBKDF2);
            calls.add(DERIVE, "PBKDF2WithHmacSHA" + name.substring("pbkdf2".length()).replaceAll("\\D", ""), bytes("password"), bytes("salt"),
                    number(Long.parseLong(text("iterationCount"))), number(Byte.SIZE * Long.parseLong(text("dkLen"))));
        } else if (name.startsWith("mldsa_65_sign_seed")) {
            calls.reaching(Lattices.DSA);
            calls.add(SIGN, "ML-DSA", calls.add(GENERATE, "ML-DSA:ML-DSA-65", bytes("privateSeed")).results().getLast(), bytes("msg"), new byte[32]);
        } else if (name.startsWith("mlkem_768_encaps")) {
            calls.reaching(Lattices.KEM);
            calls.add(ENCAPSULATE, "ML-KEM", publicKey("ML-KEM-768", bytes("ek")), bytes("m"));
        } else if (name.startsWith("mlkem_768_test")) {
            calls.reaching(Lattices.KEM);
            calls.add(DECAPSULATE, "ML-KEM", calls.add(GENERATE, "ML-KEM:ML-KEM-768", bytes("seed")).results().getLast(), bytes("c"));
        }
    }

    private void verify(Routine routine, String names) {
        calls.reaching(routine);
        calls.add(VERIFY, names, bytes("publicKeyDer"), bytes("msg"), bytes("sig"));
    }

    private String digest() {
        return text("sha").replace("-", "");
    }

    private byte[] bytes(String key) {
        return hex(text(key));
    }

    /** Of the case, or else of its group. A missing one is empty. */
    private String text(String key) {
        return Objects.toString(get(test, key), Objects.toString(get(group, key), ""));
    }

    @SuppressWarnings("unchecked")
    private static Object get(Object map, String key) {
        return ((EconomicMap<String, Object>) map).get(key);
    }
}
