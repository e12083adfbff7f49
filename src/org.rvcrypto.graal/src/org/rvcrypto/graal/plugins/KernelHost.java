// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.java.NewArrayNode;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.kernel.Contract;

/** What the kernel plugins must ask of a VM. The defaults suit one that compiles while it runs. */
public interface KernelHost {
    /** Whether the routine's plugins may act. They may not where the JDK differs from its pins, or no kernel is left. */
    boolean vouchesFor(GraphBuilderContext builder, Contract routine);

    /** The test for leaving a call to the JDK's method, where the kernel is chosen only after compilation. Otherwise null. */
    default LogicNode isSwitchedOff(GraphBuilderContext builder, Contract routine) {
        return null;
    }

    /** Whether compiled code may have to go on in an interpreter. */
    default boolean deoptimizes() {
        return true;
    }

    /** Sees to it that the method, which is {@link GlueSite glue}, is never compiled. */
    default void keepInterpreted(ResolvedJavaMethod method) {
    }

    /** The length is not negative. */
    default ValueNode newBytes(GraphBuilderContext builder, ValueNode length) {
        return builder.add(new NewArrayNode(builder.getMetaAccess().lookupJavaType(byte.class), length, true));
    }

    /** As a long. */
    default ValueNode offsetOf(ResolvedJavaField field) {
        return ConstantNode.forLong(field.getOffset());
    }
}
