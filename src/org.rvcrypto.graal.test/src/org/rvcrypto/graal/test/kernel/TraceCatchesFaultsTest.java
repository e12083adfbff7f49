// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.Sew.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;
import static org.rvcrypto.graal.test.kernel.Planted.*;

import java.util.List;
import java.util.function.Consumer;
import jdk.vm.ci.code.Register;
import org.junit.Test;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.VectorAccess;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.family.aes.BlockModes;
import org.rvcrypto.graal.family.aes.zvkned.BlockModesZvkned;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.Extension;

/** Each trace check of accesses and registers catches a fault planted for it, which never changes the result. */
public class TraceCatchesFaultsTest {
    private static final String MISALIGNED = "is misaligned";
    private static final String OUT_OF_BOUNDS = "is out of bounds";

    @Test
    public void theKernelPassesWithoutAFault() throws Exception {
        WHOLE_SWEEP.on(kernel(_ -> { }));
    }

    @Test
    public void aMisalignedScalarAccess() throws Exception {
        for (MemoryOp op : List.of(LH, LHU, LW, LWU, LD, SH, SW, SD)) {
            int half = op.name().contains("H") ? 1 : op.name().contains("W") ? 2 : 4;
            assertCaught(MISALIGNED, ONE_SHAPE, kernel(asm -> inFrame(asm, 16, () -> asm.emit(op, T0, SP, half))));
            ONE_SHAPE.on(kernel(asm -> inFrame(asm, 16, () -> asm.emit(op, T0, SP, 2 * half))));
            ONE_SHAPE.on(kernel(asm -> inFrame(asm, 16, () -> asm.emit(op, T0, SP, half)), Extension.FAST_MISALIGNED));
        }
    }

    @Test
    public void aMisalignedVectorElementEvenWhereScalarsAreFast() {
        List<Consumer<RISCV64MacroAssembler>> faults = List.of(asm -> asm.vle(E16, V2, A1), asm -> asm.vloadWhole(1, E32, V2, A1),
                asm -> asm.vload(VectorAccess.strided(E16, T0), V2, A3), asm -> asm.vload(VectorAccess.indexed(E16, V1, false), V2, A3));
        for (Consumer<RISCV64MacroAssembler> fault : faults) {
            assertCaught(MISALIGNED, ONE_SHAPE, kernel(asm -> {
                asm.emit(ADDI, A3, A1, 1);
                asm.li(T0, 3);
                asm.vsetivli(ZERO, 2, VectorType.of(E16, Lmul.M1));
                asm.vid(V1, Masking.UNMASKED);
                fault.accept(asm);
            }, Extension.V, Extension.FAST_MISALIGNED));
        }
    }

    @Test
    public void aLoadOneByteOutsideABuffer() throws Exception {
        assertCaught("buffer 0 .* -1 " + OUT_OF_BOUNDS, ONE_SHAPE, kernel(asm -> asm.emit(LBU, T0, A1, -1)));
        assertCaught(OUT_OF_BOUNDS, ONE_SHAPE, kernel(asm -> asm.emit(LD, T0, A1, LENGTH - 7)));
        ONE_SHAPE.on(kernel(asm -> asm.emit(LD, T0, A1, LENGTH - 8), Extension.FAST_MISALIGNED));
    }

    /** Each reaches 32 bytes with vl = 16; the last index lies in the second register of its group. */
    @Test
    public void everyKindOfVectorLoadOneByteOutsideABuffer() throws Exception {
        List<Consumer<RISCV64MacroAssembler>> loads = List.of(
                asm -> asm.vload(VectorAccess.unit(E8).segments(2), V4, A3),
                asm -> asm.vload(VectorAccess.strided(E8, T0).segments(2), V4, A3),
                asm -> asm.vload(VectorAccess.indexed(E16, V2, true).segments(2), V4, A3),
                asm -> asm.vloadWhole(2, E8, V4, A3),
                asm -> {
                    asm.emit(ADDI, A3, A3, 30);
                    asm.vlm(V4, A3);
                },
                asm -> {
                    asm.emit(ADDI, A3, A3, 19);
                    asm.emit(VectorOp.VMSLEU, V0, V1, 12);
                    asm.vload(VectorAccess.unit(E8).masked(), V4, A3);
                },
                asm -> {
                    asm.vsetvli(ZERO, A2, VectorType.of(E8, Lmul.M2));
                    asm.vle(E8, V4, A3);
                },
                asm -> {
                    asm.li(T0, 63);
                    asm.vsetvli(ZERO, T0, VectorType.of(E8, Lmul.M2));
                    asm.vle(E8, V4, A3);
                });
        for (Consumer<RISCV64MacroAssembler> load : loads) {
            ONE_SHAPE.on(vectorLoadAt(LENGTH - 32, load));
            assertCaught(OUT_OF_BOUNDS, ONE_SHAPE, vectorLoadAt(LENGTH - 31, load));
        }
    }

    @Test
    public void aStoreThatChangesNothingInAnInput() {
        assertCaught("store .*" + OUT_OF_BOUNDS, ONE_SHAPE, kernel(asm -> {
            asm.emit(LBU, T0, A1, 0);
            asm.emit(SB, T0, A1, 0);
        }));
        assertCaught("store .*" + OUT_OF_BOUNDS, ONE_SHAPE, vectorLoadAt(0, asm -> {
            asm.vle(E8, V4, A3);
            asm.vse(E8, V4, A3);
        }));
    }

    @Test
    public void anAccessOutsideTheFrame() {
        assertCaught("entry sp -17 " + OUT_OF_BOUNDS, ONE_SHAPE, kernel(asm -> inFrame(asm, 16, () -> asm.emit(SB, ZERO, SP, -1))));
        assertCaught("entry sp \\+0 " + OUT_OF_BOUNDS, ONE_SHAPE, kernel(asm -> inFrame(asm, 16, () -> asm.emit(LBU, T0, SP, 16))));
    }

    @Test
    public void anAccessOutsideAConstant() throws Exception {
        ONE_SHAPE.on(kernel(asm -> touchConstant(asm, LBU, 2)));
        assertCaught("constant of 3 bytes \\+3 " + OUT_OF_BOUNDS, ONE_SHAPE, kernel(asm -> touchConstant(asm, LBU, 3)));
        assertCaught(OUT_OF_BOUNDS, ONE_SHAPE, kernel(asm -> touchConstant(asm, LBU, -1)));
        assertCaught("store .*" + OUT_OF_BOUNDS, ONE_SHAPE, kernel(asm -> touchConstant(asm, SB, 0)));
    }

    @Test
    public void aStackPointerThatIsWrongForAMoment() {
        assertCaught("sp is 8 bytes", ONE_SHAPE, kernel(asm -> inFrame(asm, 8, () -> { })));
        assertCaught("sp is -16 bytes", ONE_SHAPE, kernel(asm -> inFrame(asm, -16, () -> { })));
    }

    @Test
    public void aReservedRegisterThatIsBorrowedForAMoment() {
        for (Register register : List.of(RA, FP, GP, TP, S7, S11)) {
            for (ImmediateOp op : List.of(ADDI, XORI)) {
                assertCaught(register + " has changed", ONE_SHAPE, kernel(asm -> smuggle(asm, other -> {
                    other.emit(op, register, register, 1);
                    other.emit(op, register, register, op == ADDI ? -1 : 1);
                })));
            }
        }
    }

    @Test
    public void aSystemCall() {
        int getpid = 172;
        assertCaught("may not execute 0x73", ONE_SHAPE, kernel(asm -> {
            asm.mv(T0, A0);
            asm.li(A7, getpid);
            asm.ecall();
            asm.mv(A0, T0);
        }));
    }

    @Test
    public void vlKeptWhileVlmaxChanges() {
        assertCaught("vl is kept", ONE_SHAPE, kernel(asm -> {
            asm.vsetivli(ZERO, 2, VectorType.of(E16, Lmul.M1));
            smuggle(asm, other -> other.vsetvli(ZERO, ZERO, VectorType.of(E8, Lmul.M1)));
        }, Extension.V));
    }

    @Test
    public void theSweepFindsAnAlignmentTestThatIsTooWeak() {
        assertCaught(MISALIGNED, WHOLE_SWEEP, kernel(asm -> {
            asm.emit(ANDI, T0, A1, 3);
            asm.emit(SLTI, T1, A2, 8);
            asm.emit(OR, T0, T0, T1);
            unless(asm, BNE, T0, ZERO, () -> asm.emit(LD, T0, A1, 0));
        }));
    }

    @Test
    public void theSweepFindsAnArrayTakenToBeAlignedLikeTheData() {
        Kernel block = BlockModesZvkned.encryptBlock();
        Consumer<RISCV64MacroAssembler> fault = asm -> {
            asm.emit(ANDI, T0, A0, 7);
            unless(asm, BNE, T0, ZERO, () -> asm.emit(LD, T0, A2, 4));
        };
        Kernel faulty = new Kernel("planted", block.needs(), block.timing(), fault.andThen(block.body()));
        assertCaught(MISALIGNED, WHOLE_SWEEP, new KernelUnderTest(BlockModes.ENCRYPT_BLOCK, faulty, 128));
    }

    /** With the address in a3, 2 in t0, the element numbers in v1, and twice those as halfwords in v2. */
    private static KernelUnderTest vectorLoadAt(int offset, Consumer<RISCV64MacroAssembler> load) {
        return kernel(asm -> {
            asm.emit(ADDI, A3, A1, offset);
            asm.li(T0, 2);
            asm.vsetivli(ZERO, 16, VectorType.of(E8, Lmul.M1));
            asm.vid(V1, Masking.UNMASKED);
            asm.emit(VectorOp.VWMULU, V2, V1, T0);
            load.accept(asm);
        }, Extension.V);
    }

    private static void touchConstant(RISCV64MacroAssembler asm, MemoryOp op, int offset) {
        asm.la(T1, asm.constant(new byte[3]));
        asm.emit(op, ZERO, T1, offset);
    }

    private static void inFrame(RISCV64MacroAssembler asm, int bytes, Runnable code) {
        asm.emit(ADDI, SP, SP, -bytes);
        code.run();
        asm.emit(ADDI, SP, SP, bytes);
    }
}
