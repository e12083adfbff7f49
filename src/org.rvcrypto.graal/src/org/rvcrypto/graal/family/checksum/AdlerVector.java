// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Adler-32 with vector additions in 16-bit lanes, and multiplications only once a block.
 * Extensions: V. Contract: {@code ZipChecksums.ADLER32}. Clobbers: a0-a7, t0-t3, v0-v31.
 *
 * <p>A block is up to 15 rows, each of two halves of w bytes. By lane j, TOTAL sums the bytes, RUNNING sums TOTAL after each row, and LATTER
 * sums the second halves. The bytes of a lane, each times its distance from the block's end, add up to 2w * RUNNING - w * LATTER - j * TOTAL.
 * Short inputs and the last bytes are multiplied by their distances directly.
 */
public final class AdlerVector {
    /** A block's weighted sum stays below 2^31, and a strip's plain sum below 2^15. */
    private static final int MOST_LANES = 128;
    /** 2 * 255 * (1 + 2 + ... + 15) fits a lane. */
    private static final int MOST_ROWS = 15;

    private static final Register LOW = AdlerSums.LOW;
    private static final Register HIGH = AdlerSums.HIGH;
    private static final Register DATA = A1;
    private static final Register LENGTH = A2;
    private static final Register WIDTH = A4;
    private static final Register ROW = A5;
    private static final Register SHORTEST_BLOCK = A6;
    private static final Register LONGEST_BLOCK = A7;
    private static final Register LAST_ROW = T2;
    private static final Register TAKEN = T3;

    private static final VectorRegister FIRST = V0;
    private static final VectorRegister SECOND = V2;
    private static final VectorRegister WEIGHTS = V4;
    private static final VectorRegister BOTH = V8;
    private static final VectorRegister TOTAL = V12;
    private static final VectorRegister RUNNING = V16;
    private static final VectorRegister LATTER = V20;
    private static final VectorRegister WEIGHTED = V24;
    private static final VectorRegister NOTHING = V8;
    private static final VectorRegister PLAIN_SUM = V9;
    private static final VectorRegister WEIGHTED_SUM = V10;

    private static final VectorType BYTES = VectorType.of(Sew.E8, Lmul.M2);
    private static final VectorType HALVES = VectorType.of(Sew.E16, Lmul.M4);
    private static final VectorType WORDS = VectorType.of(Sew.E32, Lmul.M8);

    private final RISCV64MacroAssembler asm;

    private AdlerVector(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    public static Kernel kernel() {
        return new Kernel("vector", Timing.CONSTANT, asm -> new AdlerVector(asm).emit(), Extension.V);
    }

    private void emit() {
        Label strips = new Label();
        Label done = new Label();
        AdlerSums.unpack(asm);
        asm.li(T0, MOST_LANES);
        asm.vsetvli(WIDTH, T0, HALVES);
        asm.emit(SLLI, SHORTEST_BLOCK, WIDTH, 2);
        asm.branch(BLTU, LENGTH, SHORTEST_BLOCK, strips);
        absorbBlocks();
        asm.bind(strips);
        asm.branch(BEQ, LENGTH, ZERO, done);
        absorbStrips();
        asm.bind(done);
        AdlerSums.reduceAndPack(asm);
    }

    private void absorbBlocks() {
        Label done = new Label();
        asm.vid(WEIGHTS, Masking.UNMASKED);
        asm.emit(SLLI, ROW, WIDTH, 1);
        asm.li(T0, MOST_ROWS);
        asm.emit(MUL, LONGEST_BLOCK, ROW, T0);
        asm.emit(VRSUB, WEIGHTS, WEIGHTS, 0);

        Label block = asm.here();
        asm.mv(TAKEN, DATA);
        asm.mv(LAST_ROW, LONGEST_BLOCK);
        asm.limit(LAST_ROW, LENGTH);
        asm.emit(ADD, LAST_ROW, LAST_ROW, DATA);
        asm.emit(SUB, LAST_ROW, LAST_ROW, ROW);
        loadRow();
        asm.emit(VWADDU, TOTAL, FIRST, SECOND);
        asm.emit(VWADDU, LATTER, SECOND, ZERO);
        asm.vsetvli(ZERO, ZERO, HALVES);
        asm.vmv(RUNNING, TOTAL);
        Label row = asm.here();
        loadRow();
        asm.emit(VWADDU, BOTH, FIRST, SECOND);
        asm.emit(VWADDU_W, LATTER, LATTER, SECOND);
        asm.vsetvli(ZERO, ZERO, HALVES);
        asm.emit(VADD, TOTAL, TOTAL, BOTH);
        asm.emit(VADD, RUNNING, RUNNING, TOTAL);
        asm.branch(BGEU, LAST_ROW, DATA, row);

        asm.emit(SUB, TAKEN, DATA, TAKEN);
        asm.emit(SUB, T0, ZERO, WIDTH);
        asm.emit(VWMULSU, WEIGHTED, WEIGHTS, TOTAL);
        asm.emit(VWMACCSU, WEIGHTED, LATTER, T0);
        asm.emit(VWMACCU, WEIGHTED, RUNNING, ROW);
        asm.vmv(NOTHING, 0);
        asm.emit(VWREDSUMU, PLAIN_SUM, TOTAL, NOTHING);
        asm.vsetvli(ZERO, ZERO, WORDS);
        asm.emit(VREDSUM, WEIGHTED_SUM, WEIGHTED, NOTHING);
        asm.vmvFromFirst(T0, PLAIN_SUM);
        addToSums();
        asm.branch(BLTU, LENGTH, SHORTEST_BLOCK, done);
        AdlerSums.reduce(asm);
        asm.jmp(block);
        asm.bind(done);
    }

    private void loadRow() {
        asm.vsetvli(ZERO, ZERO, BYTES);
        asm.vle(Sew.E8, FIRST, DATA);
        asm.emit(ADD, T0, DATA, WIDTH);
        asm.emit(ADD, DATA, DATA, ROW);
        asm.vle(Sew.E8, SECOND, T0);
    }

    private void absorbStrips() {
        asm.vsetivli(ZERO, 1, VectorType.of(Sew.E32, Lmul.M1));
        asm.vmvToFirst(NOTHING, ZERO);
        Label strip = asm.here();
        asm.limit(WIDTH, LENGTH);
        asm.vsetvli(TAKEN, WIDTH, BYTES);
        asm.vle(Sew.E8, FIRST, DATA);
        asm.vid(WEIGHTS, Masking.UNMASKED);
        asm.emit(ADD, DATA, DATA, TAKEN);
        asm.emit(VRSUB, WEIGHTS, WEIGHTS, TAKEN);
        asm.emit(VWREDSUMU, PLAIN_SUM, FIRST, NOTHING);
        asm.emit(VWMULU, WEIGHTED, FIRST, WEIGHTS);
        asm.vsetvli(ZERO, ZERO, HALVES);
        asm.emit(VWREDSUMU, WEIGHTED_SUM, WEIGHTED, NOTHING);
        asm.vmvFromFirst(T0, PLAIN_SUM);
        asm.vsetvli(ZERO, ZERO, WORDS);
        addToSums();
        asm.branch(BNE, LENGTH, ZERO, strip);
    }

    /** Accounts for TAKEN bytes, whose plain sum is in t0. */
    private void addToSums() {
        asm.emit(MUL, T2, LOW, TAKEN);
        asm.vmvFromFirst(T1, WEIGHTED_SUM);
        asm.emit(SUB, LENGTH, LENGTH, TAKEN);
        asm.emit(ADD, LOW, LOW, T0);
        asm.emit(ADD, HIGH, HIGH, T2);
        asm.emit(ADD, HIGH, HIGH, T1);
    }
}
