// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Function;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.EncodableDigest;
import org.bouncycastle.crypto.digests.KeccakDigest;
import org.bouncycastle.crypto.digests.MD5Digest;
import org.bouncycastle.crypto.digests.SHA1Digest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.test.machine.KernelCall;

/** The {@link Exercise}s of the digests, from any state. The reference is Bouncy Castle's plain Java. Lengths are rounded up to whole blocks. */
final class DigestExercises {
    private static final int KECCAK_BYTES = 200;
    private static final int[] KECCAK_STRENGTHS = {128, 224, 256, 384, 512};

    private DigestExercises() {
    }

    static void chained(KernelCall call, Inputs inputs, Routine routine) {
        switch (routine) {
            case SHA256 -> chained(call, inputs, new SHA256Digest(), SHA256Digest::new, Integer.BYTES);
            case SHA512 -> chained(call, inputs, new SHA512Digest(), SHA512Digest::new, Long.BYTES);
            case SHA1 -> chained(call, inputs, new SHA1Digest(), SHA1Digest::new, Integer.BYTES);
            default -> chained(call, inputs, new MD5Digest(), MD5Digest::new, Integer.BYTES);
        }
    }

    /** An encoded digest holds its words big-endian, behind a partial word and the counts. */
    private static <T extends Digest & EncodableDigest> void chained(KernelCall call, Inputs inputs, T fresh, Function<byte[], T> decode, int word) {
        int wordsAt = word == Long.BYTES ? 28 : 16;
        int blocks = Math.ceilDiv(inputs.length(), 16 * word);
        Inputs.Supply secrets = inputs.secrets();
        byte[] start = secrets.bytes(fresh.getDigestSize());
        byte[] data = secrets.bytes(blocks * 16 * word);
        T reference = decode.apply(ByteBuffer.wrap(fresh.getEncodedState()).put(wordsAt, start).array());
        reference.update(data, 0, data.length);
        KernelCall.Region state = call.array(swapped(start, word), word, true);
        call.run(call.data(data, false).address(), state.address(), blocks);
        assertArrayEquals(Arrays.copyOfRange(reference.getEncodedState(), wordsAt, wordsAt + start.length), swapped(state.bytes(), word));
    }

    /** Some variants ask for the bare permutation, which is the same as absorbing zeros. */
    static void keccak(KernelCall call, Inputs inputs) {
        Inputs.Supply secrets = inputs.secrets();
        byte[] start = secrets.bytes(KECCAK_BYTES);
        Sponge reference = new Sponge(KECCAK_STRENGTHS[inputs.variant() % KECCAK_STRENGTHS.length], start);
        boolean bare = inputs.variant() % 7 == 6;
        int rate = bare ? 0 : reference.getByteLength();
        int blocks = bare ? 1 : Math.ceilDiv(inputs.length(), rate);
        byte[] data = secrets.bytes(blocks * rate);
        reference.update(bare ? new byte[reference.getByteLength()] : data, 0, blocks * reference.getByteLength());
        KernelCall.Region state = call.array(start, Long.BYTES, true);
        call.run(call.data(data, false).address(), state.address(), blocks, rate);
        assertArrayEquals(reference.lanes(), state.bytes());
    }

    private static byte[] swapped(byte[] words, int word) {
        byte[] swapped = new byte[words.length];
        for (int i = 0; i < words.length; i++) {
            swapped[i] = words[i ^ word - 1];
        }
        return swapped;
    }

    private static final class Sponge extends KeccakDigest {
        Sponge(int strength, byte[] lanes) {
            super(strength);
            ByteBuffer.wrap(lanes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(state);
        }

        byte[] lanes() {
            ByteBuffer lanes = ByteBuffer.allocate(KECCAK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            lanes.asLongBuffer().put(state);
            return lanes.array();
        }
    }
}
