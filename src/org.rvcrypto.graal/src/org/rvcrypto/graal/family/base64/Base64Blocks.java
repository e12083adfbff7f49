// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.base64;

import java.util.List;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.IntegerEqualsNode;
import jdk.graal.compiler.nodes.calc.MulNode;
import jdk.graal.compiler.nodes.calc.NarrowNode;
import jdk.graal.compiler.nodes.calc.SignExtendNode;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.base64.runtime.Base64Cases;
import org.rvcrypto.graal.family.base64.runtime.Base64Pieces;
import org.rvcrypto.graal.plugins.InvocationSite;
import org.rvcrypto.graal.plugins.PluginSite;

/**
 * {@code java.util.Base64}. A group is three bytes, or four characters. {@code url} is 1 for the alphabet of URLs, and otherwise 0. Nothing
 * overlaps. The JDK works its ranges out from data that another thread may change, so they are checked again here.
 */
public final class Base64Blocks {
    /** The longest line of MIME. */
    private static final int LINE_GROUPS = 19;
    private static final long THIRD = Math.ceilDiv(1L << Integer.SIZE, 3);
    private static final String BY_TABLES = "the JDK's Java code indexes tables with secrets";

    public static final Routine ENCODE = Routine.intrinsic("void base64_encodeBlock(address in, address out, int groups, int url)",
            "java.util.Base64$Encoder")
            .serving("`java.util.Base64`'s encoders: basic, URL and MIME. The JDK keeps its streams in Java.")
            .replacing("void encodeBlock(byte[] in, int start, int end, byte[] out, int outStart, boolean url)", Base64Blocks::encode)
            .atPiece(Base64Pieces.class, "piece", null,
                    site -> site.finish(null, site.bytes("in", "start"), site.bytes("out", "outStart"), third(site, length(site)), site.get("url")))
            .calledBy("encode0([BII[B)I")
            .leavingRegisters().otherwiseLeaking(BY_TABLES)
            .testedBy(Base64Cases.ENCODE, 0xd5886c7b73528030L)
            .tiers(() -> List.of(EncodeVector.kernel(), Base64Scalar.encoder()));

    /** Stops before the first group with a byte outside the alphabet, padding included, and returns how many bytes it wrote. */
    public static final Routine DECODE = Routine.intrinsic("int base64_decodeBlock(address in, address out, int groups, int url)",
            "java.util.Base64$Decoder")
            .serving("Its decoders")
            .replacing("int decodeBlock(byte[] in, int start, int end, byte[] out, int outStart, boolean url, boolean mime)", Base64Blocks::decode)
            .calledBy("decode0([BII[B)I")
            .leavingRegisters().otherwiseLeaking(BY_TABLES)
            .testedBy(Base64Cases.DECODE, 0x036bf6ed38d64cd4L)
            .tiers(() -> List.of(DecodeVector.kernel(), Base64Scalar.decoder()));

    public static final Family FAMILY = new Family(Base64Blocks.class, List.of(ENCODE, DECODE),
            List.of(Use.of("Base64 encoding", "the data", ENCODE).leaking("a last partial group, and streams", BY_TABLES),
                    Use.of("Base64 decoding", "the data", DECODE).leaking("the last group, all of MIME, and streams", BY_TABLES)),
            List.of(new Family.Headline("Base64", ENCODE)));

    private Base64Blocks() {
    }

    /** For whole groups. */
    private static void encode(InvocationSite site) {
        ValueNode length = length(site);
        site.withRange("in", "start", length);
        site.withRange("out", "outStart", site.sum(length, third(site, length)));
        site.inPieces(Base64Pieces.class, "encode");
    }

    /**
     * The JDK lets a call stop after any group, and calls again for the rest. So the kernel gets no more than one piece, or one line, and no
     * more than the output has room for.
     */
    private static void decode(PluginSite site) {
        ValueNode length = length(site);
        ValueNode in = site.checkedBytes("in", "start", length);
        ValueNode out = site.checkedBytes("out", "outStart", site.constant(0));
        ValueNode room = site.minus(site.length(site.get("out")), site.get("outStart"));
        ValueNode most = site.select(IntegerEqualsNode.create(site.get("mime"), site.constant(0), NodeView.DEFAULT),
                site.constant(Base64Pieces.GROUPS), site.constant(LINE_GROUPS));
        site.finishWithResult(in, out, site.least(site.least(site.shiftedRight(length, 2), most), third(site, room)), site.get("url"));
    }

    private static ValueNode length(PluginSite site) {
        return site.minus(site.get("end"), site.get("start"));
    }

    /** Of a number that is not negative. */
    private static ValueNode third(PluginSite site, ValueNode number) {
        ValueNode scaled = MulNode.create(SignExtendNode.create(number, Long.SIZE, NodeView.DEFAULT), ConstantNode.forLong(THIRD), NodeView.DEFAULT);
        return site.add(NarrowNode.create(site.shiftedRight(scaled, Integer.SIZE), Integer.SIZE, NodeView.DEFAULT));
    }
}
