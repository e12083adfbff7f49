// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.asm;

import static org.junit.Assert.assertEquals;
import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.test.machine.Machine;

/** Branches run on both sides of the limit of each form. Illegal instructions fill the gaps, so one that misses its label traps. */
public class BranchTest {
    private static final int KIB = 1 << 10;
    private static final int MIB = 1 << 20;
    private static final long[][] OPERANDS = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}};

    private Machine machine;

    @Before
    public void start() throws Exception {
        machine = Programs.machineWith();
    }

    @After
    public void stop() throws IOException {
        machine.close();
    }

    @Test
    public void everyConditionForwardAndBackAtEveryReach() {
        for (int gap : gaps()) {
            for (BranchOp op : BranchOp.values()) {
                for (Register right : gap < KIB ? List.of(A1, ZERO) : List.of(A1)) {
                    for (boolean forward : new boolean[] {true, false}) {
                        load(forward, gap, (asm, label) -> asm.branch(op, A0, right, label));
                        for (long[] values : OPERANDS) {
                            boolean taken = holds(op, values[0], right.equals(ZERO) ? 0 : values[1]);
                            assertEquals(op + (forward ? " forward " : " back ") + gap, taken ? 1 : 0, Programs.run(machine, values));
                        }
                    }
                }
            }
        }
    }

    @Test
    public void jumpsForwardAndBackAtEveryReach() {
        for (int gap : gaps()) {
            for (boolean forward : new boolean[] {true, false}) {
                load(forward, gap, RISCV64MacroAssembler::jmp);
                assertEquals(1, Programs.run(machine));
                assertEquals("t1 is taken at " + gap, forward ? gap >= MIB : gap > MIB, machine.code().clobbers().contains(T1));
            }
        }
    }

    @Test
    public void addressesAndLoadsAtAnyDistance() {
        for (int gap : gaps()) {
            machine.load(Programs.assemble(asm -> {
                Label start = asm.here();
                Label end = new Label();
                asm.la(A1, end);
                asm.load(MemoryOp.LD, A0, asm.constant(1L << 40));
                asm.jmp(end);
                Programs.padTo(asm, gap);
                asm.bind(end);
                asm.la(A2, start);
                asm.emit(RegisterOp.SUB, A1, A1, A2);
                asm.emit(RegisterOp.ADD, A0, A0, A1);
            }));
            assertEquals((1L << 40) + gap, Programs.run(machine));
        }
    }

    /** Each branch is just in reach until the next one, which it spans, grows. */
    @Test
    public void oneLongerBranchPushesOthersOutOfReach() {
        int count = 5;
        List<Integer> passes = new ArrayList<>();
        machine.load(Programs.assemble(asm -> {
            passes.add(asm.position());
            List<Label> labels = Stream.generate(Label::new).limit(count).toList();
            Label done = new Label();
            asm.uncompressed(() -> {
                for (int i = 0; i <= count; i++) {
                    if (i < count) {
                        asm.emit(ImmediateOp.ADDI, A0, A0, -1);
                        asm.branch(BEQ, A0, ZERO, labels.get(i));
                    }
                    if (i > 0) {
                        IntStream.range(0, i < count ? 1 : 4).forEach(_ -> asm.nop());
                        Label skip = new Label();
                        asm.jmp(skip);
                        asm.bind(labels.get(i - 1));
                        asm.li(A0, 100 + i);
                        asm.jmp(done);
                        asm.bind(skip);
                    }
                    IntStream.range(0, i == 0 ? 1018 : 1014).forEach(_ -> asm.nop());
                }
            });
            asm.bind(done);
        }));
        assertEquals("passes", count + 1, passes.size());
        for (int i = 1; i <= count; i++) {
            assertEquals(100 + i, Programs.run(machine, i));
        }
    }

    @Test
    public void subroutinesReturn() {
        machine.load(Programs.assemble(asm -> {
            Label doubler = new Label();
            Label done = new Label();
            asm.jal(T0, doubler);
            asm.jal(T0, doubler);
            asm.jmp(done);
            Programs.padTo(asm, MIB - 2);
            asm.bind(doubler);
            asm.emit(RegisterOp.ADD, A0, A0, A0);
            asm.jalr(ZERO, T0, 0);
            asm.bind(done);
            asm.jal(T0, doubler);
        }));
        assertEquals(24, Programs.run(machine, 3));
    }

    private static int[] gaps() {
        return IntStream.of(256, 2 * KIB, 4 * KIB, MIB, 2 * MIB + 2 * KIB)
                .flatMap(edge -> IntStream.of(-4, -2, 0, 2, 4).map(step -> edge + step)).toArray();
    }

    /** The program gives 1 if it reaches the label, {@code gap} bytes from the start of the branch, and 0 if it falls through. */
    private void load(boolean forward, int gap, BiConsumer<RISCV64MacroAssembler, Label> branch) {
        machine.load(Programs.assemble(asm -> {
            Label target = new Label();
            if (!forward) {
                Label entry = new Label();
                asm.la(T2, entry);
                asm.jalr(ZERO, T2, 0);
                asm.bind(target);
                answer(asm, 1);
                Programs.padTo(asm, target.position() + gap);
                asm.bind(entry);
            }
            branch.accept(asm, target);
            answer(asm, 0);
            if (forward) {
                Programs.padTo(asm, gap);
                asm.bind(target);
                answer(asm, 1);
            }
        }));
    }

    private static void answer(RISCV64MacroAssembler asm, int value) {
        asm.li(A0, value);
        asm.ret();
    }

    private static boolean holds(BranchOp op, long left, long right) {
        return switch (op) {
            case BEQ -> left == right;
            case BNE -> left != right;
            case BLT -> left < right;
            case BGE -> left >= right;
            case BLTU -> Long.compareUnsigned(left, right) < 0;
            case BGEU -> Long.compareUnsigned(left, right) >= 0;
        };
    }
}
