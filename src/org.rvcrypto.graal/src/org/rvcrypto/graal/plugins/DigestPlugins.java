// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.List;
import java.util.Objects;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.LogicConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.kernel.Routine;

/** The plugins of MD5, SHA-1, SHA-2 and SHA-3. */
final class DigestPlugins {
    /** The places of the methods in the catalogue's entries. */
    static final int ONE_BLOCK = 0;
    static final int MANY_BLOCKS = 1;
    static final String BASE = "sun.security.provider.DigestBase";

    private static final int PERMUTATION = 2;
    private static final int KECCAK_LANES = 25;
    private static final List<Routine> DIGESTS = List.of(Routine.SHA256, Routine.SHA512, Routine.SHA1, Routine.MD5, Routine.KECCAK);

    private final KernelPlugins plugins;
    private final List<Choice> choices;

    private DigestPlugins(KernelPlugins plugins) {
        this.plugins = plugins;
        choices = DIGESTS.stream().map(plugins::choice).filter(Objects::nonNull).toList();
    }

    static void register(KernelPlugins plugins) {
        DigestPlugins self = new DigestPlugins(plugins);
        if (self.choices.isEmpty()) {
            return;
        }
        for (Routine routine : DIGESTS) {
            // (digest, data, offset), with the range checked
            plugins.replaceInstance(routine, ONE_BLOCK,
                    (site, choice) -> compress(site, choice, site.argument(0), site.argument(1), site.argument(2), site.constant(1)));
        }
        plugins.replaceStatic(Routine.KECCAK, PERMUTATION, DigestPlugins::permute);
        plugins.register(self.choices.getFirst().intrinsic().methods().get(MANY_BLOCKS), false, self::manyBlocks);
        plugins.registerPiece(Pieces.class, "blockSize", site -> site.returnValue(site.field(site.known(site.argument(0), BASE), "blockSize")));
        plugins.registerPiece(Pieces.class, "isDigest", self::isDigest);
        plugins.registerPiece(Pieces.class, "digestPiece", self::digestPiece);
    }

    /** (digest, data, offset, limit), where the last block starts at the limit or before it. MD2 and MD4 come here too. */
    private void manyBlocks(CallSite site) {
        ValueNode digest = site.argument(0);
        ValueNode hasKernel = site.constant(0);
        for (Choice choice : choices) {
            hasKernel = site.select(site.isInstance(digest, holder(choice)), site.isSwitchedOn(choice.routine()), hasKernel);
        }
        site.fallBackIf(hasKernel, Condition.EQ, site.constant(0));
        ValueNode end = AddNode.create(site.argument(3), site.field(digest, "blockSize"), NodeView.DEFAULT);
        site.checkedBytes(site.argument(1), site.argument(2), site.minus(end, site.argument(2)));
        site.inPieces(Pieces.class, "digest");
    }

    /** Folds away the branches of the digests that have no kernel. */
    private void isDigest(CallSite site) {
        Choice choice = plugins.choice(site.constantArgument(0, Routine.class));
        site.returnWhether(choice == null ? LogicConstantNode.contradiction() : site.isInstance(site.argument(1), holder(choice)));
    }

    private void digestPiece(CallSite site) {
        Choice choice = plugins.choice(site.constantArgument(0, Routine.class));
        compress(site, choice, site.known(site.argument(1), holder(choice)), site.argument(3), site.argument(4), site.argument(5));
    }

    private static void compress(CallSite site, Choice choice, ValueNode digest, ValueNode data, ValueNode offset, ValueNode blocks) {
        boolean inLongs = choice.routine() == Routine.SHA512 || choice.routine() == Routine.KECCAK;
        ValueNode state = site.field(digest, "state");
        ValueNode rate = choice.routine() == Routine.KECCAK ? site.field(digest, "blockSize") : null;
        ValueNode words = site.start(state, inLongs ? JavaKind.Long : JavaKind.Int);
        if (rate == null) {
            site.finish(choice, null, site.bytes(data, offset), words, blocks);
        } else {
            site.finish(choice, null, site.bytes(data, offset), words, blocks, rate);
        }
    }

    /** (lanes), with no length checked. */
    private static void permute(CallSite site, Choice choice) {
        site.requireLength(site.argument(0), site.constant(KECCAK_LANES));
        ValueNode lanes = site.start(site.argument(0), JavaKind.Long);
        site.finish(choice, null, lanes, lanes, site.constant(1), site.constant(0));
    }

    private static String holder(Choice choice) {
        return choice.intrinsic().methods().get(ONE_BLOCK).holder();
    }
}
