// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import jdk.graal.compiler.code.CompilationResult;
import jdk.internal.misc.Unsafe;
import jdk.vm.ci.riscv64.RISCV64;
import org.junit.Test;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.backend.HostCompiler;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;
import org.rvcrypto.graal.test.support.Profile;

/** Java code that asks for unaligned accesses, compiled on the host and traced in the harness at every offset. */
public class CompiledAlignmentTest {
    private static final Unsafe U = Unsafe.getUnsafe();
    private static final int BYTES = 64;
    /** A method probes far below its frame. */
    private static final int STACK_BYTES = 256 << 10;

    @Test
    public void noAccessIsMisalignedWhereThatIsSlow() throws Exception {
        assertEquals(0, misalignedAccesses("gc"));
        assertEquals(0, misalignedAccesses("u74"));
    }

    /** This also shows that the check can fail. Seven offsets in eight misalign a long, six an int and four a char, each loaded and stored. */
    @Test
    public void eachIsOneInstructionWhereThatIsFast() throws Exception {
        assertEquals(2 * (7 + 6 + 4), misalignedAccesses("vcrypto"));
    }

    static void copy(long from, long to) {
        U.putLongUnaligned(null, to, U.getLongUnaligned(null, from));
        U.putIntUnaligned(null, to + 8, U.getIntUnaligned(null, from + 8, true), true);
        U.putCharUnaligned(null, to + 12, U.getCharUnaligned(null, from + 12));
    }

    private static int misalignedAccesses(String profile) throws Exception {
        Set<Extension> extensions = Profile.extensionsOf(profile);
        byte[] code = callable(new HostCompiler(extensions).compile(CompiledAlignmentTest.class.getDeclaredMethod("copy", long.class, long.class)));
        Path path = Files.createTempFile("rvcrypto-trace", null);
        try (Machine machine = new Machine(new QemuCpu(extensions, 128), "-one-insn-per-tb", "-d", "nochain,cpu", "-dfilter",
                Machine.CODE_ADDRESS + "+" + code.length, "-D", path.toString())) {
            machine.load(new Kernel.Code(code, RISCV64.cpuRegisters));
            try (CpuLog log = new CpuLog(path, false)) {
                for (int offset = 0; offset < Long.BYTES; offset++) {
                    copyAt(machine, offset);
                }
                return misalignedAccesses(log, code);
            }
        }
    }

    private static int misalignedAccesses(CpuLog log, byte[] code) throws IOException {
        int all = 0;
        int misaligned = 0;
        while (log.next()) {
            int at = (int) (log.pc() - Machine.CODE_ADDRESS);
            Instruction instruction = Instruction.decodeAll(Arrays.copyOfRange(code, at, at + 4), 1).get(0);
            if (instruction.kind() == Instruction.Kind.LOAD || instruction.kind() == Instruction.Kind.STORE) {
                all++;
                misaligned += (log.integer(instruction.rs1()) + instruction.offset()) % (1 << instruction.funct3() % 4) == 0 ? 0 : 1;
            }
        }
        assertTrue("the trace shows only " + all + " accesses", all >= 6 * Long.BYTES);
        return misaligned;
    }

    private static void copyAt(Machine machine, int offset) {
        byte[] data = new byte[BYTES];
        new Random(offset).nextBytes(data);
        KernelCall call = new KernelCall(machine, new KernelCall.Placement(false, 0, 0));
        // Each word of the thread points at memory that can be polled, and its low half is the 0 that disarms the entry barrier.
        ByteBuffer thread = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
        while (thread.hasRemaining()) {
            thread.putLong(Machine.CODE_ADDRESS);
        }
        KernelCall.Region to = call.data(new byte[BYTES], true);
        long stack = call.data(new byte[STACK_BYTES], true).address() + STACK_BYTES;
        call.run(call.data(thread.array(), false).address(), call.data(data, false).address() + offset, to.address() + offset, stack);
        assertArrayEquals(Arrays.copyOfRange(data, offset, offset + 14), Arrays.copyOfRange(to.bytes(), offset, offset + 14));
    }

    /** Does what HotSpot would: a0 becomes the thread, a3 the stack, and the entry barrier's guard 0. Java's arguments start at a1. */
    private static byte[] callable(CompilationResult method) {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(CpuTarget.of(Extension.RV64GC));
        int barrier = method.getDataPatches().getFirst().pcOffset;
        asm.mv(Abi.S7, Abi.A0);
        asm.mv(Abi.SP, Abi.A3);
        for (int at = 0; at < method.getTargetCodeSize(); at++) {
            if (at == barrier) {
                asm.uncompressed(() -> {
                    asm.li(Abi.T0, 0);
                    asm.nop();
                });
                at += 2 * Integer.BYTES;
            }
            asm.emitByte(method.getTargetCode()[at]);
        }
        return asm.close(true);
    }
}
