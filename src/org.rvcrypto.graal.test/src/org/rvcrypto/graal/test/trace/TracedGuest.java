// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.runtime.loader.Loader;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/**
 * Runs {@link TracedCalls} under a QEMU that logs the registers before every instruction, but only during a call. QEMU's user mode cannot start
 * to log late, so this sets its mask as a debugger would.
 */
public final class TracedGuest implements AutoCloseable {
    /** Log items that print next to nothing, and whose mask is easy to find. QEMU adds bit 15 by itself. */
    private static final String IDLE_ITEMS = "pcall,fpu,vpu,invalid_mem";
    private static final int IDLE = 1 << 6 | 1 << 17 | 1 << 21 | 1 << 23 | 1 << 15;
    private static final int NOTHING = 1 << 15;
    private static final int REGISTERS = 1 << 8 | NOTHING;

    /** A compilation or a safepoint may fall into one call. A leak shows every time. */
    private static final int ATTEMPTS = 4;

    private final Process qemu;
    private final CpuLog log;
    private final RandomAccessFile memory;
    private final long marker;
    private final long mask;
    private final long addressBits;

    /** @param addressBits those of an address that count. An image's heap does not reuse its chunks in a fixed order. */
    public TracedGuest(Guest guest, long addressBits) throws IOException {
        this.addressBits = addressBits;
        Path file = TestTools.scratch("trace").resolve("log");
        qemu = guest.environment("QEMU_ONE_INSN_PER_TB", "1").environment("QEMU_LOG", IDLE_ITEMS).environment("QEMU_LOG_FILENAME", file.toString())
                .with("-XX:+UseSerialGC", "-XX:+AlwaysTenure", "-Xms128m", "-Xmx128m", "-XX:TLABSize=4m", "-XX:-ResizeTLAB")
                // The provider is compiled at once and the rest never, so no counter overflows in one call and not in the other.
                .with("-Xcomp", "-XX:CompileCommand=compileonly,com/sun/crypto/provider/*.*", "-XX:CompileCommand=exclude,*/SunJCE*.*",
                        "-XX:Tier0InvokeNotifyFreqLog=30", "-XX:Tier0BackedgeNotifyFreqLog=30")
                // An image's builder must not see the name.
                .with("-Drvcrypto.test.loader=" + Loader.class.getName(), "-XX:+UnlockDiagnosticVMOptions", "-XX:+WhiteBoxAPI",
                        "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED").withoutC2().start(TracedCalls.class);
        marker = Long.parseLong(answer());
        memory = new RandomAccessFile("/proc/" + qemu.pid() + "/mem", "rw");
        mask = findMask();
        log = new CpuLog(file, false);
    }

    /** Empty if the secrets of the other seed leave the same trace as those of seed 1. */
    public String difference(String call, int otherSeed) throws IOException, InterruptedException {
        String difference = null;
        for (int attempt = 0; attempt < ATTEMPTS && !"".equals(difference); attempt++) {
            long[] first = trace(call + " 1");
            long[] second = trace(call + " " + otherSeed);
            assertTrue("the trace of " + call + " has only " + first.length / 2 + " instructions", first.length > 1000);
            int at = Arrays.mismatch(first, second);
            difference = at < 0 ? "" : "%s differs at instruction %d of %d, 0x%x".formatted(at % 2 == 0 ? "a branch" : "an address", at / 2,
                    first.length / 2, first[Math.min(at, first.length - 1) & -2]);
        }
        return difference;
    }

    /** Of each instruction between the markers: its place, and then the address that it touches, or 0. */
    private long[] trace(String call) throws IOException, InterruptedException {
        ask(call + "\n");
        setMask(REGISTERS);
        ask("\n");
        setMask(NOTHING);
        // Another thread may be in the middle of a dump.
        Thread.sleep(10);
        LongStream.Builder steps = LongStream.builder();
        Map<Long, Instruction> code = new HashMap<>();
        long thread = 0;
        while (log.next()) {
            Instruction instruction = code.computeIfAbsent(log.pc(), this::instructionAt);
            long address = switch (instruction.kind()) {
                case LOAD, STORE -> log.integer(instruction.rs1()) + instruction.offset();
                case VECTOR_LOAD, VECTOR_STORE -> log.integer(instruction.rs1());
                default -> 0;
            };
            if (address == marker || address == marker + 1) {
                thread = address == marker ? log.integer(Abi.TP.encoding) : 0;
            } else if (thread == log.integer(Abi.TP.encoding)) {
                steps.add(log.pc()).add(address & addressBits);
            }
        }
        return steps.build().toArray();
    }

    @Override
    public void close() throws IOException {
        try (log; memory) {
            qemu.destroyForcibly();
        }
    }

    private Instruction instructionAt(long pc) {
        try {
            return Instruction.decodeAll(read(pc, Integer.BYTES).array(), 1).get(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In the executable's .data, or the .bss behind it. */
    private long findMask() throws IOException {
        Path process = Path.of("/proc/" + qemu.pid());
        String executable = Files.readSymbolicLink(process.resolve("exe")).toString();
        List<Long> found = new ArrayList<>();
        long dataEnd = 0;
        for (String line : Files.readAllLines(process.resolve("maps"))) {
            String[] words = line.split("[- ]", 4);
            long low = Long.parseUnsignedLong(words[0], 16);
            long high = Long.parseUnsignedLong(words[1], 16);
            if (words[2].startsWith("rw") && (line.endsWith(executable) || low == dataEnd)) {
                ByteBuffer data = read(low, (int) (high - low));
                IntStream.range(0, data.limit() / 4).filter(i -> data.getInt(4 * i) == IDLE).forEach(i -> found.add(low + 4L * i));
                dataEnd = line.endsWith(executable) ? high : 0;
            }
        }
        assertEquals("places that may be QEMU's log mask", 1, found.size());
        return found.getFirst();
    }

    private ByteBuffer read(long address, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        memory.getChannel().read(bytes, address);
        return bytes.flip();
    }

    private void setMask(int items) throws IOException {
        memory.getChannel().write(ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).putInt(0, items), mask);
    }

    private void ask(String request) throws IOException {
        qemu.outputWriter().append(request).flush();
        answer();
    }

    /** HotSpot warns, on the same stream, of each test function that our WhiteBox does not declare. */
    private String answer() {
        return qemu.inputReader().lines().filter(line -> line.startsWith("@")).findFirst()
                .orElseThrow(() -> new AssertionError("the guest has ended")).substring(1);
    }
}
