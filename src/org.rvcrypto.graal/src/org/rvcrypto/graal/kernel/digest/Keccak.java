// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.digest;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.WordOps;

/**
 * Absorbs blocks with Keccak-f[1600], a row at a time. Rounds take turns to write the stack and the caller's state; the last row stays in
 * registers. Without Zbb's and-not, six lanes are held inverted, which leaves one NOT a row.
 * Extensions: none; better with Zbb. Contract: {@code Routine.KECCAK}. Clobbers: all usable registers.
 */
public final class Keccak {
    private static final int SIDE = 5;
    private static final int LANES = SIDE * SIDE;
    private static final int LANES_IN_MEMORY = LANES - SIDE;
    private static final int ROUNDS = 24;
    private static final List<Integer> INVERTED_WITHOUT_ZBB = List.of(1, 2, 8, 12, 17, 20);
    private static final List<Register> PARITY = List.of(A0, A2, A3, A4, A5);
    /** What theta adds to each column. */
    private static final List<Register> THETA = List.of(S1, S2, S3, S4, S5);
    private static final List<Register> ROW = List.of(T2, T3, T4, T5, T6);
    private static final List<Register> LAST_ROW = List.of(A6, A7, S6, S8, S9);
    private static final Register STATE = A1;
    private static final Register CONSTANTS = S10;

    /** One lane of chi: base ^ (left op right). */
    private record Chi(Register base, RegisterOp op, Register left, Register right) {
    }

    private final RISCV64MacroAssembler asm;
    private final WordOps words;
    private final BlockLoop loop;
    private final List<Integer> inverted;
    private final int[] rotations = new int[LANES];

    private Keccak(RISCV64MacroAssembler asm) {
        this.asm = asm;
        words = new WordOps(asm, Long.SIZE);
        loop = new BlockLoop(asm, BlockLoop.GIVEN_SIZE, LANES * Long.BYTES);
        inverted = asm.has(Extension.ZBB) ? List.of() : INVERTED_WITHOUT_ZBB;
        int lane = 1;
        for (int t = 1; t < LANES; t++) {
            rotations[lane] = t * (t + 1) / 2 % Long.SIZE;
            lane = lane / SIDE + (2 * (lane % SIDE) + 3 * (lane / SIDE)) % SIDE * SIDE;
        }
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new Keccak(asm).emit(), needs);
    }

    private void emit() {
        loop.emit(this::invertLanes, () -> {
            absorb();
            permute();
        }, this::invertLanes);
    }

    private void invertLanes() {
        for (int lane : inverted) {
            words.load(T0, STATE, lane);
            asm.not(T0, T0);
            words.store(T0, STATE, lane);
        }
    }

    private void absorb() {
        Label absorbed = new Label();
        loop.loadBlockSize(T3);
        asm.branch(BEQ, T3, ZERO, absorbed);
        loop.take(T2, Long.BYTES, T4);
        asm.emit(ADD, T3, T3, T2);
        asm.mv(T4, STATE);
        Label lane = asm.here();
        words.load(T0, T2, 0);
        words.load(T1, T4, 0);
        asm.emit(ADDI, T2, T2, Long.BYTES);
        asm.emit(ADDI, T4, T4, Long.BYTES);
        asm.emit(XOR, T0, T0, T1);
        words.store(T0, T4, -1);
        asm.branch(BNE, T2, T3, lane);
        asm.bind(absorbed);
    }

    private void permute() {
        for (int lane = 0; lane < LANES; lane++) {
            words.load(home(lane), STATE, lane);
            addToParity(lane);
        }
        asm.la(CONSTANTS, asm.constant(roundConstants()));
        loop.mark(CONSTANTS, ROUNDS * Long.BYTES);
        Label twoRounds = asm.here();
        round(STATE, SP, 0);
        round(SP, STATE, 1);
        asm.emit(ADDI, CONSTANTS, CONSTANTS, 2 * Long.BYTES);
        loop.repeatUntilMark(CONSTANTS, twoRounds);
        for (int lane = LANES_IN_MEMORY; lane < LANES; lane++) {
            words.store(home(lane), STATE, lane);
        }
    }

    private void round(Register from, Register to, int constant) {
        for (int x = 0; x < SIDE; x++) {
            words.rotateLeft(THETA.get(x), PARITY.get((x + 1) % SIDE), 1, T0);
        }
        for (int x = 0; x < SIDE; x++) {
            asm.emit(XOR, THETA.get(x), THETA.get(x), PARITY.get((x + SIDE - 1) % SIDE));
        }
        for (int y = 0; y < SIDE; y++) {
            List<Chi> row = planChi(y, gatherRow(from, y));
            for (int x = 0; x < SIDE; x++) {
                int lane = x + SIDE * y;
                asm.emit(row.get(x).op, T0, row.get(x).left, row.get(x).right);
                asm.emit(XOR, home(lane), T0, row.get(x).base);
                if (lane == 0) {
                    words.load(T0, CONSTANTS, constant);
                    asm.emit(XOR, home(lane), home(lane), T0);
                }
                if (lane < LANES_IN_MEMORY) {
                    words.store(home(lane), to, lane);
                }
                addToParity(lane);
            }
        }
    }

    /** Theta, rho and pi for the lanes that end up in row y. Returns which of them are inverted. */
    private boolean[] gatherRow(Register from, int y) {
        int[] sources = new int[SIDE];
        boolean[] isInverted = new boolean[SIDE];
        for (int x = 0; x < SIDE; x++) {
            sources[x] = (x + 3 * y) % SIDE + SIDE * x;
            if (sources[x] < LANES_IN_MEMORY) {
                words.load(ROW.get(x), from, sources[x]);
            }
        }
        for (int x = 0; x < SIDE; x++) {
            int column = sources[x] % SIDE;
            asm.emit(XOR, ROW.get(x), sources[x] < LANES_IN_MEMORY ? ROW.get(x) : LAST_ROW.get(column), THETA.get(column));
            isInverted[x] = inverted.contains(sources[x]) ^ hasInvertedParity(column + 1) ^ hasInvertedParity(column + SIDE - 1);
        }
        for (int x = 0; x < SIDE; x++) {
            words.rotateLeft(ROW.get(x), ROW.get(x), rotations[sources[x]], T0);
        }
        return isInverted;
    }

    /** Without Zbb it finds the one lane whose complement, in t1, lets each output come out inverted or not as it should, and emits that NOT. */
    private List<Chi> planChi(int y, boolean[] isInverted) {
        for (int doubled = 0; doubled < SIDE; doubled++) {
            Register[] plain = new Register[SIDE];
            Register[] complement = new Register[SIDE];
            for (int x = 0; x < SIDE; x++) {
                (isInverted[x] ? complement : plain)[x] = ROW.get(x);
            }
            (isInverted[doubled] ? plain : complement)[doubled] = T1;
            List<Chi> row = new ArrayList<>();
            for (int x = 0; x < SIDE; x++) {
                row.add(chi(x, plain, complement, inverted.contains(x + SIDE * y)));
            }
            if (!row.contains(null)) {
                if (!asm.has(Extension.ZBB)) {
                    asm.not(T1, ROW.get(doubled));
                }
                return row;
            }
        }
        throw new IllegalStateException("row " + y + " needs more than one NOT");
    }

    /** Null if the forms at hand do not give it. */
    private Chi chi(int x, Register[] plain, Register[] complement, boolean wantedInverted) {
        int next = (x + 1) % SIDE;
        int last = (x + 2) % SIDE;
        if (asm.has(Extension.ZBB)) {
            return new Chi(ROW.get(x), ANDN, ROW.get(last), ROW.get(next));
        }
        Register baseForAnd = (wantedInverted ? complement : plain)[x];
        Register baseForOr = (wantedInverted ? plain : complement)[x];
        if (baseForAnd != null && complement[next] != null && plain[last] != null) {
            return new Chi(baseForAnd, AND, complement[next], plain[last]);
        }
        return baseForOr != null && plain[next] != null && complement[last] != null ? new Chi(baseForOr, OR, plain[next], complement[last]) : null;
    }

    private boolean hasInvertedParity(int column) {
        boolean odd = false;
        for (int lane : inverted) {
            odd ^= lane % SIDE == column % SIDE;
        }
        return odd;
    }

    /** Where a lane is when it has just been made. The first row starts the parities. */
    private static Register home(int lane) {
        return lane < SIDE ? PARITY.get(lane) : lane < LANES_IN_MEMORY ? T0 : LAST_ROW.get(lane % SIDE);
    }

    private void addToParity(int lane) {
        if (lane >= SIDE) {
            asm.emit(XOR, PARITY.get(lane % SIDE), PARITY.get(lane % SIDE), home(lane));
        }
    }

    /** From the shift register of FIPS 202. */
    private static long[] roundConstants() {
        long[] constants = new long[ROUNDS];
        int register = 1;
        for (int round = 0; round < ROUNDS; round++) {
            for (int place = 1; place <= Long.SIZE; place *= 2) {
                constants[round] |= (register & 1L) << place - 1;
                register = register << 1 ^ (register >> 7) * 0x171;
            }
        }
        return constants;
    }
}
