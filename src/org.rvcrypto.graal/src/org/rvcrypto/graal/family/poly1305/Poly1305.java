// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.poly1305;

import java.util.List;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.poly1305.runtime.Poly1305Cases;
import org.rvcrypto.graal.family.poly1305.runtime.Poly1305Pieces;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.plugins.PluginSite;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.pieces.BufferPieces;

/** Poly1305. The JDK has checked its ranges, and its own code is constant-time too. */
public final class Poly1305 {
    private static final String HOLDER = "com.sun.crypto.provider.Poly1305";
    private static final String INTPOLY = "sun.security.util.math.intpoly.";
    private static final String ELEMENT = INTPOLY + "IntegerPolynomial$Element";

    /**
     * Whole blocks, each with 2^128 added. {@code a} and the clamped {@code r} are five longs in base 2^26, low first. In {@code a}, before
     * and after, limbs 0 to 3 are below 2^26 and limb 4 below 2^27; it need not be fully reduced.
     */
    public static final Routine BLOCKS = Routine.intrinsic("void poly1305_processBlocks(address data, int length, address a, address r)", HOLDER)
            .serving("ChaCha20-Poly1305, on arrays and buffers")
            .replacing("void processMultipleBlocks(byte[] data, int offset, int length, long[] accumulator, long[] r)",
                    site -> site.inPieces(Poly1305Pieces.class, "onArray"))
            .replacing("void processMultipleBlocks(ByteBuffer data, int length)", site -> site.inPieces(Poly1305Pieces.class, "onBuffer"))
            .atPiece(Poly1305Pieces.class, "piece", null, site -> site.finish(null, site.bytes("data", "offset"), site.get("length"),
                    site.start(site.get("accumulator"), JavaKind.Long), site.start(site.get("r"), JavaKind.Long)))
            .atPiece(BufferPieces.class, "absorbPiece", BufferPieces.Hash.POLY1305, Poly1305::onBuffer)
            .calledBy("engineUpdate([BII)V", "engineUpdate(Ljava/nio/ByteBuffer;)V")
            .relyingOn("java.nio.ByteBuffer", "Poly1305.engineInit", INTPOLY + "IntegerPolynomial1305.<init>", ELEMENT + ".getLimbs")
            .testedBy(Poly1305Cases.BLOCKS, 0xbca682a3d5a3ac05L)
            .tiers(() -> List.of(Poly1305Vector.kernel(), Poly1305Scalar.kernel("mul-unaligned", Extension.FAST_MISALIGNED),
                    Poly1305Scalar.kernel("mul")));

    /** The tag gets the reduced {@code a} plus {@code s}, which has the same form. Then {@code a} and the 16 bytes of {@code block} are cleared. */
    public static final Routine TAG = Routine.intrinsic("void poly1305_tag(address a, address s, address block, address tag)", HOLDER)
            .serving("Its tag. HotSpot has no such intrinsic.")
            .replacingInside("byte[] engineDoFinal()", false, Poly1305::tag).asShortcut()
            .relyingOn("Poly1305.<init>", "Poly1305.engineReset", "Poly1305.setRSVals", INTPOLY + "IntegerPolynomial1305.<init>", ELEMENT)
            .testedBy(Poly1305Cases.TAG, 0xaa37bf573c5cc736L)
            .tiers(() -> List.of(new Kernel("scalar", Timing.CONSTANT, Poly1305Scalar::tag)));

    public static final Family FAMILY = new Family(Poly1305.class, List.of(BLOCKS, TAG), List.of(),
            List.of(new Family.Headline("Poly1305", BLOCKS)));

    private Poly1305() {
    }

    private static void onBuffer(PluginSite site) {
        ValueNode mac = site.known(site.get("hash"), HOLDER);
        site.finish(null, site.inBuffer("data", "start"), site.get("length"), limbs(site, mac, "a"), limbs(site, mac, "r"));
    }

    /** ChaCha20-Poly1305 pads its input, and so leaves no partial block. */
    private static void tag(PluginSite site) {
        ValueNode mac = site.get(PluginSite.THIS);
        site.fallBackIf(site.field(mac, "blockOffset"), Condition.NE, site.constant(0));
        ValueNode tag = site.newBytes(site.constant(16));
        site.finish(tag, limbs(site, mac, "a"), limbs(site, mac, "s"), site.start(site.field(mac, "block"), JavaKind.Byte),
                site.start(tag, JavaKind.Byte));
    }

    private static ValueNode limbs(PluginSite site, ValueNode mac, String number) {
        return site.start(site.field(site.known(site.field(mac, number), ELEMENT), "limbs"), JavaKind.Long);
    }
}
