// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.keys;

import static org.rvcrypto.graal.test.jvm.keys.Encodings.flipped;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.noise;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.number;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.AUTHENTICATE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.DECAPSULATE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.DERIVE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.ENCAPSULATE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.RAISE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.SIGN;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rvcrypto.graal.family.bignum.BigNumbers;
import org.rvcrypto.graal.family.lattice.Lattices;
import org.rvcrypto.graal.family.mac.Macs;

/** The calls of RSA, DH, HMAC, PBKDF2, ML-KEM and ML-DSA. */
final class OtherCalls {
    private static final List<String> DIGESTS = List.of("SHA1", "SHA224", "SHA256", "SHA384", "SHA512");

    private OtherCalls() {
    }

    static List<KeyCall> powers() throws GeneralSecurityException {
        Calls calls = new Calls();
        calls.reaching(BigNumbers.POWER);
        // Finding primes takes too long for a guest.
        calls.signatures("SHA256withRSA:RSA", new Calls().keys("RSA:2048"), 3);
        calls.agreement("DH:2048", "DH");
        calls.keys("RSA:1024");
        // A number's limbs are fullest with 706 bits, and emptiest with one more.
        for (int bits : List.of(481, 706, 707, 1060, 4096)) {
            BigInteger ones = BigInteger.TWO.pow(bits).subtract(BigInteger.ONE);
            for (BigInteger modulus : List.of(ones, new BigInteger(bits, calls.random).setBit(bits - 1).setBit(0))) {
                for (BigInteger exponent : List.of(BigInteger.ONE, BigInteger.TWO, BigInteger.valueOf(65537), BigInteger.valueOf(0xfffffffeL),
                        BigInteger.TWO.pow(32), BigInteger.TWO.pow(64).subtract(BigInteger.ONE), new BigInteger(130, calls.random))) {
                    raise(calls, List.of(modulus.subtract(BigInteger.ONE), new BigInteger(bits + 9, calls.random).negate(), new BigInteger(bits,
                            calls.random)).get(calls.all.size() % 3), exponent, modulus);
                }
            }
        }
        BigInteger odd = new BigInteger(300, calls.random).setBit(299).setBit(0);
        for (BigInteger base : List.of(BigInteger.ZERO, BigInteger.ONE, BigInteger.ONE.negate(), odd, odd.pow(2))) {
            raise(calls, base, odd, odd.pow(2));
        }
        raise(calls, odd, BigInteger.valueOf(3), BigInteger.TWO.pow(16384).subtract(odd));
        calls.reaching(null);
        for (BigInteger modulus : List.of(odd, odd.pow(2).shiftLeft(3), odd.pow(2).negate(), BigInteger.ONE, BigInteger.ZERO)) {
            raise(calls, BigInteger.TEN, odd, modulus);
        }
        for (BigInteger exponent : List.of(BigInteger.ZERO, odd.negate())) {
            raise(calls, BigInteger.TWO, exponent, odd.pow(2));
            raise(calls, odd, exponent, odd.pow(2));
        }
        raise(calls, odd, BigInteger.valueOf(3), BigInteger.TWO.pow(16384).add(odd));
        return calls.all;
    }

    static List<KeyCall> macs() throws GeneralSecurityException {
        Calls calls = new Calls();
        calls.reaching(Macs.HMAC);
        // RFC 4231's second case
        calls.expect("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843", AUTHENTICATE, "HmacSHA256", ascii("Jefe"),
                ascii("what do ya want for nothing?"));
        DIGESTS.forEach(digest -> authenticate(calls, digest));
        calls.reaching(Macs.PBKDF2);
        // RFC 6070's third case
        calls.expect("4b007901b765489abead49d926f721d065a429c1", DERIVE, "PBKDF2WithHmacSHA1", ascii("password"), ascii("salt"), number(4096),
                number(160));
        for (String digest : DIGESTS) {
            for (int iterations : List.of(1, 2, 257, 258)) {
                derive(calls, digest, iterations % 4 * 64 - iterations / 257, iterations, 8 + calls.random.nextInt(1100));
            }
            derive(calls, digest, 0, 3, 256);
        }
        calls.reaching(null);
        List.of("MD5", "SHA512/224", "SHA512/256", "SHA3-256").forEach(digest -> authenticate(calls, digest));
        derive(calls, "SHA512/256", 9, 5, 300);
        derive(calls, "SHA256", 9, 5, 7);
        return calls.all;
    }

    static List<KeyCall> lattices() throws GeneralSecurityException {
        Calls calls = new Calls();
        calls.reaching(Lattices.KEM);
        for (String name : List.of("ML-KEM-512", "ML-KEM-768", "ML-KEM-1024")) {
            List<byte[]> keys = calls.keys("ML-KEM:" + name);
            byte[] capsule = calls.add(ENCAPSULATE, "ML-KEM", keys.getFirst(), noise(calls.random, 8)).results().getFirst();
            for (byte[] given : List.of(capsule, flipped(capsule, 0), flipped(capsule, 8 * capsule.length - 1), new byte[capsule.length],
                    Arrays.copyOf(capsule, 100))) {
                calls.add(DECAPSULATE, "ML-KEM", keys.getLast(), given);
            }
            // Coefficients of 4095: the JDK refuses them in a public key, and takes them in a private one.
            calls.add(ENCAPSULATE, "ML-KEM", withOnes(keys.getFirst(), 100), new byte[0]);
            calls.add(DECAPSULATE, "ML-KEM", withOnes(keys.getLast(), 100), capsule);
        }
        calls.reaching(Lattices.DSA);
        for (String name : List.of("ML-DSA-44", "ML-DSA-65", "ML-DSA-87")) {
            List<byte[]> keys = calls.keys("ML-DSA:" + name);
            calls.signatures("ML-DSA", keys, 8);
            // Fields that stand for no small number.
            calls.add(SIGN, "ML-DSA", withOnes(keys.getLast(), 200), new byte[0], new byte[32]);
        }
        return calls.all;
    }

    private static void raise(Calls calls, BigInteger base, BigInteger exponent, BigInteger modulus) {
        calls.add(RAISE, "modPow", base.toByteArray(), exponent.toByteArray(), modulus.toByteArray());
    }

    /** Messages end at each place in a block. One key makes its inner pad all zeros, as an empty memo is. */
    private static void authenticate(Calls calls, String digest) {
        List<byte[]> keys = List.of(noise(calls.random, 20), ascii("6".repeat(digest.matches("SHA(384|512)") ? 128 : 64)),
                noise(calls.random, 129), new byte[1]);
        calls.add(AUTHENTICATE, "Hmac" + digest, IntStream.range(0, 140).boxed().flatMap(i -> Stream.of(keys.get((i + 4) / 5 % keys.size()),
                noise(calls.random, (i + 5) % 140))).toArray(byte[][]::new));
    }

    private static void derive(Calls calls, String digest, int passwordBytes, int iterations, int bits) {
        calls.add(DERIVE, "PBKDF2WithHmac" + digest, ascii("p".repeat(passwordBytes)), noise(calls.random, 1 + calls.random.nextInt(140)),
                number(iterations), number(bits));
    }

    private static byte[] withOnes(byte[] key, int at) {
        byte[] changed = key.clone();
        Arrays.fill(changed, at, at + 6, (byte) -1);
        return changed;
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }
}
