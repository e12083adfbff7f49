// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertThrows;
import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;
import static org.rvcrypto.graal.test.kernel.Planted.*;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.riscv64.RISCV64;
import org.junit.Test;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;

/** Each check of {@link KernelTest}, {@link KernelCall} and the {@link Machine} catches a fault planted for it. */
public class HarnessCatchesFaultsTest {
    private static final String WRONG_RESULT = ": expected:<-?\\d+> but was";
    private static final String SIGILL = "signal 4 ";
    private static final String SIGSEGV = "signal 11 ";
    private static final VectorType BYTES = VectorType.of(Sew.E8, Lmul.M1);

    private static final Check SHORT_LENGTHS = sweep(KernelTest::everyShortLengthAgainstBothGuardPages);
    private static final Check OFFSETS = sweep(KernelTest::everyOffset);
    private static final Check BOUNDARIES = sweep(KernelTest::aroundLoopBoundaries);
    private static final Check CARRIES = sweep(KernelTest::carryHeavyInputs);
    private static final Check RESIDUE = sweep(KernelTest::leavesNoSecretOnTheStack);
    private static final Check ONE_CALL = subject -> {
        try (Machine machine = subject.start()) {
            subject.check(machine, new KernelCall.Placement(false, 8, 0), 20, 0, Inputs.Fill.RANDOM, 1);
        }
    };

    @Test
    public void theKernelPassesWithoutAFault() throws Exception {
        for (Check check : List.of(SHORT_LENGTHS, OFFSETS, BOUNDARIES, CARRIES, RESIDUE, ONE_CALL)) {
            check.on(kernel(_ -> { }));
        }
    }

    @Test
    public void aWrongResultAtOneLength() {
        assertCaught(WRONG_RESULT, SHORT_LENGTHS, kernel(asm -> spoilIfEqual(asm, A2, 299)));
        assertCaught(WRONG_RESULT, BOUNDARIES, kernel(asm -> spoilIfEqual(asm, A2, 5553)));
    }

    @Test
    public void aWrongResultAtOneOffset() {
        assertCaught(WRONG_RESULT, OFFSETS, kernel(asm -> {
            asm.emit(ANDI, T1, A1, 15);
            spoilIfEqual(asm, T1, 13);
        }));
    }

    @Test
    public void aWrongResultOnAllOnes() {
        assertCaught(WRONG_RESULT, CARRIES, kernel(asm -> spoilIfEqual(asm, A0, -1)));
    }

    @Test
    public void aLoadFromEitherGuardPage() {
        assertCaught(SIGSEGV, SHORT_LENGTHS, kernel(asm -> unless(asm, BEQ, A2, ZERO, () -> asm.emit(LBU, T0, A1, -1))));
        assertCaught(SIGSEGV, SHORT_LENGTHS, kernel(asm -> {
            asm.emit(ADD, T0, A1, A2);
            unless(asm, BEQ, A2, ZERO, () -> asm.emit(LBU, T0, T0, 0));
        }));
    }

    @Test
    public void aStoreNextToABuffer() {
        assertCaught("before buffer 0", ONE_CALL, kernel(asm -> asm.emit(SB, ZERO, A1, -1)));
        assertCaught("behind buffer 0", ONE_CALL, kernel(asm -> asm.emit(SB, ZERO, A1, 20)));
    }

    @Test
    public void aChangedInput() {
        assertCaught("buffer 0 is read-only", ONE_CALL, kernel(asm -> asm.emit(SW, ZERO, A1, 16)));
    }

    @Test
    public void aStoreAboveOrFarBelowTheStackPointer() {
        assertCaught("the caller's stack", ONE_CALL, kernel(asm -> asm.emit(SB, ZERO, SP, 0)));
        assertCaught(SIGSEGV, ONE_CALL, kernel(asm -> asm.access(SB, ZERO, SP, -KernelCall.STACK_BYTES - 1)));
    }

    @Test
    public void aRegisterThatIsNotPreserved() {
        for (Register register : List.of(SP, GP, TP, FP, S1, S7, S11, T6)) {
            assertCaught("register " + register + " ", ONE_CALL, kernel(asm -> smuggle(asm, other -> other.emit(ADDI, register, register, -16))));
        }
    }

    @Test
    public void aReservedRegisterIsRefusedAtEmission() {
        for (Register register : List.of(RA, GP, TP, FP, S7, S11)) {
            assertThrows(IllegalStateException.class, kernel(asm -> asm.li(register, 0)).kernel()::assemble);
        }
        assertThrows(IllegalStateException.class, kernel(asm -> asm.emit(FLD, RISCV64.f8, SP, 0)).kernel()::assemble);
    }

    @Test
    public void aSecretLeftOnTheStack() throws Exception {
        assertCaught("the stack after", RESIDUE, kernel(asm -> spill(asm, 3)));
        RESIDUE.on(kernel(asm -> spill(asm, 4)));
    }

    @Test
    public void aWipeWithARegisterThatWasNotCleared() {
        assertCaught("the stack after", RESIDUE, kernel(asm -> belowTheStack(asm, () -> asm.emit(SW, T6, SP, 0))));
        assertCaught("the stack after", RESIDUE, kernel(asm -> belowTheStack(asm, () -> {
            asm.vsetivli(ZERO, 16, BYTES);
            asm.vse(Sew.E8, V9, SP);
        }), Extension.V));
    }

    @Test
    public void anInstructionFromAnUndeclaredExtension() {
        assertCaught(SIGILL, ONE_CALL, kernel(asm -> smuggle(asm, other -> other.emit(ANDN, T0, T0, T0))));
    }

    @Test
    public void relyingOnTheVectorStateOnEntry() {
        assertCaught(SIGILL, ONE_CALL, kernel(asm -> smuggle(asm, other -> other.vmv(V1, 0)), Extension.V));
        assertCaught(WRONG_RESULT, ONE_CALL, kernel(asm -> {
            asm.vsetivli(ZERO, 1, BYTES);
            countOnZero(asm, V9);
        }, Extension.V));
    }

    @Test
    public void relyingOnAnAgnosticTail() throws Exception {
        assertCaught(WRONG_RESULT, ONE_CALL, kernel(asm -> countOnTail(asm, BYTES), Extension.V));
        ONE_CALL.on(kernel(asm -> countOnTail(asm, BYTES.keepingTail()), Extension.V));
    }

    @Test
    public void relyingOnAgnosticMaskedOffElements() throws Exception {
        assertCaught(WRONG_RESULT, ONE_CALL, kernel(asm -> countOnMaskedOff(asm, BYTES), Extension.V));
        ONE_CALL.on(kernel(asm -> countOnMaskedOff(asm, BYTES.keepingMaskedOff()), Extension.V));
    }

    @Test
    public void relyingOnVlBeingTheMaximum() {
        assertCaught(WRONG_RESULT, ONE_CALL, kernel(asm -> {
            asm.vsetvli(T0, A2, BYTES);
            asm.emit(ADDI, T0, T0, -16);
            asm.emit(XOR, A0, A0, T0);
        }, Extension.V));
    }

    private static Check sweep(Consumer<KernelTest> method) {
        return subject -> {
            KernelTest test = new KernelTest(subject);
            test.start();
            try {
                method.accept(test);
            } finally {
                test.stop();
            }
        };
    }

    private static void spoilIfEqual(RISCV64MacroAssembler asm, Register register, int value) {
        asm.li(T0, value);
        unless(asm, BNE, register, T0, () -> asm.not(A0, A0));
    }

    private static void spill(RISCV64MacroAssembler asm, int bytesWiped) {
        belowTheStack(asm, () -> {
            asm.emit(SW, A0, SP, 0);
            IntStream.range(0, bytesWiped).forEach(at -> asm.emit(SB, ZERO, SP, at));
        });
    }

    private static void belowTheStack(RISCV64MacroAssembler asm, Runnable stores) {
        asm.emit(ADDI, SP, SP, -16);
        stores.run();
        asm.emit(ADDI, SP, SP, 16);
    }

    private static void countOnTail(RISCV64MacroAssembler asm, VectorType type) {
        asm.vsetivli(ZERO, 2, type);
        asm.vmv(V1, 0);
        asm.vsetivli(ZERO, 1, type);
        asm.vmv(V1, 0);
        asm.emit(VectorOp.VSLIDEDOWN, V2, V1, 1);
        countOnZero(asm, V2);
    }

    private static void countOnMaskedOff(RISCV64MacroAssembler asm, VectorType type) {
        asm.vsetivli(ZERO, 1, type);
        asm.vmv(V0, 0);
        asm.vmv(V1, 0);
        asm.emit(VectorOp.VADD, V1, V1, 1, Masking.MASKED);
        countOnZero(asm, V1);
    }

    private static void countOnZero(RISCV64MacroAssembler asm, VectorRegister vector) {
        asm.vmvFromFirst(T0, vector);
        asm.emit(XOR, A0, A0, T0);
    }
}
