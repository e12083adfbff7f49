// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Reads 16-byte blocks at any address, in order, as two little-endian words each. It touches no byte outside the message.
 *
 * <p>Where misaligned loads are slow, a misaligned message is read as aligned words, and two neighbours are shifted together. The partial
 * words at both ends are read by bytes.
 */
public final class MessageReader {
    public static final int BLOCK = 16;

    private final RISCV64MacroAssembler asm;
    private final Register data;
    private final Register end;
    /** Bytes that were loaded but not yet handed out. */
    private final Register pending;
    /** Eight times the misalignment, and its complement to 64. */
    private final Register down;
    private final Register up;
    private final Register temp;
    private final Register lastWord;
    private final Register cursor;
    private final List<Runnable> outOfLine = new ArrayList<>();
    private boolean shifting;

    /**
     * @param kept three registers for it alone
     * @param scratch three that hold nothing when a read begins
     */
    public MessageReader(RISCV64MacroAssembler asm, Register data, Register end, List<Register> kept, List<Register> scratch) {
        this.asm = asm;
        this.data = data;
        this.end = end;
        pending = kept.get(0);
        down = kept.get(1);
        up = kept.get(2);
        temp = scratch.get(0);
        lastWord = scratch.get(1);
        cursor = scratch.get(2);
    }

    /**
     * Emits code that reads a message of one block or more, once for each way of reading. That code finds {@code data} and {@code end}
     * moved by the same distance.
     */
    public void read(Runnable code) {
        if (asm.has(Extension.FAST_MISALIGNED)) {
            code.run();
            return;
        }
        Label aligned = new Label();
        Label done = new Label();
        asm.emit(ANDI, temp, data, 7);
        asm.branch(BEQ, temp, ZERO, aligned);
        align();
        shifting = true;
        code.run();
        shifting = false;
        asm.jmp(done);
        outOfLine.forEach(Runnable::run);
        outOfLine.clear();
        asm.bind(aligned);
        code.run();
        asm.bind(done);
    }

    /** Moves {@code data} over so many blocks at once. The formula, which must be emitted next, gets them one by one. */
    public Supplier<Pair> take(Formula formula, int blocks) {
        asm.emit(ADDI, data, data, blocks * BLOCK);
        Term behind = formula.read(data);
        formula.read(end);
        PrimitiveIterator.OfInt offsets = IntStream.range(-2 * blocks, 0).map(word -> word * Long.BYTES).iterator();
        if (!shifting) {
            return () -> new Pair(behind.lookUp(LD, offsets.nextInt()), behind.lookUp(LD, offsets.nextInt()));
        }
        loadLastWord();
        Term[] carried = {formula.take(pending)};
        Term last = formula.take(lastWord);
        Supplier<Term> next = () -> {
            int offset = offsets.nextInt();
            Term aligned = offsets.hasNext() ? behind.lookUp(LD, offset) : last;
            Term word = aligned.apply(SLL, formula.read(up)).or(carried[0]);
            carried[0] = aligned.apply(SRL, formula.read(down));
            formula.set(pending, carried[0]);
            return word;
        };
        return () -> new Pair(next.get(), next.get());
    }

    /** The message may end inside it. */
    private void loadLastWord() {
        Label partial = new Label();
        asm.branch(BEQ, data, end, partial);
        asm.emit(LD, lastWord, data, -8);
        Label loaded = asm.here();
        outOfLine.add(() -> {
            asm.bind(partial);
            asm.emit(SRLI, cursor, down, 3);
            asm.emit(ADD, cursor, cursor, data);
            gather(lastWord, cursor, -8);
            asm.jmp(loaded);
        });
    }

    private void align() {
        asm.emit(SLLI, down, temp, 3);
        asm.emit(ORI, up, data, 7);
        asm.emit(ADDI, up, up, 1);
        asm.li(pending, 0);
        gather(pending, up, 0);
        asm.emit(ORI, data, data, 7);
        asm.emit(ADDI, data, data, 1);
        asm.emit(ORI, end, end, 7);
        asm.emit(ADDI, end, end, 1);
        asm.emit(SUB, up, ZERO, down);
    }

    /** Shifts the bytes from {@code data + offset} up to {@code place + offset} into the low end of a word. */
    private void gather(Register word, Register place, int offset) {
        Label loop = asm.here();
        asm.emit(LBU, temp, place, offset - 1);
        asm.emit(ADDI, place, place, -1);
        asm.emit(SLLI, word, word, 8);
        asm.emit(OR, word, word, temp);
        asm.branch(BNE, place, data, loop);
    }
}
