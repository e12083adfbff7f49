// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.family.aes.vector.PermuteKeys.KEY;
import static org.rvcrypto.graal.family.aes.vector.PermuteLanes.BLOCK;
import static org.rvcrypto.graal.family.aes.vector.PermuteTables.*;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import jdk.graal.compiler.asm.Label;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/**
 * The AES rounds on the blocks of some lanes, from gathers within registers. Between rounds a block is in the tower form of
 * {@link NibbleTables}, with its rows already shifted. Writes t0.
 *
 * <p>With s the output of the S-box and R the rotation of each column by one row, the columns are mixed as
 * <pre>
 *     (2s + R^2 s) + R (3s + R^2 s)                 in encryption, and
 *     (14s + R^2 13s) + R (11s + R^2 9s)            in decryption.
 * </pre>
 * The key joins the first term, and the gather that ends each term also shifts the rows for the next round.
 */
final class PermuteRounds {
    static final List<Integer> FORWARD_FACTORS = List.of(1, 2);
    static final List<Integer> INVERSE_FACTORS = List.of(9, 11, 13, 14);

    /** The slots in which the inversion ends. The rest, named by number, hold short-lived values. */
    private static final int U = 3;
    private static final int V = 1;
    /** The slots of the two terms of mixed columns. */
    private static final int STRAIGHT = 2;
    private static final int TURNED = 4;

    private final RISCV64MacroAssembler asm;
    private final PermuteLanes lanes;
    private final PermuteTables tables;
    private final PermuteKeys keys;
    private final boolean encrypt;
    /** Work on the next key, done where the blocks would wait. */
    private final Deque<Runnable> keySteps = new ArrayDeque<>();

    PermuteRounds(PermuteLanes lanes, PermuteTables tables, PermuteKeys keys, boolean encrypt) {
        this.asm = lanes.asm();
        this.lanes = lanes;
        this.tables = tables;
        this.keys = keys;
        this.encrypt = encrypt;
    }

    void emit() {
        keys.rewind();
        enter();
        Label nextRound = asm.here();
        keySteps.addAll(keys.next());
        invert();
        finishKey();
        if (encrypt) {
            mixForward();
        } else {
            mixInverse();
        }
        lanes.permute(1, STRAIGHT, SHIFT_ROWS);
        lanes.permute(3, TURNED, TURN_AND_SHIFT);
        lanes.xor(BLOCK, 1, 3);
        keys.branchUnlessLast(nextRound);
        invert();
        exit();
    }

    /** The block and the key each bring the entry's constant, so it cancels. Only decryption needs it before the first S-box. */
    private void enter() {
        keySteps.addAll(keys.next());
        if (lanes.count() > 1) {
            tables.loadEntry();
        }
        pause();
        lanes.split(BLOCK, 1);
        pause();
        lanes.lookUp(2, tables.entryByHigh, 1);
        lanes.lookUp(1, tables.entryByLow, BLOCK);
        pause();
        lanes.xor(2, 2, 1);
        finishKey();
        if (!encrypt) {
            addToKey(tables.entryConstant);
        }
        lanes.xor(2, 2, KEY);
        lanes.permute(BLOCK, 2, SHIFT_ROWS);
    }

    private void invert() {
        int k = BLOCK;
        int i = V;
        int j = U;
        pause();
        lanes.split(k, i);
        pause();
        lanes.lookUp(2, RECIPROCAL, i);
        lanes.xor(j, i, k);
        lanes.lookUp(4, A_OVER, k);
        pause();
        lanes.lookUp(0, RECIPROCAL, j);
        lanes.xor(2, 2, 4);
        pause();
        lanes.xor(0, 0, 4);
        lanes.lookUp(4, RECIPROCAL, 2);
        pause();
        lanes.lookUp(2, RECIPROCAL, 0);
        lanes.xor(U, 4, j);
        lanes.xor(V, 2, i);
    }

    private void mixForward() {
        int once = 0;
        int halfTurned = 1;
        lanes.lookUp(once, tables.byU(1), U);
        lanes.lookUp(STRAIGHT, tables.byU(2), U);
        lanes.lookUp(4, tables.byV(1), V);
        lanes.lookUp(3, tables.byV(2), V);
        lanes.xor(once, once, 4);
        lanes.xor(STRAIGHT, STRAIGHT, 3);
        lanes.permute(halfTurned, once, HALF_TURN);
        if (lanes.count() > 1) {
            lanes.xor(STRAIGHT, STRAIGHT, halfTurned);
            lanes.xor(TURNED, STRAIGHT, once);
            lanes.xor(STRAIGHT, STRAIGHT, KEY);
        } else {
            // One more instruction, but one less to wait for.
            lanes.xor(TURNED, STRAIGHT, once);
            lanes.xor(STRAIGHT, STRAIGHT, KEY);
            lanes.xor(STRAIGHT, STRAIGHT, halfTurned);
            lanes.xor(TURNED, TURNED, halfTurned);
        }
    }

    private void mixInverse() {
        lanes.lookUp(0, tables.byU(13), U);
        lanes.lookUp(5, tables.byU(9), U);
        lanes.lookUp(2, tables.byV(13), V);
        lanes.lookUp(4, tables.byV(9), V);
        lanes.xor(0, 0, 2);
        lanes.xor(5, 5, 4);
        lanes.permute(STRAIGHT, 0, HALF_TURN);
        lanes.lookUp(0, tables.byU(14), U);
        lanes.permute(TURNED, 5, HALF_TURN);
        lanes.lookUp(5, tables.byU(11), U);
        lanes.lookUp(3, tables.byV(14), V);
        lanes.xor(STRAIGHT, STRAIGHT, 0);
        lanes.lookUp(0, tables.byV(11), V);
        lanes.xor(TURNED, TURNED, 5);
        lanes.xor(3, 3, KEY);
        lanes.xor(TURNED, TURNED, 0);
        lanes.xor(STRAIGHT, STRAIGHT, 3);
    }

    private void exit() {
        if (lanes.count() > 1) {
            tables.loadExit();
        }
        keySteps.addAll(keys.last(lanes.at(0, 4)));
        pause();
        lanes.lookUp(2, tables.exitByU, U);
        finishKey();
        lanes.lookUp(3, tables.exitByV, V);
        if (encrypt) {
            addToKey(NibbleTables.SBOX_CONSTANT);
        }
        lanes.xor(2, 2, 3);
        lanes.xor(BLOCK, 2, KEY);
    }

    private void addToKey(int constant) {
        asm.li(T0, constant);
        asm.emit(VXOR, KEY, KEY, T0);
    }

    private void pause() {
        if (!keySteps.isEmpty()) {
            keySteps.pop().run();
        }
    }

    private void finishKey() {
        while (!keySteps.isEmpty()) {
            pause();
        }
    }
}
