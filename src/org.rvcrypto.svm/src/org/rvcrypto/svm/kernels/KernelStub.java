// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.kernels;

import static org.rvcrypto.graal.asm.Abi.*;

import com.oracle.graal.pointsto.infrastructure.ResolvedSignature;
import com.oracle.graal.pointsto.meta.AnalysisMethod;
import com.oracle.graal.pointsto.meta.HostedProviders;
import com.oracle.graal.pointsto.util.GraalAccess;
import com.oracle.svm.core.graal.code.CGlobalDataInfo;
import com.oracle.svm.core.graal.code.SubstrateBackend.SubstrateMarkId;
import com.oracle.svm.core.graal.nodes.LoweredDeadEndNode;
import com.oracle.svm.hosted.FeatureImpl;
import com.oracle.svm.hosted.code.CompilationInfo;
import com.oracle.svm.hosted.code.NonBytecodeMethod;
import com.oracle.svm.hosted.meta.HostedMetaAccess;
import com.oracle.svm.hosted.meta.HostedMethod;
import com.oracle.svm.hosted.phases.HostedGraphKit;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.code.CompilationResult;
import jdk.graal.compiler.debug.DebugContext;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.phases.common.LazyValue;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.asm.AtomicOp;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64Assembler;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.lir.RISCV64RegisterConfig;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.svm.link.FramelessCode;
import org.rvcrypto.svm.link.Placeholders;
import org.rvcrypto.svm.runtime.KernelFrame;
import org.rvcrypto.svm.runtime.KernelSlots;

/** A method of the image that holds every tier of one routine, behind a jump to the tier that its slot among the {@link KernelSlots} names. */
public final class KernelStub extends NonBytecodeMethod {
    private static final int KERNEL_ALIGNMENT = 16;

    private final int index;
    private final List<Kernel> kernels;
    private final Supplier<List<Kernel.Code>> code;
    private volatile AnalysisMethod root;
    private volatile int frameStart;
    private volatile int framedBytes;

    KernelStub(String name, int index, List<Kernel> kernels) {
        super(name, true, original(KernelSlots.class), ResolvedSignature.fromList(List.of(), original(void.class)),
                original(KernelSlots.class).getDeclaredConstructors(false)[0].getConstantPool());
        this.index = index;
        this.kernels = kernels;
        this.code = new LazyValue<>(() -> kernels.stream().map(Kernel::assemble).toList());
    }

    private static ResolvedJavaType original(Class<?> type) {
        return GraalAccess.getOriginalProviders().getMetaAccess().lookupJavaType(type);
    }

    int entry() {
        return KernelSlots.entryOffset(index);
    }

    int slot() {
        return KernelSlots.slotOffset(index);
    }

    /** Its calls appear only in LIR, where the analysis does not look. */
    void addToImage(FeatureImpl.BeforeAnalysisAccessImpl access) {
        root = access.getUniverse().lookup(this);
        access.registerAsRoot(root, true, "a stub of rvcrypto");
    }

    boolean isInImage() {
        return root != null;
    }

    /** The method that compiled code calls. */
    public HostedMethod in(MetaAccessProvider hosted) {
        return ((HostedMetaAccess) hosted).getUniverse().lookup(Objects.requireNonNull(root, getName()));
    }

    /** The allocatable registers that any tier writes. */
    public List<Register> clobbers() {
        return RISCV64RegisterConfig.ALLOCATABLE.stream()
                .filter(register -> code.get().stream().anyMatch(tier -> tier.clobbers().contains(register))).toList();
    }

    /** To the analysis, it calls nothing. */
    @Override
    public StructuredGraph buildGraph(DebugContext debug, AnalysisMethod method, HostedProviders providers, Purpose purpose) {
        HostedGraphKit kit = new HostedGraphKit(debug, providers, method);
        kit.append(new LoweredDeadEndNode());
        return kit.finalizeGraph();
    }

    /** Writes what the sampler must know into the slot, once the stub is compiled. */
    void describeFrame(ByteBuffer slots) {
        slots.putInt(slot() + KernelSlots.FRAME, frameStart).putInt(slot() + KernelSlots.FRAMED_BYTES, framedBytes);
    }

    void prepareCompilation(MetaAccessProvider hosted, CGlobalDataInfo slots, boolean framed) {
        CompilationInfo compilation = in(hosted).compilationInfo;
        compilation.setCustomParseFunction((_, _, _, _) -> { });
        compilation.setCustomCompileFunction((_, _, id, _, configuration) -> {
            CompilationResult result = configuration.getBackendForNormalMethod().newCompilationResult(id, getName());
            return FramelessCode.assemble(result, CpuTarget.of(Extension.RV64GC), asm -> {
                Placeholders.globalAddress(result, asm, T0, slots);
                List<Label> entries = emitDispatch(asm);
                emitTiers(asm, framed ? emitFrame(result, asm, entries) : entries, () -> Placeholders.globalAddress(result, asm, T0, slots));
                framedBytes = framed ? asm.position() : 0;
            });
        });
    }

    /** With the slots' address in t0. It writes only t0 to t2, and returns the label of each tier. */
    private List<Label> emitDispatch(RISCV64MacroAssembler asm) {
        Label counting = new Label();
        List<Label> tiers = Stream.generate(Label::new).limit(kernels.size()).toList();
        asm.emit(MemoryOp.LW, T1, T0, entry());
        Label dispatch = asm.here();
        asm.uncompressed(() -> {
            asm.auipc(T2, 0);
            asm.emit(RegisterOp.ADD, T1, T1, T2);
            GraalError.guarantee(asm.position() == KernelSlots.ORIGIN, "the self-test would miss the table of %s", getName());
            asm.jalr(ZERO, T1, KernelSlots.ORIGIN - dispatch.position());
            asm.jmp(counting);
            tiers.forEach(asm::jmp);
            GraalError.guarantee(asm.position() - KernelSlots.ORIGIN == KernelSlots.entryOf(tiers.size()), "the tiers of %s exceed 1 MiB", getName());
        });
        asm.bind(counting);
        findSlot(asm);
        asm.emit(ImmediateOp.ADDI, T2, T0, KernelSlots.CALLS);
        asm.li(T1, 1);
        asm.emit(AtomicOp.AMOADD, Long.SIZE, AtomicOp.Ordering.RELAXED, ZERO, T1, T2);
        asm.emit(MemoryOp.LW, T1, T0, KernelSlots.COUNTED_ENTRY);
        asm.jmp(dispatch);
        return tiers;
    }

    /** Leads each entry through the {@link KernelFrame}, and returns the labels that it then calls. */
    private List<Label> emitFrame(CompilationResult result, RISCV64MacroAssembler asm, List<Label> entries) {
        Label frame = new Label();
        List<Label> tiers = Stream.generate(Label::new).limit(entries.size()).toList();
        for (int tier = 0; tier < tiers.size(); tier++) {
            asm.bind(entries.get(tier));
            asm.jal(T1, frame);
            asm.jmp(tiers.get(tier));
        }
        asm.bind(frame);
        frameStart = asm.position();
        result.recordMark(frameStart + Integer.BYTES, SubstrateMarkId.PROLOGUE_DECD_RSP);
        asm.uncompressed(() -> {
            asm.emit(ImmediateOp.ADDI, SP, SP, -KernelFrame.BYTES);
            asm.emit(MemoryOp.SD, RA, SP, KernelFrame.BYTES + KernelFrame.RETURN_ADDRESS);
            asm.emit(MemoryOp.SD, FP, SP, KernelFrame.BYTES + KernelFrame.CALLERS_FP);
            asm.emit(ImmediateOp.ADDI, FP, SP, KernelFrame.BYTES);
            asm.jalr(RA, T1, 0);
            asm.emit(MemoryOp.LD, RA, FP, KernelFrame.RETURN_ADDRESS);
            asm.emit(MemoryOp.LD, FP, FP, KernelFrame.CALLERS_FP);
            asm.emit(ImmediateOp.ADDI, SP, SP, KernelFrame.BYTES);
            asm.ret();
        });
        return tiers;
    }

    /** Moves t0 from the slots' start to this stub's, which may lie beyond an immediate. */
    private void findSlot(RISCV64MacroAssembler asm) {
        asm.li(T1, slot());
        asm.emit(RegisterOp.ADD, T0, T0, T1);
    }

    /** Each is assembled alone, for its own extensions, as a function that returns to the stub's caller. */
    private void emitTiers(RISCV64MacroAssembler asm, List<Label> labels, Runnable findSlots) {
        for (int tier = 0; tier < labels.size(); tier++) {
            asm.align(KERNEL_ALIGNMENT);
            asm.bind(labels.get(tier));
            int callees = kernels.get(tier).calledParts();
            if (callees > 0) {
                findSlots.run();
                findSlot(asm);
                // Not every thread that comes here has seen them written.
                asm.fence(RISCV64Assembler.FENCE_READ, RISCV64Assembler.FENCE_READ);
                for (int i = 0; i < callees; i++) {
                    asm.emit(MemoryOp.LD, Kernel.CALLEES.get(i), T0, KernelSlots.CALLEES + i * Long.BYTES);
                }
                asm.align(Long.BYTES);
            }
            for (byte value : code.get().get(tier).bytes()) {
                asm.emitByte(value);
            }
        }
    }
}
