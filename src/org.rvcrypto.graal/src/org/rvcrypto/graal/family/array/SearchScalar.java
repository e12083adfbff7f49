// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.UnaryOp;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Finds the first element of some sort, an aligned word at a time.
 * Extensions: none, better with Zbb. Contracts: {@code INDEX_OF_*} and {@code COUNT_POSITIVES}. Clobbers: a0-a4 at most, t0-t2.
 *
 * <p>Bytes before the start are kept from matching. Those behind the end may match, so the place of a match is checked.
 */
final class SearchScalar {
    private static final int BLOCK = 32;

    private static final Register DATA = A0;
    private static final Register NEXT = A1;
    private static final Register END = A2;
    private static final Register PATTERN = A3;
    private static final Register WORD = T0;

    private SearchScalar() {
    }

    static void indexOf(RISCV64MacroAssembler asm, Element element) {
        Label found = new Label();
        Label none = new Label();
        Label done = new Label();
        asm.branch(BEQ, A1, A2, none);
        element.address(asm, NEXT, DATA, A1, A1);
        element.address(asm, END, DATA, A2, A2);
        WordBytes.loadConstant(asm, T2, element.repeated(1));
        asm.emit(MUL, PATTERN, PATTERN, T2);
        boolean byOrCombine = element.bytes == 1 && asm.has(Extension.ZBB);
        if (byOrCombine) {
            scanByOrCombine(asm, found, none);
        } else {
            scanByBorrow(asm, element, found, none);
        }
        asm.bind(none);
        asm.li(A0, -1);
        asm.jmp(done);
        asm.bind(found);
        if (byOrCombine) {
            asm.not(WORD, WORD);
        }
        locate(asm, none);
        asm.emit(SUB, A0, NEXT, DATA);
        element.count(asm, A0, A0);
        asm.bind(done);
    }

    static void countPositives(RISCV64MacroAssembler asm) {
        Register signs = T2;
        Register lastBlock = A3;
        Label words = new Label();
        Label nextWord = new Label();
        Label found = new Label();
        Label none = new Label();
        Label done = new Label();
        asm.emit(ADD, END, DATA, A1);
        asm.branch(BEQ, A1, ZERO, none);
        WordBytes.loadConstant(asm, signs, Element.BYTE.repeated(0x80));
        loadFirstWord(asm, DATA);
        asm.emit(AND, WORD, WORD, signs);
        WordBytes.clearLow(asm, WORD, T1);
        asm.branch(BNE, WORD, ZERO, found);
        asm.emit(ADDI, lastBlock, END, -BLOCK);
        asm.branch(BLTU, lastBlock, NEXT, nextWord);

        Label block = asm.here();
        asm.emit(LD, WORD, NEXT, 0);
        for (int offset = Long.BYTES; offset < BLOCK; offset += Long.BYTES) {
            asm.emit(LD, T1, NEXT, offset);
            asm.emit(OR, WORD, WORD, T1);
        }
        asm.emit(AND, WORD, WORD, signs);
        asm.branch(BNE, WORD, ZERO, words);
        asm.emit(ADDI, NEXT, NEXT, BLOCK);
        asm.branch(BGEU, lastBlock, NEXT, block);
        asm.jmp(nextWord);

        asm.bind(found);
        locate(asm, none);
        asm.emit(SUB, A0, NEXT, DATA);
        asm.jmp(done);

        asm.bind(words);
        loadWord(asm);
        asm.emit(AND, WORD, WORD, signs);
        asm.branch(BNE, WORD, ZERO, found);
        asm.bind(nextWord);
        asm.branch(BLTU, NEXT, END, words);
        asm.bind(none);
        asm.emit(SUB, A0, END, DATA);
        asm.bind(done);
    }

    /** A match leaves a zero byte among bytes of all ones. */
    private static void scanByOrCombine(RISCV64MacroAssembler asm, Label found, Label none) {
        Register noMatch = T2;
        loadFirstWord(asm, NEXT);
        asm.li(noMatch, -1);
        asm.emit(SLL, T1, noMatch, T1);
        asm.emit(XOR, WORD, WORD, PATTERN);
        asm.emit(ORN, WORD, WORD, T1);
        Runnable test = () -> {
            asm.emit(UnaryOp.ORC_B, WORD, WORD);
            asm.branch(BNE, WORD, noMatch, found);
        };
        test.run();
        scanRest(asm, test, none);
    }

    /**
     * With x = word ^ pattern, (x - ones) & ~x has the top bit of the first zero element set, and of none below it. WORD holds ~x, and
     * x - ones is ~ones - ~x. The ones arrive in t2.
     */
    private static void scanByBorrow(RISCV64MacroAssembler asm, Element element, Label found, Label none) {
        Register notOnes = T2;
        Register topBits = A4;
        loadFirstWord(asm, NEXT);
        asm.emit(SLLI, topBits, T2, element.bits - 1);
        asm.not(notOnes, T2);
        asm.not(PATTERN, PATTERN);
        asm.emit(XOR, WORD, WORD, PATTERN);
        WordBytes.clearLow(asm, WORD, T1);
        Runnable test = () -> {
            asm.emit(SUB, T1, notOnes, WORD);
            asm.emit(AND, WORD, WORD, topBits);
            asm.emit(AND, WORD, WORD, T1);
            asm.branch(BNE, WORD, ZERO, found);
        };
        test.run();
        scanRest(asm, test, none);
    }

    private static void scanRest(RISCV64MacroAssembler asm, Runnable test, Label none) {
        asm.branch(BGEU, NEXT, END, none);
        Label word = asm.here();
        loadWord(asm);
        asm.emit(XOR, WORD, WORD, PATTERN);
        test.run();
        asm.branch(BLTU, NEXT, END, word);
    }

    /** The low six bits of t1 get the number of bits before the start. */
    private static void loadFirstWord(RISCV64MacroAssembler asm, Register start) {
        asm.emit(SLLI, T1, start, 3);
        asm.emit(ANDI, NEXT, start, -Long.BYTES);
        loadWord(asm);
    }

    private static void loadWord(RISCV64MacroAssembler asm) {
        asm.emit(LD, WORD, NEXT, 0);
        asm.emit(ADDI, NEXT, NEXT, Long.BYTES);
    }

    /** Points NEXT at the first byte that WORD marks, unless that lies behind the end. */
    private static void locate(RISCV64MacroAssembler asm, Label none) {
        WordBytes.firstNonZero(asm, WORD, T1);
        asm.emit(ADDI, NEXT, NEXT, -Long.BYTES);
        asm.emit(ADD, NEXT, NEXT, WORD);
        asm.branch(BGEU, NEXT, END, none);
    }
}
