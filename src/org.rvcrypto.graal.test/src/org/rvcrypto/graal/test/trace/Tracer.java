// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import static org.junit.Assert.assertArrayEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;

/**
 * A {@link Machine} whose QEMU logs the registers before each instruction that matters: accesses, branches, divisions, vsetvl, and every
 * write to a register that a kernel must keep. The last of these shows the changed value, or else the return does.
 */
public final class Tracer implements AutoCloseable {
    private final Kernel kernel;
    private final int vlen;
    private final NavigableMap<Integer, Integer> constants = new TreeMap<>();
    private final Instruction[] instructions;
    private final Machine machine;
    private final CpuLog log;
    private int instructionBytes;

    public Tracer(Kernel kernel, int vlen) throws IOException, InterruptedException {
        this.kernel = kernel;
        this.vlen = vlen;
        Kernel.Code code = kernel.assemble();
        findConstants(code);
        SortedMap<Integer, Instruction> watched = Instruction.decodeAll(code.bytes(), instructionBytes);
        watched.entrySet().removeIf(each -> each.getKey() != 0 && !Replay.watches(each.getValue()));
        instructions = IntStream.range(0, instructionBytes).mapToObj(watched::get).toArray(Instruction[]::new);

        // Vector registers make a dump many times as slow.
        boolean withVectors = watched.values().stream().anyMatch(Instruction::addressesByVector);
        Path path = Files.createTempFile("rvcrypto-trace", null);
        machine = new Machine(QemuCpu.exactlyFor(kernel, vlen), "-one-insn-per-tb", "-d", withVectors ? "nochain,cpu,vpu" : "nochain,cpu",
                "-dfilter", ranges(watched), "-D", path.toString());
        machine.load(code);
        log = new CpuLog(path, withVectors);
    }

    public Machine machine() {
        return machine;
    }

    /** Checks all that ran since the last check, which must be this call's runs alone. */
    public Footprint check(KernelCall call) throws IOException {
        Replay replay = new Replay(log, new Bounds(call.regions(), constants), vlen, kernel.needs().contains(Extension.FAST_MISALIGNED));
        while (log.next()) {
            int position = (int) (log.pc() - Machine.CODE_ADDRESS);
            replay.step(position, instructions[position], instructionBytes);
        }
        return replay.finish();
    }

    /** A measure of the effort so far that does not depend on the host. */
    public long bytesLogged() {
        return log.bytesRead();
    }

    @Override
    public void close() throws IOException {
        try (log) {
            machine.close();
        }
    }

    private void findConstants(Kernel.Code code) {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(CpuTarget.of(Extension.onBaseline(kernel.needs())));
        asm.assemble(() -> {
            kernel.emit(asm);
            asm.ret();
            instructionBytes = asm.position();
            constants.clear();
            constants.putAll(asm.emitConstants());
        }, asm::reset);
        assertArrayEquals("a second emission", code.bytes(), asm.close(true));
    }

    private static String ranges(SortedMap<Integer, Instruction> watched) {
        StringJoiner ranges = new StringJoiner(",");
        int start = 0;
        for (Map.Entry<Integer, Instruction> each : watched.entrySet()) {
            start = start < 0 ? each.getKey() : start;
            int end = each.getKey() + each.getValue().bytes();
            if (!watched.containsKey(end)) {
                ranges.add(Machine.CODE_ADDRESS + start + "+" + (end - start));
                start = -1;
            }
        }
        return ranges.toString();
    }
}
