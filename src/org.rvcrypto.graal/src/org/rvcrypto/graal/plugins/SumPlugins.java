// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.Map;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.runtime.ReplacedMethods;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** The plugins of the checksums, and of GHASH and Poly1305 on arrays. The JDK has checked their ranges. */
final class SumPlugins {
    private SumPlugins() {
    }

    static void register(KernelPlugins plugins) {
        Map.of(Routine.CRC32, "crc32", Routine.CRC32C, "crc32c", Routine.ADLER32, "adler32").forEach((routine, loop) -> {
            plugins.replaceStatic(routine, (site, _) -> site.inPieces(Pieces.class, loop));
            plugins.replaceStatic(routine, ReplacedMethods.onBuffers(routine), (site, _) -> site.inPieces(Pieces.class, loop + "Direct"));
        });
        plugins.replaceStatic(Routine.GHASH, (site, _) -> site.inPieces(Pieces.class, "ghash"));
        plugins.replaceInstance(Routine.POLY1305, (site, _) -> site.inPieces(Pieces.class, "poly1305"));
        plugins.registerPiece(Pieces.class, "checksumPiece", site -> checksumPiece(site, site.constantArgument(0, Routine.class)));
        plugins.registerPiece(Pieces.class, "ghashPiece", SumPlugins::ghashPiece);
        plugins.registerPiece(Pieces.class, "poly1305Piece", SumPlugins::poly1305Piece);
    }

    private static void checksumPiece(CallSite site, Routine routine) {
        ValueNode offset = site.argument(4);
        ValueNode data = site.argument(2).isNullConstant() ? site.outsideHeap(site.argument(3), offset) : site.bytes(site.argument(2), offset);
        site.finishWithResult(routine, site.argument(1), data, site.argument(5));
    }

    private static void ghashPiece(CallSite site) {
        site.finish(Routine.GHASH, null, site.start(site.argument(3), JavaKind.Long), site.start(site.argument(4), JavaKind.Long),
                site.bytes(site.argument(0), site.argument(1)), site.argument(2));
    }

    private static void poly1305Piece(CallSite site) {
        site.finish(Routine.POLY1305, null, site.bytes(site.argument(1), site.argument(2)), site.argument(3),
                site.start(site.argument(4), JavaKind.Long), site.start(site.argument(5), JavaKind.Long));
    }
}
