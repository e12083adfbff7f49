// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.rvcrypto.graal.test.kernel.ModelCall.swapped;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Map;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.family.poly1305.Poly1305;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.reference.Reference;

/** The {@link Exercise}s of the checksums and the authenticators. */
final class HashExercises {
    private static final int LIMB_BITS = 26;
    private static final int SUBKEY_BYTES = 18 * Long.BYTES;
    private static final BigInteger CLAMP = new BigInteger("0ffffffc0ffffffc0ffffffc0fffffff", 16);

    static final Map<Routine, Oracle> ORACLES = Map.of(
            ZipChecksums.CRC32, crcOracle(Reference.CRC32_POLYNOMIAL),
            ZipChecksums.CRC32C, crcOracle(Reference.CRC32C_POLYNOMIAL),
            ZipChecksums.ADLER32, new Oracle(1, HashExercises::adler32, call -> Reference.adler32(call.get("value"), call.read("data"))),
            Poly1305.BLOCKS, new Oracle(16, HashExercises::poly1305, call -> call.putLimbs("a", LIMB_BITS,
                    Reference.poly1305(call.limbs("a", LIMB_BITS), call.limbs("r", LIMB_BITS), call.read("data")))),
            Ghash.BLOCKS, new Oracle(16, HashExercises::ghash, call -> ghash(call, call.read("data", 16 * call.get("blocks")))));

    private HashExercises() {
    }

    static Exercise crc(int polynomial) {
        return (call, inputs) -> {
            Inputs.Supply secrets = inputs.secrets();
            int seed = ByteBuffer.wrap(secrets.bytes(4)).getInt();
            byte[] data = secrets.bytes(inputs.length());
            assertEquals(Reference.crc(polynomial, seed, data), (int) call.run(seed, call.data(data, false).address(), data.length));
        };
    }

    static void adler32(KernelCall call, Inputs inputs) {
        Inputs.Supply secrets = inputs.secrets();
        ByteBuffer halves = ByteBuffer.wrap(secrets.bytes(4));
        int seed = Math.min(halves.getChar(), 65520) << 16 | Math.min(halves.getChar(), 65520);
        byte[] data = secrets.bytes(inputs.length());
        assertEquals(Reference.adler32(seed, data), (int) call.run(seed, call.data(data, false).address(), data.length));
    }

    static void poly1305(KernelCall call, Inputs inputs) {
        Inputs.Supply secrets = inputs.secrets();
        // A small r makes the accumulator a plain sum, which reaches the values next to the prime.
        BigInteger r = inputs.variant() % 7 == 6 ? BigInteger.valueOf(inputs.shape().nextInt(1, 3))
                : Reference.littleEndian(secrets.bytes(16), 0).and(CLAMP);
        BigInteger start = new BigInteger(1, secrets.bytes(17)).shiftRight(136 - 131);
        byte[] data = secrets.bytes(inputs.length());
        KernelCall.Region accumulator = call.array(limbs(start), 8, true);
        call.run(call.data(data, false).address(), data.length, accumulator.address(), call.array(limbs(r), 8, false).address());

        LongBuffer limbs = ByteBuffer.wrap(accumulator.bytes()).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        BigInteger result = BigInteger.ZERO;
        for (int i = 4; i >= 0; i--) {
            assertEquals("the excess of limb " + i, 0, limbs.get(i) >>> (i == 4 ? LIMB_BITS + 1 : LIMB_BITS));
            result = result.shiftLeft(LIMB_BITS).add(BigInteger.valueOf(limbs.get(i)));
        }
        assertEquals(Reference.poly1305(start, r, data), result.mod(Reference.POLY1305_PRIME));
    }

    /** Every other variant calls twice, so that the second call meets what the first has cached. */
    static void ghash(KernelCall call, Inputs inputs) {
        Inputs.Supply secrets = inputs.secrets();
        Hash hash = new Hash(call, secrets);
        byte[] data = secrets.bytes(inputs.length());
        long address = call.data(data, false).address();
        if (inputs.variant() % 2 == 1) {
            int blocks = inputs.shape().nextInt(data.length / 16 + 1);
            call.run(hash.state(), hash.subkeys(), address, blocks);
            hash.expectAbsorbed(Arrays.copyOf(data, blocks * 16));
        }
        call.run(hash.state(), hash.subkeys(), address, data.length / 16);
        hash.expectAbsorbed(data);
    }

    static byte[] limbs(BigInteger value) {
        ByteBuffer limbs = ByteBuffer.allocate(5 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < 5; i++) {
            long rest = value.shiftRight(i * LIMB_BITS).longValue();
            limbs.putLong(i == 4 ? rest : rest & (1 << LIMB_BITS) - 1);
        }
        return limbs.array();
    }

    /** The two arrays of a GHASH object. */
    static final class Hash {
        private final byte[] key;
        private final KernelCall.Region state;
        private final KernelCall.Region subkeys;
        private byte[] expected;

        Hash(KernelCall call, Inputs.Supply secrets) {
            key = secrets.bytes(16);
            expected = secrets.bytes(16);
            state = call.array(asLongs(expected), 8, true);
            subkeys = call.array(Arrays.copyOf(asLongs(key), SUBKEY_BYTES), 8, true);
        }

        long state() {
            return state.address();
        }

        long subkeys() {
            return subkeys.address();
        }

        void expectAbsorbed(byte[] data) {
            expected = Reference.ghash(expected, key, data);
            assertArrayEquals("the hash", asLongs(expected), state.bytes());
            assertArrayEquals("the hash key", asLongs(key), Arrays.copyOf(subkeys.bytes(), 16));
        }

        private static byte[] asLongs(byte[] block) {
            ByteBuffer longs = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
            longs.asLongBuffer().put(ByteBuffer.wrap(block).asLongBuffer());
            return longs.array();
        }
    }

    static int ghash(ModelCall call, byte[] data) {
        return call.write("state", swapped(Reference.ghash(swapped(call.read("state", 16), 8), swapped(call.read("subkeys", 16), 8), data), 8));
    }

    private static Oracle crcOracle(int polynomial) {
        return new Oracle(1, crc(polynomial), call -> Reference.crc(polynomial, call.get("value"), call.read("data")));
    }
}
