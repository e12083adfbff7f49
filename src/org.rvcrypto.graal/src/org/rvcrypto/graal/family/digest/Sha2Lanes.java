// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Scrub;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * SHA-256 and SHA-512 with the rounds in integer registers, and the schedules of a batch of blocks made beforehand, a block a lane. A row of
 * the stack holds one word of each block. A few last blocks go to {@link Sha2Scalar}, and a short call touches no vector.
 * Extensions: V, Zbb, fast misaligned loads; better with Zvkb. Clobbers: all that a kernel may, and 5 KiB of stack.
 */
public final class Sha2Lanes {
    private static final int ROW = 64;
    /** A register group of the narrowest CPU. */
    private static final int LEAST_ROW = 32;
    private static final Register DATA = A0;
    private static final Register STATE = A1;
    private static final Register BLOCKS = A2;
    private static final Register LANES = A3;
    private static final Register COLUMN = A4;
    private static final Register LAST_COLUMN = A5;
    private static final Register CURSOR = A6;
    private static final Register LIMIT = A7;
    private static final Register DIFFERENCE = S1;
    private static final List<Register> WORKING = List.of(S2, S3, S4, S5, S6, S8, S9, S10);
    private static final List<Register> TEMPORARIES = List.of(T0, T1, T2, T3, T4, T5, T6);
    private static final Register CONSTANTS = T6;
    private static final List<Register> CONSTANT_HOMES = List.of(T0, T1);
    private static final List<Register> DISTANCE_HOMES = List.of(T2, T3, T4, T5);

    /** Each pair takes turns: w[t - 16] and w[t - 15]; w[t - 2] and w[t - 1]. */
    private static final List<VectorRegister> OLD = List.of(V2, V4);
    private static final List<VectorRegister> RECENT = List.of(V6, V8);
    private static final VectorRegister SUM = V10;
    private static final VectorRegister KEYED = V12;
    private static final List<VectorRegister> OF_RECENT = List.of(V0, V14, V16, V18, V20);
    private static final List<VectorRegister> OF_OLD = List.of(V22, V24, V26, V28, V30);

    private final RISCV64MacroAssembler asm;
    private final Sha2 sha;
    private final Word word;
    private final Sew sew;
    private List<Integer> foundRows;

    private Sha2Lanes(RISCV64MacroAssembler asm, Sha2 sha) {
        this.asm = asm;
        this.sha = sha;
        word = sha.word;
        sew = word == Word.LONG ? Sew.E64 : Sew.E32;
    }

    public static Kernel kernel(Sha2 sha, String name, Extension... more) {
        Set<Extension> needs = EnumSet.of(Extension.V, Extension.ZBB, Extension.FAST_MISALIGNED);
        needs.addAll(List.of(more));
        return new Kernel(name, needs, Timing.CONSTANT, (Scrub.OfOwnVectors) asm -> new Sha2Lanes(asm, sha).emit());
    }

    private void emit() {
        Label rest = new Label();
        asm.li(T0, LEAST_ROW / word.bytes * 3 / 4);
        asm.branch(BLTU, BLOCKS, T0, rest);
        selectAllLanes();
        branchByBlocks(BLTU, rest);
        asm.li(T0, sha.rounds * ROW);
        asm.emit(SUB, SP, SP, T0);

        Label batch = asm.here();
        asm.mv(T0, BLOCKS);
        asm.limit(T0, LANES);
        asm.vsetvli(ZERO, T0, VectorType.of(sew, Lmul.M2));
        asm.emit(SUB, BLOCKS, BLOCKS, T0);
        asm.emit(SLLI, T0, T0, sew.ordinal());
        asm.emit(ADD, LAST_COLUMN, SP, T0);
        eachLane(this::takeBlock);
        schedule();
        compute(formula -> word.load(formula.read(STATE), WORKING));
        eachLane(this::compress);
        branchByBlocks(BGEU, batch);
        wipe();
        asm.bind(rest);
        new Sha2Scalar(asm, sha).emit();
    }

    private void selectAllLanes() {
        asm.vsetivli(LANES, ROW / word.bytes, VectorType.of(sew, Lmul.M2));
    }

    /** Compares the blocks with three quarters of the lanes. A core may take as long for the lanes that are idle. */
    private void branchByBlocks(BranchOp comparison, Label target) {
        asm.emit(SRLI, T0, LANES, 2);
        asm.emit(SUB, T0, LANES, T0);
        asm.branch(comparison, BLOCKS, T0, target);
    }

    private void eachLane(Runnable body) {
        asm.mv(COLUMN, SP);
        Label next = asm.here();
        body.run();
        asm.add(COLUMN, COLUMN, word.bytes);
        asm.branch(BNE, COLUMN, LAST_COLUMN, next);
    }

    private void takeBlock() {
        compute(formula -> {
            List<Term> words = new ArrayList<>();
            for (int t = 0; t < Sha2.BLOCK_WORDS + 4; t++) {
                if (t >= 4) {
                    word.store(formula.read(COLUMN), (t - 4) * ROW / word.bytes, words.get(t - 4));
                }
                if (t < Sha2.BLOCK_WORDS) {
                    words.add(word.loadBigEndian(formula.read(DATA), t));
                }
            }
        });
        asm.add(DATA, DATA, sha.blockBytes());
    }

    /** A row gets its round constant once the last word that needs it has been made. The cursor is at that row. */
    private void schedule() {
        asm.la(CONSTANTS, sha.roundConstants(asm));
        longDistances().forEach(distance -> asm.li(DISTANCE_HOMES.get(longDistances().indexOf(distance)), distance));
        asm.mv(CURSOR, SP);
        asm.li(LIMIT, (sha.rounds - Sha2.BLOCK_WORDS) * ROW);
        asm.emit(ADD, LIMIT, LIMIT, SP);
        findRows(14, 15);
        load(OLD.getFirst(), 0);
        load(RECENT.getFirst(), 14);
        load(RECENT.getLast(), 15);
        Label twoWords = asm.here();
        findRows(1, 2, 9, 10, 16, 17);
        loadConstants();
        for (int turn = 0; turn < 2; turn++) {
            VectorRegister made = RECENT.get(turn);
            load(OLD.get(1 - turn), turn + 1);
            load(SUM, turn + 9);
            List<VectorRegister> ofRecent = terms(sha.ofRecentWord, made, OF_RECENT);
            List<VectorRegister> ofOld = terms(sha.ofOldWord, OLD.get(1 - turn), OF_OLD);
            asm.emit(VADD, SUM, SUM, OLD.get(turn));
            for (int i = 1; i < ofOld.size(); i++) {
                asm.emit(VXOR, ofRecent.getFirst(), ofRecent.getFirst(), ofRecent.get(i));
                asm.emit(VXOR, ofOld.getFirst(), ofOld.getFirst(), ofOld.get(i));
            }
            asm.emit(VADD, SUM, SUM, ofRecent.getFirst());
            asm.emit(VADD, KEYED, OLD.get(turn), CONSTANT_HOMES.get(turn));
            asm.emit(VADD, made, SUM, ofOld.getFirst());
            store(KEYED, turn);
            store(made, turn + Sha2.BLOCK_WORDS);
        }
        advance(2);
        asm.branch(BNE, CURSOR, LIMIT, twoWords);

        asm.add(LIMIT, LIMIT, Sha2.BLOCK_WORDS * ROW);
        Label lastRows = asm.here();
        findRows(1);
        loadConstants();
        IntStream.range(0, 2).forEach(row -> load(OLD.get(row), row));
        IntStream.range(0, 2).forEach(row -> asm.emit(VADD, OLD.get(row), OLD.get(row), CONSTANT_HOMES.get(row)));
        IntStream.range(0, 2).forEach(row -> store(OLD.get(row), row));
        advance(2);
        asm.branch(BNE, CURSOR, LIMIT, lastRows);
    }

    /** Their addresses wait in the working registers. On an in-order core, scalar work between vector instructions would wait for those. */
    private void findRows(Integer... rows) {
        foundRows = List.of(rows);
        foundRows.forEach(row -> asm.add(address(row), CURSOR, row * ROW));
    }

    private void loadConstants() {
        IntStream.range(0, 2).forEach(row -> asm.emit(word == Word.LONG ? MemoryOp.LD : MemoryOp.LW, CONSTANT_HOMES.get(row), CONSTANTS,
                row * word.bytes));
    }

    /** Those whose XOR is the sigma. Without Zvkb, a rotation is two. */
    private List<VectorRegister> terms(Sha2.Sigma sigma, VectorRegister x, List<VectorRegister> homes) {
        List<VectorRegister> terms = new ArrayList<>();
        Supplier<VectorRegister> next = () -> {
            terms.add(homes.get(terms.size()));
            return terms.getLast();
        };
        for (int distance : List.of(sigma.first(), sigma.second())) {
            if (asm.has(Extension.ZVKB)) {
                asm.emit(VROR, next.get(), x, distance);
            } else {
                shift(VSRL, next.get(), x, distance);
                shift(VSLL, next.get(), x, sha.bits - distance);
            }
        }
        shift(VSRL, next.get(), x, sigma.third());
        return terms;
    }

    private void shift(VectorOp op, VectorRegister to, VectorRegister from, int distance) {
        if (distance < Integer.SIZE) {
            asm.emit(op, to, from, distance);
        } else {
            asm.emit(op, to, from, DISTANCE_HOMES.get(longDistances().indexOf(distance)));
        }
    }

    /** Those of the schedule's shifts that no immediate holds. */
    private List<Integer> longDistances() {
        return asm.has(Extension.ZVKB) ? List.of() : Stream.of(sha.ofOldWord, sha.ofRecentWord)
                .flatMap(sigma -> Stream.of(sigma.first(), sigma.second()))
                .flatMap(right -> Stream.of(right, sha.bits - right)).filter(distance -> distance >= Integer.SIZE).toList();
    }

    private void compress() {
        asm.mv(CURSOR, COLUMN);
        asm.li(LIMIT, sha.rounds * ROW);
        asm.emit(ADD, LIMIT, LIMIT, COLUMN);
        asm.emit(XOR, DIFFERENCE, WORKING.get(1), WORKING.get(2));
        Label again = asm.here();
        compute(formula -> {
            Sha2Rounds rounds = new Sha2Rounds(sha, formula.take(WORKING), formula.take(DIFFERENCE));
            IntStream.range(0, Sha2.BLOCK_WORDS).forEach(t -> rounds.round(h -> h.plus(word.lookUp(formula.read(CURSOR), t * ROW / word.bytes))));
            rounds.putInto(WORKING, DIFFERENCE);
        });
        asm.add(CURSOR, CURSOR, Sha2.BLOCK_WORDS * ROW);
        asm.branch(BNE, CURSOR, LIMIT, again);
        compute(formula -> word.accumulate(formula.read(STATE), formula.take(WORKING), WORKING));
    }

    /** It also gives the stack back. */
    private void wipe() {
        selectAllLanes();
        asm.vmv(SUM, 0);
        asm.li(LIMIT, sha.rounds * ROW);
        asm.emit(ADD, LIMIT, LIMIT, SP);
        Label row = asm.here();
        asm.vse(sew, SUM, SP);
        asm.add(SP, SP, ROW);
        asm.branch(BNE, SP, LIMIT, row);
        Scrub.vectors(asm);
    }

    private void load(VectorRegister words, int row) {
        asm.vle(sew, words, address(row));
    }

    private void store(VectorRegister words, int row) {
        asm.vse(sew, words, address(row));
    }

    private Register address(int row) {
        return row == 0 ? CURSOR : WORKING.get(foundRows.indexOf(row));
    }

    private void advance(int rows) {
        asm.add(CURSOR, CURSOR, rows * ROW);
        asm.add(CONSTANTS, CONSTANTS, rows * word.bytes);
    }

    private void compute(Consumer<Formula> body) {
        Formula formula = new Formula(asm, TEMPORARIES);
        body.accept(formula);
        formula.emit();
    }
}
