// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import static org.rvcrypto.graal.asm.Abi.*;

import com.oracle.svm.core.CalleeSavedRegisters;
import com.oracle.svm.core.deopt.Deoptimizer;
import com.oracle.svm.core.graal.code.SubstrateBackend;
import com.oracle.svm.core.graal.code.SubstrateDataBuilder;
import com.oracle.svm.core.heap.SubstrateReferenceMapBuilder;
import com.oracle.svm.core.meta.SharedMethod;
import jdk.graal.compiler.code.CompilationResult;
import jdk.graal.compiler.core.common.CompilationIdentifier;
import jdk.graal.compiler.core.common.alloc.RegisterAllocationConfig;
import jdk.graal.compiler.core.gen.LIRGenerationProvider;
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
import jdk.graal.compiler.nodes.spi.CoreProviders;
import jdk.graal.compiler.nodes.spi.NodeLIRBuilderTool;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.BasePhase;
import jdk.graal.compiler.phases.util.Providers;
import jdk.vm.ci.code.CallingConvention;
import jdk.vm.ci.code.CodeCacheProvider;
import jdk.vm.ci.code.CodeUtil;
import jdk.vm.ci.code.CompilationRequest;
import jdk.vm.ci.code.CompiledCode;
import jdk.vm.ci.code.RegisterValue;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.lir.RISCV64AddressNode;
import org.rvcrypto.graal.lir.RISCV64FrameMap;
import org.rvcrypto.graal.lir.RISCV64RegisterConfig;
import org.rvcrypto.graal.lir.Unsupported;
import org.rvcrypto.svm.kernels.KernelStubs;
import org.rvcrypto.svm.link.FramelessCode;

/** The RISC-V back end for SubstrateVM: it makes the parts that take a graph through LIR to machine code. */
public final class ImageBackend extends SubstrateBackend implements LIRGenerationProvider {
    /** Carries the method to where its frame is made. */
    private static final class MethodResult extends LIRGenerationResult {
        private final SharedMethod method;

        MethodResult(CompilationIdentifier id, LIR lir, FrameMapBuilder frame, RegisterAllocationConfig registers, CallingConvention convention,
                SharedMethod method) {
            super(id, lir, frame, registers, convention);
            this.method = method;
        }
    }

    private final CpuTarget cpu;
    private final KernelStubs stubs;

    public ImageBackend(Providers providers, CpuTarget cpu, KernelStubs stubs) {
        super(providers);
        this.cpu = cpu;
        this.stubs = stubs;
    }

    @Override
    public BasePhase<CoreProviders> newAddressLoweringPhase(CodeCacheProvider codeCache) {
        return RISCV64AddressNode.loweringPhase(cpu);
    }

    @Override
    public LIRGenerationResult newLIRGenerationResult(CompilationIdentifier id, LIR lir, RegisterAllocationConfig registers, StructuredGraph graph,
            Object stub) {
        SharedMethod method = (SharedMethod) graph.method();
        if (method.getDeoptStubType() != Deoptimizer.StubType.NoDeoptStub || method.getCallingConventionKind().isCustom()) {
            throw Unsupported.feature("the frame of " + method.format("%H.%n"));
        }
        FrameMap frame = new RISCV64FrameMap(getCodeCache(), registers.getRegisterConfig(), SubstrateReferenceMapBuilder::new);
        if (method.hasCalleeSavedRegisters()) {
            CalleeSavedRegisters.singleton().verifySaveAreaOffsetInFrame(frame.allocateStackMemory(SaveArea.BYTES, Long.BYTES).getRawOffset());
        }
        return new MethodResult(id, lir, new FrameMapBuilderImpl(frame, getCodeCache(), registers.getRegisterConfig()), registers,
                CodeUtil.getCallingConvention(getCodeCache(), method.getCallingConventionKind().toType(false), method, this), method);
    }

    @Override
    public LIRGeneratorTool newLIRGenerator(LIRGenerationResult result) {
        return new ImageLIRGenerator(cpu, stubs, getProviders(), result);
    }

    @Override
    public NodeLIRBuilderTool newNodeLIRBuilder(StructuredGraph graph, LIRGeneratorTool gen) {
        return new ImageNodeLIRBuilder(graph, gen);
    }

    @Override
    public CompilationResultBuilder newCompilationResultBuilder(LIRGenerationResult generated, FrameMap frame, CompilationResult result,
            CompilationResultBuilderFactory factory, EntryPointDecorator decorator) {
        LIR lir = generated.getLIR();
        result.setTotalFrameSize(frame.totalFrameSize());
        return factory.createBuilder(getProviders(), frame, new RISCV64MacroAssembler(cpu), new SubstrateDataBuilder(),
                new ImageFrame(((MethodResult) generated).method), lir.getOptions(), lir.getDebug(), result, RISCV64RegisterConfig.HEAP_BASE, lir);
    }

    @Override
    public void emitCode(CompilationResultBuilder crb, ResolvedJavaMethod method, EntryPointDecorator decorator) {
        RISCV64MacroAssembler asm = (RISCV64MacroAssembler) crb.asm;
        asm.assemble(() -> {
            crb.emitLIR();
            asm.emitConstants();
        }, crb::resetForEmittingCode);
    }

    /** JNI's Call...Method functions. A method's ID is its object's distance from the isolate, and the arguments stay where they are. */
    @Override
    public CompilationResult createJNITrampolineMethod(ResolvedJavaMethod method, CompilationIdentifier id, RegisterValue thread, int isolateOffset,
            RegisterValue methodId, int entryOffset) {
        return FramelessCode.assemble(new CompilationResult(id), cpu, asm -> {
            asm.access(MemoryOp.LD, T1, thread.getRegister(), isolateOffset);
            asm.emit(RegisterOp.ADD, T1, T1, methodId.getRegister());
            asm.access(MemoryOp.LD, T1, T1, entryOffset);
            asm.jalr(ZERO, T1, 0);
        });
    }

    @Override
    protected CompiledCode createCompiledCode(ResolvedJavaMethod method, CompilationRequest request, CompilationResult result, boolean isDefault,
            OptionValues options) {
        throw Unsupported.feature("compiling at run time in an image");
    }
}
