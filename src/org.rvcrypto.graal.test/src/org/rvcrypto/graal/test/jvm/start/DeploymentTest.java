// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import jdk.jfr.consumer.RecordingFile;
import org.junit.Test;
import org.rvcrypto.graal.kernel.Routine;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** The product as a service has it: from the archive, through a file of flags, and among other tools. One JVM carries it all. */
public class DeploymentTest {
    /** Checksums the digits until the kernel's count moves, since the installer must first undo the other agent's work. */
    private static final String SERVICE = """
            package service;

            import java.lang.foreign.MemorySegment;
            import java.lang.foreign.ValueLayout;
            import java.util.zip.CRC32C;

            public class Main {
                public static void main(String[] arguments) throws InterruptedException {
                    long address = Long.parseLong(System.getProperty("rvcrypto.counters").split("updateBytesCRC32C=")[1].split(",")[0]);
                    MemorySegment calls = MemorySegment.ofAddress(address).reinterpret(Long.BYTES);
                    long before = calls.get(ValueLayout.JAVA_LONG, 0);
                    for (int attempt = 0; attempt < 6000; attempt++, Thread.sleep(50)) {
                        CRC32C crc = new CRC32C();
                        crc.update("123456789".getBytes());
                        if (calls.get(ValueLayout.JAVA_LONG, 0) > before) {
                            System.out.println(Main.class.getModule());
                            System.out.println(Long.toHexString(crc.getValue()));
                            return;
                        }
                    }
                }
            }
            """;
    private static final Path HOST_TOOLS = Path.of(System.getProperty("java.home"), "bin");

    @Test
    public void aModuleGetsItsKernelFromTheArchiveBesideAnotherAgentAndJfr() throws Exception {
        Path folder = Files.createDirectory(TestTools.scratch("deployment").resolve("two words"));
        Path flags = flagsOfTheArchive(folder);
        Path recording = folder.resolve("recording.jfr");
        Guest.Result result = Guest.on("vcrypto").jit("off").environment("JDK_JAVA_OPTIONS", "\"@" + flags + "\"").launch("java",
                "-XX:TieredStopAtLevel=1", "-Drvcrypto.eager=true", "-Drvcrypto.count=true", Guest.disablingAllBut(Set.of(Routine.CRC32C)),
                "-javaagent:" + otherAgent(folder), "-Xlog:jfr+startup=off",
                "-XX:StartFlightRecording:settings=none,+jdk.JVMInformation#enabled=true,filename=" + recording,
                "--enable-native-access=service", "-p", service(folder), "-m", "service/service.Main").assertSuccess();
        assertEquals(result.toString(), OtherAgent.REPORT + "module service\ne3069283\n", result.out());
        assertTrue(result.toString(), result.messages().size() == 1 && result.messages().getFirst().contains("updateBytesCRC32C ran 1 times"));
        assertFalse(RecordingFile.readAllEvents(recording).isEmpty());
    }

    private static Path flagsOfTheArchive(Path folder) throws IOException, InterruptedException {
        String archive = TestTools.run(TestTools.home().resolve("bin/rvcrypto"), "dist").lines().toList().getLast();
        TestTools.run("tar", "-xf", archive, "-C", folder, "--strip-components=1");
        Path flags = folder.resolve("flags");
        TestTools.run("env", "-u", "RVCRYPTO_PRODUCT", "RVCRYPTO_BUILD_JDK=/nowhere", "sh", "-c", "\"$0\" --cpu vcrypto flags >\"$1\"",
                folder.resolve("bin/rvcrypto"), flags);
        assertTrue(Files.readString(flags).contains("-javaagent:" + folder.toRealPath()));
        return flags;
    }

    private static Path otherAgent(Path folder) throws IOException, InterruptedException {
        String name = OtherAgent.class.getName();
        Path manifest = Files.writeString(folder.resolve("manifest"), "Premain-Class: " + name + "\nCan-Retransform-Classes: true\n");
        Path file = Files.createDirectories(folder.resolve("agent/" + OtherAgent.class.getPackageName().replace('.', '/')));
        try (InputStream bytes = OtherAgent.class.getResourceAsStream("OtherAgent.class")) {
            Files.copy(bytes, file.resolve("OtherAgent.class"));
        }
        Path jar = folder.resolve("other-agent.jar");
        TestTools.run(HOST_TOOLS.resolve("jar"), "--create", "--file", jar, "--manifest", manifest, "-C", folder.resolve("agent"), ".");
        return jar;
    }

    private static Path service(Path folder) throws IOException, InterruptedException {
        Path classes = folder.resolve("service");
        TestTools.run(HOST_TOOLS.resolve("javac"), "-d", classes, Files.writeString(folder.resolve("module-info.java"), "module service {}"),
                Files.writeString(folder.resolve("Main.java"), SERVICE));
        return classes;
    }
}
