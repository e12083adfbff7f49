// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import static org.junit.Assert.assertEquals;
import static org.rvcrypto.graal.asm.Abi.*;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.riscv64.RISCV64;
import org.junit.Test;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.UnaryOp;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The tracer's decoder against our assembler, which LLVM vouches for, over all the offsets that the compressed forms scatter. */
public class InstructionTest {
    private static final CpuTarget TARGET = CpuTarget.of(EnumSet.allOf(Extension.class));

    @Test
    public void loadsAndStores() {
        for (MemoryOp op : EnumSet.range(MemoryOp.LB, MemoryOp.SD)) {
            for (Register base : List.of(SP, S1, A5, T6)) {
                for (int offset = -2048; offset < 2048; offset++) {
                    int displacement = offset;
                    Instruction found = decode(asm -> asm.emit(op, A2, base, displacement));
                    assertEquals(op.isStore() ? Instruction.Kind.STORE : Instruction.Kind.LOAD, found.kind());
                    assertEquals(List.of(op.isStore() ? 0 : A2.encoding, base.encoding, offset, "BHWD".indexOf(op.name().charAt(1))),
                            List.of(found.rd(), found.rs1(), found.offset(), found.funct3() % 4));
                }
            }
        }
    }

    @Test
    public void everyWriteOfAnIntegerRegister() {
        for (Register rd : RISCV64.cpuRegisters) {
            List<Consumer<RISCV64MacroAssembler>> writes = new ArrayList<>(List.of(asm -> asm.lui(rd, 1), asm -> asm.auipc(rd, 1),
                    asm -> asm.jalr(rd, A0, 0), asm -> asm.jal(rd, asm.here()), asm -> asm.vlenb(rd), asm -> asm.emit(ImmediateOp.ADDI, rd, SP, 64),
                    asm -> asm.vsetvli(rd, A0, VectorType.of(Sew.E8, Lmul.M1)), asm -> asm.vmvFromFirst(rd, VectorRegister.V1),
                    asm -> asm.vcpop(rd, VectorRegister.V1, Masking.UNMASKED), asm -> asm.li(rd, 1)));
            Stream.of(RegisterOp.values()).forEach(op -> writes.add(asm -> asm.emit(op, rd, rd, A0)));
            Stream.of(ImmediateOp.values()).forEach(op -> writes.add(asm -> asm.emit(op, rd, rd, 1)));
            Stream.of(UnaryOp.values()).forEach(op -> writes.add(asm -> asm.emit(op, rd, A0)));
            writes.forEach(write -> assertEquals(rd.encoding, decode(write).rd()));
        }
    }

    @Test
    public void exactlyTheDivisionsCountAsSuch() {
        for (RegisterOp op : RegisterOp.values()) {
            assertEquals(op.name(), op.name().matches("DIV.*|REM.*"), decode(asm -> asm.emit(op, A0, A1, A2)).kind() == Instruction.Kind.DIVIDE);
        }
        for (VectorOp op : EnumSet.range(VectorOp.VADD, VectorOp.VWSLL)) {
            if (op.hasForm('x') || op.hasForm('f')) {
                Instruction found = decode(asm -> asm.emit(op, VectorRegister.V2, VectorRegister.V4, op.hasForm('x') ? A0 : RISCV64.f0));
                assertEquals(op.name(), op.name().matches(".*(DIV|REM).*"), found.kind() == Instruction.Kind.VECTOR_DIVIDE);
            }
        }
    }

    @Test
    public void branches() {
        for (BranchOp op : BranchOp.values()) {
            Instruction full = decode(asm -> asm.uncompressed(() -> asm.branch(op, A3, ZERO, asm.here())));
            Instruction found = decode(asm -> asm.branch(op, A3, ZERO, asm.here()));
            assertEquals(Instruction.Kind.BRANCH, found.kind());
            assertEquals(List.of(A3.encoding, 0, full.funct3()), List.of(found.rs1(), found.rs2(), found.funct3()));
        }
    }

    private static Instruction decode(Consumer<RISCV64MacroAssembler> code) {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(TARGET);
        asm.vsetivli(ZERO, 0, VectorType.of(Sew.E32, Lmul.M1));
        code.accept(asm);
        byte[] bytes = asm.close(true);
        return Instruction.decodeAll(bytes, bytes.length).lastEntry().getValue();
    }
}
