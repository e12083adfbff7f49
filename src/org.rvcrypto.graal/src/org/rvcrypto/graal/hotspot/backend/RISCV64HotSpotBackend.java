// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import jdk.graal.compiler.code.CompilationResult;
import jdk.graal.compiler.core.common.alloc.RegisterAllocationConfig;
import jdk.graal.compiler.hotspot.GraalHotSpotVMConfig;
import jdk.graal.compiler.hotspot.HotSpotDataBuilder;
import jdk.graal.compiler.hotspot.HotSpotGraalRuntimeProvider;
import jdk.graal.compiler.hotspot.HotSpotHostBackend;
import jdk.graal.compiler.hotspot.HotSpotLIRGenerationResult;
import jdk.graal.compiler.hotspot.meta.HotSpotProviders;
import jdk.graal.compiler.hotspot.stubs.Stub;
import jdk.graal.compiler.lir.LIR;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.graal.compiler.lir.asm.CompilationResultBuilderFactory;
import jdk.graal.compiler.lir.asm.EntryPointDecorator;
import jdk.graal.compiler.lir.framemap.FrameMap;
import jdk.graal.compiler.lir.framemap.FrameMapBuilder;
import jdk.graal.compiler.lir.framemap.FrameMapBuilderImpl;
import jdk.graal.compiler.lir.gen.LIRGenerationResult;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.spi.NodeLIRBuilderTool;
import jdk.graal.compiler.options.OptionValues;
import jdk.vm.ci.code.CallingConvention;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.RegisterConfig;
import jdk.vm.ci.hotspot.HotSpotCallingConventionType;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.JavaType;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64FrameMap;

/** The RISC-V back end for HotSpot: it makes the parts that take a graph through LIR to machine code. */
final class RISCV64HotSpotBackend extends HotSpotHostBackend {
    private final RegisterConfig registers = new RISCV64HotSpotRegisterConfig();
    private final CpuTarget cpu;
    private final CompilationTarget compilingFor;

    RISCV64HotSpotBackend(GraalHotSpotVMConfig config, HotSpotGraalRuntimeProvider runtime, HotSpotProviders providers, CpuTarget cpu,
            CompilationTarget compilingFor) {
        super(config, runtime, providers);
        this.cpu = cpu;
        this.compilingFor = compilingFor;
    }

    CompilationTarget compilingFor() {
        return compilingFor;
    }

    @Override
    public void completeInitialization(HotSpotJVMCIRuntime jvmci, OptionValues options) {
        super.completeInitialization(jvmci, options);
        if (getMetaAccess().getArrayBaseOffset(JavaKind.Int) - config.arrayLengthOffsetInBytes != Integer.BYTES) {
            throw new IllegalStateException("an int array's length does not stand right before its elements, where the AES kernels read it");
        }
    }

    @Override
    public RegisterAllocationConfig newRegisterAllocationConfig(RegisterConfig requested, String[] restrictedTo, Object stub) {
        return new RegisterAllocationConfig(requested == null ? registers : requested, restrictedTo);
    }

    @Override
    protected CallingConvention makeCallingConvention(StructuredGraph graph, Stub stub) {
        if (stub != null) {
            return stub.getLinkage().getIncomingCallingConvention();
        }
        ResolvedJavaMethod method = graph.method();
        // An OSR entry takes the address of the interpreter's locals and locks.
        JavaType[] parameters = graph.isOSR() ? new JavaType[] {getMetaAccess().lookupJavaType(long.class)}
                : method.getSignature().toParameterTypes(method.isStatic() ? null : method.getDeclaringClass());
        return registers.getCallingConvention(HotSpotCallingConventionType.JavaCallee, method.getSignature().getReturnType(null), parameters, this);
    }

    @Override
    protected FrameMapBuilder newFrameMapBuilder(RegisterConfig registerConfig, Stub stub) {
        return new FrameMapBuilderImpl(new RISCV64FrameMap(getCodeCache(), registerConfig, this), getCodeCache(), registerConfig);
    }

    @Override
    public LIRGeneratorTool newLIRGenerator(LIRGenerationResult result) {
        return new RISCV64HotSpotLIRGenerator(cpu, compilingFor, getProviders(), config, result);
    }

    @Override
    public NodeLIRBuilderTool newNodeLIRBuilder(StructuredGraph graph, LIRGeneratorTool gen) {
        return new RISCV64HotSpotNodeLIRBuilder(graph, gen);
    }

    @Override
    protected void bangStackWithOffset(CompilationResultBuilder crb, int offset) {
        ((RISCV64MacroAssembler) crb.asm).access(MemoryOp.SD, Abi.ZERO, Abi.SP, -offset);
    }

    @Override
    public CompilationResultBuilder newCompilationResultBuilder(LIRGenerationResult generated, FrameMap frameMap, CompilationResult result,
            CompilationResultBuilderFactory factory, EntryPointDecorator decorator) {
        HotSpotLIRGenerationResult hotSpot = (HotSpotLIRGenerationResult) generated;
        RISCV64HotSpotFrame.Kind kind = RISCV64HotSpotFrame.Kind.METHOD;
        if (hotSpot.getStub() == null) {
            result.setCustomStackAreaOffset(hotSpot.getDeoptimizationRescueSlot());
            result.setMaxInterpreterFrameSize(hotSpot.getMaxInterpreterFrameSize());
        } else {
            updateStub(hotSpot.getStub(), hotSpot, frameMap);
            kind = RISCV64HotSpotFrame.Kind.STUB;
        }
        result.setTotalFrameSize(frameMap.totalFrameSize());
        result.setMinDataSectionItemAlignment(getMinDataSectionItemAlignment());
        LIR lir = generated.getLIR();
        return factory.createBuilder(getProviders(), frameMap, new RISCV64MacroAssembler(cpu), new HotSpotDataBuilder(getTarget()),
                new RISCV64HotSpotFrame(this, config, kind, hotSpot.getDeoptimizationRescueSlot()), lir.getOptions(), lir.getDebug(), result,
                Register.None, lir);
    }

    @Override
    public void emitCode(CompilationResultBuilder crb, ResolvedJavaMethod method, EntryPointDecorator decorator) {
        RISCV64MacroAssembler asm = (RISCV64MacroAssembler) crb.asm;
        asm.assemble(() -> RISCV64HotSpotFrame.of(crb).emit(crb, asm, method), crb::resetForEmittingCode);
    }
}
