// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.Sew.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;
import static org.rvcrypto.graal.test.kernel.Planted.*;

import java.util.function.Consumer;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import org.junit.Test;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.VectorAccess;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.family.bignum.BigNumbers;
import org.rvcrypto.graal.family.bignum.runtime.PowerWork;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.KernelCall;

/** Each trace check of constant time catches a leak planted for it. */
public class TraceCatchesLeaksTest {
    @Test
    public void aBranchOnASecret() throws Exception {
        for (BranchOp op : BranchOp.values()) {
            assertLeaks("branch", asm -> {
                asm.not(A3, A0);
                asm.zeroExtend(A3, A3, 32);
                unless(asm, op, ZERO, A3, asm::nop);
            });
        }
    }

    @Test
    public void aJumpToASecretPlace() throws Exception {
        assertLeaks("jump target", asm -> {
            Label slide = new Label();
            asm.la(T1, slide);
            asm.emit(ANDI, T0, A0, 62);
            asm.emit(ADD, T0, T0, T1);
            asm.jalr(ZERO, T0, 0);
            asm.bind(slide);
            IntStream.range(0, 32).forEach(_ -> asm.nop());
        });
    }

    @Test
    public void aTableIndexedByASecret() throws Exception {
        assertLeaks("address", TraceCatchesLeaksTest::lookUp);
    }

    @Test
    public void aSecretStrideIndexMaskOrVl() throws Exception {
        assertVectorsLeak("address", asm -> {
            asm.emit(ANDI, T0, A0, 15);
            asm.vload(VectorAccess.strided(E8, T0), V2, T1);
        });
        assertVectorsLeak("address", asm -> asm.vload(VectorAccess.indexed(E8, V0, false), V2, T1));
        assertVectorsLeak("mask", asm -> asm.vload(VectorAccess.unit(E8).masked(), V2, T1));
        assertVectorsLeak("vl", asm -> {
            asm.emit(ANDI, T0, A0, 15);
            asm.vsetvli(ZERO, T0, VectorType.of(E8, Lmul.M1));
        });
    }

    @Test
    public void aDivisionOfOrByASecret() throws Exception {
        assertLeaks("division", asm -> asm.emit(REMUW, T0, A0, A2));
        assertLeaks("division", asm -> asm.emit(DIV, T0, A2, A0));
        assertVectorsLeak("vector division", asm -> asm.emit(VectorOp.VREMU, V2, V0, A2));
        ONE_SHAPE.on(kernel(asm -> asm.emit(DIVU, T0, A2, A1)));
    }

    @Test
    public void theSweepFindsAFaultThatOnlyShortCallsReach() {
        assertCaught("address depends", WHOLE_SWEEP, kernel(asm -> {
            asm.li(T0, 17);
            unless(asm, BGEU, A2, T0, () -> lookUp(asm));
        }));
    }

    @Test
    public void theSweepFindsAFaultThatOnlyLongCallsReach() {
        assertCaught("address depends", WHOLE_SWEEP, kernel(asm -> {
            asm.li(T0, 20_000);
            unless(asm, BLTU, A2, T0, () -> lookUp(asm));
        }));
    }

    @Test
    public void theSweepFindsABranchThatRandomSecretsNeverTake() {
        assertCaught("branch depends", WHOLE_SWEEP, kernel(asm -> {
            asm.not(T0, A0);
            unless(asm, BNE, T0, ZERO, asm::nop);
        }));
    }

    /** The planted fault reads at an address that the wanted slot gives. */
    @Test
    public void anExponentsDigitThatPicksItsPower() {
        Kernel sound = BigNumbers.POWER.kernels().getFirst();
        Kernel leaky = new Kernel("leaky", Timing.CONSTANT, asm -> {
            asm.emit(LD, T0, A0, PowerWork.LIMBS * Long.BYTES);
            asm.li(T1, PowerWork.SLOTS * Long.BYTES);
            asm.emit(MUL, T1, T1, T0);
            asm.emit(ADD, T1, T1, A0);
            asm.emit(LBU, T1, T1, (PowerWork.HEADER + 1) * Long.BYTES + PowerWork.WANTED);
            asm.emit(MUL, T1, T1, T0);
            asm.emit(ADD, T1, T1, A0);
            asm.emit(LBU, T1, T1, 0);
            sound.body().accept(asm);
        });
        AssertionError caught = assertThrows(AssertionError.class, () -> {
            try (TraceSweep sweep = new TraceSweep(new KernelUnderTest(BigNumbers.POWER, leaky, 0))) {
                sweep.check(new TraceSweep.Shape(new KernelCall.Placement(true, 0, 0), 0, 1, Inputs.Fill.EXTREMES));
            }
        });
        assertTrue(caught.getMessage(), caught.getMessage().contains("address depends on a secret"));
    }

    /** The same kernel passes once it admits to tables. */
    private static void assertLeaks(String aspect, Consumer<RISCV64MacroAssembler> fault, Extension... needs) throws Exception {
        assertCaught(aspect + " (depends on|may take) a secret", ONE_SHAPE, kernel(fault, needs));
        ONE_SHAPE.on(kernel(Timing.TABLES, fault, needs));
    }

    /** With a table in t1 and data in v0. */
    private static void assertVectorsLeak(String aspect, Consumer<RISCV64MacroAssembler> fault) throws Exception {
        assertLeaks(aspect, asm -> {
            asm.la(T1, asm.constant(new byte[256]));
            asm.vsetivli(ZERO, 16, VectorType.of(E8, Lmul.M1));
            asm.vle(E8, V0, A1);
            fault.accept(asm);
        }, Extension.V);
    }

    private static void lookUp(RISCV64MacroAssembler asm) {
        asm.la(T1, asm.constant(new byte[256]));
        asm.emit(ANDI, T0, A0, 255);
        asm.emit(ADD, T0, T0, T1);
        asm.emit(LBU, T0, T0, 0);
    }
}
