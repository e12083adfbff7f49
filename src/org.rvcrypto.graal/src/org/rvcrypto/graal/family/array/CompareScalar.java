// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.function.Consumer;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/**
 * Finds the first difference of two ranges, an aligned word at a time.
 * Extensions: none, better with Zbb. Contracts: {@code EQUALS}, {@code MISMATCH} and {@code COMPARE_*}. Clobbers: a0-a7 at most, t0-t2.
 *
 * <p>The words follow the alignment of the first range, and those of the second are put together from two if need be. Bytes before the
 * start are cleared. Bytes behind the end are compared too, so a difference counts only once its place has been checked.
 */
final class CompareScalar {
    private static final int BLOCK = 32;

    private static final Register A = A0;
    private static final Register B = A1;
    /** The number of bytes at first. */
    private static final Register END = A2;
    private static final Register WORD_A = T0;
    private static final Register WORD_B = T1;
    /** The bytes of the second range that are loaded and not yet compared. */
    private static final Register CARRIED = T2;

    private final RISCV64MacroAssembler asm;
    private final Register down;
    private final Register up;
    private final Register endOfB;
    private final Label same = new Label();
    private final Label differs = new Label();
    private final Label words = new Label();
    private final Label nextWord = new Label();

    /** Takes three argument registers from this one on. */
    private CompareScalar(RISCV64MacroAssembler asm, int firstFree) {
        this.asm = asm;
        down = ARGUMENTS.get(firstFree);
        up = ARGUMENTS.get(firstFree + 1);
        endOfB = ARGUMENTS.get(firstFree + 2);
    }

    static void equal(RISCV64MacroAssembler asm) {
        new CompareScalar(asm, 3).emit(() -> asm.li(A0, 1), _ -> {
            Label inside = new Label();
            asm.emit(XOR, WORD_A, WORD_A, WORD_B);
            asm.branch(BGEU, END, A, inside);
            asm.emit(SUB, A, A, END);
            asm.emit(SLLI, A, A, 3);
            asm.emit(SLL, WORD_A, WORD_A, A);
            asm.bind(inside);
            asm.emit(SLTIU, A0, WORD_A, 1);
        });
    }

    static void mismatch(RISCV64MacroAssembler asm) {
        Register scale = A3;
        Register start = A4;
        asm.emit(SLL, END, END, scale);
        asm.mv(start, A);
        new CompareScalar(asm, 5).emit(() -> asm.li(A0, -1), same -> {
            locate(asm, same);
            asm.emit(SUB, A0, A, start);
            asm.emit(SRL, A0, A0, scale);
        });
    }

    static void order(RISCV64MacroAssembler asm, Element element) {
        Register surplus = A3;
        asm.emit(SUB, T0, A2, A3);
        asm.limit(END, A3);
        element.count(asm, surplus, T0);
        new CompareScalar(asm, 4).emit(() -> asm.mv(A0, surplus), same -> {
            locate(asm, same);
            asm.emit(SLLI, CARRIED, CARRIED, 3);
            if (element.bytes > 1) {
                asm.emit(ANDI, CARRIED, CARRIED, -element.bits);
            }
            for (Register word : List.of(WORD_A, WORD_B)) {
                asm.emit(SRL, word, word, CARRIED);
                asm.zeroExtend(word, word, element.bits);
            }
            asm.emit(SUB, A0, WORD_A, WORD_B);
        });
    }

    /** A char at a time: the UTF-16 string holds one that the other cannot, so long common prefixes are rare. */
    static void orderMixed(RISCV64MacroAssembler asm) {
        Register surplus = T2;
        Label differs = new Label();
        Label same = new Label();
        Label done = new Label();
        asm.emit(SRLI, A3, A3, 1);
        asm.emit(SUB, surplus, A2, A3);
        asm.limit(END, A3);
        asm.branch(BEQ, END, ZERO, same);
        asm.emit(ADD, END, END, A);
        Label next = asm.here();
        asm.emit(LBU, WORD_A, A, 0);
        asm.emit(LHU, WORD_B, B, 0);
        asm.emit(ADDI, A, A, 1);
        asm.emit(ADDI, B, B, 2);
        asm.branch(BNE, WORD_A, WORD_B, differs);
        asm.branch(BNE, A, END, next);
        asm.bind(same);
        asm.mv(A0, surplus);
        asm.jmp(done);
        asm.bind(differs);
        asm.emit(SUB, A0, WORD_A, WORD_B);
        asm.bind(done);
    }

    /** Points A at the first byte that differs, with its index in the word in CARRIED, unless it lies behind the end. */
    private static void locate(RISCV64MacroAssembler asm, Label same) {
        asm.emit(XOR, CARRIED, WORD_A, WORD_B);
        WordBytes.firstNonZero(asm, CARRIED, B);
        asm.emit(ADDI, A, A, -Long.BYTES);
        asm.emit(ADD, A, A, CARRIED);
        asm.branch(BGEU, A, END, same);
    }

    /** @param ifDifferent starts with the two words in their registers and A behind its word, and gets the label of the other outcome */
    private void emit(Runnable ifSame, Consumer<Label> ifDifferent) {
        Label unaligned = new Label();
        Label blocks = new Label();
        Label done = new Label();
        asm.branch(BEQ, END, ZERO, same);
        asm.emit(OR, T0, A, B);
        asm.emit(SLTIU, T1, END, 2 * BLOCK);
        asm.emit(ANDI, T0, T0, 7);
        asm.emit(ADD, END, END, A);
        asm.branch(BNE, T0, ZERO, unaligned);
        asm.branch(BEQ, T1, ZERO, blocks);
        asm.bind(words);
        loadWords();
        asm.branch(BNE, WORD_A, WORD_B, differs);
        asm.bind(nextWord);
        asm.branch(BLTU, A, END, words);
        asm.bind(same);
        ifSame.run();
        asm.jmp(done);

        asm.bind(unaligned);
        startUnaligned();
        asm.bind(blocks);
        skipEqualBlocks();

        asm.bind(differs);
        ifDifferent.accept(same);
        asm.bind(done);
    }

    private void loadWords() {
        asm.emit(LD, WORD_A, A, 0);
        asm.emit(LD, WORD_B, B, 0);
        asm.emit(ADDI, A, A, Long.BYTES);
        asm.emit(ADDI, B, B, Long.BYTES);
    }

    /** Leaves the rest, and a block that differs, to the loop over words. */
    private void skipEqualBlocks() {
        Register lastBlock = CARRIED;
        asm.emit(ADDI, lastBlock, END, -BLOCK);
        asm.branch(BLTU, lastBlock, A, nextWord);
        Label block = asm.here();
        for (int offset = 0; offset < BLOCK; offset += 2 * Long.BYTES) {
            asm.emit(LD, WORD_A, A, offset);
            asm.emit(LD, WORD_B, B, offset);
            asm.emit(LD, down, A, offset + Long.BYTES);
            asm.emit(LD, up, B, offset + Long.BYTES);
            asm.branch(BNE, WORD_A, WORD_B, words);
            asm.branch(BNE, down, up, words);
        }
        asm.emit(ADDI, A, A, BLOCK);
        asm.emit(ADDI, B, B, BLOCK);
        asm.branch(BGEU, lastBlock, A, block);
        asm.jmp(nextWord);
    }

    /** Falls through after one word if both ranges are off by the same, as whole arrays are under compact headers. */
    private void startUnaligned() {
        Label alike = new Label();
        asm.emit(SUB, down, B, A);
        asm.emit(SLLI, up, A, 3);
        asm.emit(ANDI, A, A, -Long.BYTES);
        asm.emit(ANDI, B, B, -Long.BYTES);
        asm.emit(ANDI, T0, down, 7);
        asm.branch(BEQ, T0, ZERO, alike);
        compareSkewed();
        asm.bind(alike);
        loadWords();
        compareFirstWords();
    }

    /** {@code up} holds the number of bits before the start. */
    private void compareFirstWords() {
        WordBytes.clearLow(asm, WORD_A, up);
        WordBytes.clearLow(asm, WORD_B, up);
        asm.branch(BNE, WORD_A, WORD_B, differs);
    }

    /** {@code down} holds the distance between the ranges. */
    private void compareSkewed() {
        Label loaded = new Label();
        Label last = new Label();
        // The second range may start a word later than the bytes that match A's word. What is carried then lies before the start.
        asm.emit(LD, CARRIED, B, 0);
        asm.emit(ADD, endOfB, END, down);
        asm.emit(ADD, B, A, down);
        asm.emit(ANDI, B, B, -Long.BYTES);
        asm.emit(SLLI, down, down, 3);
        asm.emit(SRL, CARRIED, CARRIED, down);
        asm.emit(ADDI, B, B, Long.BYTES);
        asm.branch(BGEU, B, endOfB, loaded);
        asm.emit(LD, WORD_A, B, 0);
        asm.bind(loaded);
        asm.emit(SUB, WORD_B, ZERO, down);
        join(WORD_B);
        compareFirstWords();
        asm.emit(SUB, up, ZERO, down);

        Label next = asm.here();
        asm.emit(ADDI, B, B, Long.BYTES);
        asm.branch(BGEU, B, endOfB, last);
        asm.emit(LD, WORD_A, B, 0);
        join(up);
        asm.branch(BEQ, WORD_A, WORD_B, next);
        asm.jmp(differs);

        asm.bind(last);
        asm.branch(BGEU, A, END, same);
        asm.emit(LD, WORD_A, A, 0);
        asm.emit(ADDI, A, A, Long.BYTES);
        asm.mv(WORD_B, CARRIED);
        asm.branch(BEQ, WORD_A, WORD_B, same);
        asm.jmp(differs);
    }

    /** Takes the next aligned word of the second range from WORD_A, and leaves the two words to compare. */
    private void join(Register leftShift) {
        asm.emit(SLL, WORD_B, WORD_A, leftShift);
        asm.emit(OR, WORD_B, WORD_B, CARRIED);
        asm.emit(SRL, CARRIED, WORD_A, down);
        asm.emit(LD, WORD_A, A, 0);
        asm.emit(ADDI, A, A, Long.BYTES);
    }
}
