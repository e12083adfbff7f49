// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.ghash;

import java.util.List;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.ghash.runtime.GhashCases;
import org.rvcrypto.graal.family.ghash.runtime.GhashPieces;
import org.rvcrypto.graal.plugins.PluginSite;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.pieces.BufferPieces;

/** GCM's hash. The JDK has checked its ranges, and its own code uses no table either. */
public final class Ghash {
    /** The field that holds the hash key, and what a kernel caches behind it. */
    public static final String SUBKEYS = "subkeyHtbl";

    /**
     * {@code state} and the hash key at the start of {@code subkeys} are two longs each, bytes 0 to 7 big-endian in the first. The other 16
     * longs of {@code subkeys} start as zero, and a kernel may cache powers of the key there.
     */
    public static final Routine BLOCKS = Routine
            .intrinsic("void ghash_processBlocks(address state, address subkeys, address data, int blocks)", GhashPieces.HOLDER)
            .serving("GCM's additional data, short calls, and decryption in place or on direct buffers")
            .replacing("static void processBlocks(byte[] data, int offset, int blocks, long[] state, long[] subkeys)",
                    site -> site.inPieces(GhashPieces.class, "onArray"))
            .replacing("void processBlocksDirect(ByteBuffer data, int length)", site -> site.inPieces(GhashPieces.class, "onBuffer"))
            .atPiece(GhashPieces.class, "piece", null, site -> site.finish(null, site.start(site.get("state"), JavaKind.Long),
                    site.start(site.get("subkeys"), JavaKind.Long), site.bytes("data", "offset"), site.get("blocks")))
            .atPiece(BufferPieces.class, "absorbPiece", BufferPieces.Hash.GHASH, Ghash::onBuffer)
            .calledBy("update([BII)I", "update(Ljava/nio/ByteBuffer;I)I")
            .relyingOn("java.nio.ByteBuffer", "GHASH.<init>")
            .testedBy(GhashCases.BLOCKS, 0xc1ed9e283cdcc941L)
            .tiers(() -> List.of(GhashZvkg.kernel(), GhashZbc.kernel("zbc-unaligned", Extension.FAST_MISALIGNED), GhashZbc.kernel("zbc"),
                    GhashVector.carryless(), GhashVector.integer(), GhashScalar.kernel("mul-zbb", Extension.ZBB), GhashScalar.kernel("mul")));

    public static final Family FAMILY = new Family(Ghash.class, List.of(BLOCKS), List.of(), List.of(new Family.Headline("GHASH (GCM)", BLOCKS)));

    private Ghash() {
    }

    /** The contract's argument, from one of the JDK's objects. So is the next. */
    public static ValueNode state(PluginSite site, ValueNode ghash) {
        return site.start(site.field(ghash, "state"), JavaKind.Long);
    }

    public static ValueNode subkeys(PluginSite site, ValueNode ghash) {
        return site.start(site.field(ghash, SUBKEYS), JavaKind.Long);
    }

    private static void onBuffer(PluginSite site) {
        ValueNode ghash = site.known(site.get("hash"), GhashPieces.HOLDER);
        site.finish(null, state(site, ghash), subkeys(site, ghash), site.inBuffer("data", "start"), site.shiftedRight(site.get("length"), 4));
    }
}
