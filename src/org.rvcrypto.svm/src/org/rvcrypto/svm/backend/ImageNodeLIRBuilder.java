// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import com.oracle.svm.core.FrameAccess;
import com.oracle.svm.core.graal.code.SubstrateBackend;
import com.oracle.svm.core.graal.code.SubstrateDebugInfoBuilder;
import com.oracle.svm.core.graal.code.SubstrateNodeLIRBuilder;
import com.oracle.svm.core.graal.nodes.CGlobalDataLoadAddressNode;
import com.oracle.svm.core.nodes.SafepointCheckNode;
import java.util.Collection;
import java.util.List;
import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.spi.ForeignCallDescriptor;
import jdk.graal.compiler.core.common.spi.ForeignCallLinkage;
import jdk.graal.compiler.core.gen.DebugInfoBuilder;
import jdk.graal.compiler.core.gen.NodeLIRBuilder;
import jdk.graal.compiler.core.riscv64.RISCV64NodeMatchRules;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.LabelRef;
import jdk.graal.compiler.lir.Variable;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool;
import jdk.graal.compiler.nodes.BreakpointNode;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.DirectCallTargetNode;
import jdk.graal.compiler.nodes.IndirectCallTargetNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ParameterNode;
import jdk.graal.compiler.nodes.SafepointNode;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.spi.NodeValueMap;
import jdk.vm.ci.code.CallingConvention;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.meta.ValueKind;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.rvcrypto.graal.asm.Abi;

/** Hands the nodes that only SubstrateVM has, and calls, to the LIR generator. */
final class ImageNodeLIRBuilder extends NodeLIRBuilder implements SubstrateNodeLIRBuilder {
    ImageNodeLIRBuilder(StructuredGraph graph, LIRGeneratorTool gen) {
        super(graph, gen, new RISCV64NodeMatchRules(gen));
    }

    private ImageLIRGenerator image() {
        return (ImageLIRGenerator) gen;
    }

    @Override
    protected DebugInfoBuilder createDebugInfoBuilder(StructuredGraph graph, NodeValueMap values) {
        return new SubstrateDebugInfoBuilder(graph, gen.getProviders().getMetaAccessExtensionProvider(), values);
    }

    @Override
    protected boolean peephole(ValueNode node) {
        return false;
    }

    /** With null, Graal's own nodes for arrays ask the LIR generator. */
    @Override
    public ForeignCallLinkage lookupGraalStub(ValueNode node, ForeignCallDescriptor descriptor) {
        return null;
    }

    @Override
    protected void prologSetParameterNodes(StructuredGraph graph, Value[] places) {
        for (ParameterNode parameter : graph.getNodes(ParameterNode.TYPE)) {
            Value value = gen.emitMove(places[parameter.index()]);
            LIRKind kind = gen.getLIRKind(parameter.stamp(NodeView.DEFAULT));
            setResult(parameter, isFloating(kind) == isFloating(value.getValueKind()) ? value : gen.getArithmetic().emitReinterpret(kind, value));
        }
    }

    /** Beyond the eighth, a floating-point value goes as its bits in an integer register. On C's stack, an int goes as a long. */
    @Override
    public Value[] visitInvokeArguments(CallingConvention convention, Collection<ValueNode> arguments) {
        Value[] values = arguments.stream().map(this::operand).toArray(Value[]::new);
        for (int i = 0; i < values.length; i++) {
            AllocatableValue place = convention.getArgument(i);
            Value value = values[i];
            if (isFloating(value.getValueKind()) && !isFloating(place.getValueKind())) {
                value = gen.getArithmetic().emitReinterpret(place.getValueKind(LIRKind.class), value);
            } else if (value.getPlatformKind() == RISCV64Kind.DWORD && place.getPlatformKind() == RISCV64Kind.QWORD) {
                value = gen.getArithmetic().emitSignExtend(value, Integer.SIZE, Long.SIZE);
            }
            gen.emitMove(place, value);
            values[i] = place;
        }
        return values;
    }

    private static boolean isFloating(ValueKind<?> kind) {
        return ((RISCV64Kind) kind.getPlatformKind()).isFP();
    }

    @Override
    protected void emitDirectCall(DirectCallTargetNode target, Value result, Value[] arguments, Value[] temps, LIRFrameState state) {
        image().emitCall(target.targetMethod(), Value.ILLEGAL, transitionFor(target), result, arguments, state);
    }

    @Override
    protected void emitIndirectCall(IndirectCallTargetNode target, Value result, Value[] arguments, Value[] temps, LIRFrameState state) {
        Value address = image().fixed(Abi.T6, operand(target.computedAddress()));
        image().emitCall(target.targetMethod(), address, transitionFor(target), result, arguments, state);
    }

    private ImageCallOp.Transition transitionFor(CallTargetNode target) {
        if (!SubstrateBackend.hasJavaFrameAnchor(target)) {
            return ImageCallOp.Transition.NONE;
        }
        Value anchor = image().fixed(Abi.T5, operand(SubstrateBackend.getJavaFrameAnchor(target)));
        return new ImageCallOp.Transition(anchor, SubstrateBackend.getNewThreadStatus(target));
    }

    @Override
    public void emitBranch(LogicNode condition, LabelRef whenTrue, LabelRef whenFalse, double probability) {
        if (condition instanceof SafepointCheckNode) {
            image().emitSafepointBranch(whenTrue, whenFalse, probability);
        } else {
            super.emitBranch(condition, whenTrue, whenFalse, probability);
        }
    }

    @Override
    public void emitCGlobalDataLoadAddress(CGlobalDataLoadAddressNode node) {
        Variable address = gen.newVariable(gen.getLIRKindTool().getWordKind());
        append(new GlobalAddressOp(address, node.getDataInfo()));
        setResult(node, address);
    }

    @Override
    public Variable emitReadReturnAddress() {
        return (Variable) gen.emitReadReturnAddress(FrameAccess.getWordStamp(), Long.BYTES);
    }

    @Override
    public void visitSafepointNode(SafepointNode node) {
        throw GraalError.shouldNotReachHere("lowering turns a safepoint into a branch");
    }

    @Override
    public void visitBreakpointNode(BreakpointNode node) {
        image().emitLeafCode((_, masm) -> masm.ebreak(), List.of(), JavaKind.Void);
    }
}
