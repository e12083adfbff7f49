// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes;

import java.util.List;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;
import jdk.graal.compiler.nodes.calc.OrNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.aes.runtime.AesCases;
import org.rvcrypto.graal.family.aes.runtime.GcmPieces;
import org.rvcrypto.graal.family.aes.zvkned.GcmZvkned;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.plugins.InvocationSite;
import org.rvcrypto.graal.plugins.PluginSite;

/** The bulk of AES-GCM. */
public final class Gcm {
    private static final String BUFFER = "Ljava/nio/ByteBuffer;";
    /** The byte that leads the 32 bits that count. Below this value, no buffer is long enough to make them wrap. */
    private static final int COUNTER_LEAD = 12;
    private static final int MAY_WRAP = (byte) 0xf8;

    /**
     * Whole blocks: counter mode in which only the low 32 bits count, and GHASH of the ciphertext. {@code ct} equals {@code out} in
     * encryption, and {@code in} in decryption, where input and output never overlap.
     */
    public static final Routine CRYPT = JdkAes.routine("void galoisCounterMode_AESCrypt(address in, int length, address ct, address out, "
                    + "address key, address state, address subkeys, address counter)", "GaloisCounterMode")
            .serving("AES-GCM from 512 bytes, and encryption on direct buffers, unless `gcm_message` takes the whole message")
            .replacing("static int implGCMCrypt0(byte[] in, int inOffset, int length, byte[] ct, int ctOffset, byte[] out, int outOffset, GCTR gctr, "
                    + "GHASH ghash)", Gcm::onArrays)
            .replacing("int GaloisCounterMode$GCMEngine.implGCMCrypt(ByteBuffer source, ByteBuffer target)", Gcm::onBuffers, BlockModes.CTR,
                    Ghash.BLOCKS)
            .atPiece(GcmPieces.class, "isEncrypting", null,
                    site -> site.returnValue(site.whether(site.isInstance(site.get("engine"), GcmPieces.ENCRYPTING_ENGINE))))
            .atPiece(GcmPieces.class, "ghashOf", null, site -> site.returnValue(site.field(site.known(site.get("engine"), GcmPieces.ENGINE),
                    "ghash")))
            .atPiece(GcmPieces.class, "gcmPiece", null, Gcm::piece)
            .calledBy("implGCMCrypt([BII[BI[BILcom/sun/crypto/provider/GCTR;Lcom/sun/crypto/provider/GHASH;)I")
            .withShortcuts("GaloisCounterMode$GCMEncrypt.doUpdate(" + BUFFER + BUFFER + ")I",
                    "GaloisCounterMode$GCMEngine.doLastBlock(Lcom/sun/crypto/provider/GaloisCounterMode$GCMOperation;" + BUFFER.repeat(3) + ")I")
            .relyingOn("java.nio.ByteBuffer", "AESCrypt.encryptBlock", "GCTR.<init>", "GCTR.update", "GHASH.<init>", "GHASH.update",
                    "GaloisCounterMode$GCMEncrypt")
            .otherwise(BlockModes.CTR)
            .testedBy(AesCases.GCM, 0xa54e15378d2dac53L)
            .tiers(() -> List.of(GcmZvkned.kernel(BlockModes.CTR, Ghash.BLOCKS), GcmTwoPass.kernel(BlockModes.CTR, Ghash.BLOCKS)));

    static final Use USE = Use.of("AES/GCM", "the data", CRYPT).after("the tag's mask, short calls and decryption in place", BlockModes.CTR)
            .after("the hash key and a last partial block", BlockModes.ENCRYPT_BLOCK).and("the tag", Ghash.BLOCKS);

    private Gcm() {
    }

    /** The JDK has checked no range. The method returns how much it did: all whole blocks. */
    private static void onArrays(PluginSite site) {
        ValueNode aes = JdkAes.orFallBack(site, site.get("gctr"));
        ValueNode length = site.masked(site.get("length"), -16);
        finish(site, site.get("gctr"), site.get("ghash"), aes, length, site.checkedBytes("in", "inOffset", length),
                site.checkedBytes("ct", "ctOffset", length), site.checkedBytes("out", "outOffset", length));
    }

    private static void onBuffers(InvocationSite site) {
        ValueNode source = site.get("source");
        ValueNode target = site.get("target");
        // Between two arrays, the JDK reaches the kernel by itself.
        site.fallBackIf(site.add(OrNode.create(isDirect(site, source), isDirect(site, target), NodeView.DEFAULT)), Condition.EQ, site.constant(0));
        ValueNode gctr = site.field(site.get(PluginSite.THIS), "gctr");
        JdkAes.orFallBack(site, gctr);
        site.fallBackIf(site.element(site.field(gctr, "counter"), COUNTER_LEAD, JavaKind.Byte), Condition.AE, site.constant(MAY_WRAP));
        // The JDK misses some output that starts inside the input, and its copies then hide that for a short message.
        ValueNode lead = site.minus(place(site, target), place(site, source));
        ValueNode remaining = site.minus(site.field(source, "limit"), site.field(source, "position"));
        site.fallBackIf(site.plus(lead, site.constant(-1)), Condition.BT, site.unsigned(remaining));
        site.inPieces(GcmPieces.class, "gcm");
    }

    private static void piece(PluginSite site) {
        ValueNode engine = site.known(site.get("engine"), GcmPieces.ENGINE);
        ValueNode gctr = site.field(engine, "gctr");
        ValueNode out = site.inBuffer("target", "to");
        finish(site, gctr, site.field(engine, "ghash"), JdkAes.known(site, gctr), site.get("length"), site.inBuffer("source", "from"), out, out);
    }

    private static void finish(PluginSite site, ValueNode gctr, ValueNode ghash, ValueNode aes, ValueNode length, ValueNode in, ValueNode ct,
            ValueNode out) {
        site.finish(length, in, length, ct, out, JdkAes.key(site, aes), Ghash.state(site, ghash), Ghash.subkeys(site, ghash),
                site.start(site.field(gctr, "counter"), JavaKind.Byte));
    }

    private static ValueNode isDirect(PluginSite site, ValueNode buffer) {
        return site.whether(IsNullNode.create(site.field(buffer, "hb")));
    }

    /** The address of a direct buffer's position. That of any other is far below it. */
    private static ValueNode place(PluginSite site, ValueNode buffer) {
        return site.plus(site.field(buffer, "address"), site.field(buffer, "position"));
    }
}
