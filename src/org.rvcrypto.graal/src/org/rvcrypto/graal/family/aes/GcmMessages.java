// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes;

import java.util.List;
import java.util.function.Supplier;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.aes.runtime.AesCases;
import org.rvcrypto.graal.family.aes.runtime.GcmPieces;
import org.rvcrypto.graal.family.aes.runtime.GcmShape;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.plugins.OwnRootSite;
import org.rvcrypto.graal.plugins.PluginSite;

/** A whole message of AES-GCM in one call: a {@code doFinal} before which the cipher has had at most additional data. */
public final class GcmMessages {
    /** Beyond this the JDK's set-up is of no weight, and its two passes go in pieces that fit a cache. */
    private static final int LONGEST = 24 * 1024;
    private static final int SHORTEST_TAG = 12;
    private static final String HOLDER = "GaloisCounterMode";
    private static final String ON_ARRAYS = ".doFinal(byte[] in, int inOffset, int length, byte[] out, int outOffset)";

    /**
     * The length is without the tag, of 12 to 16 bytes, which follows the ciphertext. {@code first} is the first counter block. It returns 1, or
     * else 0 with the input as it was: for a wrong tag, a first counter other than 1, or output that starts in the input or 16 bytes behind it.
     */
    public static final Routine WHOLE = JdkAes.routine("int gcm_message(address in, address out, address key, address subkeys, address first, "
                    + "address additional, int length, int shape)", HOLDER)
            .serving("A whole AES-GCM message of up to 24 KiB, with its tag. HotSpot has no such intrinsic.")
            .replacingInside("int GaloisCounterMode$GCMEncrypt" + ON_ARRAYS, true, GcmMessages::onArrays)
            .replacingInside("int GaloisCounterMode$GCMDecrypt" + ON_ARRAYS, true, GcmMessages::onArrays)
            .replacingInside("int engineDoFinal(ByteBuffer source, ByteBuffer target)", true, GcmMessages::onBuffers)
            .asShortcut()
            .relyingOn("java.nio.ByteBuffer", "java.io.ByteArrayOutputStream", "GHASH.<init>", "GaloisCounterMode.init",
                    "GaloisCounterMode.engineDoFinal", "GaloisCounterMode$GCMEngine.<init>", "GaloisCounterMode$GCMEngine.updateAAD",
                    "GaloisCounterMode$GCMEngine.processAAD", "GaloisCounterMode$GCMEncrypt.doUpdate", "GaloisCounterMode$GCMDecrypt.doUpdate",
                    "GaloisCounterMode$GCMEncrypt.doFinal", "GaloisCounterMode$GCMDecrypt.doFinal")
            .otherwise(Gcm.CRYPT)
            .testedBy(AesCases.GCM_MESSAGE, 0xb1bd1021ffc768e4L)
            .tiers(() -> List.of(GcmMessageKernel.fused(Gcm.CRYPT, BlockModes.CTR, Ghash.BLOCKS),
                    GcmMessageKernel.twoPass(BlockModes.CTR, Ghash.BLOCKS)));

    private final OwnRootSite site;
    private final ValueNode engine;
    /** 1 or 0. */
    private final ValueNode decrypts;
    private final ValueNode cipher;
    private final ValueNode additional;
    private final ValueNode tagLength;
    private final ValueNode textLength;
    private final ValueNode outputLength;

    /** Leaves to the JDK an engine that has begun, and a cipher that must first get a new nonce. */
    private GcmMessages(OwnRootSite site, ValueNode engine, ValueNode inputLength) {
        this.site = site;
        this.engine = engine;
        LogicNode encrypts = site.isInstance(engine, GcmPieces.ENCRYPTING_ENGINE);
        decrypts = site.select(encrypts, site.constant(0), site.constant(1));
        cipher = site.nonNull(site.field(engine, "this$0"));
        additional = site.field(engine, "aadBuffer");
        site.fallBackIf(site.sum(site.field(engine, "aadProcessed"), site.field(cipher, "reInit")), Condition.NE, site.constant(0));
        tagLength = site.field(cipher, "tagLenBytes");
        site.fallBackIf(site.minus(tagLength, site.constant(SHORTEST_TAG)), Condition.AT, site.constant(16 - SHORTEST_TAG));
        textLength = site.select(encrypts, inputLength, site.minus(inputLength, tagLength));
        outputLength = site.select(encrypts, site.sum(inputLength, tagLength), textLength);
        site.fallBackIf(textLength, Condition.AT, site.constant(LONGEST));
    }

    /**
     * Whether this store drops the engine behind a message in buffers. A root stores no reference, and can do without this one: the JDK's
     * engine for decryption drops itself, and one that has encrypted refuses all work until {@code init} drops it.
     */
    public static boolean dropsSpentEngine(ResolvedJavaMethod method, ResolvedJavaField field) {
        return method.format("%h.%n(%p)").equals(HOLDER + ".engineDoFinal(ByteBuffer, ByteBuffer)") && field.getName().equals("engine");
    }

    private static void onArrays(OwnRootSite site) {
        GcmMessages message = new GcmMessages(site, site.get(PluginSite.THIS), site.get("length"));
        ValueNode in = site.withRange("in", "inOffset", site.get("length"));
        ValueNode out = site.withRange("out", "outOffset", message.outputLength);
        message.finish(() -> site.bytes(in, site.get("inOffset")), () -> site.bytes(out, site.get("outOffset")), () -> { });
    }

    /** The engine stays. The kernel changes nothing in it, so without its additional data it is as good as a new one. */
    private static void onBuffers(OwnRootSite site) {
        ValueNode source = withoutArena(site, "source");
        ValueNode target = withoutArena(site, "target");
        ValueNode from = site.field(source, "position");
        ValueNode end = site.field(source, "limit");
        ValueNode to = site.field(target, "position");
        GcmMessages message = new GcmMessages(site, site.nonNull(site.field(site.get(PluginSite.THIS), "engine")), site.minus(end, from));
        site.fallBackIf(site.field(target, "isReadOnly"), Condition.NE, site.constant(0));
        site.fallBackIf(site.minus(site.field(target, "limit"), to), Condition.LT, message.outputLength);
        message.finish(() -> site.inBuffer(source, from), () -> site.inBuffer(target, to), () -> {
            site.storeAsAtStart(source, "position", end);
            site.storeAsAtStart(target, "position", site.sum(to, message.outputLength));
            site.unlessNull(message.additional, stream -> {
                site.storeAsAtStart(stream, "count", site.constant(0));
                return ValueNode.EMPTY_ARRAY;
            });
        });
    }

    /** An arena could be closed during the call. */
    private static ValueNode withoutArena(PluginSite site, String name) {
        ValueNode buffer = site.nonNull(site.get(name));
        site.fallBackIf(site.whether(IsNullNode.create(site.field(buffer, "segment"))), Condition.EQ, site.constant(0));
        return buffer;
    }

    private void finish(Supplier<ValueNode> in, Supplier<ValueNode> out, Runnable stores) {
        ValueNode key = site.nonNull(site.field(site.exactlyOrFallBack(site.field(cipher, "blockCipher"), JdkAes.CLASS), "K"));
        ValueNode subkeys = site.nonNull(site.field(site.field(engine, "ghash"), Ghash.SUBKEYS));
        ValueNode first = site.nonNull(site.field(engine, "preCounterBlock"));
        ValueNode[] data = site.unlessNull(additional, stream -> {
            ValueNode count = site.field(stream, "count");
            site.fallBackIf(count, Condition.AT, site.constant(LONGEST));
            return new ValueNode[] {site.withLength(site.field(stream, "buf"), count), count};
        }, first, site.constant(0));
        ValueNode shape = site.sum(site.sum(site.shiftedLeft(data[1], GcmShape.ADDITIONAL_SHIFT), site.shiftedLeft(tagLength,
                GcmShape.TAG_SHIFT)), decrypts);
        site.finishUnlessRefused(outputLength, () -> {
            site.storeAsAtStart(cipher, "reInit", site.minus(site.constant(1), decrypts));
            stores.run();
        }, in.get(), out.get(), site.start(key, JavaKind.Int), site.start(subkeys, JavaKind.Long), site.start(first, JavaKind.Byte),
                site.start(data[0], JavaKind.Byte), textLength, shape);
    }
}
