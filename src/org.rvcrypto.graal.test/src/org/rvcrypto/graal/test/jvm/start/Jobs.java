// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** Runs the {@link ShortJob} from a jar of its own, as class-data archives need it. */
final class Jobs {
    private static Path shortJob;

    private Jobs() {
    }

    /** With counts, and otherwise only these options. */
    static Guest.Result run(Guest guest, String... options) throws IOException, InterruptedException {
        return guest.launch(Stream.of(List.of("java", "-Drvcrypto.count=true"), List.of(options), List.of("-jar", jar())).flatMap(List::stream)
                .toArray()).assertSuccess();
    }

    /** Returns the product's lines other than the counts. */
    static List<String> assertOnKernels(Guest.Result result) {
        assertTrue(result.toString(), result.out().contains(ShortJob.EXPECTED));
        for (String intrinsic : List.of("galoisCounterMode_AESCrypt", "sha2_implCompress", "updateBytesCRC32")) {
            assertTrue(result.toString(), result.messages().stream().anyMatch(line -> line.startsWith("rvcrypto: " + intrinsic + " ran ")));
        }
        return result.messages().stream().filter(line -> !line.matches("rvcrypto: (\\w+ ran \\d+ times on|preparing) .*")).toList();
    }

    /** Under count, a kernel that ran would add a line. */
    static void assertRefused(String reason, Guest.Result result) {
        assertEquals(result.toString(), ShortJob.EXPECTED, result.out());
        List<String> lines = result.err().lines().filter(line -> !line.startsWith("rvcrypto: preparing ")).toList();
        assertTrue(result.toString(), lines.size() == 1 && lines.getFirst().startsWith("rvcrypto: running without kernels: ")
                && lines.getFirst().contains(reason));
    }

    static synchronized Path jar() throws IOException {
        if (shortJob == null) {
            shortJob = jarOf(ShortJob.class, "Main-Class: " + ShortJob.class.getName());
        }
        return shortJob;
    }

    static Path jarOf(Class<?> type, String... attributes) throws IOException {
        Path jar = TestTools.scratch("jar").resolve(type.getSimpleName() + ".jar");
        String manifest = "Manifest-Version: 1.0\n" + String.join("\n", attributes) + "\n";
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), new Manifest(new ByteArrayInputStream(manifest.getBytes(UTF_8))));
                InputStream bytes = type.getResourceAsStream(type.getSimpleName() + ".class")) {
            out.putNextEntry(new JarEntry(type.getName().replace('.', '/') + ".class"));
            bytes.transferTo(out);
        }
        return jar;
    }
}
