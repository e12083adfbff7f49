// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.engines.ChaChaEngine;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.chacha.ChaCha;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.reference.Reference;

/** The {@link Exercise} of ChaCha20, against Bouncy Castle's plain Java. The length stands for how far into its message the call is. */
final class ChaChaExercise {
    private static final int BLOCK = 64;
    private static final int KEYSTREAM = 1024;
    private static final int COUNTER = 12;

    static final Map<Routine, Oracle> ORACLES = Map.of(
            ChaCha.KEYSTREAM, new Oracle(16, ChaChaExercise::check, ChaChaExercise::oneBlock),
            ChaCha.XOR, new Oracle(1, ChaChaExercise::xor, call -> call.write("out", Reference.xor(call.read("keystream"), call.read("in")))));

    private ChaChaExercise() {
    }

    /** Some variants count down from where the counter wraps, or changes its sign. */
    static void check(KernelCall call, Inputs inputs) {
        int position = inputs.length() / 32;
        int counter = inputs.variant() % 5 < 3 ? position : inputs.variant() % 5 == 3 ? -position : Integer.MIN_VALUE - position;
        ByteBuffer first = ByteBuffer.wrap(inputs.secrets().bytes(BLOCK)).order(ByteOrder.LITTLE_ENDIAN).putInt(COUNTER * Integer.BYTES, counter);
        KernelCall.Region keystream = call.array(new byte[KEYSTREAM], Integer.BYTES, true);
        int made = (int) call.run(call.array(first.array(), Integer.BYTES, false).address(), keystream.address());
        assertTrue(made + " bytes", made > 0 && made <= KEYSTREAM && made % BLOCK == 0);
        int[] state = new int[BLOCK / Integer.BYTES];
        first.asIntBuffer().get(state);
        ByteBuffer expected = ByteBuffer.allocate(KEYSTREAM).order(ByteOrder.LITTLE_ENDIAN);
        for (int[] block = new int[state.length]; expected.position() < made; state[COUNTER]++) {
            ChaChaEngine.chachaCore(20, state, block);
            IntStream.of(block).forEach(expected::putInt);
        }
        assertArrayEquals(expected.array(), keystream.bytes());
    }

    /** Some variants work in place, or up to 40 bytes before the input. */
    static void xor(KernelCall call, Inputs inputs) {
        int length = inputs.length();
        boolean overlaps = inputs.variant() % 3 == 1;
        int lead = overlaps && inputs.variant() % 2 == 0 ? inputs.shape().nextInt(41) : 0;
        Inputs.Supply secrets = inputs.secrets();
        byte[] stream = secrets.bytes(length);
        byte[] data = secrets.bytes(lead + length);
        KernelCall.Region keystream = call.data(stream, false);
        KernelCall.Region in = call.data(data, overlaps);
        KernelCall.Region out = overlaps ? in : call.data(new byte[length], true);
        call.run(keystream.address(), in.address() + lead, out.address(), length);
        byte[] expected = data.clone();
        System.arraycopy(Reference.xor(stream, Arrays.copyOfRange(data, lead, data.length)), 0, expected, 0, length);
        assertArrayEquals(expected, out.bytes());
    }

    private static int oneBlock(ModelCall call) {
        int[] block = new int[16];
        ChaChaEngine.chachaCore(20, IntStream.range(0, 16).map(i -> call.memory().getInt(call.get("state") + 4 * i)).toArray(), block);
        IntStream.range(0, 16).forEach(i -> call.memory().putInt(call.get("keystream") + 4 * i, block[i]));
        return BLOCK;
    }
}
