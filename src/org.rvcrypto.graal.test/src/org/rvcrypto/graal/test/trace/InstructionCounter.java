// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;

/** A {@link Machine} whose QEMU logs each block of the kernel: its instructions when it is translated, and its address whenever it runs. */
public final class InstructionCounter implements AutoCloseable {
    private final Path path = Files.createTempFile("rvcrypto-count", null);
    private final BufferedReader log = Files.newBufferedReader(path);
    /** By the block's address in QEMU's own code, since one address of the kernel may be translated in several ways. */
    private final Map<String, Integer> blockLengths = new HashMap<>();
    private final Machine machine;

    public InstructionCounter(Kernel kernel, int vlen) throws IOException, InterruptedException {
        machine = new Machine(QemuCpu.exactlyFor(kernel, vlen), "-d", "in_asm,exec,nochain", "-D", path.toString(),
                "-dfilter", Machine.CODE_ADDRESS + "+" + Integer.MAX_VALUE);
        machine.load(kernel.assemble());
    }

    public Machine machine() {
        return machine;
    }

    /** How many instructions the kernel has executed since this was last asked. */
    public long count() throws IOException {
        long count = 0;
        int translated = 0;
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            if (line.startsWith("IN:")) {
                translated = 0;
            } else if (line.startsWith("0x")) {
                translated++;
            } else if (line.startsWith("Trace ")) {
                String block = line.substring(0, line.indexOf('['));
                if (translated > 0) {
                    blockLengths.put(block, translated);
                    translated = 0;
                }
                count += blockLengths.get(block);
            }
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        try (log) {
            machine.close();
        } finally {
            Files.delete(path);
        }
    }
}
