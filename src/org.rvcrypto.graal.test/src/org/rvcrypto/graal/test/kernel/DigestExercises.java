// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.rvcrypto.graal.test.kernel.ModelCall.swapped;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.EncodableDigest;
import org.bouncycastle.crypto.digests.KeccakDigest;
import org.bouncycastle.crypto.digests.MD5Digest;
import org.bouncycastle.crypto.digests.SHA1Digest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.digest.Digests;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.reference.Reference;

/** The {@link Exercise}s of the digests, from any state. The reference is Bouncy Castle's plain Java. Lengths are rounded up to whole blocks. */
final class DigestExercises {
    private static final int KECCAK_BYTES = 200;
    private static final int[] KECCAK_STRENGTHS = {128, 224, 256, 384, 512};

    static final Map<Routine, Oracle> ORACLES = Map.of(
            Digests.SHA256, chained(new SHA256Digest(), SHA256Digest::new, Integer.BYTES),
            Digests.SHA512, chained(new SHA512Digest(), SHA512Digest::new, Long.BYTES),
            Digests.SHA1, chained(new SHA1Digest(), SHA1Digest::new, Integer.BYTES),
            Digests.MD5, chained(new MD5Digest(), MD5Digest::new, Integer.BYTES),
            Digests.KECCAK, new Oracle(16, DigestExercises::keccak, DigestExercises::absorb));

    private DigestExercises() {
    }

    private static Oracle chained(BinaryOperator<byte[]> compression, int stateBytes, int word) {
        return new Oracle(16, (call, inputs) -> {
            int blocks = Math.ceilDiv(inputs.length(), 16 * word);
            Inputs.Supply secrets = inputs.secrets();
            byte[] start = swapped(secrets.bytes(stateBytes), word);
            byte[] data = secrets.bytes(blocks * 16 * word);
            KernelCall.Region state = call.array(start, word, true);
            call.run(call.data(data, false).address(), state.address(), blocks);
            assertArrayEquals(compression.apply(start, data), state.bytes());
        }, call -> call.write("state", compression.apply(call.read("state", stateBytes), call.read("data", call.get("blocks") * 16 * word))));
    }

    /** An encoded digest holds its words big-endian, behind a partial word and the counts. */
    private static <T extends Digest & EncodableDigest> Oracle chained(T fresh, Function<byte[], T> decode, int word) {
        int wordsAt = word == Long.BYTES ? 28 : 16;
        return chained((state, data) -> {
            T digest = decode.apply(ByteBuffer.wrap(fresh.getEncodedState()).put(wordsAt, swapped(state, word)).array());
            digest.update(data, 0, data.length);
            return swapped(Arrays.copyOfRange(digest.getEncodedState(), wordsAt, wordsAt + state.length), word);
        }, fresh.getDigestSize(), word);
    }

    /** Absorbing a block of zeros is the bare permutation. */
    private static int absorb(ModelCall call) {
        int rate = call.get("rate");
        for (int block = 0; block < call.get("blocks"); block++) {
            call.write("state", Reference.xor(call.read(call.get("data") + block * rate, rate), call.read("state", rate)));
            Sponge sponge = new Sponge(KECCAK_STRENGTHS[0], call.read("state", KECCAK_BYTES));
            sponge.update(new byte[sponge.getByteLength()], 0, sponge.getByteLength());
            call.write("state", sponge.lanes());
        }
        return 0;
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
