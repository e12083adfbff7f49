// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.NamedParameterSpec;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.zip.Checksum;
import javax.crypto.KEM;
import javax.crypto.KeyAgreement;
import org.rvcrypto.graal.test.reference.Reference;

/** Collects a message, and then takes the operands or the random numbers of an operation from it. */
final class Calculation implements Checksum {
    /** The same bytes on every JVM. */
    private static final class Repeatable extends SecureRandom {
        private static final long serialVersionUID = 1;

        private final transient SplittableRandom source;

        Repeatable(byte[] seed) {
            source = new SplittableRandom(Arrays.hashCode(seed));
        }

        @Override
        public void nextBytes(byte[] bytes) {
            source.nextBytes(bytes);
        }
    }

    private final ApiUse operation;
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();

    Calculation(ApiUse operation) {
        this.operation = operation;
    }

    @Override
    public void update(int value) {
        message.write(value);
    }

    @Override
    public void update(byte[] bytes, int offset, int length) {
        message.write(bytes, offset, length);
    }

    @Override
    public void reset() {
        message.reset();
    }

    @Override
    public long getValue() {
        try {
            byte[] bytes = message.toByteArray();
            return Call.digest(ByteBuffer.wrap(operation.compareTo(ApiUse.BASE64) >= 0 ? Base64Calls.run(operation, bytes) : calculate(bytes)));
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    private byte[] calculate(byte[] bytes) throws GeneralSecurityException {
        BigInteger x = new BigInteger(1, bytes, 0, bytes.length / 2).setBit(4 * bytes.length - 1);
        BigInteger y = new BigInteger(1, bytes, bytes.length / 2, bytes.length / 2).setBit(4 * bytes.length - 1).setBit(0);
        return switch (operation) {
            case PRODUCT -> x.multiply(y.shiftRight(Byte.SIZE * (bytes.length % 5))).toByteArray();
            case SQUARE -> x.multiply(x).toByteArray();
            // An even modulus keeps the exponentiation in the JDK's code.
            case REDUCTION, MOD_POW -> x.subtract(BigInteger.TWO).modPow(BigInteger.valueOf(0x1234567), y.shiftLeft(1)).toByteArray();
            case MOD_POW_OF_SQUARES -> y.subtract(BigInteger.TWO).modPow(BigInteger.valueOf(65537), y.shiftLeft(1)).toByteArray();
            case ECDSA -> sign(new Repeatable(bytes));
            case ECDH -> agree(new Repeatable(bytes));
            case ML_KEM -> encapsulate(new Repeatable(bytes));
            default -> throw new IllegalArgumentException(operation.name());
        };
    }

    private static KeyPair keysOnP256(SecureRandom random) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256, random);
        return generator.generateKeyPair();
    }

    private static byte[] sign(SecureRandom random) throws GeneralSecurityException {
        Signature signer = Signature.getInstance("SHA256withECDSA");
        signer.initSign(keysOnP256(random).getPrivate(), random);
        return signer.sign();
    }

    private static byte[] agree(SecureRandom random) throws GeneralSecurityException {
        KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
        agreement.init(keysOnP256(random).getPrivate());
        agreement.doPhase(keysOnP256(random).getPublic(), true);
        return agreement.generateSecret();
    }

    private static byte[] encapsulate(SecureRandom random) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("ML-KEM");
        generator.initialize(NamedParameterSpec.ML_KEM_768, random);
        KeyPair keys = generator.generateKeyPair();
        KEM kem = KEM.getInstance("ML-KEM");
        byte[] capsule = kem.newEncapsulator(keys.getPublic(), random).encapsulate().encapsulation();
        return Reference.concat(capsule, kem.newDecapsulator(keys.getPrivate()).decapsulate(capsule).getEncoded());
    }
}
