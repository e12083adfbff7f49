// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;
import static org.rvcrypto.graal.family.aes.vector.PermuteLanes.BLOCK;
import static org.rvcrypto.graal.family.aes.vector.PermuteLanes.OTHER;

import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.family.aes.common.CounterBlock;
import org.rvcrypto.graal.family.aes.common.CounterRuns;
import org.rvcrypto.graal.kernel.Kernel;

/**
 * AES in counter mode with V alone: bitsliced for the bulk of a long call, and by permutes otherwise.
 * Extensions: V. Contract: {@code BlockModes.CTR}. Clobbers: a0, a1, a4, a7, t0-t6, s1, s2, v0-v31, and up to 7.5 KiB of stack.
 *
 * <p>A counter block is first made with its low word, as a native number, slid in before the other three. A gather then puts that word last.
 */
public final class CtrVector extends CounterRuns {
    private static final Register NEXT_LOW = S2;
    private static final VectorType WORDS = VectorType.of(Sew.E32, Lmul.M1);

    private CtrVector(RISCV64MacroAssembler asm) {
        super(asm, S1);
    }

    public static Kernel kernel() {
        return SlicedCipher.kernel(asm -> new CtrVector(asm).emit());
    }

    @Override
    protected void startRun() {
        CounterBlock.loadLow(asm, NEXT_LOW, COUNTER, T0);
        asm.mv(LOW, NEXT_LOW);
    }

    @Override
    protected void advanceCounter() {
        asm.emit(ADDI, T0, run, 15);
        asm.emit(SRLI, T0, T0, 4);
        asm.emit(ADD, LOW, LOW, T0);
        asm.emit(SB, LOW, COUNTER, 15);
        for (int digit = 1; digit < 4; digit++) {
            asm.emit(SRLI, T0, LOW, 8 * digit);
            asm.emit(SB, T0, COUNTER, 15 - digit);
        }
    }

    @Override
    protected void encryptRun() {
        SlicedCipher.emit(asm, true, run, new Bulk());
        PermuteCipher.emitParallel(asm, true, run, bytes -> (lanes, cipher) -> {
            count(lanes, bytes);
            cipher.run();
            if (lanes.count() > 1) {
                lanes.load(OTHER, IN);
                lanes.xor(BLOCK, BLOCK, OTHER);
                lanes.store(BLOCK, OUT);
            } else {
                applyToRest(lanes, bytes);
            }
        });
    }

    private static int counterOrder(int at) {
        return at < 12 ? at + 4 : 15 - at;
    }

    private void count(PermuteLanes lanes, VectorType bytes) {
        VectorRegister nonce = lanes.at(0, OTHER + 1);
        VectorRegister order = lanes.at(0, OTHER + 2);
        asm.vle(Sew.E8, nonce, COUNTER);
        asm.la(T0, asm.constant(NibbleTables.table(CtrVector::counterOrder)));
        asm.vle(Sew.E8, order, T0);
        asm.vsetivli(ZERO, 4, VectorType.of(Sew.E32, bytes.lmul()));
        lanes.each(lane -> {
            asm.emit(VSLIDE1UP, lanes.at(lane, OTHER), nonce, NEXT_LOW);
            asm.emit(ADDI, NEXT_LOW, NEXT_LOW, 1);
        });
        asm.vsetivli(ZERO, 16, bytes);
        lanes.permute(BLOCK, OTHER, order);
    }

    /** To one block, or to as much of it as is left. */
    private void applyToRest(PermuteLanes lane, VectorType bytes) {
        Register count = T1;
        asm.emit(SUB, count, PermuteCipher.END, IN);
        asm.li(T0, 16);
        asm.limit(count, T0);
        asm.vsetvli(ZERO, count, bytes);
        applyBytes(lane.at(0, BLOCK), lane.at(0, OTHER), count);
        asm.vsetivli(ZERO, 16, bytes);
        keepLeftovers(count, () -> asm.vse(Sew.E8, lane.at(0, BLOCK), KEYSTREAM));
    }

    private static final class Bulk implements SlicedCipher.Mode {
        /** The next register of counters, and what leads from one such register to the next. */
        private static final VectorRegister COUNTERS = SlicedRounds.SPARE;
        private static final VectorRegister STEP = SlicedRounds.SPARE.plus(1);

        @Override
        public int inputOrder(int at) {
            return counterOrder(at);
        }

        @Override
        public void start(RISCV64MacroAssembler asm) {
            VectorRegister wordInBlock = V8;
            VectorRegister blockNumber = V9;
            VectorRegister first = V10;
            asm.la(T1, SlicedPlanes.patterns(asm,
                    at -> at % 4 == 0 ? at / 4 % 4 : 0,
                    at -> at % 16 == 0 ? at / 16 : 0,
                    at -> at % 16 == 0 ? 1 : 0));
            SlicedPlanes.loadPatterns(asm, T1, wordInBlock, blockNumber, STEP);
            asm.vsetivli(ZERO, 4, WORDS);
            asm.vle(Sew.E32, COUNTERS, COUNTER);
            asm.emit(VSLIDE1UP, first, COUNTERS, NEXT_LOW);
            asm.vsetvli(T0, ZERO, WORDS);
            asm.emit(SRLI, T0, T0, 2);
            asm.emit(VMUL, STEP, STEP, T0);
            asm.emit(VRGATHER, COUNTERS, first, wordInBlock);
            asm.emit(VADD, COUNTERS, COUNTERS, blockNumber);
        }

        @Override
        public void fill(RISCV64MacroAssembler asm) {
            asm.vsetvli(T0, ZERO, WORDS);
            asm.vmv(SlicedRounds.INPUT, COUNTERS);
            for (int index = 0; index < 8; index++) {
                asm.emit(VADD, index < 7 ? SlicedRounds.INPUT.plus(index + 1) : COUNTERS, SlicedRounds.INPUT.plus(index), STEP);
            }
            asm.emit(SRLI, T0, SlicedKeys.GROUP_BYTES, 4);
            asm.emit(ADD, NEXT_LOW, NEXT_LOW, T0);
        }

        @Override
        public void finish(RISCV64MacroAssembler asm) {
            asm.vloadWhole(8, Sew.E8, V16, IN);
            asm.vsetvli(T0, ZERO, SlicedPlanes.GROUP);
            asm.emit(VXOR, SlicedRounds.OUTPUT, SlicedRounds.OUTPUT, V16);
        }
    }
}
