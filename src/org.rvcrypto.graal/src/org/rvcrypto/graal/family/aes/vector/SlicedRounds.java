// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.family.aes.common.SboxCircuit;

/**
 * The AES rounds on a batch in {@link SlicedPlanes}. Writes t0, t2, t6, v0 to v2 and v5 to v31.
 *
 * <p>ShiftRows is left out, as in A. Adomnicai and T. Peyrin, "Fixslicing AES-like Ciphers", TCHES 2021. The state lags by some number n of
 * them, which each round raises by one, or lowers in decryption; it starts so as to end at 0. The next byte of a column then lies one row down
 * and n columns on, which costs a gather nothing. With R that rotation and t = s + Rs, the columns are mixed as
 * <pre>
 *     Rs + 2t + R^2 t                                   in encryption, and
 *     p + q + R^2 q,  p = s + 2t,  q = t + 4p           in decryption.
 * </pre>
 */
final class SlicedRounds {
    /** The register groups in which a batch comes and goes. */
    static final VectorRegister INPUT = V24;
    static final VectorRegister OUTPUT = V8;
    /** Two registers that are left to the mode. */
    static final VectorRegister SPARE = V3;

    private static final Register PATTERNS = T6;
    private static final VectorRegister TURN = V0;
    private static final VectorRegister HALF_TURN = V1;
    /** What changes in {@link #TURN} from this round to the next: one or both bits of the column. */
    private static final VectorRegister TURN_CHANGE = V2;
    private static final VectorRegister INPUT_ORDER = V5;
    private static final int TWO_COLUMNS = 8;

    private final RISCV64MacroAssembler asm;
    private final SlicedKeys keys;
    private final boolean encrypt;
    private final SlicedPlanes state;
    private final SlicedPlanes work;

    SlicedRounds(RISCV64MacroAssembler asm, SlicedKeys keys, boolean encrypt) {
        this.asm = asm;
        this.keys = keys;
        this.encrypt = encrypt;
        state = SlicedPlanes.group(asm, OUTPUT);
        work = SlicedPlanes.group(asm, INPUT);
    }

    /** Where in a true block the byte is that a lagging one has at some place. */
    static int behind(int at, int lag) {
        return moved(at, 0, -lag * (at % 4));
    }

    /** Comes once. The function tells where in each 16 bytes of the input a byte of its block is. */
    void prepare(IntUnaryOperator inputOrder) {
        int direction = encrypt ? 1 : -1;
        keys.selectByLag(PATTERNS, lag -> SlicedPlanes.patterns(asm,
                at -> at & -16 | inputOrder.applyAsInt(behind(at % 16, lag)),
                at -> moved(at, 1, lag + direction),
                at -> moved(at, 2, 2 * (lag + direction)),
                at -> moved(at, 1, lag + direction) ^ moved(at, 1, lag + 2 * direction)));
    }

    /** Runs under {@link SlicedPlanes#PLANE}, and leaves it selected. */
    void emit() {
        SboxCircuit<VectorRegister> sbox = new SboxCircuit<>(encrypt,
                Stream.concat(state.registers().stream(), work.registers().stream()).toList(), SlicedPlanes.group(asm, V16).registers());
        SlicedPlanes substituted = new SlicedPlanes(asm, sbox.outputs());
        Label lastRound = new Label();
        SlicedPlanes.loadPatterns(asm, PATTERNS, INPUT_ORDER, TURN, HALF_TURN, TURN_CHANGE);
        state.gather(work, INPUT_ORDER);
        keys.rewind();
        keys.load(work);
        state.transpose(SlicedPlanes.group(asm, V16));

        Label nextRound = asm.here();
        state.add(work);
        sbox.gates().forEach(gate -> asm.emit(VectorOp.valueOf("V" + gate.op().name()), gate.result(), gate.left(), gate.right()));
        keys.advance();
        keys.branchIfLast(lastRound);
        if (encrypt) {
            mixForward(substituted);
        } else {
            mixInverse(substituted);
        }
        asm.emit(VXOR, TURN, TURN, TURN_CHANGE);
        asm.emit(VXOR, HALF_TURN, HALF_TURN, TWO_COLUMNS);
        asm.emit(VXOR, TURN_CHANGE, TURN_CHANGE, TWO_COLUMNS);
        asm.jmp(nextRound);

        asm.bind(lastRound);
        keys.load(work);
        state.setToSum(substituted, work);
        state.transpose(work);
    }

    /** Loads the round key as soon as it has room. */
    private void mixForward(SlicedPlanes planes) {
        work.gather(planes, TURN);
        planes.add(work);
        state.gather(planes, HALF_TURN);
        state.add(work);
        keys.load(work);
        state.addShifted(planes, 1);
    }

    private void mixInverse(SlicedPlanes planes) {
        work.gather(planes, TURN);
        work.add(planes);
        planes.addShifted(work, 1);
        work.addShifted(planes, 2);
        state.gather(work, HALF_TURN);
        state.add(work);
        keys.load(work);
        state.add(planes);
    }

    /** The place so many rows down and columns on, within the same 16 bytes. */
    private static int moved(int at, int rows, int columns) {
        return at & -16 | at + 4 * columns & 12 | at + rows & 3;
    }
}
