// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.runtime;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.SignatureException;
import java.security.spec.EdDSAParameterSpec;
import java.security.spec.EdECPoint;
import java.util.Arrays;
import java.util.function.Function;
import org.rvcrypto.graal.runtime.pieces.Longs;
import sun.security.ec.ed.EdDSAOperations;
import sun.security.ec.ed.EdDSAParameters;
import sun.security.ec.point.AffinePoint;
import sun.security.util.ArrayUtil;
import sun.security.util.math.IntegerFieldModuloP;
import sun.security.util.math.IntegerModuloP;
import sun.security.util.math.intpoly.IntegerPolynomial25519;

/** Between the JDK's EdDSA and the kernel's {@link Work}. Hashes and scalars are the JDK's own, and Ed448 is left to it. */
public final class Ed25519Glue {
    /** A lambda would start the machinery of method handles. */
    private static final class BadSignature implements Function<String, SignatureException> {
        @Override
        public SignatureException apply(String message) {
            return new SignatureException(message);
        }
    }

    /** @param tag a hash of the private key's hash, which gives neither away */
    private record KnownKey(byte[] tag, byte[] encodedPublicKey) {
    }

    private static final int BYTES = 32;
    /** What a signature keeps beside the kernel's numbers. */
    private static final int NONCE = Work.NUMBERS;
    private static final int SECRET = NONCE + 1;
    private static final int PUBLIC_KEY = NONCE + 2;
    private static final int GIVEN_POINT = Work.NUMBERS;
    /** The JDK derives the public key for every signature, which would double its cost. The newest comes first. */
    private static final KnownKey[] RECENT = new KnownKey[4];

    private Ed25519Glue() {
    }

    static long[] beforePublicKey(EdDSAParameters parameters, byte[] privateKey) {
        if (!(parameters.getField() instanceof IntegerPolynomial25519)) {
            return null;
        }
        long[] work = Work.of(Work.MULTIPLY_BASE, 0);
        byte[] hash = parameters.digest(privateKey);
        putSecret(work, 0, hash);
        Arrays.fill(hash, (byte) 0);
        return work;
    }

    static EdECPoint afterPublicKey(long[] work) {
        return new EdECPoint((work[Work.at(0)] & 1) != 0, new BigInteger(1, Work.takeBigEndian(work, 1, BYTES)));
    }

    static long[] beforeSignature(EdDSAOperations operations, EdDSAParameterSpec kind, byte[] privateKey, byte[] message) {
        EdDSAParameters parameters = operations.getParameters();
        if (!(parameters.getField() instanceof IntegerPolynomial25519)) {
            return null;
        }
        // Both halves of the key must come from the same bytes, or two signatures would give it away.
        byte[] key = privateKey.clone();
        byte[] hash = parameters.digest(key);
        byte[] prefix = Arrays.copyOfRange(hash, BYTES, 2 * BYTES);
        byte[] wideNonce = parameters.digest(parameters.dom(kind), prefix, message);
        byte[] nonce = parameters.getOrderField().getElement(wideNonce).asByteArray(BYTES);
        long[] work = Work.of(Work.MULTIPLY_BASE, 3);
        Work.putLittleEndian(work, 0, nonce, 0, BYTES);
        Work.putLittleEndian(work, NONCE, nonce, 0, BYTES);
        putSecret(work, SECRET, hash);
        Work.putLittleEndian(work, PUBLIC_KEY, encodedPublicKey(operations, key, parameters.digest(hash)), 0, BYTES);
        Longs.wipe(key, hash, prefix, wideNonce, nonce);
        return work;
    }

    static byte[] afterSignature(long[] work, EdDSAOperations operations, EdDSAParameterSpec kind, byte[] privateKey, byte[] message) {
        EdDSAParameters parameters = operations.getParameters();
        IntegerFieldModuloP scalars = parameters.getOrderField();
        byte[] point = encodedResult(work);
        byte[] challenge = parameters.digest(parameters.dom(kind), point, Work.takeLittleEndian(work, PUBLIC_KEY, BYTES), message);
        byte[] secret = Work.takeLittleEndian(work, SECRET, BYTES);
        byte[] nonce = Work.takeLittleEndian(work, NONCE, BYTES);
        byte[] proof = scalars.getElement(challenge).mutable().setProduct(scalars.getElement(secret)).setSum(scalars.getElement(nonce))
                .asByteArray(BYTES);
        Longs.wipe(secret, nonce);
        byte[] signature = Arrays.copyOf(point, 2 * BYTES);
        System.arraycopy(proof, 0, signature, BYTES, BYTES);
        return signature;
    }

    static long[] beforeCheck(EdDSAOperations operations, EdDSAParameterSpec kind, AffinePoint key, byte[] encodedKey, byte[] message, byte[] given) {
        EdDSAParameters parameters = operations.getParameters();
        if (!(parameters.getField() instanceof IntegerPolynomial25519) || given.length != 2 * BYTES) {
            return null;
        }
        byte[] point = Arrays.copyOf(given, BYTES);
        byte[] proof = Arrays.copyOfRange(given, BYTES, 2 * BYTES);
        long[] work = Work.of(Work.VERIFY, 1);
        Work.putLittleEndian(work, 0, proof, 0, BYTES);
        ArrayUtil.reverse(proof);
        if (new BigInteger(1, proof).compareTo(parameters.getOrderField().getSize()) >= 0) {
            return null;
        }
        put(work, 1, parameters.getOrderField().getElement(parameters.digest(parameters.dom(kind), point, encodedKey, message)));
        put(work, 2, key.getX());
        put(work, 3, key.getY());
        Work.putLittleEndian(work, GIVEN_POINT, point, 0, BYTES);
        return work;
    }

    /** The JDK throws if the signature's point is none, which matters only where the check fails. */
    static boolean afterCheck(long[] work, EdDSAOperations operations) throws SignatureException {
        byte[] given = Work.takeLittleEndian(work, GIVEN_POINT, BYTES);
        if (Arrays.equals(given, encodedResult(work))) {
            return true;
        }
        operations.decodeAffinePoint(new BadSignature(), given);
        return false;
    }

    static long[] beforeDecoding(int parity, IntegerModuloP y) {
        long[] work = Work.of(Work.DECODE, 0);
        put(work, 1, y);
        // With y = 1 or -1, x is zero and cannot be odd.
        return parity == 0 || parity == 1 && !y.square().asBigInteger().equals(BigInteger.ONE) ? work : null;
    }

    static AffinePoint afterDecoding(long[] work, int parity, IntegerModuloP y) {
        int root = (work[Work.at(0)] & 1) == parity ? 0 : 1;
        return new AffinePoint(y.getField().getElement(Work.takeLittleEndian(work, root, BYTES)), y.fixed());
    }

    private static byte[] encodedPublicKey(EdDSAOperations operations, byte[] privateKey, byte[] tag) {
        for (KnownKey known : RECENT) {
            if (known != null && MessageDigest.isEqual(known.tag, tag)) {
                return known.encodedPublicKey;
            }
        }
        EdECPoint point = operations.computePublic(privateKey);
        long[] work = Work.of(Work.MULTIPLY_BASE, 0);
        work[Work.at(0)] = point.isXOdd() ? 1 : 0;
        Work.put(work, 1, point.getY(), BYTES * Byte.SIZE);
        KnownKey found = new KnownKey(tag, encodedResult(work));
        System.arraycopy(RECENT, 0, RECENT, 1, RECENT.length - 1);
        RECENT[0] = found;
        return found.encodedPublicKey;
    }

    /** y, with the parity of x on top. */
    private static byte[] encodedResult(long[] work) {
        byte[] encoded = Work.takeLittleEndian(work, 1, BYTES);
        encoded[BYTES - 1] |= (byte) (work[Work.at(0)] << Byte.SIZE - 1);
        return encoded;
    }

    /** The first half of the key's hash, clamped. */
    private static void putSecret(long[] work, int number, byte[] hash) {
        Work.putLittleEndian(work, number, hash, 0, BYTES);
        Work.clamp(work, number);
    }

    private static void put(long[] work, int number, IntegerModuloP value) {
        Work.putLittleEndian(work, number, value.asByteArray(BYTES), 0, BYTES);
    }
}
