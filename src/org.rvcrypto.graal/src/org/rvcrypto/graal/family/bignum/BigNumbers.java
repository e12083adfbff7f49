// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.bignum;

import java.util.List;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.bignum.runtime.NumberCases;
import org.rvcrypto.graal.family.bignum.runtime.PowerGlue;
import org.rvcrypto.graal.family.bignum.runtime.PowerWork;
import org.rvcrypto.graal.plugins.PluginSite;

/**
 * BigInteger's products, and P-256's. The former are of ints, high first, 1 to {@link #MOST_INTS} of them. The JDK has checked each length
 * against its array, except where a comment says otherwise.
 */
public final class BigNumbers {
    /** The JDK's own limit for its Montgomery intrinsics. The kernels keep their operands on the stack. */
    public static final int MOST_INTS = 512;

    private static final String HOLDER = "java.math.BigInteger";
    /** Below this, copying the operands into limbs costs more than it saves. */
    private static final int FEWEST_INTS = 6;
    /** Below this, the JDK's exponentiation on the Montgomery products is faster. */
    private static final int FEWEST_INTS_OF_A_MODULUS = 16;
    private static final int P256_LIMBS = 5;

    /**
     * {@code product} gets as many ints as both factors have, and may be a factor's array. A root may not be inlined, which would slow every
     * program's small products down. So this and the next two have no trigger.
     */
    public static final Routine MULTIPLY = Routine.intrinsic("void multiplyToLen(address x, int xInts, address y, int yInts, address product)",
            HOLDER)
            .serving("`BigInteger`'s products of 6 to 512 ints")
            .replacing("static int[] implMultiplyToLen(int[] x, int xInts, int[] y, int yInts, int[] product)",
                    site -> site.finish(site.get("product"),
                    counted(site, "x", "xInts"), site.get("xInts"), counted(site, "y", "yInts"), site.get("yInts"), ints(site, "product")))
            .calledBy("multiplyToLen([II[II[I)[I").triggeredBy()
            .testedBy(NumberCases.MULTIPLY, 0xd6ed0116ed0e6b56L)
            .tiers(() -> List.of(Products.multiply()));
    public static final Routine SQUARE = Routine.intrinsic("void squareToLen(address x, int ints, address product)", HOLDER)
            .serving("Its squares of 6 to 512 ints")
            .replacing("static int[] implSquareToLen(int[] x, int ints, int[] product, int productInts)",
                    site -> site.finish(site.get("product"), counted(site, "x", "ints"), site.get("ints"), ints(site, "product")))
            .calledBy("squareToLen([II[I)[I").triggeredBy()
            .testedBy(NumberCases.SQUARE, 0x412db03783c5f5faL)
            .tiers(() -> List.of(Products.square()));
    /** Adds x times the unsigned {@code factor} to as many ints of {@code sum}, and returns the int that is carried out. */
    public static final Routine MULTIPLY_ADD = Routine.intrinsic("int mulAdd(address sum, address x, int ints, int factor)", HOLDER)
            .serving("Its products by one int, of up to 512 ints")
            .replacing("static int implMulAdd(int[] sum, int[] x, int fromEnd, int ints, int factor)", BigNumbers::multiplyAdd)
            .calledBy("mulAdd([I[IIII)I").triggeredBy()
            .testedBy(NumberCases.MULTIPLY_ADD, 0xf40bf9b2c3916a5cL)
            .tiers(() -> List.of(Products.multiplyAdd()));

    /** x y / 2^(32 ints) modulo the odd n, fully reduced. {@code ints} is even, x and y are below n, and {@code inverse} is -1 / n modulo 2^64. */
    public static final Routine MONTGOMERY_MULTIPLY = Routine
            .intrinsic("void montgomeryMultiply(address x, address y, address n, int ints, long inverse, address product)", HOLDER)
            .serving("The products of the exponentiations that `modPow` leaves to the JDK")
            .replacing("static int[] implMontgomeryMultiply(int[] x, int[] y, int[] n, int ints, long inverse, int[] product)",
                    site -> site.finish(site.get("product"), ints(site, "x"), ints(site, "y"), ints(site, "n"), site.get("ints"), site.get("inverse"),
                            ints(site, "product")))
            .calledBy("montgomeryMultiply([I[I[IIJ[I)[I").relyingOn("BigInteger.oddModPow")
            .testedBy(NumberCases.MONTGOMERY_MULTIPLY, 0xea87cee46d6bcc42L)
            .tiers(() -> List.of(Montgomery.multiply()));
    public static final Routine MONTGOMERY_SQUARE = Routine
            .intrinsic("void montgomerySquare(address x, address n, int ints, long inverse, address product)", HOLDER)
            .serving("The squares in them")
            .replacing("static int[] implMontgomerySquare(int[] x, int[] n, int ints, long inverse, int[] product)",
                    site -> site.finish(site.get("product"), ints(site, "x"), ints(site, "n"), site.get("ints"), site.get("inverse"),
                            ints(site, "product")))
            .calledBy("montgomerySquare([I[IIJ[I)[I").relyingOn("BigInteger.oddModPow")
            .testedBy(NumberCases.MONTGOMERY_SQUARE, 0x4beedc5d99d50ce1L)
            .tiers(() -> List.of(Montgomery.square()));

    /**
     * x y / 2^260 modulo P-256's prime, in five longs of base 2^52, low first. The factors' limbs are from 0 to 2^56. The prime is subtracted
     * at most once, which reduces the product fully if a factor is below it and the other below 2^260. {@code product} may be a factor.
     */
    public static final Routine P256_MULTIPLY = Routine.intrinsic("void intpoly_montgomeryMult_P256(address x, address y, address product)",
                    "sun.security.util.math.intpoly.MontgomeryIntegerPolynomialP256")
            .serving("The JDK's own field multiplication for P-256, where `nistCurves` leaves it work")
            .replacingInside("void mult(long[] x, long[] y, long[] product)", false,
                    site -> site.finish(null, limbs(site, "x"), limbs(site, "y"), limbs(site, "product")))
            .leavingRegisters()
            .testedBy(NumberCases.P256_MULTIPLY, 0x02661854b8a35dedL)
            .tiers(() -> List.of(P256.kernel()));

    /** See {@link PowerWork}. */
    public static final Routine POWER = Routine.intrinsic("int modPow(address work)", HOLDER)
            .serving("`BigInteger.modPow` with an odd modulus of 16 to 512 ints, and so RSA, DH and DSA. HotSpot has no such intrinsic.")
            .replacingSome("BigInteger modPow(BigInteger exponent, BigInteger modulus)", PowerGlue.class, site -> {
                fallBackOutside(site, site.length(site.field(site.get("modulus"), "mag")), FEWEST_INTS_OF_A_MODULUS);
                site.between("before", "after", PowerWork.HEADER, site.all("modulus", PluginSite.THIS, "exponent"));
            })
            .otherwiseLeaking("the JDK's Java code branches on the exponent and indexes a table with it")
            .testedBy(NumberCases.POWER, 0x45beeb015f35861bL)
            .tiers(() -> List.of(PowerKernel.kernel()));

    public static final Family FAMILY = new Family(BigNumbers.class,
            List.of(MULTIPLY, SQUARE, MULTIPLY_ADD, MONTGOMERY_MULTIPLY, MONTGOMERY_SQUARE, P256_MULTIPLY, POWER),
            List.of(Use.of("RSA, DH", "the exponent", POWER).leaking("BigInteger's divisions", "the JDK's Java code branches on their numbers"),
                    Use.of("P-256's field", "products", P256_MULTIPLY)),
            List.of(new Family.Headline("RSA, DH", POWER)));

    private BigNumbers() {
    }

    /** The count may be negative. */
    private static void multiplyAdd(PluginSite site) {
        ValueNode count = site.get("ints");
        fallBackOutside(site, count, 1);
        site.finishWithResult(site.intsFromEnd(site.get("sum"), site.sum(site.get("fromEnd"), count)), ints(site, "x"), count, site.get("factor"));
    }

    private static ValueNode counted(PluginSite site, String array, String count) {
        fallBackOutside(site, site.get(count), FEWEST_INTS);
        return ints(site, array);
    }

    private static void fallBackOutside(PluginSite site, ValueNode count, int fewest) {
        site.fallBackIf(site.minus(count, site.constant(fewest)), Condition.AT, site.constant(MOST_INTS - fewest));
    }

    private static ValueNode ints(PluginSite site, String array) {
        return site.start(site.get(array), JavaKind.Int);
    }

    /** The JDK has not checked these. */
    private static ValueNode limbs(PluginSite site, String array) {
        return site.start(site.withLength(site.get(array), site.constant(P256_LIMBS)), JavaKind.Long);
    }
}
