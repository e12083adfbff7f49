// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import java.util.List;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.digest.runtime.DigestCases;
import org.rvcrypto.graal.family.digest.runtime.DigestPieces;
import org.rvcrypto.graal.family.digest.runtime.DigestPieces.Kind;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.plugins.InvocationSite;
import org.rvcrypto.graal.plugins.PluginSite;
import org.rvcrypto.graal.runtime.isa.Extension;

/** MD5, SHA-1, SHA-2 and SHA-3. A kernel compresses whole blocks into {@code state}, the digest's words as ints or longs. */
public final class Digests {
    private static final String WHOLE_BLOCKS = "(address data, address state, int blocks)";
    private static final int KECCAK_LANES = 25;

    public static final Routine SHA256 = digest("sha2_implCompress" + WHOLE_BLOCKS, Kind.SHA256, JavaKind.Int)
            .serving("SHA-224 and SHA-256")
            .testedBy(DigestCases.SHA256, 0x12c24996253bf482L)
            .tiers(() -> sha2Kernels(Sha2.SHA256));
    public static final Routine SHA512 = digest("sha5_implCompress" + WHOLE_BLOCKS, Kind.SHA512, JavaKind.Long)
            .serving("SHA-384, SHA-512 and its short forms")
            .testedBy(DigestCases.SHA512, 0x611a483321cb9cb1L)
            .tiers(() -> sha2Kernels(Sha2.SHA512));
    public static final Routine SHA1 = digest("sha_implCompress" + WHOLE_BLOCKS, Kind.SHA1, JavaKind.Int)
            .serving("SHA-1")
            .testedBy(DigestCases.SHA1, 0xa9a8723b787d25e8L)
            .tiers(() -> List.of(Sha1.kernel("zbb", Extension.ZBB), Sha1.kernel("scalar")));
    public static final Routine MD5 = digest("md5_implCompress" + WHOLE_BLOCKS, Kind.MD5, JavaKind.Int)
            .serving("MD5")
            .testedBy(DigestCases.MD5, 0x864ce4a7dccb5340L)
            .tiers(() -> List.of(Md5.kernel("zbb-unaligned", Extension.ZBB, Extension.FAST_MISALIGNED), Md5.kernel("zbb", Extension.ZBB),
                    Md5.kernel("scalar-unaligned", Extension.FAST_MISALIGNED), Md5.kernel("scalar")));
    /** Absorbs blocks of {@code rate} bytes, a multiple of 8, into 25 longs. One block of no bytes is the bare permutation. */
    public static final Routine KECCAK = digest("sha3_implCompress(address data, address state, int blocks, int rate)", Kind.KECCAK, JavaKind.Long)
            .serving("SHA-3 and SHAKE, and the permutation inside ML-KEM and ML-DSA")
            .replacing("static void keccak(long[] lanes)", Digests::permute)
            .calledBy("keccak()V", "SHA3Parallel.doubleKeccakJava([J[J)I")
            .testedBy(DigestCases.KECCAK, 0xf5c9025b2d4a6424L)
            .tiers(() -> List.of(Keccak.kernel("zbb", Extension.ZBB), Keccak.kernel("scalar")));

    public static final Family FAMILY = new Family(Digests.class, List.of(SHA256, SHA512, SHA1, MD5, KECCAK),
            List.of(Use.of("SHA-1, -2, -3, MD5", "the data", SHA256).and("the data", SHA512).and("the data", SHA1).and("the data", MD5)
                    .and("the data", KECCAK)),
            List.of(new Family.Headline("SHA-2", SHA256), new Family.Headline("SHA-1, SHA-3, MD5", KECCAK)));

    private Digests() {
    }

    /** All digests share the method for many blocks, and its root. The JDK has checked the range of a single block. */
    private static Routine digest(String contract, Kind kind, JavaKind words) {
        return Routine.intrinsic("void " + contract, kind.holder)
                .replacing("void implCompress0(byte[] data, int offset)", site -> compress(site, kind, words, site.get(PluginSite.THIS),
                        site.constant(1)))
                .sharing("int DigestBase.implCompressMultiBlock0(byte[] data, int offset, int limit)", Digests::manyBlocks)
                .atPiece(DigestPieces.class, "blockSize", null,
                        site -> site.returnValue(site.field(site.known(site.get("digest"), DigestPieces.BASE), "blockSize")))
                // This folds away the branches of the digests that have no kernel.
                .atPiece(DigestPieces.class, "isKind", kind,
                        site -> site.returnValue(site.isServed() ? site.whether(site.isInstance(site.get("digest"), kind.holder)) : site.constant(0)))
                .atPiece(DigestPieces.class, "piece", kind,
                        site -> compress(site, kind, words, site.known(site.get("digest"), kind.holder), site.get("blocks")))
                .calledBy("implCompress([BI)V", "DigestBase.implCompressMultiBlock([BII)I")
                .relyingOn(kind.holder + ".<init>", kind.holder + ".implDigest", "DigestBase.engineUpdate");
    }

    /** The last block starts at the limit or before it. MD2 and MD4 come here too. */
    private static void manyBlocks(InvocationSite site) {
        ValueNode digest = site.get(PluginSite.THIS);
        ValueNode hasKernel = site.constant(0);
        for (Routine routine : FAMILY.routines().stream().filter(site::serves).toList()) {
            LogicNode off = site.isSwitchedOff(routine);
            ValueNode on = off == null ? site.constant(1) : site.select(off, site.constant(0), site.constant(1));
            hasKernel = site.select(site.isInstance(digest, routine.holder()), on, hasKernel);
        }
        site.fallBackIf(hasKernel, Condition.EQ, site.constant(0));
        site.withRange("data", "offset", site.minus(site.sum(site.get("limit"), site.field(digest, "blockSize")), site.get("offset")));
        site.inPieces(DigestPieces.class, "compress");
    }

    private static void compress(PluginSite site, Kind kind, JavaKind words, ValueNode digest, ValueNode blocks) {
        ValueNode state = site.start(site.field(digest, "state"), words);
        if (kind == Kind.KECCAK) {
            site.finish(null, site.bytes("data", "offset"), state, blocks, site.field(digest, "blockSize"));
        } else {
            site.finish(null, site.bytes("data", "offset"), state, blocks);
        }
    }

    private static void permute(PluginSite site) {
        ValueNode lanes = site.start(site.withLength(site.get("lanes"), site.constant(KECCAK_LANES)), JavaKind.Long);
        site.finish(null, lanes, lanes, site.constant(1), site.constant(0));
    }

    private static List<Kernel> sha2Kernels(Sha2 sha) {
        return List.of(Sha2Zvknh.kernel(sha), Sha2Scalar.kernel(sha, "zknh", Extension.ZKNH, Extension.ZBB),
                Sha2Lanes.kernel(sha, "zvkb", Extension.ZVKB), Sha2Lanes.kernel(sha, "v"), Sha2Scalar.kernel(sha, "zbb", Extension.ZBB),
                Sha2Scalar.kernel(sha, "scalar"));
    }
}
