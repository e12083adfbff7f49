// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.math.BigInteger;
import java.nio.LongBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.bignum.BigNumbers;
import org.rvcrypto.graal.family.bignum.runtime.PowerWork;
import org.rvcrypto.graal.test.machine.KernelCall;

/** The {@link Oracle} of modPow's steps, by Montgomery's own formula. */
final class PowerOracle {
    /** RSA-2048's primes come first. The last is the longest modulus that the plugin takes. */
    private static final List<Integer> BLOCKS = List.of(3, 2, 6, 12, 4, 5, 9, 47);
    private static final int BITS = PowerWork.LIMB_BITS;

    static final Map<Routine, Oracle> ALL = Map.of(BigNumbers.POWER, new Oracle(1, BLOCKS.size(), List.of(0, 1, 2), PowerOracle::check,
            call -> step(call.at("work").asLongBuffer())));

    private PowerOracle() {
    }

    private static void check(KernelCall call, Inputs inputs) {
        int limbs = BLOCKS.get(inputs.variant() % BLOCKS.size()) * PowerWork.BLOCK_LIMBS;
        byte[] memory = new byte[(PowerWork.at(PowerWork.SLOTS, limbs) + 2) * Long.BYTES];
        LongBuffer work = ModelCall.littleEndian(memory).asLongBuffer().put(PowerWork.LIMBS, limbs).put(PowerWork.STEPS_LEFT, 2);
        Inputs.Supply secrets = inputs.secrets();
        Supplier<BigInteger> number = () -> new BigInteger(1, secrets.bytes(8 * limbs)).shiftRight((Long.SIZE - BITS) * limbs + 1);
        BigInteger modulus = number.get().shiftRight(1).setBit(0);
        put(work, PowerWork.MODULUS, modulus);
        work.put(PowerWork.INVERSE, PowerWork.inverse(modulus.longValue()));
        int first = PowerWork.FIRST_FREE;
        IntStream.range(first, PowerWork.SLOTS).forEach(slot -> put(work, slot, number.get().mod(modulus.shiftLeft(1))));
        Random shape = inputs.shape();
        work.put(PowerWork.at(PowerWork.SLOTS, limbs) + 1, PowerWork.step(first + 2 + secrets.random().nextInt(16), first + 2, first + 17,
                inputs.variant() < BLOCKS.size() ? 4 : shape.nextInt(3), first + shape.nextInt(3), first + shape.nextInt(3)));
        ModelCall.compare(call, BigNumbers.POWER, memory, new long[1], 0);
    }

    private static int step(LongBuffer work) {
        int limbs = (int) work.get(PowerWork.LIMBS);
        int left = (int) work.get(PowerWork.STEPS_LEFT) - 1;
        IntUnaryOperator step = index -> (int) (work.get(PowerWork.at(PowerWork.SLOTS, limbs) + left) >> index * Byte.SIZE) & 0xff;
        BigInteger modulus = get(work, PowerWork.MODULUS);
        BigInteger radix = BigInteger.ONE.shiftLeft(limbs * BITS);
        BigInteger inverse = modulus.negate().modInverse(radix);
        UnaryOperator<BigInteger> reduce = product -> product.add(product.multiply(inverse).mod(radix).multiply(modulus)).divide(radix);
        BigInteger power = get(work, step.applyAsInt(PowerWork.SOURCE));
        for (int i = 0; i < step.applyAsInt(PowerWork.SQUARINGS); i++) {
            power = reduce.apply(power.pow(2));
            put(work, step.applyAsInt(PowerWork.TARGET), power);
        }
        put(work, step.applyAsInt(PowerWork.TARGET), reduce.apply(power.multiply(get(work, step.applyAsInt(PowerWork.WANTED)))));
        work.put(PowerWork.STEPS_LEFT, left);
        return left;
    }

    private static BigInteger get(LongBuffer work, int slot) {
        int limbs = (int) work.get(PowerWork.LIMBS);
        return IntStream.range(0, limbs).mapToObj(i -> BigInteger.valueOf(work.get(PowerWork.at(slot, limbs) + i)).shiftLeft(i * BITS))
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    private static void put(LongBuffer work, int slot, BigInteger value) {
        int limbs = (int) work.get(PowerWork.LIMBS);
        IntStream.range(0, limbs).forEach(i -> work.put(PowerWork.at(slot, limbs) + i, value.shiftRight(i * BITS).longValue() & ~(-1L << BITS)));
    }
}
