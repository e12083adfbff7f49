// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes;

import java.util.List;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.ObjectEqualsNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.aes.runtime.AesCases;
import org.rvcrypto.graal.family.aes.scalar.FeedbackPasses;
import org.rvcrypto.graal.family.aes.scalar.FeedbackPasses.Feedback;
import org.rvcrypto.graal.plugins.OwnRootSite;

/** OFB and CFB, where a whole block is fed back. Each takes one or more blocks, and {@code chain} is the JDK's register. */
public final class FeedbackModes {
    private static final int BLOCK = 16;

    public static final Routine OFB = mode("ofb_AESCrypt", "OutputFeedback", "encrypt")
            .serving("AES-OFB. HotSpot has no such intrinsic, nor the next two.")
            .testedBy(AesCases.CHAINED_ENCRYPT, 0x8d2f6b7b99700561L)
            .tiers(() -> FeedbackPasses.kernels(Feedback.OUTPUT, BlockModes.CBC_ENCRYPT));

    public static final Routine CFB_ENCRYPT = mode("cfb_encryptAESCrypt", "CipherFeedback", "encrypt")
            .serving("AES-CFB encryption, with 128 bits of feedback")
            .testedBy(AesCases.CHAINED_ENCRYPT, 0x2508787061d6290eL)
            .tiers(() -> FeedbackPasses.kernels(Feedback.CIPHERTEXT_MADE, BlockModes.CBC_ENCRYPT));

    public static final Routine CFB_DECRYPT = mode("cfb_decryptAESCrypt", "CipherFeedback", "decrypt")
            .serving("AES-CFB decryption")
            .testedBy(AesCases.CHAINED_ENCRYPT, 0xac6835244799a5c7L)
            .tiers(() -> FeedbackPasses.kernels(Feedback.CIPHERTEXT_GIVEN, BlockModes.ECB_ENCRYPT));

    static final List<Routine> ROUTINES = List.of(OFB, CFB_ENCRYPT, CFB_DECRYPT);
    static final List<Use> USES = List.of(use("AES/OFB", OFB), use("AES/CFB encryption", CFB_ENCRYPT), use("AES/CFB decryption", CFB_DECRYPT));

    private FeedbackModes() {
    }

    private static Routine mode(String name, String holder, String method) {
        return BlockModes.mode(name + BlockModes.CHAINED + ")", holder, BlockModes.ENCRYPT_BLOCK)
                .replacingInside("int " + method + BlockModes.MANY_BLOCKS, true, FeedbackModes::wholeBlocks);
    }

    private static Use use(String name, Routine routine) {
        return Use.of(name, "whole blocks", routine).and("the rest", BlockModes.ENCRYPT_BLOCK);
    }

    /** The JDK has checked nothing. It keeps shorter feedback, and output that would overwrite input before that is read. */
    private static void wholeBlocks(OwnRootSite site) {
        ValueNode mode = site.get(OwnRootSite.THIS);
        ValueNode length = site.get("length");
        ValueNode from = site.get("inOffset");
        ValueNode to = site.get("outOffset");
        ValueNode aes = JdkAes.orFallBack(site, mode);
        site.fallBackIf(site.field(mode, "numBytes"), Condition.NE, site.constant(BLOCK));
        site.fallBackIf(site.masked(site.minus(length, site.constant(BLOCK)), Integer.MIN_VALUE | BLOCK - 1), Condition.NE, site.constant(0));
        ValueNode in = site.withRange("in", "inOffset", length);
        ValueNode out = site.withRange("out", "outOffset", length);
        ValueNode lead = site.select(ObjectEqualsNode.create(in, out, NodeView.DEFAULT), site.minus(to, from), length);
        site.fallBackIf(site.minus(lead, site.constant(1)), Condition.BT, site.minus(length, site.constant(1)));
        ValueNode key = site.nonNull(site.field(aes, "K"));
        ValueNode chain = site.nonNull(site.field(mode, "register"));
        site.finishInPieces(length, (done, piece) -> new ValueNode[] {site.bytes(in, site.sum(from, done)), site.bytes(out, site.sum(to, done)),
            site.start(key, JavaKind.Int), site.start(chain, JavaKind.Byte), piece},
                done -> new ValueNode[] {mode, in, site.sum(from, done), length, out, site.sum(to, done), site.constant(0),
                    site.shiftedRight(site.minus(length, done), Integer.numberOfTrailingZeros(BLOCK))});
    }
}
