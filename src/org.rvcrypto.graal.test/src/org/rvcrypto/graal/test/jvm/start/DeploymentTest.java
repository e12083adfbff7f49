// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import jdk.jfr.consumer.RecordingFile;
import org.junit.BeforeClass;
import org.junit.Test;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** The product as a service has it: from the archive, through a file of flags, and among other tools. */
public class DeploymentTest {
    /** Checksums the digits until the kernel's count moves, since the other agent has thrown its root away. */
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

    private static String archive;

    @BeforeClass
    public static void makeTheArchive() throws Exception {
        archive = TestTools.run(TestTools.home().resolve("bin/rvcrypto"), "dist").lines().toList().getLast();
    }

    @Test
    public void aModuleGetsItsKernelFromTheArchiveBesideAnotherAgentAndJfr() throws Exception {
        Path folder = Files.createDirectory(TestTools.scratch("deployment").resolve("two words"));
        Path flags = flagsOfTheArchive(folder);
        Path recording = folder.resolve("recording.jfr");
        Path otherAgent = Jobs.jarOf(OtherAgent.class, "Premain-Class: " + OtherAgent.class.getName(), "Can-Retransform-Classes: true");
        Guest.Result result = Guest.on("vcrypto").jit("off").environment("JDK_JAVA_OPTIONS", "\"@" + flags + "\"").launch("java",
                "-XX:TieredStopAtLevel=1", "-Drvcrypto.eager=true", "-Drvcrypto.count=true", Guest.disablingAllBut(Set.of(ZipChecksums.CRC32C)),
                "-javaagent:" + otherAgent, "-Xlog:jfr+startup=off",
                "-XX:StartFlightRecording:settings=none,+jdk.JVMInformation#enabled=true,filename=" + recording,
                "--enable-native-access=service", "-p", service(folder), "-m", "service/service.Main").assertSuccess();
        assertEquals(result.toString(), OtherAgent.REPORT + "module service\ne3069283\n", result.out());
        assertTrue(result.toString(), result.messages().size() == 1 && result.messages().getFirst().contains("updateBytesCRC32C ran 1 times"));
        assertFalse(RecordingFile.readAllEvents(recording).isEmpty());
    }

    /** The shell makes the folder, since this JVM may be in the C locale too. */
    @Test
    public void theArchiveWorksFromAFolderThatTheLocaleCannotName() throws Exception {
        String script = """
                folder=$0/$(printf 'caf\\303\\251') && mkdir "$folder" && tar -xf "$1" -C "$folder" --strip-components=1 &&
                LC_ALL=C "$folder/bin/rvcrypto" --cpu vcrypto java -Xshare:on -Drvcrypto.count=true -jar "$2"
                """;
        String output = TestTools.run("env", "-u", "RVCRYPTO_PRODUCT", "sh", "-c", script, TestTools.scratch("locale"), archive, Jobs.jar());
        assertEquals(List.of(), Jobs.assertOnKernels(new Guest.Result(0, output, output)));
    }

    private static Path flagsOfTheArchive(Path folder) throws IOException, InterruptedException {
        TestTools.run("tar", "-xf", archive, "-C", folder, "--strip-components=1");
        Path flags = folder.resolve("flags");
        TestTools.run("env", "-u", "RVCRYPTO_PRODUCT", "RVCRYPTO_BUILD_JDK=/nowhere", "sh", "-c", "\"$0\" --cpu vcrypto flags >\"$1\"",
                folder.resolve("bin/rvcrypto"), flags);
        assertTrue(Files.readString(flags).contains("-javaagent:" + folder.toRealPath()));
        return flags;
    }

    private static Path service(Path folder) throws IOException, InterruptedException {
        Path classes = folder.resolve("service");
        TestTools.run(TestTools.hostTool("javac"), "-d", classes, Files.writeString(folder.resolve("module-info.java"), "module service {}"),
                Files.writeString(folder.resolve("Main.java"), SERVICE));
        return classes;
    }
}
