// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.rvcrypto.graal.asm.Abi.A0;
import static org.rvcrypto.graal.asm.Abi.SP;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.LongBinaryOperator;
import jdk.vm.ci.code.Register;
import org.junit.Test;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.AssemblerException;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Core;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;

/** Random formulas against the same in Java, in every schedule, and with too few registers. */
public class FormulaTest {
    private static final int WORDS = 12;
    private static final int STEPS = 120;
    private static final int SPILL_LONGS = 2 * STEPS;
    private static final Map<RegisterOp, LongBinaryOperator> OPERATIONS = new TreeMap<>(Map.of(RegisterOp.ADD, Long::sum, RegisterOp.SUB,
            (a, b) -> a - b, RegisterOp.XOR, (a, b) -> a ^ b, RegisterOp.MUL, (a, b) -> a * b, RegisterOp.MULHU, Math::unsignedMultiplyHigh));

    @Test
    public void everyScheduleGivesTheSameAndWipesItsSpills() throws Exception {
        try (Machine machine = new Machine(new QemuCpu(Extension.RV64GC, 0))) {
            for (int seed = 0; seed < 40; seed++) {
                Set<String> codes = new HashSet<>();
                for (Core core : List.of(Core.UNSCHEDULED, Core.DUAL_ISSUE, Core.inBursts(16))) {
                    long[] expected = new long[WORDS];
                    machine.load(kernel(seed, 3 + seed % 20, true, core, expected).assemble());
                    KernelCall call = new KernelCall(machine, new KernelCall.Placement(true, 0, 0));
                    KernelCall.Region memory = call.array(bytes(new SplittableRandom(seed).longs(WORDS).toArray()), Long.BYTES, true);
                    call.run(memory.address());
                    assertArrayEquals("seed " + seed + ", " + core, bytes(expected), memory.bytes());
                    assertArrayEquals("the stack", new byte[KernelCall.STACK_BYTES], call.stackResidue());
                    codes.add(HexFormat.of().formatHex(machine.code().bytes()));
                }
                assertTrue("the scheduler moved nothing", codes.size() > 1);
            }
        }
    }

    @Test
    public void tooFewRegistersAreAnErrorUnlessSpillsAreAllowed() {
        Kernel crowded = kernel(1, 3, false, Core.DUAL_ISSUE, new long[WORDS]);
        assertTrue(assertThrows(AssemblerException.class, crowded::assemble).getMessage().contains("runs out of registers"));
    }

    @Test
    public void outputsMayPermuteTheInputs() throws Exception {
        List<Register> homes = Abi.ARGUMENTS.subList(0, 4);
        try (Machine machine = new Machine(new QemuCpu(Extension.RV64GC, 0))) {
            machine.load(new Kernel("rotate", Timing.CONSTANT, asm -> {
                Formula formula = new Formula(asm, List.of());
                List<Term> in = formula.take(homes);
                formula.set(homes, List.of(in.get(1), in.get(2), in.get(0), in.get(0)));
                formula.emit();
            }).assemble());
            KernelCall call = new KernelCall(machine, new KernelCall.Placement(true, 0, 0));
            call.run(1, 2, 3, 4);
            assertArrayEquals(new long[] {2, 3, 1, 1}, Arrays.copyOfRange(call.registerResidue(), A0.number, A0.number + homes.size()));
        }
    }

    /** Loads, stores and arithmetic on the words at a0. Their final values go into the array as the kernel is emitted. */
    private static Kernel kernel(int seed, int registers, boolean maySpill, Core core, long[] memory) {
        return new Kernel("random", Timing.CONSTANT, asm -> {
            System.arraycopy(new SplittableRandom(seed).longs(WORDS).toArray(), 0, memory, 0, WORDS);
            asm.add(SP, SP, -SPILL_LONGS * Long.BYTES);
            Formula formula = new Formula(asm, Kernel.USABLE.subList(1, 1 + registers));
            if (maySpill) {
                formula.allowSpills(0, SPILL_LONGS);
            }
            addRandomSteps(formula.read(A0), new Random(seed), memory);
            formula.emitFor(core);
            asm.add(SP, SP, SPILL_LONGS * Long.BYTES);
        });
    }

    private static void addRandomSteps(Term base, Random random, long[] memory) {
        List<Term> terms = new ArrayList<>();
        List<Long> values = new ArrayList<>();
        for (int step = 0; step < STEPS; step++) {
            int word = random.nextInt(WORDS);
            int kind = terms.isEmpty() ? 0 : random.nextInt(OPERATIONS.size() + 2);
            int left = random.nextInt(Math.max(1, terms.size()));
            if (kind == 0) {
                terms.add(base.load(MemoryOp.LD, word * Long.BYTES));
                values.add(memory[word]);
            } else if (kind == 1) {
                base.store(MemoryOp.SD, word * Long.BYTES, terms.getLast());
                memory[word] = values.getLast();
            } else {
                RegisterOp op = List.copyOf(OPERATIONS.keySet()).get(kind - 2);
                terms.add(terms.get(left).apply(op, terms.getLast()));
                values.add(OPERATIONS.get(op).applyAsLong(values.get(left), values.getLast()));
            }
        }
    }

    private static byte[] bytes(long[] words) {
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(words);
        return bytes.array();
    }
}
