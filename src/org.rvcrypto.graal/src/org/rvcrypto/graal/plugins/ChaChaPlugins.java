// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.ObjectEqualsNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.runtime.Routine;

/** The plugins of ChaCha20. */
final class ChaChaPlugins {
    private ChaChaPlugins() {
    }

    static void register(KernelPlugins plugins) {
        // (state, keystream), with both lengths checked
        plugins.replaceStatic(Routine.CHACHA20, (site, routine) -> site.finishWithResult(routine,
                site.start(site.argument(0), JavaKind.Int), site.start(site.argument(1), JavaKind.Byte)));
        plugins.replaceStatic(Routine.CHACHA20_XOR, ChaChaPlugins::xor);
    }

    /** (keystream, offset, in, offset, out, offset, length), unchecked. Output that begins inside the input is left to the JDK. */
    private static void xor(CallSite site, Routine routine) {
        ValueNode length = site.argument(6);
        LogicNode sameArray = ObjectEqualsNode.create(site.argument(2), site.argument(4), NodeView.DEFAULT);
        ValueNode gap = site.select(sameArray, site.minus(site.argument(5), site.argument(3)), site.constant(0));
        site.fallBackIf(site.minus(gap, site.constant(1)), Condition.BT, length);
        ValueNode keystream = site.checkedBytes(site.argument(0), site.argument(1), length);
        ValueNode in = site.checkedBytes(site.argument(2), site.argument(3), length);
        site.finish(routine, null, keystream, in, site.checkedBytes(site.argument(4), site.argument(5), length), length);
    }
}
