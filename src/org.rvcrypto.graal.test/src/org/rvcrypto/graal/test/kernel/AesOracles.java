// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.aes.BlockModes;
import org.rvcrypto.graal.family.aes.FeedbackModes;
import org.rvcrypto.graal.family.aes.Gcm;
import org.rvcrypto.graal.family.aes.KeySchedule;
import org.rvcrypto.graal.test.reference.Reference;

/** The {@link Oracle}s of AES. */
final class AesOracles {
    /** A mode in which each block passes something on to the next. It returns the output block, and updates the chain. */
    interface Chaining {
        byte[] block(HostAes aes, boolean encrypt, byte[] input, byte[] chain);

        default byte[] all(HostAes aes, boolean encrypt, byte[] input, byte[] chain) {
            ByteBuffer output = ByteBuffer.allocate(input.length);
            for (int at = 0; at < input.length; at += 16) {
                output.put(block(aes, encrypt, Arrays.copyOfRange(input, at, at + 16), chain));
            }
            return output.array();
        }
    }

    static final Map<Routine, Oracle> ALL = Map.ofEntries(
            Map.entry(KeySchedule.EXPAND, new Oracle(16, AesExercise::keySchedule, call -> call.write("forwardKey",
                    new HostAes(call.read("secret")).words(true)) + call.write("inverseKey", new HostAes(call.read("secret")).words(false)))),
            oracle(BlockModes.ENCRYPT_BLOCK, AesExercise::oneBlock, call -> ecb(call, call.read("in", 16))),
            oracle(BlockModes.DECRYPT_BLOCK, AesExercise::oneBlock, call -> ecb(call, call.read("in", 16))),
            oracle(BlockModes.ECB_ENCRYPT, AesExercise::ecb, call -> ecb(call, call.read("in"))),
            oracle(BlockModes.ECB_DECRYPT, AesExercise::ecb, call -> ecb(call, call.read("in"))),
            chained(BlockModes.CBC_ENCRYPT, AesOracles::cbc),
            chained(BlockModes.CBC_DECRYPT, AesOracles::cbc),
            chained(BlockModes.PCBC_ENCRYPT, AesOracles::pcbc),
            chained(BlockModes.PCBC_DECRYPT, AesOracles::pcbc),
            chained(FeedbackModes.OFB, (aes, _, input, chain) -> feedBack(aes, input, chain, (keystream, _) -> keystream)),
            chained(FeedbackModes.CFB_ENCRYPT, (aes, _, input, chain) -> feedBack(aes, input, chain, (_, output) -> output)),
            chained(FeedbackModes.CFB_DECRYPT, (aes, _, input, chain) -> feedBack(aes, input, chain, (_, _) -> input)),
            oracle(BlockModes.CTR, AesExercise::ctr, AesOracles::ctr),
            oracle(Gcm.CRYPT, AesExercise::gcm, call -> call.write("out", Reference.xor(call.read("in"), keystream(call, 4, call.get("length"))))
                    + HashExercises.ghash(call, call.read("ct"))));

    private AesOracles() {
    }

    private static Map.Entry<Routine, Oracle> oracle(Routine routine, Consumer<AesExercise> exercise, ToIntFunction<ModelCall> model) {
        return Map.entry(routine,
                new Oracle(routine == BlockModes.CTR ? 1 : 16, (call, inputs) -> exercise.accept(new AesExercise(call, inputs, routine)), model));
    }

    private static Map.Entry<Routine, Oracle> chained(Routine routine, Chaining mode) {
        return oracle(routine, exercise -> exercise.chained(mode), call -> {
            byte[] chain = call.read("chain", 16);
            return call.write("out", mode.all(aes(call), AesExercise.encrypts(routine), call.read("in"), chain)) + call.write("chain", chain);
        });
    }

    static byte[] cbc(HostAes aes, boolean encrypt, byte[] input, byte[] chain) {
        byte[] output = encrypt ? aes.ecb(true, Reference.xor(input, chain)) : Reference.xor(aes.ecb(false, input), chain);
        System.arraycopy(encrypt ? output : input, 0, chain, 0, 16);
        return output;
    }

    private static byte[] pcbc(HostAes aes, boolean encrypt, byte[] input, byte[] chain) {
        byte[] output = cbc(aes, encrypt, input, chain);
        System.arraycopy(Reference.xor(input, output), 0, chain, 0, 16);
        return output;
    }

    /** The next chain is picked from the keystream and the output. */
    private static byte[] feedBack(HostAes aes, byte[] input, byte[] chain, BinaryOperator<byte[]> next) {
        byte[] keystream = aes.ecb(true, chain);
        byte[] output = Reference.xor(input, keystream);
        System.arraycopy(next.apply(keystream, output), 0, chain, 0, 16);
        return output;
    }

    private static int ecb(ModelCall call, byte[] input) {
        return call.write("out", aes(call).ecb(AesExercise.encrypts(call.routine()), input));
    }

    private static int ctr(ModelCall call) {
        ByteBuffer memory = call.memory();
        byte[] data = call.read("in");
        int used = memory.getInt(call.get("used"));
        for (int at = 0; at < data.length; at++) {
            if (used >= 16) {
                used = call.write("keystream", keystream(call, 16, 16));
            }
            data[at] ^= memory.get(call.get("keystream") + used++);
        }
        memory.putInt(call.get("used"), used);
        return call.write("out", data);
    }

    private static byte[] keystream(ModelCall call, int countingBytes, int length) {
        byte[] next = call.read("counter", 16);
        byte[] stream = aes(call).keystream(next, countingBytes, length);
        call.write("counter", next);
        return stream;
    }

    /** A schedule begins with its key, and must be the one that the JDK makes of that. */
    static HostAes aes(ModelCall call) {
        boolean encrypts = AesExercise.encrypts(call.routine());
        int forward = call.get(encrypts ? "key" : "forwardKey");
        int words = call.memory().getInt(forward - 4);
        HostAes aes = new HostAes(ModelCall.swapped(call.read(forward, words - 28), 4));
        assertArrayEquals("the forward schedule", aes.schedule(true), call.read(forward - 4, 4 + 4 * words));
        assertArrayEquals("the schedule", aes.schedule(encrypts), call.read(call.get("key") - 4, 4 + 4 * words));
        return aes;
    }
}
