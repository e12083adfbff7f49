// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.keys;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.flipped;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.hex;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.noise;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.privateKey;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.publicKey;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.AGREE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.GENERATE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.SIGN;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.VERIFY;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.util.BigIntegers;
import org.rvcrypto.graal.family.curve.Curves;
import org.rvcrypto.graal.test.reference.Reference;

/** The standards' examples on the curves, and the cases at their edges. */
final class CurveCalls {
    private static final BigInteger P = BigInteger.TWO.pow(255).subtract(BigInteger.valueOf(19));
    private static final BigInteger ORDER = BigInteger.TWO.pow(252).add(new BigInteger("27742317777372353535851937790883648493"));
    /** The u and the y of a point of order 8. */
    private static final BigInteger SMALL_U = new BigInteger("325606250916557431795983626356110631294008115727848805560023387167927233504");
    private static final BigInteger SMALL_Y = new BigInteger("7a03ac9277fdc74ec6cc392cfa53202a0f67100d760b3cba4fd84d3d706a17c7", 16);

    private final Calls calls = new Calls();

    private CurveCalls() {
    }

    static List<KeyCall> all() throws GeneralSecurityException, IOException {
        CurveCalls curves = new CurveCalls();
        curves.x25519();
        curves.ed25519();
        curves.nist("secp256r1");
        curves.nist("secp384r1");
        curves.rfc6979();
        curves.others();
        return curves.calls.all;
    }

    private void x25519() throws GeneralSecurityException, IOException {
        calls.reaching(Curves.X25519);
        byte[] alice = privateKey("X25519", hex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"));
        // RFC 7748, section 6.1
        calls.expect("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742", AGREE, "X25519", alice,
                publicKey("X25519", hex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f")));
        calls.agreement("X25519", "X25519");
        for (BigInteger u : edges(P, SMALL_U, BigInteger.TWO.pow(256).subtract(BigInteger.ONE))) {
            calls.add(AGREE, "X25519", alice, publicKey("X25519", littleEndian(u)));
        }
        for (int fill : List.of(0, -1)) {
            calls.add(GENERATE, "X25519", littleEndian(BigInteger.valueOf(fill)));
        }
    }

    /** With a key and a commitment of small order, a signature of zero fits some messages. */
    private void ed25519() throws GeneralSecurityException, IOException {
        calls.reaching(Curves.ED25519);
        // RFC 8032, section 7.1
        calls.expect("e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
                + "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b",
                SIGN, "Ed25519", privateKey("Ed25519", hex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60")), new byte[0]);
        // More keys than the glue remembers, and then the first again.
        List<List<byte[]>> keys = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            keys.add(i < 5 ? calls.keys("Ed25519") : keys.getFirst());
            calls.signatures("Ed25519", keys.getLast(), i < 5 ? 0 : 10);
        }
        List<BigInteger> points = edges(P, SMALL_Y, BigInteger.ONE.setBit(255), SMALL_Y.setBit(255));
        for (BigInteger key : points) {
            for (BigInteger commitment : List.of(BigInteger.ONE, key)) {
                calls.add(VERIFY, "Ed25519", publicKey("Ed25519", littleEndian(key)), noise(calls.random, 3),
                        Arrays.copyOf(littleEndian(commitment), 64));
            }
        }
        for (BigInteger proof : edges(ORDER)) {
            calls.add(VERIFY, "Ed25519", publicKey("Ed25519", littleEndian(BigInteger.ONE)), new byte[1],
                    Reference.concat(littleEndian(BigInteger.ONE), littleEndian(proof)));
        }
    }

    private void nist(String name) throws GeneralSecurityException, IOException {
        calls.reaching(Curves.NIST);
        X9ECParameters curve = CustomNamedCurves.getByName(name);
        BigInteger order = curve.getN();
        int bytes = order.bitLength() / Byte.SIZE;
        Function<BigInteger, byte[]> fixed = value -> BigIntegers.asUnsignedByteArray(bytes, value);
        List<byte[]> keys = calls.keys("EC:" + name);
        calls.signatures("SHA256withECDSA:EC", keys, 3);
        calls.signatures("SHA512withECDSAinP1363Format:EC", keys, 4);
        calls.signatures("SHA1withECDSA:EC", keys, 0);
        calls.agreement("EC:" + name, "ECDH:EC");
        byte[] base = curve.getG().getEncoded(false);
        for (BigInteger scalar : edges(order)) {
            calls.add(AGREE, "ECDH:EC", privateKey(name, fixed.apply(scalar)), keys.getFirst());
            calls.add(SIGN, "NONEwithECDSA:EC", privateKey(name, fixed.apply(scalar.mod(order).max(BigInteger.ONE))), fixed.apply(scalar),
                    noise(calls.random, 8));
            calls.add(VERIFY, "NONEwithECDSAinP1363Format:EC", publicKey(name, base), new byte[bytes],
                    Reference.concat(fixed.apply(scalar), fixed.apply(order.subtract(scalar).abs())));
        }
        byte[] beyond = Reference.concat(Reference.concat(new byte[] {4}, fixed.apply(curve.getCurve().getField().getCharacteristic())),
                Arrays.copyOfRange(base, 1 + bytes, base.length));
        for (byte[] point : List.of(flipped(base, 20), beyond, Arrays.copyOf(new byte[] {4}, base.length), new byte[1])) {
            calls.add(AGREE, "ECDH:EC", keys.getLast(), publicKey(name, point));
            calls.add(VERIFY, "SHA256withECDSAinP1363Format:EC", publicKey(name, point), base, Arrays.copyOfRange(base, 1, base.length));
        }
        // With the base point as the key, a digest of r makes the last sum a doubling, and one of -r makes it neutral.
        BigInteger r = curve.getG().twice().normalize().getAffineXCoord().toBigInteger();
        for (BigInteger digest : List.of(r, order.subtract(r))) {
            KeyCall check = calls.add(VERIFY, "NONEwithECDSAinP1363Format:EC", publicKey(name, base), fixed.apply(digest),
                    Reference.concat(fixed.apply(r), fixed.apply(r)));
            assertEquals(digest == r, check.results() != null);
        }
    }

    /** Its appendix A.2.5 */
    private void rfc6979() throws GeneralSecurityException, IOException {
        assertNotNull(calls.add(VERIFY, "SHA256withECDSAinP1363Format:EC", publicKey("secp256r1", hex("04"
                + "60fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6"
                + "7903fe1008b8bc99a41ae9e95628bc64f2f1b20c2d7e9f5177a3c294d4462299")),
                "sample".getBytes(StandardCharsets.US_ASCII),
                hex("efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716"
                        + "f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8"))
                .results());
    }

    /** These share the JDK's classes with those that have kernels. */
    private void others() throws GeneralSecurityException {
        calls.reaching(null);
        calls.agreement("X448", "X448");
        calls.signatures("Ed448", calls.keys("Ed448"), 0);
        List<byte[]> keys = calls.keys("EC:secp521r1");
        calls.signatures("SHA512withECDSA:EC", keys, 0);
        calls.add(AGREE, "ECDH:EC", keys.getLast(), keys.getFirst());
    }

    /** Zero, one, the modulus and its neighbours. */
    private static List<BigInteger> edges(BigInteger modulus, BigInteger... more) {
        return Stream.concat(Stream.of(BigInteger.ZERO, BigInteger.ONE, modulus.subtract(BigInteger.ONE), modulus, modulus.add(BigInteger.ONE)),
                Stream.of(more)).toList();
    }

    private static byte[] littleEndian(BigInteger value) {
        return org.bouncycastle.util.Arrays.reverse(BigIntegers.asUnsignedByteArray(32, value.mod(BigInteger.TWO.pow(256))));
    }
}
