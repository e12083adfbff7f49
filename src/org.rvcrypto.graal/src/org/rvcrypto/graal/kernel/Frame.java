// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.AssemblerException;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Region;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * The stack frame and the subroutines of a kernel that does a whole operation. All that lasts lies in the frame, which is wiped at the end.
 * A subroutine is called with its return address in t0, and may write every other usable register.
 */
public final class Frame {
    /** Lets a test learn where each leaf begins, by the key that it was called with. */
    public static final ScopedValue<ObjIntConsumer<Object>> ON_LEAF = ScopedValue.newInstance();

    public static final List<Register> BESIDE_THE_LINK = Kernel.USABLE.stream().filter(register -> !register.equals(T0)).toList();

    private static final Register LINK = T0;
    private static final int WIPED_AT_ONCE = 64;

    public final RISCV64MacroAssembler asm;
    private final Map<Object, Label> subroutines = new HashMap<>();
    private final Deque<Runnable> unwritten = new ArrayDeque<>();
    private final int spills;
    private final int words;
    private int wordsUsed;
    private int size;

    private Frame(RISCV64MacroAssembler asm, int spills, int words) {
        this.asm = asm;
        this.spills = spills;
        this.words = words;
        size = (spills + words) * Long.BYTES;
    }

    /**
     * The body finds the arguments in their registers, and leaves any result in a0. The size is known only behind it, so the entry jumps there.
     *
     * @param spills how many longs a {@link #formula} may spill
     * @param words how often {@link #word} may be called, which a subroutine does too if it is no leaf
     */
    public static void emit(RISCV64MacroAssembler asm, int spills, int words, Consumer<Frame> body) {
        Frame frame = new Frame(asm, spills, words);
        Label enter = new Label();
        Label leave = new Label();
        asm.jmp(enter);
        Label start = asm.here();
        body.accept(frame);
        asm.jmp(leave);
        while (!frame.unwritten.isEmpty()) {
            frame.unwritten.remove().run();
        }
        asm.bind(enter);
        int bytes = Math.ceilDiv(frame.size, WIPED_AT_ONCE) * WIPED_AT_ONCE;
        asm.li(T1, bytes);
        asm.emit(SUB, SP, SP, T1);
        asm.jmp(start);

        asm.bind(leave);
        asm.li(T1, bytes);
        asm.emit(ADD, T1, T1, SP);
        Label wipe = asm.here();
        IntStream.range(0, WIPED_AT_ONCE / Long.BYTES).forEach(i -> asm.emit(SD, ZERO, SP, i * Long.BYTES));
        asm.emit(ADDI, SP, SP, WIPED_AT_ONCE);
        asm.branch(BNE, SP, T1, wipe);
    }

    /** Returns their offset. What is reserved first is cheapest to reach. */
    public int reserve(int bytes) {
        size += bytes;
        return size - bytes;
    }

    /** The offset of a long that one instruction reaches. */
    public int word() {
        if (wordsUsed == words) {
            throw new AssemblerException("a frame has run out of words");
        }
        return (spills + wordsUsed++) * Long.BYTES;
    }

    public void address(Register to, int offset) {
        asm.add(to, SP, Math.min(offset, Region.NEAR));
        for (int rest = offset - Region.NEAR; rest > 0; rest -= Region.NEAR) {
            asm.add(to, to, Math.min(rest, Region.NEAR));
        }
    }

    /** Straight-line code that leaves the return address alone. */
    public void formula(Consumer<Memory> body) {
        Formula formula = new Formula(asm, BESIDE_THE_LINK);
        if (spills > 0) {
            formula.allowSpills(0, spills);
        }
        body.accept(new Memory(formula));
        formula.emit();
    }

    /** Calls the subroutine with this key. The first call gives its code. */
    public void callLeaf(Object key, Consumer<Formula> body) {
        callLoop(key, () -> formula(memory -> body.accept(memory.formula)));
    }

    /** The same for one with loops, which leaves the return address alone. */
    public void callLoop(Object key, Runnable body) {
        jump(key, () -> {
            if (ON_LEAF.isBound()) {
                ON_LEAF.get().accept(key, asm.position());
            }
            body.run();
        });
    }

    /** The same for one that calls others, or needs every register. */
    public void call(Object key, Runnable body) {
        jump(key, () -> {
            int link = word();
            asm.emit(SD, LINK, SP, link);
            body.run();
            asm.emit(LD, LINK, SP, link);
        });
    }

    /** The body finds its count in this word: from {@code times - 1} down to 0. */
    public void repeat(int times, int counter, Runnable body) {
        asm.li(T1, times - 1);
        Label again = asm.here();
        asm.emit(SD, T1, SP, counter);
        body.run();
        asm.emit(LD, T1, SP, counter);
        asm.emit(ADDI, T1, T1, -1);
        asm.branch(BGE, T1, ZERO, again);
    }

    /** Skips the body unless the word has this value, which must be no secret. */
    public void when(int word, int value, Runnable body) {
        Label skip = new Label();
        asm.emit(LD, T1, SP, word);
        asm.li(T2, value);
        asm.branch(BNE, T1, T2, skip);
        body.run();
        asm.bind(skip);
    }

    private void jump(Object key, Runnable body) {
        asm.jal(LINK, subroutines.computeIfAbsent(key, _ -> {
            Label entry = new Label();
            unwritten.add(() -> {
                asm.bind(entry);
                body.run();
                asm.jalr(ZERO, LINK, 0);
            });
            return entry;
        }));
    }

    /** The frame, as a formula reads and writes it. */
    public static final class Memory {
        public final Formula formula;
        private final Region frame;

        private Memory(Formula formula) {
            this.formula = formula;
            frame = new Region(formula.read(SP));
        }

        public Term load(int offset) {
            return frame.load(LD, offset);
        }

        public void store(int offset, Term value) {
            frame.store(SD, offset, value);
        }
    }
}
