// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.assertEquals;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.rvcrypto.graal.test.image.program.Multicall;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;
import picocli.CommandLine;

/** Builds images with the launcher. Each is moved away from where it was built, and runs on a system that has no JDK. */
final class Images {
    /** All that an image may ask of a riscv64 system. */
    static final List<String> SYSTEM_LIBRARIES = List.of("ld-linux-riscv64-lp64d.so.1", "libc.so.6", "libm.so.6", "libz.so.1");

    private Images() {
    }

    /** Runs the test image on this CPU. */
    static Guest on(String cpu) throws IOException, InterruptedException {
        return in(testImage(), Guest.on(cpu));
    }

    static Guest in(Path executable, Guest guest) throws IOException {
        return guest.image(executable).environment("RVCRYPTO_SYSROOT", bareSystem().toString());
    }

    /** One executable with every program of the tests. A build takes minutes, so the JVMs of a test run share it, and its failure too. */
    static synchronized Path testImage() throws IOException, InterruptedException {
        Path folder = TestTools.sharedScratch("image");
        Path executable = folder.resolve("moved/tests");
        try (FileChannel lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            if (!Files.exists(folder.resolve("attempt"))) {
                Files.createFile(folder.resolve("attempt"));
                String classPath = String.join(File.pathSeparator, classPath(), demoJar().toString(), gzipToolJar().toString());
                build(executable, TestTools.all() ? "-O2" : "-Ob", "--no-fallback", "-cp", classPath, Multicall.class.getName());
            }
        }
        if (!Files.exists(executable)) {
            throw new AssertionError("the test image could not be built; the first test that needed it says why");
        }
        return executable;
    }

    /** The executable's folder must not exist yet. */
    static void build(Path executable, Object... arguments) throws IOException, InterruptedException {
        Path built = TestTools.scratch("built");
        List<Object> command = new ArrayList<>(List.of(TestTools.home().resolve("bin/rvcrypto"), "native-image"));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-o", built.resolve(executable.getFileName())));
        TestTools.run(command.toArray()).lines().filter(line -> line.matches(".*(Peak RSS|Finished generating).*")).forEach(System.out::println);
        Files.move(built, executable.getParent());
    }

    static String classPath() {
        return Guest.classPath(CommandLine.class);
    }

    static Path bareSystem() throws IOException {
        Path root = TestTools.scratch("system");
        Path libraries = Files.createDirectory(root.resolve("lib"));
        for (String name : SYSTEM_LIBRARIES) {
            Files.createSymbolicLink(libraries.resolve(name), TestTools.sysroot().resolve("usr/lib/riscv64-linux-gnu").resolve(name).toRealPath());
        }
        return root;
    }

    static Path demoJar() throws IOException {
        Path classes = TestTools.scratch("demo");
        tool("javac", "-d", classes, TestTools.home().resolve("examples/Demo.java"));
        return jar("demo.jar", classes, "--main-class=Demo");
    }

    private static Path gzipToolJar() throws IOException {
        return jar("gzip-tool.jar", source("gzip-tool"), "--no-manifest");
    }

    /** A file or folder among this package's sources. */
    static Path source(String name) {
        return TestTools.home().resolve("src/org.rvcrypto.graal.test/src").resolve(Images.class.getPackageName().replace('.', '/')).resolve(name);
    }

    private static Path jar(String name, Path content, String option) throws IOException {
        Path jar = TestTools.scratch("jar").resolve(name);
        tool("jar", "--create", "--file", jar, option, "-C", content, ".");
        return jar;
    }

    static void tool(String name, Object... arguments) {
        String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
        assertEquals(name, 0, ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words));
    }
}
