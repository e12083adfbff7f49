// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.List;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.LogicConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.runtime.ReplacedMethods;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** The plugins of MD5, SHA-1, SHA-2 and SHA-3. */
final class DigestPlugins {
    private static final int KECCAK_LANES = 25;

    private final KernelPlugins plugins;

    private DigestPlugins(KernelPlugins plugins) {
        this.plugins = plugins;
    }

    static void register(KernelPlugins plugins) {
        DigestPlugins self = new DigestPlugins(plugins);
        for (Routine digest : Routine.DIGESTS) {
            // (digest, data, offset), with the range checked
            plugins.replaceInstance(digest,
                    (site, routine) -> compress(site, routine, site.argument(0), site.argument(1), site.argument(2), site.constant(1)));
        }
        plugins.replaceStatic(Routine.KECCAK, ReplacedMethods.KECCAK_PERMUTATION, DigestPlugins::permute);
        plugins.register(ReplacedMethods.DIGEST_BLOCKS, false, builder -> !self.served(builder).isEmpty(), self::manyBlocks);
        plugins.registerPiece(Pieces.class, "blockSize",
                site -> site.returnValue(site.field(site.known(site.argument(0), Pieces.DIGEST), "blockSize")));
        plugins.registerPiece(Pieces.class, "isDigest", self::isDigest);
        plugins.registerPiece(Pieces.class, "digestPiece", self::digestPiece);
    }

    private List<Routine> served(GraphBuilderContext builder) {
        return Routine.DIGESTS.stream().filter(digest -> plugins.vouchesFor(builder, digest)).toList();
    }

    /** (digest, data, offset, limit), where the last block starts at the limit or before it. MD2 and MD4 come here too. */
    private void manyBlocks(CallSite site) {
        ValueNode digest = site.argument(0);
        ValueNode hasKernel = site.constant(0);
        for (Routine routine : served(site.builder())) {
            hasKernel = site.select(site.isInstance(digest, ReplacedMethods.holder(routine)), site.isSwitchedOn(routine), hasKernel);
        }
        site.fallBackIf(hasKernel, Condition.EQ, site.constant(0));
        ValueNode end = AddNode.create(site.argument(3), site.field(digest, "blockSize"), NodeView.DEFAULT);
        site.checkedBytes(site.argument(1), site.argument(2), site.minus(end, site.argument(2)));
        site.inPieces(Pieces.class, "digest");
    }

    /** Folds away the branches of the digests that have no kernel. */
    private void isDigest(CallSite site) {
        Routine routine = site.constantArgument(0, Routine.class);
        site.returnWhether(!plugins.vouchesFor(site.builder(), routine) ? LogicConstantNode.contradiction()
                : site.isInstance(site.argument(1), ReplacedMethods.holder(routine)));
    }

    private void digestPiece(CallSite site) {
        Routine routine = site.constantArgument(0, Routine.class);
        compress(site, routine, site.known(site.argument(1), ReplacedMethods.holder(routine)), site.argument(3), site.argument(4),
                site.argument(5));
    }

    private static void compress(CallSite site, Routine routine, ValueNode digest, ValueNode data, ValueNode offset, ValueNode blocks) {
        boolean inLongs = routine == Routine.SHA512 || routine == Routine.KECCAK;
        ValueNode state = site.field(digest, "state");
        ValueNode rate = routine == Routine.KECCAK ? site.field(digest, "blockSize") : null;
        ValueNode words = site.start(state, inLongs ? JavaKind.Long : JavaKind.Int);
        if (rate == null) {
            site.finish(routine, null, site.bytes(data, offset), words, blocks);
        } else {
            site.finish(routine, null, site.bytes(data, offset), words, blocks, rate);
        }
    }

    /** (lanes), with no length checked. */
    private static void permute(CallSite site, Routine routine) {
        site.requireLength(site.argument(0), site.constant(KECCAK_LANES));
        ValueNode lanes = site.start(site.argument(0), JavaKind.Long);
        site.finish(routine, null, lanes, lanes, site.constant(1), site.constant(0));
    }
}
