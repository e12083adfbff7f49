// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.support;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What `bin/rvcrypto test` and `mx unittest` hand to the tests. Whatever is missing fails the test that needs it. */
public final class TestTools {
    private TestTools() {
    }

    /** The root of the repository. */
    public static Path home() {
        return path("home");
    }

    /** The folder of the built product. */
    public static Path product() {
        return Path.of(System.getenv().getOrDefault("RVCRYPTO_PRODUCT", home().resolve("target/product").toString()));
    }

    /** A program of the host's JDK. */
    public static Path hostTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name);
    }

    public static Path qemu() {
        return path("qemu");
    }

    public static Path sysroot() {
        return path("sysroot");
    }

    /** The riscv64 JDK. */
    public static Path targetJdk() {
        return path("jdk");
    }

    public static Path llvmMc() {
        return path("llvmMc");
    }

    /** A C compiler for riscv64. */
    public static Path crossCompiler() {
        return path("cc");
    }

    /** One that knows riscv64. */
    public static Path objdump() {
        return path("objdump");
    }

    /** Whether the long sweeps run, as they do under `test --all`. */
    public static boolean all() {
        return Boolean.getBoolean("rvcrypto.test.all");
    }

    /** A new folder under the build's output, which the next test run removes. */
    public static Path scratch(String prefix) throws IOException {
        return Files.createTempDirectory(Files.createDirectories(home().resolve("target/test-scratch")), prefix);
    }

    /** As {@link #scratch}, but all JVMs of one test run get the same folder for a name. */
    public static Path sharedScratch(String name) throws IOException {
        return Files.createDirectories(home().resolve("target/test-scratch/" + name + "-" + System.getProperty("rvcrypto.test.run")));
    }

    /** Runs a host program to a successful end, and returns what it printed. */
    public static String run(Object... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(Stream.of(command).map(String::valueOf).toList()).redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(command[0] + " failed: " + output, 0, process.waitFor());
        return output;
    }

    private static Path path(String name) {
        String value = System.getProperty("rvcrypto.test." + name);
        assertTrue("rvcrypto.test." + name + " is " + value + ", which does not exist: run the tests with bin/rvcrypto test or mx unittest",
                value != null && Files.exists(Path.of(value)));
        return Path.of(value);
    }

    /** The project's file must have these lines. Under RVCRYPTO_RECORD, it is given them. */
    public static void assertRecorded(Path inProject, List<String> lines, String howToRecord) throws IOException {
        Path file = home().resolve(inProject);
        if (System.getenv("RVCRYPTO_RECORD") != null) {
            Files.write(file, lines);
        }
        List<String> recorded = Files.readAllLines(file);
        assertEquals("These are not in " + inProject + ". See " + howToRecord, List.of(), lines.stream().filter(line -> !recorded.contains(line))
                .toList());
        assertEquals(lines, recorded);
    }
}
