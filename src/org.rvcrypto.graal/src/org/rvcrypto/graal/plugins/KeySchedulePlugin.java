// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.calc.ConditionalNode;
import jdk.graal.compiler.nodes.calc.IntegerLessThanNode;
import jdk.graal.compiler.nodes.calc.OrNode;
import jdk.graal.compiler.nodes.calc.SubNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.NodePlugin;
import jdk.graal.compiler.nodes.java.ArrayLengthNode;
import jdk.graal.compiler.nodes.java.LoadFieldNode;
import jdk.graal.compiler.nodes.java.LoadIndexedNode;
import jdk.graal.compiler.nodes.java.StoreFieldNode;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.runtime.pieces.KeyPieces;

/** Puts the kernel into AESCrypt.makeSessionKey, where that has checked the key's length and asks for the number of rounds. */
record KeySchedulePlugin(EarlyReturn kernel) implements NodePlugin {
    @Override
    public boolean handleInvoke(GraphBuilderContext builder, ResolvedJavaMethod callee, ValueNode[] arguments) {
        boolean inPiece = callee.getDeclaringClass().toClassName().equals(KeyPieces.class.getName());
        if (!(inPiece || builder.getDepth() == 0 && callee.getName().equals("getRounds")) || !kernel.isCompiling(builder)) {
            return false;
        }
        switch (callee.getName()) {
            case "getRounds" -> expand(builder, arguments[0]);
            case "cipher" -> builder.push(JavaKind.Object, builder.getGraph().getParameter(0));
            case "schedulesOffset" -> builder.addPush(JavaKind.Long, kernel.host().offsetOf(field(builder, "sessionK")));
            default -> {
                return false;
            }
        }
        return true;
    }

    private void expand(GraphBuilderContext builder, ValueNode keyBytes) {
        ValueNode verdict = kernel.offSign(builder);
        builder.getMetaAccess().lookupJavaType(KeyPieces.class).initialize();
        builder.handleReplacedInvoke(CallTargetNode.InvokeKind.Static,
                builder.getMetaAccess().lookupJavaMethod(KernelPlugins.piece(KeyPieces.class, "rounds")), new ValueNode[] {keyBytes}, false);
        store(builder, "ROUNDS_12", isOver(16, keyBytes));
        store(builder, "ROUNDS_14", isOver(24, keyBytes));
        store(builder, "limit", plus(keyBytes, 24));
        ValueNode cipher = builder.getGraph().getParameter(0);
        ValueNode schedules = builder.nullCheckedValue(builder.add(LoadFieldNode.create(null, cipher, field(builder, "sessionK"))));
        List<EarlyReturn.Start> starts = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            ValueNode words = builder.nullCheckedValue(builder.add(new LoadIndexedNode(null, schedules, ConstantNode.forInt(i), null,
                    JavaKind.Object)));
            // Another thread may have put shorter ones in.
            ValueNode spare = SubNode.create(builder.add(new ArrayLengthNode(words)), plus(keyBytes, KeyPieces.EXTRA_INTS), NodeView.DEFAULT);
            verdict = builder.add(OrNode.create(verdict, spare, NodeView.DEFAULT));
            starts.add(new EarlyReturn.Start(words, JavaKind.Int));
        }
        kernel.callUnless(builder, verdict, new EarlyReturn.Start(builder.getGraph().getParameter(1), JavaKind.Byte), keyBytes, starts.get(0),
                starts.get(1));
    }

    private static ValueNode isOver(int bound, ValueNode keyBytes) {
        return ConditionalNode.create(IntegerLessThanNode.create(ConstantNode.forInt(bound), keyBytes, NodeView.DEFAULT), ConstantNode.forInt(1),
                ConstantNode.forInt(0), NodeView.DEFAULT);
    }

    private static ValueNode plus(ValueNode value, int addend) {
        return AddNode.create(value, ConstantNode.forInt(addend), NodeView.DEFAULT);
    }

    private static void store(GraphBuilderContext builder, String name, ValueNode value) {
        builder.add(new StoreFieldNode(builder.getGraph().getParameter(0), field(builder, name), builder.add(value)));
    }

    private static ResolvedJavaField field(GraphBuilderContext builder, String name) {
        return Stream.of(builder.getGraph().method().getDeclaringClass().getInstanceFields(false)).filter(field -> field.getName().equals(name))
                .findFirst().orElseThrow();
    }
}
