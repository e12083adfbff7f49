// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECPoint;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.curve.Curves;
import org.rvcrypto.graal.family.curve.runtime.NistCurve;
import org.rvcrypto.graal.family.curve.runtime.Work;
import org.rvcrypto.graal.test.machine.KernelCall;

/** The {@link Oracle}s of the curves: Bouncy Castle for NIST's, and plain affine formulas for the others. */
final class CurveOracles {
    /** What a kernel makes of the numbers of its work. Null stands for a refusal. */
    private interface Meaning {
        List<BigInteger> of(int operation, BigInteger[] numbers);
    }

    /** The numbers of a call. Those that a kernel may show in its timing come from the shape. */
    private interface Arguments {
        BigInteger[] of(int operation, Inputs inputs);
    }

    private static final BigInteger P = BigInteger.TWO.pow(255).subtract(BigInteger.valueOf(19));
    private static final BigInteger L = BigInteger.TWO.pow(252).add(new BigInteger("27742317777372353535851937790883648493"));
    private static final BigInteger D = new BigInteger("37095705934669439343138083508754565189542113879843219016388785533085940283555");
    private static final List<BigInteger> BASE = List.of(
            new BigInteger("15112221349535400772501151409588531511454012693041857206046113283949847762202"),
            new BigInteger("46316835694926478169428394003475163141307993866256225615783033603165251855960"));
    private static final List<Integer> ON_NIST = Stream.of(NistCurve.values()).flatMap(curve -> Stream
            .of(Work.SIGN, Work.MULTIPLY, Work.VERIFY, Work.MULTIPLY_BASE, Work.DECODE).map(curve::operation)).toList();

    static final Map<Routine, Oracle> ALL = Map.of(
            Curves.X25519, oracle(List.of(Work.MULTIPLY, Work.MULTIPLY_BASE), CurveOracles::ladder,
                    (_, inputs) -> new BigInteger[] {number(inputs.secrets(), inputs, 255, L), number(reseeded(inputs), inputs, 255, P)}),
            Curves.ED25519, oracle(List.of(Work.MULTIPLY_BASE, Work.VERIFY, Work.DECODE), CurveOracles::edwards, CurveOracles::forEdwards),
            Curves.NIST, oracle(ON_NIST, CurveOracles::nist, CurveOracles::forNist));

    private CurveOracles() {
    }

    private static Oracle oracle(List<Integer> operations, Meaning meaning, Arguments arguments) {
        List<Integer> secret = IntStream.range(0, operations.size())
                .filter(i -> !List.of(Work.VERIFY, Work.DECODE).contains(operations.get(i) % NistCurve.P384.operation(0))).boxed().toList();
        return new Oracle(1, operations.size(), secret, (call, inputs) -> {
            int operation = operations.get(inputs.variant() % operations.size());
            BigInteger[] numbers = arguments.of(operation, inputs);
            KernelCall.Region work = call.array(work(operation, List.of(numbers)), Long.BYTES, true);
            List<BigInteger> expected = meaning.of(operation, numbers);
            assertEquals("operation " + operation, expected == null ? -1 : 0, (int) call.run(work.address()));
            if (expected != null) {
                assertArrayEquals("operation " + operation, work(operation, expected), work.bytes());
            }
        }, call -> {
            int operation = call.memory().getInt(call.get("work"));
            int bytes = Work.MOST_WORDS * Long.BYTES;
            return call.write("work", work(operation, meaning.of(operation, IntStream.range(0, Work.NUMBERS)
                    .mapToObj(i -> new BigInteger(1, ModelCall.reversed(call.read(call.get("work") + Work.at(i) * Long.BYTES, bytes))))
                            .toArray(BigInteger[]::new))));
        });
    }

    private static byte[] work(int operation, List<BigInteger> numbers) {
        ByteBuffer work = ByteBuffer.allocate(Work.LONGS * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(operation);
        numbers.forEach(number -> IntStream.range(0, Work.MOST_WORDS).forEach(i -> work.putLong(number.shiftRight(i * Long.SIZE).longValue())));
        return work.array();
    }

    /** Under the extreme fill, half of them lie next to zero or to a small multiple of the modulus. */
    private static BigInteger number(Inputs.Supply supply, Inputs inputs, int bits, BigInteger modulus) {
        BigInteger any = new BigInteger(1, supply.bytes(Math.ceilDiv(bits, Byte.SIZE)));
        if (inputs.fill() == Inputs.Fill.EXTREMES && supply.random().nextBoolean()) {
            any = modulus.multiply(BigInteger.valueOf(supply.random().nextInt(2))).add(BigInteger.valueOf(supply.random().nextInt(-2, 35)));
        }
        return any.mod(BigInteger.TWO.pow(bits));
    }

    private static Inputs.Supply reseeded(Inputs inputs) {
        return new Inputs.Supply(inputs.fill(), new Random(~inputs.secretSeed()));
    }

    private static List<BigInteger> ladder(int operation, BigInteger[] numbers) {
        BigInteger u = operation == Work.MULTIPLY ? numbers[1] : BigInteger.valueOf(9);
        BigInteger[][] points = {{BigInteger.ONE, BigInteger.ZERO}, {u, BigInteger.ONE}};
        for (int i = 254; i >= 0; i--) {
            int bit = numbers[0].testBit(i) ? 1 : 0;
            BigInteger[] one = points[bit];
            BigInteger[] other = points[1 - bit];
            BigInteger mixed = one[0].multiply(one[1]);
            points[1 - bit] = new BigInteger[] {one[0].multiply(other[0]).subtract(one[1].multiply(other[1])).pow(2).mod(P),
                one[0].multiply(other[1]).subtract(one[1].multiply(other[0])).pow(2).multiply(u).mod(P)};
            points[bit] = new BigInteger[] {one[0].pow(2).subtract(one[1].pow(2)).pow(2).mod(P),
                one[0].pow(2).add(mixed.multiply(BigInteger.valueOf(486662))).add(one[1].pow(2)).multiply(mixed).shiftLeft(2).mod(P)};
        }
        return List.of(points[0][0].multiply(points[0][1].modPow(P.subtract(BigInteger.TWO), P)).mod(P));
    }

    /** Any y that has an x gives a key, so most have a part of small order. Those next to zero have nothing else. */
    private static BigInteger[] forEdwards(int operation, Inputs inputs) {
        if (operation == Work.MULTIPLY_BASE) {
            return new BigInteger[] {number(inputs.secrets(), inputs, 255, L)};
        }
        Inputs.Supply supply = reseeded(inputs);
        BigInteger y = number(supply, inputs, 255, P).mod(P);
        while (operation == Work.VERIFY && roots(y) == null) {
            y = y.add(BigInteger.ONE).mod(P);
        }
        return operation == Work.DECODE ? new BigInteger[] {BigInteger.ZERO, y}
                : new BigInteger[] {number(supply, inputs, 255, L), number(supply, inputs, 255, L), roots(y).getFirst(), y};
    }

    private static List<BigInteger> edwards(int operation, BigInteger[] numbers) {
        if (operation == Work.DECODE) {
            return roots(numbers[1]);
        }
        List<BigInteger> point = times(numbers[0], BASE);
        return operation == Work.VERIFY ? sum(point, times(numbers[1], List.of(numbers[2].negate(), numbers[3]))) : point;
    }

    /** In the order of RFC 8032: its candidate comes first. */
    private static List<BigInteger> roots(BigInteger y) {
        BigInteger square = y.pow(2).subtract(BigInteger.ONE).multiply(D.multiply(y.pow(2)).add(BigInteger.ONE).modInverse(P)).mod(P);
        BigInteger candidate = square.modPow(P.add(BigInteger.valueOf(3)).shiftRight(3), P);
        return Stream.of(candidate, candidate.multiply(BigInteger.TWO.modPow(P.shiftRight(2), P)).mod(P)).filter(x -> x.pow(2).mod(P).equals(square))
                .findFirst().map(x -> List.of(x, x.negate().mod(P))).orElse(null);
    }

    private static List<BigInteger> times(BigInteger scalar, List<BigInteger> point) {
        List<BigInteger> result = List.of(BigInteger.ZERO, BigInteger.ONE);
        for (int i = scalar.bitLength() - 1; i >= 0; i--) {
            result = scalar.testBit(i) ? sum(sum(result, result), point) : sum(result, result);
        }
        return result;
    }

    private static List<BigInteger> sum(List<BigInteger> a, List<BigInteger> b) {
        BigInteger all = D.multiply(a.get(0)).multiply(a.get(1)).multiply(b.get(0)).multiply(b.get(1)).mod(P);
        BigInteger inverse = BigInteger.ONE.subtract(all.pow(2)).modInverse(P);
        return List.of(a.get(0).multiply(b.get(1)).add(a.get(1).multiply(b.get(0))).multiply(BigInteger.ONE.subtract(all)).multiply(inverse).mod(P),
                a.get(1).multiply(b.get(1)).add(a.get(0).multiply(b.get(0))).multiply(BigInteger.ONE.add(all)).multiply(inverse).mod(P));
    }

    /** Some digests make the last sum of a check a doubling, or the neutral point. Some points are not on the curve. */
    private static BigInteger[] forNist(int operation, Inputs inputs) {
        X9ECParameters curve = curveOf(operation);
        int kind = operation % NistCurve.P384.operation(0);
        BigInteger n = curve.getN();
        Inputs.Supply secrets = inputs.secrets();
        BigInteger[] numbers = Stream.generate(() -> number(secrets, inputs, n.bitLength(), n)).limit(4).toArray(BigInteger[]::new);
        BigInteger key = numbers[3].mod(n).max(BigInteger.ONE);
        if (kind == Work.SIGN || kind == Work.MULTIPLY_BASE) {
            return numbers;
        }
        List<BigInteger> point = affine(curve.getG().multiply(key));
        Random shape = inputs.shape();
        numbers[1] = point.getFirst();
        numbers[2] = shape.nextInt(8) == 0 ? point.getLast().flipBit(shape.nextInt(n.bitLength())) : point.getLast();
        if (kind != Work.VERIFY) {
            return numbers;
        }
        BigInteger nonce = numbers[0].mod(n).max(BigInteger.ONE);
        BigInteger r = affine(curve.getG().multiply(nonce)).getFirst().mod(n);
        BigInteger digest = List.of(r.multiply(key), r.multiply(key).negate(), numbers[0].add(numbers[3]), nonce).get(shape.nextInt(4)).mod(n);
        BigInteger s = digest.add(r.multiply(key)).multiply(nonce.modInverse(n)).mod(n).max(BigInteger.ONE);
        return new BigInteger[] {shape.nextInt(4) == 0 ? s.flipBit(1).max(BigInteger.ONE) : s, numbers[1], numbers[2], digest, r, r};
    }

    private static List<BigInteger> nist(int operation, BigInteger[] numbers) {
        X9ECParameters curve = curveOf(operation);
        int kind = operation % NistCurve.P384.operation(0);
        BigInteger n = curve.getN();
        if (kind == Work.MULTIPLY_BASE || kind == Work.SIGN) {
            List<BigInteger> point = affine(curve.getG().multiply(numbers[0].mod(n)));
            BigInteger r = point.getFirst().mod(n);
            BigInteger s = kind == Work.SIGN && r.signum() != 0 ? numbers[2].add(r.multiply(numbers[3])).multiply(numbers[0].modInverse(n)).mod(n)
                    : BigInteger.ZERO;
            return kind == Work.MULTIPLY_BASE ? point : s.signum() == 0 ? null : List.of(r, s);
        }
        BigInteger p = curve.getCurve().getField().getCharacteristic();
        ECPoint point = curve.getCurve().createPoint(numbers[1].mod(p), numbers[2].mod(p));
        if (!point.isValid()) {
            return null;
        } else if (kind != Work.VERIFY) {
            return affine(point.multiply(kind == Work.DECODE ? n : numbers[0].mod(n)));
        }
        BigInteger inverse = numbers[0].modPow(n.subtract(BigInteger.TWO), n);
        ECPoint sum = curve.getG().multiply(numbers[3].multiply(inverse).mod(n)).add(point.multiply(numbers[4].multiply(inverse).mod(n)));
        return List.of(!sum.isInfinity() && List.of(numbers[4], numbers[5]).contains(affine(sum).getFirst()) ? BigInteger.ONE : BigInteger.ZERO);
    }

    private static X9ECParameters curveOf(int operation) {
        return CustomNamedCurves.getByName(operation < NistCurve.P384.operation(0) ? "secp256r1" : "secp384r1");
    }

    private static List<BigInteger> affine(ECPoint point) {
        ECPoint plain = point.normalize();
        return plain.isInfinity() ? List.of(BigInteger.ZERO, BigInteger.ZERO) : List.of(plain.getAffineXCoord().toBigInteger(),
                plain.getAffineYCoord().toBigInteger());
    }
}
