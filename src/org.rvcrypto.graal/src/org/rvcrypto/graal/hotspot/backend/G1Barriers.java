// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;
import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.hotspot.backend.RISCV64HotSpotRegisterConfig.THREAD;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.core.common.NumUtil;
import jdk.graal.compiler.hotspot.GraalHotSpotVMConfig;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.graal.compiler.lir.gen.G1WriteBarrierSetLIRGeneratorTool;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.ValueUtil;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.riscv64.RISCV64;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64Address;
import org.rvcrypto.graal.asm.RISCV64Assembler;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.lir.RISCV64AddressValue;
import org.rvcrypto.graal.lir.RISCV64LIRInstruction;

/**
 * G1's barriers around the store of a reference. They write only t0 to t2 and ra, so the register allocator need not prepare for their
 * slow paths. Those are subroutines, one of each in a method, that take their argument in t2.
 */
final class G1Barriers implements G1WriteBarrierSetLIRGeneratorTool {
    @Override
    public void emitPreWriteBarrier(LIRGeneratorTool gen, Value address, AllocatableValue previous, boolean nonNull) {
        gen.append(new BeforeStoreOp(ValueUtil.isIllegal(previous) ? address : previous));
    }

    @Override
    public void emitPostWriteBarrier(LIRGeneratorTool gen, Value address, Value value, boolean nonNull) {
        gen.append(new RISCV64HotSpotRuntimeOp("G1_AFTER_STORE", null, (runtime, in) -> afterStore(runtime, in[0], in[1], nonNull), address, value));
    }

    /** While the collector marks, it must learn of each reference that is overwritten. */
    @Opcode("G1_BEFORE_STORE")
    private static final class BeforeStoreOp extends RISCV64LIRInstruction {
        private static final LIRInstructionClass<BeforeStoreOp> TYPE = LIRInstructionClass.create(BeforeStoreOp.class);

        /** That reference, or the address to load it from. */
        @Use({REG, COMPOSITE}) private Value source;

        BeforeStoreOp(Value source) {
            super(TYPE);
            this.source = source;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            RISCV64HotSpotFrame frame = RISCV64HotSpotFrame.of(crb);
            RuntimeSequences runtime = frame.runtime();
            GraalHotSpotVMConfig config = runtime.config();
            Label marking = new Label();
            asm.access(LBU, T1, THREAD, config.g1SATBQueueMarkingActiveOffset);
            asm.branch(BNE, T1, ZERO, marking);
            Label done = asm.here();
            frame.outOfLine(marking, () -> {
                if (source instanceof RISCV64AddressValue address) {
                    RISCV64Address field = address.resolve(asm, T2);
                    asm.emit(config.useCompressedOops ? LWU : LD, T2, field.base(), field.offset());
                    asm.branch(BEQ, T2, ZERO, done);
                    if (config.useCompressedOops) {
                        CompressedPointers.uncompressObject(asm, T2, T2, config.getOopEncoding(), true);
                    }
                } else {
                    asm.mv(T2, register(source));
                    asm.branch(BEQ, T2, ZERO, done);
                }
                frame.callSubroutine("G1 marking",
                        () -> enqueue(runtime, config.g1SATBQueueIndexOffset, config.g1SATBQueueBufferOffset, config.writeBarrierPreAddress));
                asm.jmp(done);
            });
        }
    }

    /** A reference from an old region into another dirties its card. */
    private static void afterStore(RuntimeSequences runtime, Register address, Register value, boolean nonNull) {
        RISCV64MacroAssembler asm = runtime.asm();
        GraalHotSpotVMConfig config = runtime.config();
        Label done = new Label();
        asm.emit(RegisterOp.XOR, T1, address, value);
        asm.emit(ImmediateOp.SRLI, T1, T1, config.logOfHRGrainBytes);
        asm.branch(BEQ, T1, ZERO, done);
        if (!nonNull) {
            asm.branch(BEQ, value, ZERO, done);
        }
        asm.emit(ImmediateOp.SRLI, T2, address, config.cardtableShift);
        asm.loadNumber(T1, config.cardtableStartAddress);
        asm.emit(RegisterOp.ADD, T2, T2, T1);
        asm.emit(LB, T1, T2, 0);
        asm.add(T1, T1, -config.g1YoungCardValue);
        asm.branch(BEQ, T1, ZERO, done);
        RISCV64HotSpotFrame.of(runtime.crb()).callSubroutine("G1 card", () -> dirtyCard(runtime));
        asm.bind(done);
    }

    private static void dirtyCard(RuntimeSequences runtime) {
        RISCV64MacroAssembler asm = runtime.asm();
        GraalHotSpotVMConfig config = runtime.config();
        Label clean = new Label();
        // A refinement thread that cleans the card after this look must see the store.
        asm.fence(RISCV64Assembler.FENCE_WRITE, RISCV64Assembler.FENCE_READ);
        asm.emit(LB, T1, T2, 0);
        asm.li(T0, config.dirtyCardValue);
        asm.branch(BNE, T1, T0, clean);
        asm.ret();
        asm.bind(clean);
        asm.emit(SB, T0, T2, 0);
        enqueue(runtime, config.g1CardQueueIndexOffset, config.g1CardQueueBufferOffset, config.writeBarrierPostAddress);
    }

    /** Adds t2 to a queue of the thread, which fills downwards, and returns. */
    private static void enqueue(RuntimeSequences runtime, int indexOffset, int bufferOffset, long whenFull) {
        RISCV64MacroAssembler asm = runtime.asm();
        Label full = new Label();
        asm.emit(LD, T0, THREAD, indexOffset);
        asm.branch(BEQ, T0, ZERO, full);
        asm.add(T0, T0, -Long.BYTES);
        asm.emit(SD, T0, THREAD, indexOffset);
        asm.emit(LD, T1, THREAD, bufferOffset);
        asm.emit(RegisterOp.ADD, T0, T0, T1);
        asm.emit(SD, T2, T0, 0);
        asm.ret();

        asm.bind(full);
        List<Register> saved = new ArrayList<>(List.of(RA));
        Stream.of(RISCV64HotSpotRegisterConfig.destroyedByC()).map(ValueUtil::asRegister).forEach(saved::add);
        int bytes = NumUtil.roundUp(saved.size() * Long.BYTES, 16);
        asm.add(SP, SP, -bytes);
        transfer(asm, saved, SD, FSD);
        asm.mv(A0, THREAD);
        asm.mv(A1, T2);
        asm.li(T1, whenFull);
        asm.jalr(RA, T1, 0);
        transfer(asm, saved, LD, FLD);
        asm.add(SP, SP, bytes);
        asm.ret();
    }

    private static void transfer(RISCV64MacroAssembler asm, List<Register> registers, MemoryOp integer, MemoryOp floating) {
        for (int i = 0; i < registers.size(); i++) {
            asm.emit(registers.get(i).getRegisterCategory().equals(RISCV64.FP) ? floating : integer, registers.get(i), SP, i * Long.BYTES);
        }
    }
}
