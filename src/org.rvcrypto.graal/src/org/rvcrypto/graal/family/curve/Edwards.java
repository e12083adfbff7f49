// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve;

import java.math.BigInteger;
import java.security.spec.ECPoint;
import java.util.List;
import org.rvcrypto.graal.family.curve.field.Field;
import org.rvcrypto.graal.family.curve.field.FieldCode;
import org.rvcrypto.graal.family.curve.field.Sum;
import org.rvcrypto.graal.family.curve.field.Sum.Variable;

/** The curve -x^2 + y^2 = 1 + d x^2 y^2 of Ed25519, in extended coordinates, with the formulas of RFC 8032. */
final class Edwards extends Group<ECPoint> {
    static final Field FIELD = Field.folding(5, 51, 19);
    static final BigInteger P = FIELD.modulus();
    static final BigInteger D = BigInteger.valueOf(-121665).multiply(BigInteger.valueOf(121666).modInverse(P)).mod(P);
    static final BigInteger ROOT_OF_MINUS_ONE = BigInteger.TWO.modPow(P.shiftRight(2), P);

    private static final int WINDOW_BITS = 4;

    /** The sum is (x/z, y/z), and t is xy/z. */
    final Variable x;
    final Variable y;
    final Variable z;
    final Variable t;
    /** y + x, y - x, 2dt and 2z. */
    private final List<Variable> addend;
    private final int doublings;

    Edwards(FieldCode code) {
        super(code, WINDOW_BITS);
        x = code.variable();
        y = code.variable();
        z = code.variable();
        t = code.variable();
        addend = code.variables(4, 2, 2);
        doublings = frame.word();
    }

    @Override
    ECPoint sum(ECPoint left, ECPoint right) {
        BigInteger xs = left.getAffineX().multiply(right.getAffineX());
        BigInteger ys = left.getAffineY().multiply(right.getAffineY());
        BigInteger mixed = left.getAffineX().multiply(right.getAffineY()).add(left.getAffineY().multiply(right.getAffineX()));
        BigInteger bend = D.multiply(xs).multiply(ys).mod(P);
        return new ECPoint(over(mixed, BigInteger.ONE.add(bend)), over(xs.add(ys), BigInteger.ONE.subtract(bend)));
    }

    /** Its y is 4/5, and its x is even. */
    @Override
    ECPoint base() {
        BigInteger baseY = over(BigInteger.valueOf(4), BigInteger.valueOf(5));
        BigInteger square = over(baseY.pow(2).subtract(BigInteger.ONE), D.multiply(baseY.pow(2)).add(BigInteger.ONE));
        BigInteger candidate = square.modPow(P.shiftRight(3).add(BigInteger.ONE), P);
        BigInteger root = candidate.pow(2).mod(P).equals(square) ? candidate : candidate.multiply(ROOT_OF_MINUS_ONE).mod(P);
        return new ECPoint(root.testBit(0) ? P.subtract(root) : root, baseY);
    }

    @Override
    List<BigInteger> entry(ECPoint point) {
        BigInteger ofX = point == null ? BigInteger.ZERO : point.getAffineX();
        BigInteger ofY = point == null ? BigInteger.ONE : point.getAffineY();
        return List.of(ofY.add(ofX), ofY.subtract(ofX), D.shiftLeft(1).multiply(ofX).multiply(ofY));
    }

    @Override
    List<Variable> addend() {
        return addend;
    }

    @Override
    void setNeutral() {
        code.set(x, BigInteger.ZERO);
        code.set(y, BigInteger.ONE);
        code.set(List.of(t, z), List.of(x, y));
    }

    /** Only the last doubling is followed by an addition, which needs t. */
    @Override
    void shiftSum() {
        code.call("shift", () -> frame.repeat(WINDOW_BITS, doublings, () -> {
            Variable a = code.square(x);
            Variable b = code.square(y);
            Variable c = code.square(z);
            Variable whole = code.square(x.plus(y));
            List<Variable> parts = code.hold(a.plus(b).minus(whole), c.times(2).plus(a).minus(b), a.minus(b), a.plus(b));
            finish(parts);
            frame.when(doublings, 0, () -> code.multiply(t, parts.getFirst(), parts.getLast()));
        }));
    }

    @Override
    void keepSum() {
        code.step(() -> {
            code.multiply(addend.get(2), t, code.constant(D.shiftLeft(1)));
            code.set(List.of(addend.get(0), addend.get(1), addend.get(3)), List.of(y.plus(x), y.minus(x), z.times(2)));
        });
    }

    /** The base point's multiples have z = 1. */
    @Override
    void addEntry(boolean isOfBase) {
        code.call(List.of("add", isOfBase), () -> {
            code.swapIf(windows.sign, addend.subList(0, 1), addend.subList(1, 2));
            code.negateIf(windows.sign, addend.get(2));
            List<Variable> sides = code.hold(y.minus(x), y.plus(x));
            Variable a = code.product(sides.getFirst(), addend.get(1));
            Variable b = code.product(sides.getLast(), addend.get(0));
            Variable c = code.product(t, addend.get(2));
            Sum d = isOfBase ? z.times(2) : code.product(z, addend.get(3));
            List<Variable> parts = code.hold(b.minus(a), d.minus(c), d.plus(c), b.plus(a));
            finish(parts);
            code.multiply(t, parts.getFirst(), parts.getLast());
        });
    }

    /** From the RFC's E, F, G and H. */
    private void finish(List<Variable> parts) {
        code.multiply(x, parts.get(0), parts.get(1));
        code.multiply(y, parts.get(2), parts.get(3));
        code.multiply(z, parts.get(1), parts.get(2));
    }

    private static BigInteger over(BigInteger top, BigInteger bottom) {
        return top.multiply(bottom.modInverse(P)).mod(P);
    }
}
