// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.image.program.Busy;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** One module, built with -g and JFR. The build takes minutes, so only the long run has it. On u74, GCM's kernel calls two others. */
@RunWith(Parameterized.class)
public class DebuggingTest {
    private static final String GCM = "galoisCounterMode_AESCrypt";
    private static final String GHASH = "ghash_processBlocks";
    private static final List<String> KERNELS = List.of(GCM, GHASH, "counterMode_AESCrypt");
    private static final String FOR_NAME = "'_ZN15java.lang.Class7forNameEJPS_P16java.lang.String7booleanP21java.lang.ClassLoaderS0_'";

    private static Path image;

    private final String cpu;

    public DebuggingTest(String cpu) {
        this.cpu = cpu;
    }

    @Parameters(name = "{0}")
    public static List<String> cpus() {
        return TestTools.all() ? List.of("u74", "v") : List.of();
    }

    private static synchronized Path image() throws Exception {
        if (image == null) {
            Path module = TestTools.scratch("module");
            Path source = Files.writeString(TestTools.scratch("sources").resolve("module-info.java"), "module busy { }");
            Images.tool("javac", "-g", "-d", module, source, Images.source("program/Busy.java"));
            image = TestTools.scratch("debugging").resolve("moved/busy");
            Images.build(image, "-g", "--enable-monitoring=jfr", "-p", module, "-m", "busy/" + Busy.class.getName());
        }
        return image;
    }

    @Test
    public void theMainClassIsInItsModule() throws Exception {
        assertEquals("module busy\n", Images.in(image(), Guest.on(cpu)).launch("run", image(), 1).assertSuccess().out());
    }

    /** Single steps lead through the stub and its frame, and longer ones into the kernels that it calls. */
    @Test
    public void gdbFindsMainFromInsideKernels() throws Exception {
        // A socket's path must be short.
        Path socket = Files.createTempDirectory("gdb").resolve("socket");
        socket.getParent().toFile().deleteOnExit();
        Guest guest = Images.in(image(), Guest.on(cpu)).environment("QEMU_GDB", socket.toString());
        FutureTask<Guest.Result> debugged = new FutureTask<>(() -> guest.launch("run", image(), 1));
        Thread.ofPlatform().daemon().start(debugged);
        while (!Files.exists(socket)) {
            assertFalse(debugged.isDone() ? debugged.get().toString() : "", debugged.isDone());
            Thread.sleep(100);
        }
        List<String> steps = new ArrayList<>(List.of("set print frame-arguments none", "target remote " + socket,
                "break org.rvcrypto.svm.runtime.KernelSlots::" + GCM, "continue", "delete"));
        for (int step = 0; step < 40; step++) {
            steps.addAll(List.of(step < 30 ? "stepi" : "stepi 331", "backtrace"));
        }
        steps.add("detach");
        String log = TestTools.run("gdb-multiarch", "-nx", "-batch", "-x", Files.write(TestTools.scratch("gdb").resolve("steps"), steps), image());
        debugged.get().assertSuccess();
        List<String> traces = List.of(log.split("\n#0 "));
        assertEquals(log, 1 + 40, traces.size());
        for (String trace : traces.subList(1, traces.size())) {
            assertTrue(trace, trace.matches("(?s).*KernelSlots::" + GCM + ".*GaloisCounterMode.java:\\d+.*Busy::seal.*Busy.java:25"
                    + ".*Busy::main.*Busy.java:18.*JavaMainWrapper.*") && !trace.contains("??"));
        }
        assertTrue(log, traces.stream().anyMatch(trace -> trace.lines().findFirst().orElseThrow().contains("counterMode_AESCrypt")));
        System.out.println("#0 " + traces.getLast());
    }

    /** QEMU keeps loads in order, so only the code can show this. Class.forName has the check that precedes any use of a class. */
    @Test
    public void theCheckOfAClassIsFenced() throws Exception {
        String code = TestTools.run("gdb-multiarch", "-nx", "-batch", "-ex", "disassemble " + FOR_NAME, image());
        assertTrue(code, code.contains("slowPath") && Pattern.compile("\\slbu?\\s.*\n.*\\sfence\\s+r,rw").matcher(code).find());
    }

    @Test
    public void jfrPlacesSamplesInKernelsUnderTheirCallers() throws Exception {
        Path recording = TestTools.scratch("jfr").resolve("busy.jfr");
        // Enough samples to fill several of the sampler's buffers.
        Images.in(image(), Guest.on(cpu)).launch("run", image(), "-XX:StartFlightRecording=settings=profile,filename=" + recording, 200)
                .assertSuccess();
        List<List<String>> samples = RecordingFile.readAllEvents(recording).stream()
                .filter(event -> event.getEventType().getName().equals("jdk.ExecutionSample")).map(DebuggingTest::methods).toList();
        List<List<String>> inKernels = samples.stream().filter(methods -> KERNELS.contains(methods.getFirst())).toList();
        System.out.println(inKernels.size() + " of " + samples.size() + " samples are in kernels");
        assertTrue(samples.toString(), inKernels.size() >= 20 && inKernels.stream().anyMatch(methods -> methods.getFirst().equals(GHASH)));
        inKernels.forEach(methods -> assertTrue(methods.toString(), methods.containsAll(List.of("engineDoFinal", "seal", "main"))
                || methods.contains("settle")));
    }

    private static List<String> methods(RecordedEvent sample) {
        return sample.getStackTrace().getFrames().stream().map(frame -> frame.getMethod().getName()).toList();
    }
}
