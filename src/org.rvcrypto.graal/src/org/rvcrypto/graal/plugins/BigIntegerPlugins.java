// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.runtime.Routine;

/** The plugins of BigInteger. The JDK has checked each length against its array, except where a comment says otherwise. */
final class BigIntegerPlugins {
    /** Below this, copying the operands into limbs costs more than it saves. */
    private static final int FEWEST_INTS = 6;

    private BigIntegerPlugins() {
    }

    static void register(KernelPlugins plugins) {
        plugins.replaceStatic(Routine.MULTIPLY, BigIntegerPlugins::multiply);
        plugins.replaceStatic(Routine.SQUARE, BigIntegerPlugins::square);
        plugins.replaceStatic(Routine.MULTIPLY_ADD, BigIntegerPlugins::multiplyAdd);
        // (x, y, n, ints, inverse, product) and the same without y, with ints in the kernels' range
        plugins.replaceStatic(Routine.MONTGOMERY_MULTIPLY, (site, routine) -> site.finish(routine, site.argument(5), ints(site, 0), ints(site, 1),
                ints(site, 2), site.argument(3), site.argument(4), ints(site, 5)));
        plugins.replaceStatic(Routine.MONTGOMERY_SQUARE, (site, routine) -> site.finish(routine, site.argument(4), ints(site, 0), ints(site, 1),
                site.argument(2), site.argument(3), ints(site, 4)));
    }

    /** (x, xInts, y, yInts, product) */
    private static void multiply(CallSite site, Routine routine) {
        fallBackOutside(site, site.argument(1), FEWEST_INTS);
        fallBackOutside(site, site.argument(3), FEWEST_INTS);
        site.finish(routine, site.argument(4), ints(site, 0), site.argument(1), ints(site, 2), site.argument(3), ints(site, 4));
    }

    /** (x, ints, product, twice ints) */
    private static void square(CallSite site, Routine routine) {
        fallBackOutside(site, site.argument(1), FEWEST_INTS);
        site.finish(routine, site.argument(2), ints(site, 0), site.argument(1), ints(site, 2));
    }

    /** (sum, x, offset, ints, factor), where the offset counts from the end of the sum, and ints may be negative. */
    private static void multiplyAdd(CallSite site, Routine routine) {
        ValueNode count = site.argument(3);
        fallBackOutside(site, count, 1);
        ValueNode sum = site.intsFromEnd(site.argument(0), site.add(AddNode.create(site.argument(2), count, NodeView.DEFAULT)));
        site.finishWithResult(routine, sum, ints(site, 1), count, site.argument(4));
    }

    private static void fallBackOutside(CallSite site, ValueNode count, int fewest) {
        site.fallBackIf(site.add(AddNode.create(count, site.constant(-fewest), NodeView.DEFAULT)), Condition.AT,
                site.constant(Routine.MOST_INTS - fewest));
    }

    private static ValueNode ints(CallSite site, int argument) {
        return site.start(site.argument(argument), JavaKind.Int);
    }
}
