// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.Test;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.ArrayRoutine;
import org.rvcrypto.graal.runtime.Contract;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.runtime.selftest.KnownAnswers;
import org.rvcrypto.graal.runtime.selftest.Subject;
import org.rvcrypto.graal.runtime.selftest.Trial;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;

/** The self-test's cases: where their answers come from, that every kernel gives them, and that a wrong one does not. */
public class KnownAnswersTest {
    private record Examined(String name, List<Kernel> kernels, Subject model, Predicate<Trial> test) {
    }

    /** A trial's memory as one buffer of a {@link KernelCall}, which watches all round it. */
    private record OnMachine(Machine machine) implements OnBytes {
        private static final KernelCall.Placement PLACE = new KernelCall.Placement(false, 0, 0);

        @Override
        public long address() {
            return new KernelCall(machine, PLACE).data(new byte[0], true).address();
        }

        @Override
        public int call(long[] registers, byte[] memory, int length) {
            KernelCall call = new KernelCall(machine, PLACE);
            KernelCall.Region region = call.data(Arrays.copyOf(memory, length), true);
            int result = (int) call.run(registers);
            System.arraycopy(region.bytes(), 0, memory, 0, length);
            return result;
        }
    }

    private static final List<Examined> ALL = Contract.all().stream().map(each -> new Examined(each.toString(), SelfContained.kernels(each),
            each instanceof Routine intrinsic ? new Model(intrinsic) : new ArrayModel((ArrayRoutine) each),
            trial -> KnownAnswers.areGiven(each, trial))).toList();

    @Test
    public void theModelsGiveTheAnswers() {
        List<String> wrong = new ArrayList<>();
        for (Examined routine : ALL) {
            Trial trial = new Trial(routine.model);
            if (!routine.test.test(trial)) {
                wrong.add(String.format("%s 0x%016xL", routine.name, trial.fingerprint()));
            }
        }
        assertEquals("what the models give instead", List.of(), wrong);
    }

    @Test
    public void everyKernelGivesThemAtEveryVlen() throws Exception {
        List<String> wrong = new ArrayList<>();
        for (int vlen : List.of(128, 256, 512, 1024)) {
            try (Machine machine = new Machine(new QemuCpu(EnumSet.allOf(Extension.class), vlen))) {
                for (Examined routine : ALL) {
                    for (Kernel kernel : routine.kernels) {
                        if ((vlen == 128 || kernel.needs().contains(Extension.V)) && !passes(machine, routine, kernel.assemble())) {
                            wrong.add(routine.name + "/" + kernel + "/vlen" + vlen);
                        }
                    }
                }
            }
        }
        assertEquals(List.of(), wrong);
    }

    @Test
    public void aKernelThatDoesNothingFailsInEveryRoutine() throws Exception {
        Kernel idle = new Kernel("idle", Timing.CONSTANT, asm -> asm.li(Abi.A0, 0));
        try (Machine machine = new Machine(new QemuCpu(Extension.RV64GC, 0))) {
            for (Examined routine : ALL) {
                assertFalse(routine.name, passes(machine, routine, idle.assemble()));
            }
        }
    }

    @Test
    public void faultsThatOnlySomeCallsMeetAreFound() throws Exception {
        assertTrue(crcPasses(_ -> { }));
        assertFalse("in long calls", crcPasses(asm -> {
            asm.li(Abi.T0, 4096);
            Planted.unless(asm, BranchOp.BLT, Abi.A2, Abi.T0, () -> asm.not(Abi.A0, Abi.A0));
        }));
        assertFalse("in a tail", crcPasses(asm -> asm.emit(ImmediateOp.ANDI, Abi.A2, Abi.A2, -2)));
        assertFalse("at an odd address", crcPasses(asm -> asm.emit(ImmediateOp.ANDI, Abi.A1, Abi.A1, -2)));
        assertFalse("a stray store", crcPasses(asm -> asm.emit(MemoryOp.SB, Abi.A2, Abi.A1, -1)));
    }

    private static boolean crcPasses(Consumer<RISCV64MacroAssembler> fault) throws Exception {
        try (Machine machine = Planted.kernel(fault).start()) {
            return KnownAnswers.areGiven(Routine.CRC32, new Trial(new OnMachine(machine)));
        }
    }

    private static boolean passes(Machine machine, Examined routine, Kernel.Code code) {
        machine.load(code);
        return routine.test.test(new Trial(new OnMachine(machine)));
    }
}
