// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.machine;

import static org.junit.Assert.fail;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.test.support.TestTools;

/**
 * A small C program under QEMU that calls emitted code in microseconds. It shares a file with this JVM, cut into slots that each end in
 * guard pages. Slot 0 carries the registers and the code, slot 1 is the stack, and the others hold one buffer each.
 */
public final class Machine implements AutoCloseable {
    public static final long CODE_ADDRESS = 0x20_0000_0000L;

    static final long BASE = 0x10_0000_0000L;
    static final int SLOT = 4 << 20;
    static final int GUARD = 64 << 10;
    static final int SLOTS = 12;

    private static final int CODE_OFFSET = 4096;
    private static final int RESULTS = 256;
    private static final int CRASH = 768;
    private static Path harness;

    final ByteBuffer memory;
    private final Path file;
    private final Process process;
    private Kernel.Code code;

    public Machine(QemuCpu cpu, String... qemuOptions) throws IOException, InterruptedException {
        file = Files.createTempFile("rvcrypto-machine", null);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            memory = channel.map(FileChannel.MapMode.READ_WRITE, 0, SLOTS * SLOT).order(ByteOrder.LITTLE_ENDIAN);
        }
        List<String> command = new ArrayList<>(List.of(TestTools.qemu().toString(), "-cpu", cpu.option()));
        command.addAll(List.of(qemuOptions));
        command.addAll(List.of(harness().toString(), file.toString(), cpu.hasVectors() ? "vectors" : "scalar"));
        process = new ProcessBuilder(command).start();
    }

    public void load(Kernel.Code newCode) {
        code = newCode;
        memory.putLong(0, code.bytes().length).put(CODE_OFFSET, code.bytes());
        command('L');
    }

    public Kernel.Code code() {
        return code;
    }

    /** Calls the code with these values in x2 to x31, and returns what it left there. The value for x1 fills the vector registers instead. */
    long[] call(long[] registers) {
        memory.asLongBuffer().put(0, registers);
        command('C');
        long[] after = new long[registers.length];
        memory.asLongBuffer().get(RESULTS / Long.BYTES, after);
        return after;
    }

    /** What the last call left in them, if the CPU has any. They take the place in which the code was handed over. */
    byte[] vectorRegisters(int vlen) {
        byte[] bytes = new byte[32 * vlen / Byte.SIZE];
        memory.get(CODE_OFFSET, bytes);
        return bytes;
    }

    private void command(char letter) {
        try {
            process.getOutputStream().write(letter);
            process.getOutputStream().flush();
            if (process.getInputStream().read() != letter) {
                if (memory.getLong(CRASH) == 0) {
                    fail("QEMU ended with status " + process.onExit().join().exitValue() + " " + new String(process.getErrorStream().readAllBytes()));
                }
                fail(String.format("the code died of signal %d at offset 0x%x, address 0x%x %s", memory.getLong(CRASH),
                        memory.getLong(CRASH + 8) - CODE_ADDRESS, memory.getLong(CRASH + 16), new String(process.getErrorStream().readAllBytes())));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for QEMU to end, so that its log is complete. */
    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
        Files.delete(file);
    }

    private static synchronized Path harness() throws IOException, InterruptedException {
        if (harness == null) {
            Path built = TestTools.scratch("harness").resolve("harness");
            Path source = TestTools.home().resolve("src/org.rvcrypto.graal.test/src/org/rvcrypto/graal/test/machine/harness.c");
            TestTools.run(TestTools.crossCompiler(), "-static", "-O1", "-Wall", "-Wextra", "-Werror", "-mno-relax", "-DBASE=" + BASE,
                    "-DCODE=" + CODE_ADDRESS, "-DCODE_OFFSET=" + CODE_OFFSET, "-DSLOT=" + SLOT, "-DGUARD=" + GUARD, "-DSIZE=" + SLOTS * SLOT,
                    source, "-o", built);
            harness = built;
        }
        return harness;
    }
}
