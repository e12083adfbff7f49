// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.aes.BlockModes;
import org.rvcrypto.graal.family.aes.Gcm;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.reference.Reference;

/** The {@link Exercise}s of AES. Output goes to a buffer of its own, over the input, or to a place shortly before it. */
final class AesExercise {
    private static final int APART = -1;

    private final KernelCall call;
    private final Random shape;
    private final Inputs.Supply secrets;
    private final boolean encrypt;
    private final HostAes aes;
    private final long key;
    private final long forwardKey;
    private final byte[] input;
    private final KernelCall.Region output;
    private final long in;

    AesExercise(KernelCall call, Inputs inputs, Routine routine) {
        this(call, inputs, routine, AesExercise::anyLead);
    }

    /** The lead is how many bytes before the input the output starts. */
    AesExercise(KernelCall call, Inputs inputs, Routine routine, ToIntFunction<Random> pickLead) {
        this.call = call;
        shape = inputs.shape();
        secrets = inputs.secrets();
        encrypt = routine == Gcm.CRYPT ? shape.nextInt(5) < 3 : encrypts(routine);
        aes = new HostAes(secrets.bytes(16 + 8 * (inputs.variant() % 3)));
        forwardKey = call.array(aes.schedule(true), 4, false).address() + 4;
        key = encrypt || routine == Gcm.CRYPT ? forwardKey : call.array(aes.schedule(false), 4, false).address() + 4;

        List<String> arguments = routine.parameterNames();
        int shortest = arguments.contains("chain") ? 16 : routine == BlockModes.CTR ? 1 : 0;
        input = secrets.bytes(arguments.contains("length") ? Math.max(inputs.length(), shortest) : 16);
        int lead = routine == Gcm.CRYPT && !encrypt ? APART : pickLead.applyAsInt(shape);
        if (lead == APART) {
            in = call.data(input, false).address();
            output = call.data(new byte[input.length], true);
        } else {
            output = call.data(Reference.concat(new byte[lead], input), true);
            in = output.address() + lead;
        }
    }

    /** Only a routine that runs the cipher backwards takes both schedules. */
    static boolean encrypts(Routine routine) {
        return !routine.parameterNames().contains("forwardKey");
    }

    static void keySchedule(KernelCall call, Inputs inputs) {
        byte[] secret = inputs.secrets().bytes(16 + 8 * (inputs.variant() % 3));
        HostAes aes = new HostAes(secret);
        KernelCall.Region forward = call.array(inputs.secrets().bytes(4 * (secret.length + 28)), 4, true);
        KernelCall.Region inverse = call.array(inputs.secrets().bytes(forward.length()), 4, true);
        call.run(call.array(secret, 4, false).address(), secret.length, forward.address(), inverse.address());
        assertArrayEquals("the schedule", aes.words(true), forward.bytes());
        assertArrayEquals("the inverse schedule", aes.words(false), inverse.bytes());
    }

    void oneBlock() {
        runFor(aes.ecb(encrypt, input), in, output.address(), key, forwardKey);
    }

    void ecb() {
        runFor(aes.ecb(encrypt, input), in, output.address(), key, input.length, forwardKey);
    }

    void chained(AesOracles.Chaining mode) {
        byte[] next = secrets.bytes(16);
        KernelCall.Region chain = call.array(next.clone(), 4, true);
        runFor(mode.all(aes, encrypt, input, next), in, output.address(), key, chain.address(), input.length, forwardKey);
        assertArrayEquals("the chain", next, chain.bytes());
    }

    void ctr() {
        ctr(counter());
    }

    void ctr(byte[] next) {
        int spent = shape.nextBoolean() ? 16 : shape.nextInt(16);
        byte[] lastBlock = secrets.bytes(16);
        KernelCall.Region counter = call.array(next, 4, true);
        KernelCall.Region keystream = call.array(lastBlock, 4, true);
        KernelCall.Region used = call.array(new byte[] {(byte) spent, 0, 0, 0}, 4, true);
        byte[] stream = Reference.concat(Arrays.copyOfRange(lastBlock, spent, 16), aes.keystream(next, 16, Math.max(0, input.length - 16 + spent)));
        runFor(Reference.xor(input, stream), in, output.address(), key, counter.address(), input.length, keystream.address(), used.address());

        int left = stream.length - input.length;
        assertArrayEquals("the counter", next, counter.bytes());
        assertArrayEquals("used", new byte[] {(byte) (16 - left), 0, 0, 0}, used.bytes());
        assertArrayEquals("the leftovers", Arrays.copyOfRange(stream, input.length, stream.length),
                Arrays.copyOfRange(keystream.bytes(), 16 - left, 16));
    }

    void gcm() {
        gcm(counter());
    }

    void gcm(byte[] next) {
        KernelCall.Region counter = call.array(next, 4, true);
        HashExercises.Hash hash = new HashExercises.Hash(call, secrets);
        byte[] expected = Reference.xor(input, aes.keystream(next, 4, input.length));
        runFor(expected, in, input.length, encrypt ? output.address() : in, output.address(), key, hash.state(), hash.subkeys(), counter.address());
        assertArrayEquals("the counter", next, counter.bytes());
        hash.expectAbsorbed(encrypt ? expected : input);
    }

    private static int anyLead(Random shape) {
        int overlap = shape.nextInt(4);
        return overlap < 2 ? APART : overlap == 2 ? 0 : shape.nextInt(1, 50);
    }

    /** More often than not, its low 32, 64, 96 or 128 bits wrap during the call or at its very end. */
    private byte[] counter() {
        byte[] counter = new byte[16];
        shape.nextBytes(counter);
        int wrappingWords = Math.max(0, shape.nextInt(-1, 5));
        if (wrappingWords > 0) {
            Arrays.fill(counter, 16 - 4 * wrappingWords, 16, (byte) -1);
            ByteBuffer.wrap(counter).putInt(12, -1 - shape.nextInt(input.length / 16 + 2));
        }
        return counter;
    }

    private void runFor(byte[] expected, long... arguments) {
        byte[] whole = output.bytes();
        System.arraycopy(expected, 0, whole, 0, expected.length);
        call.run(arguments);
        assertArrayEquals("the output", whole, output.bytes());
    }
}
