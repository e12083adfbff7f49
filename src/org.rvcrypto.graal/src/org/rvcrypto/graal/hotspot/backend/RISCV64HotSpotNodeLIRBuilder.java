// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import jdk.graal.compiler.core.common.spi.ForeignCallDescriptor;
import jdk.graal.compiler.core.common.spi.ForeignCallLinkage;
import jdk.graal.compiler.core.gen.DebugInfoBuilder;
import jdk.graal.compiler.core.gen.NodeLIRBuilder;
import jdk.graal.compiler.core.gen.NodeMatchRules;
import jdk.graal.compiler.hotspot.HotSpotNodeLIRBuilder;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool;
import jdk.graal.compiler.nodes.BreakpointNode;
import jdk.graal.compiler.nodes.DirectCallTargetNode;
import jdk.graal.compiler.nodes.IndirectCallTargetNode;
import jdk.graal.compiler.nodes.LoweredCallTargetNode;
import jdk.graal.compiler.nodes.SafepointNode;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.spi.NodeValueMap;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.lir.Unsupported;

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
        return hotSpot().newDebugInfoBuilder(values);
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
        emitCall(target, result, arguments, temps, state);
    }

    /** The op finds its callee by itself, so the address that lowering has computed goes unused. */
    @Override
    protected void emitIndirectCall(IndirectCallTargetNode target, Value result, Value[] arguments, Value[] temps, LIRFrameState state) {
        emitCall(target, result, arguments, temps, state);
    }

    private void emitCall(LoweredCallTargetNode target, Value result, Value[] arguments, Value[] temps, LIRFrameState state) {
        HotSpotResolvedJavaMethod callee = (HotSpotResolvedJavaMethod) target.targetMethod();
        if (gen.getConstantReflection().getMethodHandleAccess().lookupMethodHandleIntrinsic(callee) != null) {
            throw Unsupported.feature("method-handle calls");
        }
        append(new RISCV64HotSpotCall.JavaCallOp(callee, Dispatch.of(target.invokeKind(), callee), result, arguments, temps, state));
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

    /** Null inside a stub, which holds the code itself. */
    @Override
    public ForeignCallLinkage lookupGraalStub(ValueNode node, ForeignCallDescriptor descriptor) {
        return hotSpot().getResult().getStub() == null ? gen.getForeignCalls().lookupForeignCall(descriptor) : null;
    }
}
