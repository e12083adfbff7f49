// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.runtime;

import java.math.BigInteger;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECPoint;
import java.util.Arrays;
import sun.security.ec.ECDSAOperations;
import sun.security.ec.ECOperations;
import sun.security.ec.point.AffinePoint;
import sun.security.ec.point.MutablePoint;
import sun.security.ec.point.ProjectivePoint;
import sun.security.util.ArrayUtil;
import sun.security.util.math.IntegerFieldModuloP;
import sun.security.util.math.IntegerModuloP;
import sun.security.util.math.intpoly.IntegerPolynomialP384;
import sun.security.util.math.intpoly.MontgomeryIntegerPolynomialP256;
import sun.security.util.math.intpoly.P256OrderField;
import sun.security.util.math.intpoly.P384OrderField;

/** Between the JDK's ECDSA and ECDH and the kernel's {@link Work}. It keeps P-521, and any curve with another b or another base point. */
public final class NistGlue {
    /** A curve's constants, as the JDK has them. */
    private static final class Known {
        static final Known P256 = new Known(NistCurve.P256, MontgomeryIntegerPolynomialP256.ONE, P256OrderField.ONE);
        static final Known P384 = new Known(NistCurve.P384, IntegerPolynomialP384.ONE, P384OrderField.ONE);

        final NistCurve curve;
        final IntegerFieldModuloP field;
        final IntegerFieldModuloP scalars;
        final ECPoint base;
        final long[] b;
        final long[] baseX;
        final long[] baseY;
        /** Little-endian and with a sign, as the JDK passes it. */
        final byte[] order;

        Known(NistCurve curve, IntegerFieldModuloP field, IntegerFieldModuloP scalars) {
            this.curve = curve;
            this.field = field;
            this.scalars = scalars;
            base = new ECPoint(curve.baseX(), curve.baseY());
            b = field.getElement(curve.b()).getLimbs();
            baseX = field.getElement(base.getAffineX()).getLimbs();
            baseY = field.getElement(base.getAffineY()).getLimbs();
            order = curve.order().toByteArray();
            ArrayUtil.reverse(order);
        }

        /** Null for any other curve. */
        static Known of(ECOperations operations, IntegerModuloP b) {
            Known known = b.getField() == P256.field ? P256 : P384;
            return b.getField() == known.field && operations.getOrderField() == known.scalars && Arrays.equals(b.getLimbs(), known.b) ? known : null;
        }

        static Known of(ECOperations operations, IntegerModuloP b, AffinePoint base) {
            Known known = of(operations, b);
            return known != null && Arrays.equals(base.getX(false).getLimbs(), known.baseX) && Arrays.equals(base.getY(false).getLimbs(), known.baseY)
                    ? known : null;
        }

        long[] work(int operation) {
            return Work.of(curve.operation(operation), 0);
        }

        boolean put(long[] work, int number, BigInteger value) {
            return Work.put(work, number, value, curve.bytes * Byte.SIZE);
        }

        boolean put(long[] work, ECPoint point) {
            return point != null && put(work, 1, point.getAffineX()) && put(work, 2, point.getAffineY());
        }

        void putDigest(long[] work, int number, byte[] digest) {
            Work.putBigEndian(work, number, digest, 0, Math.min(digest.length, curve.bytes));
        }

        boolean isScalar(BigInteger value) {
            return value.signum() > 0 && value.compareTo(scalars.getSize()) < 0;
        }
    }

    private NistGlue() {
    }

    /** The order times any point of the curve is neutral, so that product only needs to know that the point is one. */
    static long[] beforeProduct(ECOperations operations, IntegerModuloP b, ECPoint point, byte[] scalar) {
        Known known = Known.of(operations, b);
        if (known == null || scalar.length != known.curve.bytes && !Arrays.equals(scalar, known.order)) {
            return null;
        }
        boolean byOrder = scalar.length != known.curve.bytes;
        long[] work = known.work(byOrder ? Work.DECODE : known.base.equals(point) ? Work.MULTIPLY_BASE : Work.MULTIPLY);
        Work.putLittleEndian(work, 0, scalar, 0, known.curve.bytes);
        return known.put(work, point) ? work : null;
    }

    static MutablePoint afterProduct(long[] work, ECOperations operations) {
        IntegerFieldModuloP field = operations.getField();
        if (Work.isZero(work, 1)) {
            return new ProjectivePoint.Mutable(field.get0().mutable(), field.get1().mutable(), field.get0().mutable());
        }
        return new ProjectivePoint.Mutable(field.getElement(Work.takeLittleEndian(work, 0, bytes(work))).mutable(),
                field.getElement(Work.takeLittleEndian(work, 1, bytes(work))).mutable(), field.get1().mutable());
    }

    static long[] beforeSecret(ECOperations operations, IntegerModuloP b, ECPrivateKey own, ECPublicKey other) {
        Known known = Known.of(operations, b);
        if (known == null || own.getParams().getCofactor() != 1 || own.getParams().getCurve().getField()
                .getFieldSize() != known.curve.bytes * Byte.SIZE) {
            return null;
        }
        long[] work = known.work(Work.MULTIPLY);
        BigInteger scalar = own.getS();
        return known.put(work, 0, scalar) && known.isScalar(scalar) && known.put(work, other.getW()) ? work : null;
    }

    /** No point of the curve times such a scalar is neutral. */
    static byte[] afterSecret(long[] work) {
        Arrays.fill(work, Work.at(1), Work.at(2), 0);
        return Work.takeBigEndian(work, 0, bytes(work));
    }

    static long[] beforeSignature(ECOperations operations, IntegerModuloP b, AffinePoint base, byte[] key, byte[] digest,
            ECDSAOperations.Nonce nonce) {
        Known known = Known.of(operations, b, base);
        byte[] scalar = nonce.getNonceValue();
        if (known == null || scalar.length != known.curve.bytes || key.length != known.curve.bytes) {
            return null;
        }
        long[] work = known.work(Work.SIGN);
        Work.putLittleEndian(work, 0, scalar, 0, scalar.length);
        known.putDigest(work, 2, digest);
        Work.putLittleEndian(work, 3, key, 0, key.length);
        return work;
    }

    static byte[] afterSignature(long[] work) {
        int bytes = bytes(work);
        byte[] signature = Arrays.copyOf(Work.takeBigEndian(work, 0, bytes), 2 * bytes);
        System.arraycopy(Work.takeBigEndian(work, 1, bytes), 0, signature, bytes, bytes);
        return signature;
    }

    static long[] beforeCheck(ECOperations operations, IntegerModuloP b, AffinePoint base, byte[] digest, byte[] signature, ECPoint key) {
        Known known = Known.of(operations, b, base);
        int half = signature.length / 2;
        if (known == null || signature.length % 2 != 0 || half > known.curve.bytes) {
            return null;
        }
        BigInteger r = new BigInteger(1, signature, 0, half);
        BigInteger s = new BigInteger(1, signature, half, half);
        BigInteger alias = r.add(known.scalars.getSize());
        long[] work = known.work(Work.VERIFY);
        known.putDigest(work, 3, digest);
        return known.isScalar(r) && known.isScalar(s) && known.put(work, 0, s) && known.put(work, key) && known.put(work, 4, r)
                && known.put(work, 5, alias.compareTo(known.field.getSize()) < 0 ? alias : r) ? work : null;
    }

    static boolean afterCheck(long[] work) {
        return work[Work.at(0)] == 1;
    }

    private static int bytes(long[] work) {
        return (work[0] < NistCurve.P384.operation(0) ? NistCurve.P256 : NistCurve.P384).bytes;
    }
}
