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
import org.junit.Test;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.selftest.Trial;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;

/** The self-test's cases: where their answers come from, that every kernel gives them, and that a wrong one does not. */
public class KnownAnswersTest {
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

    @Test
    public void theModelsGiveTheAnswers() {
        List<String> wrong = new ArrayList<>();
        for (Routine routine : Catalogue.ROUTINES) {
            long given = Trial.fingerprint(routine.knownAnswer().cases(),
                    ModelCall.subject(routine, routine.isIntrinsic() ? Oracle.of(routine).model() : ArrayModel.ALL.get(routine)));
            if (given != routine.knownAnswer().fingerprint()) {
                wrong.add(String.format("%s 0x%016xL", routine, given));
            }
        }
        assertEquals("what the models give instead", List.of(), wrong);
    }

    @Test
    public void everyKernelGivesThemAtEveryVlen() throws Exception {
        List<String> wrong = new ArrayList<>();
        for (int vlen : List.of(128, 256, 512, 1024)) {
            try (Machine machine = new Machine(new QemuCpu(EnumSet.allOf(Extension.class), vlen))) {
                for (Routine routine : Catalogue.ROUTINES) {
                    for (Kernel kernel : SelfContained.kernels(routine)) {
                        if ((vlen == 128 || kernel.needs().contains(Extension.V)) && !passes(machine, routine, kernel.assemble())) {
                            wrong.add(routine + "/" + kernel + "/vlen" + vlen);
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
            for (Routine routine : Catalogue.ROUTINES) {
                assertFalse(routine.publicName(), passes(machine, routine, idle.assemble()));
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
            return ZipChecksums.CRC32.knownAnswer().isGivenBy(new OnMachine(machine));
        }
    }

    private static boolean passes(Machine machine, Routine routine, Kernel.Code code) {
        machine.load(code);
        return routine.knownAnswer().isGivenBy(new OnMachine(machine));
    }
}
