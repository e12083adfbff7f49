// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.engines.ChaChaEngine;
import org.rvcrypto.graal.test.machine.KernelCall;

/** The {@link Exercise} of ChaCha20, against Bouncy Castle's plain Java. The length stands for how far into its message the call is. */
final class ChaChaExercise {
    private static final int BLOCK = 64;
    private static final int KEYSTREAM = 1024;
    private static final int COUNTER = 12;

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
}
