// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.spec.NamedParameterSpec;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.zip.Checksum;
import javax.crypto.KEM;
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

    private final Operation operation;
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();

    Calculation(Operation operation) {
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
            return Call.digest(ByteBuffer.wrap(calculate(message.toByteArray())));
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    private byte[] calculate(byte[] bytes) throws GeneralSecurityException {
        return switch (operation) {
            case ML_KEM -> encapsulate(new Repeatable(bytes));
            default -> throw new IllegalArgumentException(operation.name());
        };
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
