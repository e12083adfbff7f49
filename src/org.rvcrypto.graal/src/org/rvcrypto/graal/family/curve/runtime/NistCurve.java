// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.runtime;

import java.math.BigInteger;
import java.util.HexFormat;

/** The curves of SP 800-186 that have a kernel. */
public enum NistCurve {
    P256("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff",
            "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551",
            "5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b",
            "6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296",
            "4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5"),
    P384("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff",
            "ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973",
            "b3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef",
            "aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7",
            "3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f");

    final int bytes;
    /** Big-endian. The self-test must not wait for BigInteger's initialiser, so they become numbers only when they are asked for. */
    final byte[] prime;
    final byte[] order;
    final byte[] baseX;
    final byte[] baseY;
    private final byte[] b;

    NistCurve(String prime, String order, String b, String baseX, String baseY) {
        this.prime = HexFormat.of().parseHex(prime);
        this.order = HexFormat.of().parseHex(order);
        this.b = HexFormat.of().parseHex(b);
        this.baseX = HexFormat.of().parseHex(baseX);
        this.baseY = HexFormat.of().parseHex(baseY);
        bytes = this.prime.length;
    }

    /** What one of {@link Work}'s operations is called on this curve. */
    public int operation(int operation) {
        return ordinal() * Work.OPERATIONS + operation;
    }

    public BigInteger prime() {
        return new BigInteger(1, prime);
    }

    public BigInteger order() {
        return new BigInteger(1, order);
    }

    public BigInteger b() {
        return new BigInteger(1, b);
    }

    public BigInteger baseX() {
        return new BigInteger(1, baseX);
    }

    public BigInteger baseY() {
        return new BigInteger(1, baseY);
    }
}
