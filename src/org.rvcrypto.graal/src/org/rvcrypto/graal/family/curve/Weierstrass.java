// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve;

import java.math.BigInteger;
import java.security.spec.ECPoint;
import java.util.List;
import org.rvcrypto.graal.family.curve.field.FieldCode;
import org.rvcrypto.graal.family.curve.field.Sum;
import org.rvcrypto.graal.family.curve.field.Sum.Variable;
import org.rvcrypto.graal.family.curve.runtime.NistCurve;

/**
 * A curve y^2 = x^3 - 3x + b of prime order. Points are added in projective coordinates, by the complete formulas of Renes, Costello and Batina.
 * They are doubled in Jacobi's, which is cheaper and has no exception either.
 */
final class Weierstrass extends Group<ECPoint> {
    private static final int WINDOW_BITS = 5;

    /** The sum is (x/z, y/z). */
    final Variable x;
    final Variable y;
    final Variable z;
    final Variable b;
    final Variable one;
    /** A word of the frame, for the moment. */
    final int flag;
    private final NistCurve curve;
    private final List<Variable> addend;
    private final int doublings;

    Weierstrass(FieldCode code, NistCurve curve) {
        super(code, WINDOW_BITS);
        this.curve = curve;
        List<Variable> sum = code.variables(3, 2, 2);
        x = sum.get(0);
        y = sum.get(1);
        z = sum.get(2);
        addend = code.variables(3, 2, 2);
        b = code.variable();
        one = code.variable();
        flag = frame.word();
        doublings = frame.word();
    }

    void setConstants() {
        code.set(b, curve.b());
        code.set(one, BigInteger.ONE);
    }

    @Override
    ECPoint sum(ECPoint left, ECPoint right) {
        BigInteger p = code.field.modulus();
        BigInteger x1 = left.getAffineX();
        BigInteger y1 = left.getAffineY();
        BigInteger slope = left.equals(right) ? x1.pow(2).subtract(BigInteger.ONE).multiply(BigInteger.valueOf(3)).multiply(y1.shiftLeft(1)
                .modInverse(p))
                : right.getAffineY().subtract(y1).multiply(right.getAffineX().subtract(x1).modInverse(p));
        BigInteger x3 = slope.pow(2).subtract(x1).subtract(right.getAffineX()).mod(p);
        return new ECPoint(x3, slope.multiply(x1.subtract(x3)).subtract(y1).mod(p));
    }

    @Override
    ECPoint base() {
        return new ECPoint(curve.baseX(), curve.baseY());
    }

    @Override
    List<BigInteger> entry(ECPoint point) {
        return point == null ? List.of(BigInteger.ZERO, BigInteger.ONE) : List.of(point.getAffineX(), point.getAffineY());
    }

    @Override
    List<Variable> addend() {
        return addend;
    }

    @Override
    void setNeutral() {
        code.set(x, BigInteger.ZERO);
        code.set(List.of(y, z), List.of(one, x));
    }

    /** Meanwhile the sum is (x/z^2, y/2z^3). The neutral point is all zeros there, and gets its y back at the end. */
    @Override
    void shiftSum() {
        code.call("shift", () -> {
            code.testZero(flag, z);
            code.multiply(x, x, z);
            code.step(() -> code.set(y, code.product(y, code.square(z)).times(2)));
            frame.repeat(WINDOW_BITS, doublings, () -> code.step(this::doubleSum));
            code.set(List.of(x, z), List.of(code.product(x, z).times(2), code.product(z, code.square(z)).times(2)));
            code.takeIf(flag, y, one);
        });
    }

    private void doubleSum() {
        Variable zz = code.square(z);
        Variable yy = code.square(y);
        Variable beta = code.product(x, yy);
        Variable slope = code.hold(code.product(x.minus(zz), x.plus(zz)).times(3)).getFirst();
        code.multiply(z, y, z);
        Sum newX = code.square(slope).minus(beta.times(2));
        code.set(List.of(x, y), List.of(newX, code.product(slope, beta.minus(newX)).times(2).minus(code.square(yy))));
    }

    @Override
    void keepSum() {
        code.set(addend, List.of(x, y, z));
    }

    /** The base point's multiples have z = 1, but for the neutral one. */
    @Override
    void addEntry(boolean isOfBase) {
        if (isOfBase) {
            frame.formula(memory -> memory.store(flag, memory.load(windows.size).negated().shiftSigned(Long.SIZE - 1)));
            code.set(addend.getLast(), BigInteger.ZERO);
            code.takeIf(flag, addend.getLast(), one);
        }
        code.call("add", () -> {
            code.negateIf(windows.sign, addend.get(1));
            Variable xx = code.product(x, addend.get(0));
            Variable yy = code.product(y, addend.get(1));
            Variable zz = code.product(z, addend.get(2));
            List<Variable> mixed = code.hold(crossed(x, y, 0, 1).minus(xx).minus(yy), crossed(y, z, 1, 2).minus(yy).minus(zz),
                    crossed(x, z, 0, 2).minus(xx).minus(zz));
            Variable xy = mixed.get(0);
            Variable yz = mixed.get(1);
            Sum gap = mixed.get(2).minus(code.product(b, zz)).times(3);
            List<Variable> parts = code.hold(yy.plus(gap), yy.minus(gap), code.product(b, mixed.get(2)).minus(zz.times(3)).minus(xx).times(3),
                    xx.minus(zz).times(3));
            Variable above = parts.get(0);
            Variable below = parts.get(1);
            code.set(List.of(x, y, z), List.of(code.product(xy, above).minus(code.product(yz, parts.get(2))),
                    code.product(above, below).plus(code.product(parts.get(3), parts.get(2))),
                    code.product(yz, below).plus(code.product(xy, parts.get(3)))));
        });
    }

    private Variable crossed(Variable first, Variable second, int ofFirst, int ofSecond) {
        return code.product(first.plus(second), addend.get(ofFirst).plus(addend.get(ofSecond)));
    }
}
