// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.runtime;

import java.math.BigInteger;
import sun.security.util.math.IntegerFieldModuloP;
import sun.security.util.math.intpoly.IntegerPolynomial25519;

/** Between the JDK's XECOperations and the kernel's {@link Work}. X448 is left to the JDK. */
public final class X25519Glue {
    private static final int BYTES = 32;
    private static final int BITS = 255;

    private X25519Glue() {
    }

    static long[] beforePublicKey(IntegerFieldModuloP field, byte[] scalar) {
        return withScalar(Work.MULTIPLY_BASE, field, scalar);
    }

    static BigInteger afterPublicKey(long[] work) {
        return new BigInteger(1, Work.takeBigEndian(work, 0, BYTES));
    }

    static long[] beforeSecret(IntegerFieldModuloP field, byte[] scalar, BigInteger u) {
        long[] work = withScalar(Work.MULTIPLY, field, scalar);
        return work != null && Work.put(work, 1, u, BITS) ? work : null;
    }

    static byte[] afterSecret(long[] work) {
        return Work.takeLittleEndian(work, 0, BYTES);
    }

    /** It is clamped. */
    private static long[] withScalar(int operation, IntegerFieldModuloP field, byte[] scalar) {
        if (!(field instanceof IntegerPolynomial25519) || scalar.length != BYTES) {
            return null;
        }
        long[] work = Work.of(operation, 0);
        Work.putLittleEndian(work, 0, scalar, 0, BYTES);
        Work.clamp(work, 0);
        return work;
    }
}
