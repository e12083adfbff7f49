// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.asm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.Lmul.*;
import static org.rvcrypto.graal.asm.Masking.*;
import static org.rvcrypto.graal.asm.Sew.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;
import static org.rvcrypto.graal.asm.VectorUnaryOp.*;

import java.util.List;
import java.util.Set;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.riscv64.RISCV64;
import org.junit.Test;
import org.rvcrypto.graal.asm.AssemblerException;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.CsrOp;
import org.rvcrypto.graal.asm.FloatOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.UnaryOp;
import org.rvcrypto.graal.asm.VectorAccess;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.runtime.isa.Extension;

/** What the assembler must refuse beyond what {@link EncodingTest} learns from LLVM, beside the nearest thing that it must accept. */
public class RefusalTest {
    private final RISCV64MacroAssembler asm = new RISCV64MacroAssembler(Sample.EVERYTHING);

    @Test
    public void immediatesOutOfRange() {
        refused("20-bit", () -> asm.lui(A0, 0x80000));
        refused("20-bit", () -> asm.auipc(A0, -0x80001));
        refused("out of range", () -> asm.emit(ImmediateOp.ADDI, A0, A0, 1L << 32));
        refused("out of range", () -> asm.emit(ImmediateOp.SLLI, A0, A0, 1L << 32));
        refused("3-bit", () -> VectorAccess.unit(E8).segments(0));
        refused("3-bit", () -> VectorAccess.unit(E8).segments(9));
        refused("5-bit", () -> new VectorAccess(VectorAccess.Mode.STRIDED, E8, 32, 1, UNMASKED));
    }

    @Test
    public void operandsOfTheWrongKind() {
        refused("not an integer", () -> asm.emit(RegisterOp.ADD, A0, RISCV64.f1, A0));
        refused("not a floating", () -> asm.emit(MemoryOp.FLD, A0, A0, 0));
        refused("not an integer", () -> asm.emit(FloatOp.FEQ_D, RISCV64.f0, RISCV64.f1, RISCV64.f2));
        refused("takes 3 registers", () -> asm.emit(FloatOp.FADD_D, RISCV64.f0, RISCV64.f1));
        refused("takes an immediate", () -> asm.emit(CsrOp.CSRRWI, A0, 1, A1));
        refused("takes a register", () -> asm.emit(CsrOp.CSRRW, A0, 1, 1));
        refused("is no load", () -> asm.load(MemoryOp.SD, A0, new Label()));
        set(E32, M1);
        refused("not a floating", () -> asm.emit(VFADD, V1, V2, A0));
        refused("not an integer", () -> asm.vcpop(RISCV64.f0, V1, UNMASKED));
        refused("not an integer", () -> asm.vmv(V1, Register.None));
        refused("not an integer", () -> asm.vmvToFirst(V1, Register.None));
        refused("not an integer", () -> asm.vmvFromFirst(Register.None, V1));
    }

    @Test
    public void formsThatDoNotExist() {
        set(E32, M1);
        refused("no such form", () -> asm.emit(VRSUB, V1, V2, V3));
        refused("no such form", () -> asm.emit(VSUB, V1, V2, 1));
        refused("no such form", () -> asm.emit(VREDSUM, V1, V2, A0));
    }

    @Test
    public void misalignedGroups() {
        set(E16, M4);
        asm.emit(VADD, V4, V12, V28);
        refused("group of 4", () -> asm.emit(VADD, V2, V12, V28));
        refused("group of 4", () -> asm.emit(VADD, V4, V13, V28));
        refused("group of 4", () -> asm.emit(VADD, V4, V12, V30));
        refused("group of 8", () -> asm.emit(VWADDU, V4, V16, V20));
        refused("group of 8", () -> asm.emit(VNSRL, V4, V12, 1));
        asm.emit(VZEXT_VF2, V4, V2);
        refused("group of 2", () -> asm.emit(VZEXT_VF2, V4, V1));
        asm.vle(E8, V2, A0);
        refused("group of 8", () -> asm.vle(E32, V4, A0));
        refused("group of 8", () -> asm.vload(VectorAccess.indexed(E32, V12, false), V4, A0));
        asm.emit(VREDSUM, V1, V4, V3);
        asm.emit(VMSEQ, V1, V4, V8);
    }

    @Test
    public void groupsTooLarge() {
        set(E16, M4);
        refused("illegal EMUL", () -> asm.vle(E64, V0, A0));
        asm.vload(VectorAccess.unit(E16).segments(2), V24, A0);
        refused("too many registers", () -> asm.vload(VectorAccess.unit(E16).segments(3), V8, A0));
        refused("too many registers", () -> asm.vload(VectorAccess.unit(E16).segments(2), V28, A0));
        set(E8, M8);
        refused("illegal EMUL", () -> asm.emit(VWADD, V0, V16, V24));
        refused("illegal EMUL", () -> asm.emit(VRGATHEREI16, V0, V8, V16));
        refused("does not fit", () -> VectorType.of(E64, MF2));
    }

    @Test
    public void illegalOverlaps() {
        set(E16, M2);
        asm.emit(VWADDU, V4, V6, V8);
        refused("overlap", () -> asm.emit(VWADDU, V4, V4, V8));
        asm.emit(VNSRL, V4, V4, 1);
        refused("overlap", () -> asm.emit(VNSRL, V6, V4, 1));
        asm.emit(VMSEQ, V4, V4, V8);
        refused("overlap", () -> asm.emit(VMSEQ, V5, V4, V8));
        asm.emit(VSLIDEDOWN, V4, V4, 1);
        refused("overlap", () -> asm.emit(VSLIDEUP, V4, V4, 1));
        refused("overlap", () -> asm.emit(VCOMPRESS, V4, V8, V5));
        refused("overlap", () -> asm.vload(VectorAccess.indexed(E16, V6, true).segments(2), V4, A0));
        set(E16, MF2);
        refused("overlap", () -> asm.emit(VWADDU, V4, V4, V8));
        set(E32, M4);
        asm.emit(VAESEM_VS, V4, V3);
        refused("overlap", () -> asm.emit(VAESEM_VS, V4, V7));
    }

    @Test
    public void oneRegisterReadAtTwoWidths() {
        set(E16, M2);
        asm.emit(VADD, V2, V0, V4);
        refused("two widths", () -> asm.emit(VADD, V2, V0, V4, MASKED));
        refused("two widths", () -> asm.emit(VMERGE, V2, V4, V0));
        refused("two widths", () -> asm.vstore(VectorAccess.unit(E16).masked(), V0, A0));
        refused("two widths", () -> asm.emit(VWMACCU, V4, V6, V8));
        refused("two widths", () -> asm.emit(VWADDU_W, V8, V4, V6));
        refused("two widths", () -> asm.emit(VNSRL, V8, V4, V4));
        asm.vstore(VectorAccess.indexed(E16, V4, true), V4, A0);
        refused("two widths", () -> asm.vstore(VectorAccess.indexed(E8, V4, true), V4, A0));
        asm.emit(VMSBF_M, V1, V0, MASKED);
    }

    @Test
    public void elementWidthsThatAnInstructionLacks() {
        set(E64, M2);
        asm.emit(VSHA2MS, V2, V4, V6);
        asm.forTarget(CpuTarget.of(Set.of(Extension.V, Extension.ZVKNHA)), () -> refused("at E64", () -> asm.emit(VSHA2MS, V2, V4, V6)));
        refused("at E64", () -> asm.emit(VGHSH, V2, V4, V6));
        refused("element width", () -> asm.emit(VWADD, V8, V2, V4));
        refused("element width", () -> asm.emit(VWREDSUM, V1, V2, V4));
        set(E8, M1);
        refused("element width", () -> asm.emit(VZEXT_VF8, V1, V2));
        set(E16, M1);
        refused("at E16", () -> asm.emit(VCLMUL, V1, V2, V3));
        refused("element width", () -> asm.emit(VZEXT_VF4, V1, V2));
        refused("at E16", () -> asm.emit(VFADD, V1, V2, V3));
        refused("at E16", () -> asm.vmv(V1, RISCV64.f0));
        asm.emit(VFWCVT_F_X_V, V2, V4);
        asm.emit(VFNCVT_RTZ_XU_F_W, V2, V4);
    }

    @Test
    public void extensionsThatTheTargetLacks() {
        asm.forTarget(CpuTarget.of(Extension.onBaseline(List.of(Extension.ZVKNED))), () -> {
            refused("needs zbb", () -> asm.emit(UnaryOp.REV8, A0, A0));
            refused("needs v", () -> asm.vlenb(A0));
            refused("needs v", () -> asm.emit(VAESZ_VS, V1, V2));
        });
        asm.emit(UnaryOp.REV8, A0, A0);
    }

    @Test
    public void aThirdScratchRegister() {
        try (RISCV64MacroAssembler.Scratch first = asm.scratch(); RISCV64MacroAssembler.Scratch second = asm.scratch()) {
            assertEquals(Set.of(T0, T2), Set.of(first.register(), second.register()));
            refused("out of scratch", () -> asm.add(A0, A0, 4096));
        }
        asm.add(A0, A0, 4096);
    }

    @Test
    public void misusedLabels() {
        Label label = asm.here();
        refused("bound twice", () -> asm.bind(label));
        Label far = new Label();
        asm.branch(BranchOp.BEQ, A0, A1, far);
        Programs.padTo(asm, 4096);
        asm.bind(far);
        refused("does not reach", () -> asm.close(true));
        Programs.padTo(asm, (1 << 20) + 2);
        refused("21-bit", () -> asm.jal(RA, label));
    }

    static void refused(String reason, Runnable emission) {
        String message = assertThrows(AssemblerException.class, emission::run).getMessage();
        assertTrue(message, message.contains(reason));
    }

    private void set(Sew sew, Lmul lmul) {
        asm.vsetvli(T0, A0, VectorType.of(sew, lmul));
    }
}
