// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.calc.IntegerEqualsNode;
import jdk.graal.compiler.nodes.calc.IntegerLessThanNode;
import jdk.graal.compiler.nodes.calc.MulNode;
import jdk.graal.compiler.nodes.calc.NarrowNode;
import jdk.graal.compiler.nodes.calc.RightShiftNode;
import jdk.graal.compiler.nodes.calc.SignExtendNode;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.runtime.pieces.Base64Pieces;

/** The plugins of Base64. The JDK works its ranges out from data that another thread may change, so they are checked again here. */
final class Base64Plugins {
    /** The longest line of MIME. */
    private static final int LINE_GROUPS = 19;
    private static final long THIRD = Math.ceilDiv(1L << Integer.SIZE, 3);

    private Base64Plugins() {
    }

    static void register(KernelPlugins plugins) {
        plugins.replaceInstance(Routine.BASE64_ENCODE, (site, _) -> encode(site));
        plugins.registerPiece(Base64Pieces.class, "encodePiece", site -> site.finish(Routine.BASE64_ENCODE, null,
                site.bytes(site.argument(1), site.argument(2)), site.bytes(site.argument(4), site.argument(5)), third(site, length(site)),
                site.argument(6)));
        plugins.replaceInstance(Routine.BASE64_DECODE, Base64Plugins::decode);
    }

    /** (encoder, in, start, end, out, outStart, url), for whole groups. */
    private static void encode(CallSite site) {
        ValueNode length = length(site);
        site.checkedBytes(site.argument(1), site.argument(2), length);
        site.checkedBytes(site.argument(4), site.argument(5), site.add(AddNode.create(length, third(site, length), NodeView.DEFAULT)));
        site.inPieces(Base64Pieces.class, "encode");
    }

    /**
     * (decoder, in, start, end, out, outStart, url, mime). The JDK lets a call stop after any group, and calls again for the rest. So the
     * kernel gets no more than one piece, or one line, and no more than the output has room for.
     */
    private static void decode(CallSite site, Routine routine) {
        ValueNode length = length(site);
        ValueNode in = site.checkedBytes(site.argument(1), site.argument(2), length);
        ValueNode out = site.checkedBytes(site.argument(4), site.argument(5), site.constant(0));
        ValueNode room = site.minus(site.length(site.argument(4)), site.argument(5));
        ValueNode most = site.select(IntegerEqualsNode.create(site.argument(7), site.constant(0), NodeView.DEFAULT),
                site.constant(Base64Pieces.GROUPS), site.constant(LINE_GROUPS));
        ValueNode groups = site.add(RightShiftNode.create(length, site.constant(2), NodeView.DEFAULT));
        site.finishWithResult(routine, in, out, least(site, least(site, groups, most), third(site, room)), site.argument(6));
    }

    private static ValueNode length(CallSite site) {
        return site.minus(site.argument(3), site.argument(2));
    }

    /** Of a number that is not negative. */
    private static ValueNode third(CallSite site, ValueNode number) {
        ValueNode wide = SignExtendNode.create(number, Long.SIZE, NodeView.DEFAULT);
        ValueNode scaled = MulNode.create(wide, ConstantNode.forLong(THIRD), NodeView.DEFAULT);
        return site.add(NarrowNode.create(RightShiftNode.create(scaled, site.constant(Integer.SIZE), NodeView.DEFAULT), Integer.SIZE,
                NodeView.DEFAULT));
    }

    private static ValueNode least(CallSite site, ValueNode left, ValueNode right) {
        return site.select(IntegerLessThanNode.create(left, right, NodeView.DEFAULT), left, right);
    }
}
