// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import jdk.graal.compiler.core.common.spi.ForeignCallsProvider;
import jdk.graal.compiler.core.common.spi.MetaAccessExtensionProvider;
import jdk.graal.compiler.core.common.type.IntegerStamp;
import jdk.graal.compiler.graph.Node;
import jdk.graal.compiler.hotspot.HotSpotGraalRuntimeProvider;
import jdk.graal.compiler.hotspot.meta.DefaultHotSpotLoweringProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotRegistersProvider;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.calc.FloatConvertNode;
import jdk.graal.compiler.nodes.calc.IntegerDivRemNode;
import jdk.graal.compiler.nodes.calc.IntegerEqualsNode;
import jdk.graal.compiler.nodes.spi.LoweringTool;
import jdk.graal.compiler.nodes.spi.PlatformConfigurationProvider;
import jdk.vm.ci.code.TargetDescription;
import jdk.vm.ci.hotspot.HotSpotConstantReflectionProvider;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.SpeculationLog;
import org.rvcrypto.graal.lir.RISCV64Lowering;

/** Graal's lowering for HotSpot, told what RISC-V can do. */
final class RISCV64HotSpotLoweringProvider extends DefaultHotSpotLoweringProvider implements RISCV64Lowering {
    RISCV64HotSpotLoweringProvider(HotSpotGraalRuntimeProvider runtime, MetaAccessProvider metaAccess, ForeignCallsProvider foreignCalls,
            HotSpotRegistersProvider registers, HotSpotConstantReflectionProvider constants, PlatformConfigurationProvider platform,
            MetaAccessExtensionProvider metaAccessExtension, TargetDescription target) {
        super(runtime, metaAccess, foreignCalls, registers, constants, platform, metaAccessExtension, target, null);
    }

    @Override
    public void lower(Node node, LoweringTool tool) {
        if (node instanceof IntegerDivRemNode division && tool.getLoweringStage() == LoweringTool.StandardLoweringStage.HIGH_TIER) {
            guardDivisor(division, tool);
        }
        if (!(node instanceof FloatConvertNode)) {
            super.lower(node, tool);
        }
    }

    /** Graal counts on a division by zero to trap, and on RISC-V it does not. */
    private static void guardDivisor(IntegerDivRemNode division, LoweringTool tool) {
        if (division.getZeroGuard() == null && ((IntegerStamp) division.getY().stamp(NodeView.DEFAULT)).contains(0)) {
            StructuredGraph graph = division.graph();
            LogicNode isZero = graph.addOrUniqueWithInputs(
                    IntegerEqualsNode.create(division.getY(), ConstantNode.forIntegerKind(division.getStackKind(), 0), NodeView.DEFAULT));
            division.setZeroGuard(tool.createGuard(division, isZero, DeoptimizationReason.ArithmeticException,
                    DeoptimizationAction.InvalidateReprofile, SpeculationLog.NO_SPECULATION, true, null));
        }
    }
}
