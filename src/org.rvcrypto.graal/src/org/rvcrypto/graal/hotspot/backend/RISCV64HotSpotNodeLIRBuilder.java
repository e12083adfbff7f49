// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import java.util.Arrays;
import jdk.graal.compiler.core.common.spi.ForeignCallDescriptor;
import jdk.graal.compiler.core.common.spi.ForeignCallLinkage;
import jdk.graal.compiler.core.gen.DebugInfoBuilder;
import jdk.graal.compiler.core.gen.NodeLIRBuilder;
import jdk.graal.compiler.core.gen.NodeMatchRules;
import jdk.graal.compiler.hotspot.HotSpotNodeLIRBuilder;
import jdk.graal.compiler.hotspot.nodes.HotSpotIndirectCallTargetNode;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool;
import jdk.graal.compiler.nodes.BreakpointNode;
import jdk.graal.compiler.nodes.DirectCallTargetNode;
import jdk.graal.compiler.nodes.IndirectCallTargetNode;
import jdk.graal.compiler.nodes.SafepointNode;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.spi.NodeValueMap;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.Value;

/** Hands the nodes that only HotSpot has, and calls, to the LIR generator. */
final class RISCV64HotSpotNodeLIRBuilder extends NodeLIRBuilder implements HotSpotNodeLIRBuilder {
    private static final class NoMatchRules extends NodeMatchRules {
        NoMatchRules(LIRGeneratorTool gen) {
            super(gen);
        }
    }

    RISCV64HotSpotNodeLIRBuilder(StructuredGraph graph, LIRGeneratorTool gen) {
        super(graph, gen, new NoMatchRules(gen));
    }

    private RISCV64HotSpotLIRGenerator hotSpot() {
        return (RISCV64HotSpotLIRGenerator) gen;
    }

    @Override
    protected DebugInfoBuilder createDebugInfoBuilder(StructuredGraph graph, NodeValueMap values) {
        return hotSpot().newDebugInfoBuilder(graph, values);
    }

    @Override
    protected boolean peephole(ValueNode node) {
        return false;
    }

    @Override
    public void visitSafepointNode(SafepointNode node) {
        hotSpot().emitPoll(state(node));
    }

    @Override
    protected void emitDirectCall(DirectCallTargetNode target, Value result, Value[] arguments, Value[] temps, LIRFrameState state) {
        HotSpotResolvedJavaMethod callee = (HotSpotResolvedJavaMethod) target.targetMethod();
        Dispatch dispatch = Dispatch.of(target.invokeKind(), callee, state.topFrame, gen.getMetaAccess());
        append(new RISCV64HotSpotCall.JavaCallOp(callee, dispatch, Value.ILLEGAL, result, arguments, temps, state));
    }

    /** Lowering has read the Method from the vtable, and its entry from that. */
    @Override
    protected void emitIndirectCall(IndirectCallTargetNode target, Value result, Value[] arguments, Value[] temps, LIRFrameState state) {
        Value method = operand(((HotSpotIndirectCallTargetNode) target).metaspaceMethod());
        AllocatableValue place = RISCV64HotSpotRegisterConfig.METHOD.asValue(method.getValueKind());
        gen.emitMove(place, method);
        Value[] withMethod = Arrays.copyOf(arguments, arguments.length + 1);
        withMethod[arguments.length] = place;
        append(new RISCV64HotSpotCall.JavaCallOp((HotSpotResolvedJavaMethod) target.targetMethod(), null,
                gen.asAllocatable(operand(target.computedAddress())), result, withMethod, temps, state));
    }

    @Override
    public void emitPatchReturnAddress(ValueNode address) {
        hotSpot().emitPatchReturnAddress(operand(address));
    }

    @Override
    public void emitJumpToExceptionHandlerInCaller(ValueNode handler, ValueNode exception, ValueNode pc) {
        hotSpot().emitJumpToHandlerInCaller(operand(handler), operand(exception), operand(pc));
    }

    @Override
    public void visitBreakpointNode(BreakpointNode node) {
        append(new RISCV64HotSpotRuntimeOp("BREAKPOINT", null, (runtime, _) -> runtime.asm().ebreak()));
    }

    /** Graal's own nodes for arrays then ask the LIR generator. */
    @Override
    public ForeignCallLinkage lookupGraalStub(ValueNode node, ForeignCallDescriptor descriptor) {
        return null;
    }
}
