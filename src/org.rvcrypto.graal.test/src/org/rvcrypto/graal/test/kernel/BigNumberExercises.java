// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Map;
import java.util.stream.IntStream;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.bignum.BigNumbers;
import org.rvcrypto.graal.family.bignum.P256;
import org.rvcrypto.graal.test.machine.KernelCall;

/**
 * The {@link Exercise}s of the big-number routines, against the host's BigInteger. The work grows with the square of the ints, so above the
 * short lengths those follow the root of the length.
 */
final class BigNumberExercises {
    private static final BigInteger P256 = new BigInteger("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff", 16);
    private static final int LIMBS = 5;
    private static final int LIMB_BITS = 52;

    static final Map<Routine, Oracle> ORACLES = Map.of(
            BigNumbers.MULTIPLY, new Oracle(16, (call, inputs) -> product(call, inputs, false),
                    call -> call.putNumber("product", call.get("xInts") + call.get("yInts"), call.number("x", "xInts")
                            .multiply(call.number("y", "yInts")))),
            BigNumbers.SQUARE, new Oracle(16, (call, inputs) -> product(call, inputs, true),
                    call -> call.putNumber("product", 2 * call.get("ints"), call.number("x", "ints").pow(2))),
            BigNumbers.MULTIPLY_ADD, new Oracle(16, BigNumberExercises::multiplyAdd, BigNumberExercises::multiplyAddModel),
            BigNumbers.MONTGOMERY_MULTIPLY, new Oracle(16, (call, inputs) -> montgomery(call, inputs, false), call -> montgomeryModel(call, "y")),
            BigNumbers.MONTGOMERY_SQUARE, new Oracle(16, (call, inputs) -> montgomery(call, inputs, true), call -> montgomeryModel(call, "x")),
            BigNumbers.P256_MULTIPLY, new Oracle(16, BigNumberExercises::p256, BigNumberExercises::p256Model));

    private BigNumberExercises() {
    }

    /** Every fifth variant writes over its first factor. */
    static void product(KernelCall call, Inputs inputs, boolean squaring) {
        Inputs.Supply secrets = inputs.secrets();
        int xInts = ints(inputs);
        int yInts = squaring || inputs.variant() % 3 == 0 ? xInts : inputs.shape().nextInt(1, Math.min(2 * xInts, BigNumbers.MOST_INTS) + 1);
        BigInteger x = number(secrets, xInts);
        BigInteger y = squaring ? x : number(secrets, yInts);
        KernelCall.Region product = array(call, x.shiftLeft(Integer.SIZE * yInts), xInts + yInts, true);
        long first = (inputs.variant() % 5 == 4 ? product : array(call, x, xInts, false)).address();
        if (squaring) {
            call.run(first, xInts, product.address());
        } else {
            call.run(first, xInts, array(call, y, yInts, false).address(), yInts, product.address());
        }
        assertEquals(x.multiply(y), value(product));
    }

    static void multiplyAdd(KernelCall call, Inputs inputs) {
        Inputs.Supply secrets = inputs.secrets();
        int ints = ints(inputs);
        BigInteger start = number(secrets, ints);
        BigInteger x = number(secrets, ints);
        BigInteger factor = number(secrets, 1);
        KernelCall.Region sum = array(call, start, ints, true);
        long carry = Integer.toUnsignedLong((int) call.run(sum.address(), array(call, x, ints, false).address(), ints, factor.intValue()));
        assertEquals(start.add(x.multiply(factor)), BigInteger.valueOf(carry).shiftLeft(Integer.SIZE * ints).add(value(sum)));
    }

    /** Some variants have a modulus whose top int is zero, as the JDK makes of an odd length, and some the largest factors. */
    static void montgomery(KernelCall call, Inputs inputs, boolean squaring) {
        Inputs.Supply secrets = inputs.secrets();
        int ints = ints(inputs) + 1 & -2;
        BigInteger n = number(secrets, inputs.variant() % 4 == 3 ? ints - 1 : ints).setBit(0).setBit(1);
        BigInteger x = residue(number(secrets, ints), n, inputs.variant() % 5 == 0);
        BigInteger y = squaring ? x : residue(number(secrets, ints), n, inputs.variant() % 3 == 0);
        long inverse = -n.modInverse(BigInteger.TWO.pow(Long.SIZE)).longValue();
        KernelCall.Region product = array(call, x, ints, true);
        long first = (inputs.variant() % 7 == 6 ? product : array(call, x, ints, false)).address();
        long modulus = array(call, n, ints, false).address();
        if (squaring) {
            call.run(first, modulus, ints, inverse, product.address());
        } else {
            call.run(first, array(call, y, ints, false).address(), modulus, ints, inverse, product.address());
        }
        assertTrue("the product is not reduced", value(product).compareTo(n) < 0);
        assertEquals(x.multiply(y).mod(n), value(product).shiftLeft(Integer.SIZE * ints).mod(n));
    }

    /** The variants take reduced factors, those next to the prime, any limbs of 52 bits, and the widest limbs. */
    static void p256(KernelCall call, Inputs inputs) {
        Inputs.Supply secrets = inputs.secrets();
        long[] x = factor(secrets, inputs.variant() % 4);
        long[] y = inputs.variant() % 5 == 0 ? x : factor(secrets, inputs.variant() / 4 % 4);
        KernelCall.Region product = call.array(bytes(x), Long.BYTES, true);
        long first = (inputs.variant() % 3 == 0 ? product : call.array(bytes(x), Long.BYTES, false)).address();
        call.run(first, x == y ? first : call.array(bytes(y), Long.BYTES, false).address(), product.address());
        BigInteger radix = BigInteger.TWO.pow(LIMBS * LIMB_BITS);
        BigInteger whole = value(x).multiply(value(y));
        BigInteger quotient = whole.add(whole.negate().multiply(P256.modInverse(radix)).mod(radix).multiply(P256)).divide(radix);
        assertArrayEquals(bytes(limbs(quotient.compareTo(P256) < 0 ? quotient : quotient.subtract(P256))), product.bytes());
    }

    private static long[] factor(Inputs.Supply secrets, int kind) {
        if (kind < 2) {
            return limbs(residue(number(secrets, kind == 0 ? 8 : 1), P256, kind == 1));
        }
        LongBuffer raw = ByteBuffer.wrap(secrets.bytes(LIMBS * Long.BYTES)).asLongBuffer();
        return IntStream.range(0, LIMBS).mapToLong(i -> raw.get(i) >>> (kind == 2 ? Long.SIZE - LIMB_BITS : Byte.SIZE)).toArray();
    }

    private static long[] limbs(BigInteger value) {
        return IntStream.range(0, LIMBS).mapToLong(i -> value.shiftRight(i * LIMB_BITS).longValue() & (i == LIMBS - 1 ? -1 : (1L << LIMB_BITS) - 1))
                .toArray();
    }

    private static BigInteger value(long[] limbs) {
        return IntStream.range(0, LIMBS).mapToObj(i -> BigInteger.valueOf(limbs[i]).shiftLeft(i * LIMB_BITS))
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    private static byte[] bytes(long[] limbs) {
        ByteBuffer bytes = ByteBuffer.allocate(LIMBS * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(limbs);
        return bytes.array();
    }

    private static int ints(Inputs inputs) {
        int length = inputs.length();
        return length > 65_536 ? BigNumbers.MOST_INTS : length <= 640 ? 1 + length / 16 : 16 + (int) Math.sqrt(length);
    }

    private static BigInteger number(Inputs.Supply secrets, int ints) {
        return new BigInteger(1, secrets.bytes(ints * Integer.BYTES));
    }

    private static BigInteger residue(BigInteger value, BigInteger n, boolean nextToIt) {
        return (nextToIt ? n.subtract(BigInteger.valueOf(1 + (value.intValue() & 1))) : value).mod(n);
    }

    private static KernelCall.Region array(KernelCall call, BigInteger value, int ints, boolean writable) {
        ByteBuffer bytes = ByteBuffer.allocate(ints * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = ints - 1; i >= 0; i--) {
            bytes.putInt(value.shiftRight(i * Integer.SIZE).intValue());
        }
        return call.array(bytes.array(), Integer.BYTES, writable);
    }

    private static BigInteger value(KernelCall.Region ints) {
        ByteBuffer bytes = ByteBuffer.allocate(ints.length());
        bytes.asIntBuffer().put(ByteBuffer.wrap(ints.bytes()).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer());
        return new BigInteger(1, bytes.array());
    }

    private static int multiplyAddModel(ModelCall call) {
        BigInteger whole = call.number("x", "ints").multiply(BigInteger.valueOf(Integer.toUnsignedLong(call.get("factor"))))
                .add(call.number("sum", "ints"));
        return call.putNumber("sum", call.get("ints"), whole) + whole.shiftRight(32 * call.get("ints")).intValue();
    }

    private static int montgomeryModel(ModelCall call, String second) {
        BigInteger n = call.number("n", "ints");
        BigInteger x = call.number("x", "ints");
        BigInteger y = call.number(second, "ints");
        assertTrue("the operands", n.longValue() * call.wide("inverse") == -1 && x.max(y).compareTo(n) < 0);
        return call.putNumber("product", call.get("ints"), x.multiply(y).multiply(BigInteger.TWO.pow(32 * call.get("ints")).modInverse(n)).mod(n));
    }

    private static int p256Model(ModelCall call) {
        BigInteger whole = call.limbs("x", LIMB_BITS).multiply(call.limbs("y", LIMB_BITS));
        BigInteger radix = BigInteger.TWO.pow(LIMBS * LIMB_BITS);
        BigInteger quotient = whole.add(whole.negate().multiply(P256.modInverse(radix)).mod(radix).multiply(P256)).divide(radix);
        return call.putLimbs("product", LIMB_BITS, quotient.compareTo(P256) < 0 ? quotient : quotient.subtract(P256));
    }
}
