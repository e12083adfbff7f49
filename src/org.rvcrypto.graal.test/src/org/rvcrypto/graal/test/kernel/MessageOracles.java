// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.rvcrypto.graal.test.kernel.ModelCall.swapped;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.aes.GcmMessages;
import org.rvcrypto.graal.family.aes.runtime.GcmShape;
import org.rvcrypto.graal.family.mac.SecretComparison;
import org.rvcrypto.graal.family.poly1305.Poly1305;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.reference.Reference;

/** The {@link Oracle}s of the routines that shorten a short message. */
final class MessageOracles {
    private static final int LIMB_BITS = 26;

    static final Map<Routine, Oracle> ALL = Map.of(
            GcmMessages.WHOLE, new Oracle(1, MessageOracles::checkGcm, MessageOracles::gcm),
            SecretComparison.EQUAL, new Oracle(1, MessageOracles::checkEqual, call -> Arrays.equals(call.read("a"), call.read("b")) ? 1 : 0),
            Poly1305.TAG, new Oracle(1, MessageOracles::checkTag, call -> call.write("tag", tag(call.limbs("a", LIMB_BITS),
                    call.limbs("s", LIMB_BITS))) + call.write("a", new byte[40]) + call.write("block", new byte[16])));

    /** What the kernel of GCM is given, for one message. */
    private record Sealing(HostAes aes, byte[] hashKey, byte[] first, byte[] additional, int tagLength) {
        byte[] crypt(byte[] text) {
            byte[] stream = aes.keystream(first.clone(), 4, 16 + text.length);
            return Reference.xor(text, Arrays.copyOfRange(stream, 16, stream.length));
        }

        byte[] tag(byte[] ciphertext) {
            byte[] lengths = ByteBuffer.allocate(16).putLong(8L * additional.length).putLong(8L * ciphertext.length).array();
            byte[] hash = Reference.ghash(new byte[16], hashKey, Reference.concat(Reference.concat(padded(additional), padded(ciphertext)), lengths));
            return Arrays.copyOf(Reference.xor(hash, aes.ecb(true, first)), tagLength);
        }

        byte[] seal(byte[] plaintext) {
            byte[] ciphertext = crypt(plaintext);
            return Reference.concat(ciphertext, tag(ciphertext));
        }

        private static byte[] padded(byte[] bytes) {
            return Arrays.copyOf(bytes, bytes.length + 15 & -16);
        }
    }

    private enum Flaw { NONE, TAG, COUNTER, OVERLAP }

    private MessageOracles() {
    }

    private static void checkGcm(KernelCall call, Inputs inputs) {
        Random shape = inputs.shape();
        Inputs.Supply secrets = inputs.secrets();
        boolean decrypts = inputs.variant() % 2 == 1;
        int flaws = inputs.variant() < 2 ? 0 : shape.nextInt(12);
        Flaw flaw = flaws == 10 ? Flaw.COUNTER : flaws == 11 ? Flaw.OVERLAP : flaws > 6 && decrypts ? Flaw.TAG : Flaw.NONE;
        byte[] first = ByteBuffer.wrap(secrets.bytes(16)).putInt(12, flaw == Flaw.COUNTER ? 1 ^ 1 << shape.nextInt(32) : 1).array();
        Sealing sealing = new Sealing(new HostAes(secrets.bytes(16 + 8 * (inputs.variant() % 3))), secrets.bytes(16), first,
                secrets.bytes(shape.nextInt(3) * shape.nextInt(shape.nextInt(8) == 0 ? 400 : 20)), shape.nextInt(12, 17));
        byte[] plaintext = secrets.bytes(inputs.length());
        byte[] input = decrypts ? sealing.seal(plaintext) : plaintext;
        byte[] expected = decrypts ? plaintext : sealing.seal(plaintext);
        if (flaw == Flaw.TAG) {
            input[input.length - 1 - shape.nextInt(sealing.tagLength)] ^= (byte) (1 << shape.nextInt(8));
        }

        // The output starts so many bytes before the input.
        int lead = flaw == Flaw.OVERLAP ? -shape.nextInt(1, inputs.length() + 17) : shape.nextInt(2) * shape.nextInt(50);
        boolean apart = flaw != Flaw.OVERLAP && shape.nextBoolean();
        int inAt = Math.max(lead, 0);
        int outAt = apart ? 0 : Math.max(-lead, 0);
        byte[] before = apart ? new byte[expected.length] : new byte[Math.max(inAt + input.length, outAt + expected.length)];
        if (!apart) {
            System.arraycopy(input, 0, before, inAt, input.length);
        }
        KernelCall.Region output = call.data(before.clone(), true);
        long in = apart ? call.data(input, false).address() : output.address() + inAt;
        int result = (int) call.run(in, output.address() + outAt, call.array(sealing.aes.schedule(true), 4, false).address() + 4,
                call.array(Arrays.copyOf(swapped(sealing.hashKey, 8), 18 * Long.BYTES), 8, true).address(), call.array(first, 4, false).address(),
                call.array(sealing.additional, 4, false).address(), inputs.length(),
                sealing.additional.length << GcmShape.ADDITIONAL_SHIFT | sealing.tagLength << GcmShape.TAG_SHIFT | (decrypts ? 1 : 0));

        assertEquals("the result with the flaw " + flaw, flaw == Flaw.NONE ? 1 : 0, result);
        if (flaw == Flaw.NONE) {
            System.arraycopy(expected, 0, before, outAt, expected.length);
        }
        if (flaw != Flaw.TAG || !apart && lead < inputs.length()) {
            assertArrayEquals("the output with the flaw " + flaw, before, output.bytes());
        }
    }

    private static int gcm(ModelCall call) {
        int shape = call.get("shape");
        Sealing sealing = new Sealing(AesOracles.aes(call), swapped(call.read("subkeys", 16), 8), call.read("first", 16),
                call.read("additional", shape >> GcmShape.ADDITIONAL_SHIFT), shape >> GcmShape.TAG_SHIFT & 31);
        if (shape % 2 == 0) {
            return call.write("out", sealing.seal(call.read("in"))) + 1;
        }
        boolean isRight = Arrays.equals(sealing.tag(call.read("in")), call.read(call.get("in") + call.get("length"), sealing.tagLength));
        return isRight ? call.write("out", sealing.crypt(call.read("in"))) + 1 : 0;
    }

    /** Whether they differ, and where, is as secret as they are. */
    private static void checkEqual(KernelCall call, Inputs inputs) {
        Inputs.Supply secrets = inputs.secrets();
        byte[] a = secrets.bytes(inputs.length());
        byte[] b = a.clone();
        if (a.length > 0 && secrets.random().nextInt(4) > 0) {
            b[secrets.random().nextBoolean() ? secrets.random().nextInt(a.length) : a.length - 1] ^= (byte) (1 << secrets.random().nextInt(8));
        }
        assertEquals(Arrays.equals(a, b) ? 1 : 0, (int) call.run(call.array(a, 4, false).address(), call.array(b, 4, false).address(), a.length));
    }

    /** Every other accumulator lies next to a multiple of the prime. */
    private static void checkTag(KernelCall call, Inputs inputs) {
        Inputs.Supply secrets = inputs.secrets();
        Random shape = inputs.shape();
        BigInteger a = inputs.variant() % 2 == 0 ? new BigInteger(1, secrets.bytes(17)).shiftRight(136 - 131)
                : Reference.POLY1305_PRIME.shiftLeft(shape.nextInt(2)).add(BigInteger.valueOf(shape.nextInt(-3, 10)));
        BigInteger s = new BigInteger(1, secrets.bytes(16));
        KernelCall.Region accumulator = call.array(HashExercises.limbs(a), 8, true);
        KernelCall.Region block = call.array(secrets.bytes(16), 4, true);
        KernelCall.Region tag = call.array(new byte[16], 4, true);
        call.run(accumulator.address(), call.array(HashExercises.limbs(s), 8, false).address(), block.address(), tag.address());
        assertArrayEquals(tag(a, s), tag.bytes());
        assertArrayEquals(new byte[56], Reference.concat(accumulator.bytes(), block.bytes()));
    }

    private static byte[] tag(BigInteger a, BigInteger s) {
        return Arrays.copyOf(ModelCall.reversed(a.mod(Reference.POLY1305_PRIME).add(s).toByteArray()), 16);
    }
}
