// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.List;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/** Copies longs upwards. Contract: {@code COPY_LONGS}. Clobbers: a0-a7, t0-t2, v8-v15. */
final class Copy {
    private static final int BLOCK = 64;
    private static final Register IN = A0;
    private static final Register OUT = A1;
    private static final Register LENGTH = A2;
    private static final Register END = A2;
    private static final Register LAST_BLOCK = A4;
    private static final Register EARLIER = A3;
    private static final Register RIGHT = A4;
    private static final Register LEFT = A5;
    private static final List<Register> WORDS = List.of(T0, T1, T2, A3);

    private Copy() {
    }

    static void vector(RISCV64MacroAssembler asm) {
        Label done = new Label();
        for (Element unit : List.of(Element.LONG, Element.INT, Element.SHORT)) {
            Label smaller = new Label();
            asm.emit(ImmediateOp.ANDI, T0, IN, unit.bytes - 1);
            asm.branch(BranchOp.BNE, T0, ZERO, smaller);
            strips(asm, unit);
            asm.jmp(done);
            asm.bind(smaller);
            asm.emit(ImmediateOp.SLLI, LENGTH, LENGTH, 1);
        }
        strips(asm, Element.BYTE);
        asm.bind(done);
    }

    private static void strips(RISCV64MacroAssembler asm, Element unit) {
        Label last = new Label();
        VectorType type = VectorType.of(unit.sew, Lmul.M8);
        asm.vsetvli(T1, ZERO, type);
        asm.branch(BranchOp.BGEU, T1, LENGTH, last);
        asm.emit(ImmediateOp.SLLI, T2, T1, unit.log2Bytes);
        Label whole = asm.here();
        asm.vle(unit.sew, VectorRegister.V8, IN);
        asm.emit(RegisterOp.ADD, IN, IN, T2);
        asm.emit(RegisterOp.SUB, LENGTH, LENGTH, T1);
        asm.vse(unit.sew, VectorRegister.V8, OUT);
        asm.emit(RegisterOp.ADD, OUT, OUT, T2);
        asm.branch(BranchOp.BLTU, T1, LENGTH, whole);
        asm.bind(last);
        asm.vsetvli(ZERO, LENGTH, type);
        asm.vle(unit.sew, VectorRegister.V8, IN);
        asm.vse(unit.sew, VectorRegister.V8, OUT);
    }

    static void scalar(RISCV64MacroAssembler asm) {
        Label aligned = new Label();
        Label singles = new Label();
        Label done = new Label();
        asm.emit(ImmediateOp.ANDI, T0, IN, Long.BYTES - 1);
        asm.branch(BranchOp.BEQ, T0, ZERO, aligned);
        asm.branch(BranchOp.BEQ, LENGTH, ZERO, done);
        shifted(asm);
        asm.jmp(done);
        asm.bind(aligned);
        Element.LONG.address(asm, END, IN, LENGTH, LENGTH);
        asm.add(LAST_BLOCK, END, -BLOCK);
        asm.branch(BranchOp.BLTU, LAST_BLOCK, IN, singles);
        Label block = asm.here();
        for (int start = 0; start < BLOCK; start += WORDS.size() * Long.BYTES) {
            move(asm, WORDS, start);
        }
        advance(asm, BLOCK);
        asm.branch(BranchOp.BGEU, LAST_BLOCK, IN, block);
        asm.bind(singles);
        asm.branch(BranchOp.BEQ, IN, END, done);
        Label single = asm.here();
        move(asm, List.of(T0), 0);
        advance(asm, Long.BYTES);
        asm.branch(BranchOp.BNE, IN, END, single);
        asm.bind(done);
    }

    /** Each long gets the parts of two aligned words. They go one by one, until four at a time end the range. */
    private static void shifted(RISCV64MacroAssembler asm) {
        Label single = new Label();
        Label fours = new Label();
        Label done = new Label();
        asm.emit(ImmediateOp.SLLI, RIGHT, IN, 3);
        asm.emit(RegisterOp.SUB, LEFT, ZERO, RIGHT);
        asm.emit(ImmediateOp.ANDI, IN, IN, -Long.BYTES);
        Element.LONG.address(asm, END, IN, LENGTH, LENGTH);
        asm.emit(MemoryOp.LD, EARLIER, IN, 0);
        asm.bind(single);
        asm.emit(RegisterOp.SUB, T0, END, IN);
        asm.emit(ImmediateOp.ANDI, T0, T0, 3 * Long.BYTES);
        asm.branch(BranchOp.BEQ, T0, ZERO, fours);
        join(asm, 1);
        asm.jmp(single);
        asm.bind(fours);
        asm.branch(BranchOp.BEQ, IN, END, done);
        Label again = asm.here();
        join(asm, 4);
        asm.branch(BranchOp.BNE, IN, END, again);
        asm.bind(done);
    }

    private static void join(RISCV64MacroAssembler asm, int longs) {
        Formula formula = new Formula(asm, List.of(T0, T1, T2, A6, A7));
        Term earlier = formula.take(EARLIER);
        List<Term> words = IntStream.rangeClosed(1, longs).mapToObj(i -> formula.read(IN).load(MemoryOp.LD, i * Long.BYTES)).toList();
        for (int i = 0; i < longs; i++) {
            formula.read(OUT).store(MemoryOp.SD, i * Long.BYTES,
                    earlier.apply(RegisterOp.SRL, formula.read(RIGHT)).or(words.get(i).apply(RegisterOp.SLL, formula.read(LEFT))));
            earlier = words.get(i);
        }
        formula.set(EARLIER, earlier);
        formula.emit();
        advance(asm, longs * Long.BYTES);
    }

    private static void move(RISCV64MacroAssembler asm, List<Register> words, int start) {
        for (int i = 0; i < words.size(); i++) {
            asm.emit(MemoryOp.LD, words.get(i), IN, start + i * Long.BYTES);
        }
        for (int i = 0; i < words.size(); i++) {
            asm.emit(MemoryOp.SD, words.get(i), OUT, start + i * Long.BYTES);
        }
    }

    private static void advance(RISCV64MacroAssembler asm, int bytes) {
        asm.add(IN, IN, bytes);
        asm.add(OUT, OUT, bytes);
    }
}
