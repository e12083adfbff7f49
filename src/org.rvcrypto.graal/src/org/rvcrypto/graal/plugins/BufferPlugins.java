// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import static org.rvcrypto.graal.runtime.pieces.BufferPieces.ENCRYPTING_ENGINE;
import static org.rvcrypto.graal.runtime.pieces.BufferPieces.ENGINE;

import java.util.List;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;
import jdk.graal.compiler.nodes.calc.OrNode;
import jdk.graal.compiler.nodes.calc.RightShiftNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.runtime.ReplacedMethods;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.runtime.pieces.BufferPieces;

/** The plugins of Poly1305, GHASH and GCM on buffers, and those of their {@link BufferPieces}. */
final class BufferPlugins {
    private static final String ELEMENT = "sun.security.util.math.intpoly.IntegerPolynomial$Element";
    private static final List<Routine> GCM_AND_ITS_PASSES = List.of(Routine.GCM, Routine.CTR, Routine.GHASH);
    private static final int BLOCK_BYTES = 16;
    /** The byte that leads the 32 bits that count in GCM. Below this value, no buffer is long enough to make them wrap. */
    private static final int COUNTER_LEAD = 12;
    private static final int MAY_WRAP = (byte) 0xf8;

    private BufferPlugins() {
    }

    static void register(KernelPlugins plugins) {
        plugins.replaceInstance(Routine.POLY1305, ReplacedMethods.onBuffers(Routine.POLY1305),
                (site, _) -> site.inPieces(BufferPieces.class, "poly1305"));
        plugins.replaceInstance(Routine.GHASH, ReplacedMethods.onBuffers(Routine.GHASH), (site, _) -> site.inPieces(BufferPieces.class, "ghash"));
        plugins.register(ReplacedMethods.onBuffers(Routine.GCM), false,
                builder -> GCM_AND_ITS_PASSES.stream().allMatch(routine -> plugins.vouchesFor(builder, routine)), BufferPlugins::gcm);
        plugins.registerPiece(BufferPieces.class, "isEncrypting", site -> site.returnWhether(site.isInstance(site.argument(0), ENCRYPTING_ENGINE)));
        plugins.registerPiece(BufferPieces.class, "ghashOf", site -> site.returnValue(site.field(site.known(site.argument(0), ENGINE), "ghash")));
        plugins.registerPiece(BufferPieces.class, "absorbPiece", BufferPlugins::absorbPiece);
        plugins.registerPiece(BufferPieces.class, "ctrPiece", BufferPlugins::ctrPiece);
        plugins.registerPiece(BufferPieces.class, "gcmPiece", BufferPlugins::gcmPiece);
    }

    /** (engine, source, target) */
    private static void gcm(CallSite site) {
        ValueNode source = site.argument(1);
        ValueNode target = site.argument(2);
        GCM_AND_ITS_PASSES.forEach(site::fallBackIfSwitchedOff);
        // Between two arrays, the JDK reaches the kernel by itself.
        site.fallBackIf(site.add(OrNode.create(isDirect(site, source), isDirect(site, target), NodeView.DEFAULT)), Condition.EQ, site.constant(0));
        ValueNode gctr = site.field(site.argument(0), "gctr");
        site.aesOrFallBack(gctr);
        site.fallBackIf(site.element(site.field(gctr, "counter"), COUNTER_LEAD, JavaKind.Byte), Condition.AE, site.constant(MAY_WRAP));
        // The JDK misses some output that starts inside the input, and its copies then hide that for a short message.
        ValueNode lead = site.minus(place(site, target), place(site, source));
        ValueNode remaining = site.minus(site.field(source, "limit"), site.field(source, "position"));
        site.fallBackIf(site.plus(lead, site.constant(-1)), Condition.BT, site.unsigned(remaining));
        site.inPieces(BufferPieces.class, "gcm");
    }

    /** (routine, hash, data, start, length) */
    private static void absorbPiece(CallSite site) {
        Routine routine = site.constantArgument(0, Routine.class);
        ValueNode hash = site.known(site.argument(1), ReplacedMethods.holder(routine));
        ValueNode length = site.argument(4);
        if (routine == Routine.POLY1305) {
            site.finish(routine, null, site.inBuffer(site.argument(2), site.argument(3)), length, limbs(site, hash, "a"), limbs(site, hash, "r"));
        } else {
            site.finish(routine, null, longs(site, hash, "state"), longs(site, hash, "subkeyHtbl"), site.inBuffer(site.argument(2), site.argument(3)),
                    site.add(RightShiftNode.create(length, Integer.numberOfTrailingZeros(BLOCK_BYTES), NodeView.DEFAULT)));
        }
    }

    /** (engine, source, from, target, to, length), as the next. */
    private static void ctrPiece(CallSite site) {
        ValueNode gctr = site.field(site.known(site.argument(0), ENGINE), "gctr");
        AesPlugins.ctr(site, Routine.CTR, gctr, site.knownAes(gctr), null, site.inBuffer(site.argument(1), site.argument(2)),
                site.inBuffer(site.argument(3), site.argument(4)), site.argument(5));
    }

    private static void gcmPiece(CallSite site) {
        ValueNode engine = site.known(site.argument(0), ENGINE);
        ValueNode gctr = site.field(engine, "gctr");
        ValueNode ghash = site.field(engine, "ghash");
        ValueNode out = site.inBuffer(site.argument(3), site.argument(4));
        site.finish(Routine.GCM, null, site.inBuffer(site.argument(1), site.argument(2)), site.argument(5), out, out,
                site.key(site.knownAes(gctr)), longs(site, ghash, "state"), longs(site, ghash, "subkeyHtbl"),
                site.start(site.field(gctr, "counter"), JavaKind.Byte));
    }

    private static ValueNode isDirect(CallSite site, ValueNode buffer) {
        return site.select(IsNullNode.create(site.field(buffer, "hb")), site.constant(1), site.constant(0));
    }

    /** The address of a direct buffer's position. That of any other is far below it. */
    private static ValueNode place(CallSite site, ValueNode buffer) {
        return site.plus(site.field(buffer, "address"), site.field(buffer, "position"));
    }

    private static ValueNode limbs(CallSite site, ValueNode mac, String number) {
        return longs(site, site.known(site.field(mac, number), ELEMENT), "limbs");
    }

    private static ValueNode longs(CallSite site, ValueNode object, String field) {
        return site.start(site.field(object, field), JavaKind.Long);
    }
}
