// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir.plugins;

import java.lang.reflect.Type;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import jdk.graal.compiler.lir.gen.ArithmeticLIRGeneratorTool;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.CopySignNode;
import jdk.graal.compiler.nodes.calc.FusedMultiplyAddNode;
import jdk.graal.compiler.nodes.calc.MaxNode;
import jdk.graal.compiler.nodes.calc.MinNode;
import jdk.graal.compiler.nodes.calc.RoundNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugins;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;

/** The methods of Math and StrictMath that F and D can compute, whose nodes Graal makes only on the architectures that it knows. */
public final class MathPlugins {
    private MathPlugins() {
    }

    public static void register(InvocationPlugins plugins) {
        InvocationPlugins.Registration math = new InvocationPlugins.Registration(plugins, Math.class);
        for (Class<?> type : List.of(float.class, double.class)) {
            register(math, "min", type, 2, in -> MinNode.create(in[0], in[1], NodeView.DEFAULT));
            register(math, "max", type, 2, in -> MaxNode.create(in[0], in[1], NodeView.DEFAULT));
            register(math, "copySign", type, 2, in -> new CopySignNode(in[0], in[1]));
            register(math, "fma", type, 3, in -> new FusedMultiplyAddNode(in[0], in[1], in[2]));
        }
        for (Class<?> holder : List.of(Math.class, StrictMath.class)) {
            InvocationPlugins.Registration methods = new InvocationPlugins.Registration(plugins, holder);
            register(methods, "floor", double.class, 1, in -> RoundNode.create(in[0], ArithmeticLIRGeneratorTool.RoundingMode.DOWN));
            register(methods, "ceil", double.class, 1, in -> RoundNode.create(in[0], ArithmeticLIRGeneratorTool.RoundingMode.UP));
            register(methods, "rint", double.class, 1, in -> RoundNode.create(in[0], ArithmeticLIRGeneratorTool.RoundingMode.NEAREST));
        }
    }

    private static void register(InvocationPlugins.Registration holder, String name, Class<?> type, int arity, Function<ValueNode[],
            ValueNode> node) {
        holder.register(new InvocationPlugin(name, Collections.nCopies(arity, type).toArray(Type[]::new)) {
            @Override
            public boolean execute(GraphBuilderContext builder, ResolvedJavaMethod callee, Receiver receiver, ValueNode[] arguments) {
                builder.addPush(JavaKind.fromJavaClass(type), node.apply(arguments));
                return true;
            }

            /** With assertions on, Graal wants to find one of the apply methods. */
            @Override
            public boolean defaultHandler(GraphBuilderContext builder, ResolvedJavaMethod callee, Receiver receiver, ValueNode... arguments) {
                return execute(builder, callee, receiver, arguments);
            }
        });
    }
}
