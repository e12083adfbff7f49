// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.calc.OrNode;
import jdk.graal.compiler.nodes.extended.GuardingNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.NodePlugin;
import jdk.graal.compiler.nodes.java.ArrayLengthNode;
import jdk.vm.ci.meta.JavaKind;

/**
 * Puts the kernel into P-256's field multiplication. That method is reached by virtual calls, where Graal applies no invocation plugin. So
 * this plugin acts while the method itself is parsed, at its first array load. The method's pin keeps that load in its place.
 */
record P256Plugin(EarlyReturn kernel) implements NodePlugin {
    private static final int LIMBS = 5;
    /** Behind aload_1 and iconst_0. */
    private static final int FIRST_LOAD = 2;

    @Override
    public boolean handleLoadIndexed(GraphBuilderContext builder, ValueNode array, ValueNode index, GuardingNode boundsCheck, JavaKind kind) {
        if (builder.bci() != FIRST_LOAD || builder.getDepth() != 0 || !kernel.isCompiling(builder)) {
            return false;
        }
        Object[] numbers = new Object[kernel.routine().parameterTypes().length];
        ValueNode verdict = kernel.offSign(builder);
        for (int i = 0; i < numbers.length; i++) {
            ValueNode limbs = builder.nullCheckedValue(builder.getGraph().getParameter(i + 1));
            // The sign bit tells of any array that is too short.
            ValueNode spare = AddNode.create(builder.add(new ArrayLengthNode(limbs)), ConstantNode.forInt(-LIMBS), NodeView.DEFAULT);
            verdict = builder.add(OrNode.create(verdict, spare, NodeView.DEFAULT));
            numbers[i] = new EarlyReturn.Start(limbs, JavaKind.Long);
        }
        kernel.callUnless(builder, verdict, numbers);
        return !kernel.keepsJavaCode();
    }
}
