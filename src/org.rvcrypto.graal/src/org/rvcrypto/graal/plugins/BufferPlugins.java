// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;
import jdk.graal.compiler.nodes.calc.OrNode;
import jdk.graal.compiler.nodes.calc.RightShiftNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.kernel.Routine;

/** The plugins of Poly1305, GHASH and GCM on buffers, and those of their {@link BufferPieces}. */
final class BufferPlugins {
    /** The place of the methods in the catalogue's entries. */
    static final int ON_BUFFERS = 1;
    static final String GCTR = "com.sun.crypto.provider.GCTR";
    static final String ENGINE = "com.sun.crypto.provider.GaloisCounterMode$GCMEngine";
    static final String ENCRYPTING_ENGINE = "com.sun.crypto.provider.GaloisCounterMode$GCMEncrypt";

    private static final String ELEMENT = "sun.security.util.math.intpoly.IntegerPolynomial$Element";
    private static final int BLOCK_BYTES = 16;
    /** The byte that leads the 32 bits that count in GCM. Below this value, no buffer is long enough to make them wrap. */
    private static final int COUNTER_LEAD = 12;
    private static final int MAY_WRAP = (byte) 0xf8;

    private final KernelPlugins plugins;

    private BufferPlugins(KernelPlugins plugins) {
        this.plugins = plugins;
    }

    static void register(KernelPlugins plugins) {
        BufferPlugins self = new BufferPlugins(plugins);
        plugins.replaceInstance(Routine.POLY1305, ON_BUFFERS, (site, _) -> site.inPieces(BufferPieces.class, "poly1305"));
        plugins.replaceInstance(Routine.GHASH, ON_BUFFERS, (site, _) -> site.inPieces(BufferPieces.class, "ghash"));
        if (plugins.choice(Routine.CTR) != null && plugins.choice(Routine.GHASH) != null) {
            plugins.replaceInstance(Routine.GCM, ON_BUFFERS, (site, _) -> gcm(site));
        }
        plugins.registerPiece(BufferPieces.class, "isEncrypting", site -> site.returnWhether(site.isInstance(site.argument(0), ENCRYPTING_ENGINE)));
        plugins.registerPiece(BufferPieces.class, "ghashOf", site -> site.returnValue(site.field(site.known(site.argument(0), ENGINE), "ghash")));
        plugins.registerPiece(BufferPieces.class, "absorbPiece", self::absorbPiece);
        plugins.registerPiece(BufferPieces.class, "ctrPiece", self::ctrPiece);
        plugins.registerPiece(BufferPieces.class, "gcmPiece", self::gcmPiece);
    }

    /** (engine, source, target) */
    private static void gcm(CallSite site) {
        ValueNode source = site.argument(1);
        ValueNode target = site.argument(2);
        site.fallBackIfSwitchedOff(Routine.CTR);
        site.fallBackIfSwitchedOff(Routine.GHASH);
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
    private void absorbPiece(CallSite site) {
        Choice choice = plugins.choice(site.constantArgument(0, Routine.class));
        ValueNode hash = site.known(site.argument(1), choice.intrinsic().methods().getFirst().holder());
        ValueNode length = site.argument(4);
        if (choice.routine() == Routine.POLY1305) {
            site.finish(choice, null, site.inBuffer(site.argument(2), site.argument(3)), length, limbs(site, hash, "a"), limbs(site, hash, "r"));
        } else {
            site.finish(choice, null, longs(site, hash, "state"), longs(site, hash, "subkeyHtbl"), site.inBuffer(site.argument(2), site.argument(3)),
                    site.add(RightShiftNode.create(length, Integer.numberOfTrailingZeros(BLOCK_BYTES), NodeView.DEFAULT)));
        }
    }

    /** (engine, source, from, target, to, length), as the next. */
    private void ctrPiece(CallSite site) {
        ValueNode gctr = site.field(site.known(site.argument(0), ENGINE), "gctr");
        AesPlugins.ctr(site, plugins.choice(Routine.CTR), gctr, site.knownAes(gctr), null, site.inBuffer(site.argument(1), site.argument(2)),
                site.inBuffer(site.argument(3), site.argument(4)), site.argument(5));
    }

    private void gcmPiece(CallSite site) {
        ValueNode engine = site.known(site.argument(0), ENGINE);
        ValueNode gctr = site.field(engine, "gctr");
        ValueNode ghash = site.field(engine, "ghash");
        ValueNode out = site.inBuffer(site.argument(3), site.argument(4));
        site.finish(plugins.choice(Routine.GCM), null, site.inBuffer(site.argument(1), site.argument(2)), site.argument(5), out, out,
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
