// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.poly1305;

import java.util.stream.Stream;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.core.common.type.TypeReference;
import jdk.graal.compiler.nodes.FixedGuardNode;
import jdk.graal.compiler.nodes.PiNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.java.LoadFieldNode;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.plugins.PluginSite;
import org.rvcrypto.graal.runtime.JdkMethod;

/** Poly1305 reaches the limbs of its accumulator and its key through an interface. With no profile, those calls would cost as much as a block. */
public final class LimbsGetter {
    private static final String PACKAGE = "sun.security.util.math.";
    private static final String POLYNOMIAL = PACKAGE + "intpoly.IntegerPolynomial";

    private LimbsGetter() {
    }

    public static boolean is(ResolvedJavaMethod method) {
        return method.getName().equals("getLimbs") && method.getDeclaringClass().toClassName().startsWith(PACKAGE);
    }

    /** Reads the field of the class that Poly1305 has there. Any other class would send the call to the interpreter. */
    public static void inline(GraphBuilderContext builder, ValueNode receiver) {
        boolean isAccumulator = receiver instanceof LoadFieldNode load && load.field().getName().equals("a");
        Class<?> expected = JdkMethod.load(POLYNOMIAL + (isAccumulator ? "$MutableElement" : "$ImmutableElement"));
        ResolvedJavaType type = builder.getMetaAccess().lookupJavaType(expected);
        ValueNode nonNull = builder.nullCheckedValue(receiver);
        FixedGuardNode guard = builder.add(new FixedGuardNode(builder.add(PluginSite.isExactly(builder, nonNull, type)),
                DeoptimizationReason.TypeCheckedInliningViolated, DeoptimizationAction.None));
        ValueNode element = builder.add(PiNode.create(nonNull, StampFactory.objectNonNull(TypeReference.createExactTrusted(type)), guard));
        ResolvedJavaField limbs = Stream.of(type.getInstanceFields(true)).filter(field -> field.getName().equals("limbs")).findFirst().orElseThrow();
        builder.addPush(JavaKind.Object, LoadFieldNode.create(builder.getAssumptions(), element, limbs));
    }
}
