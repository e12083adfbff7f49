// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.programs;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles one source file, and digests the class files. */
record JavacWorkload(Path folder) implements Workload {
    static final String SOURCE = "Demo.java";

    @Override
    public List<String> packages() {
        return List.of("com.sun.tools.javac", "jdk.internal.jrtfs");
    }

    @Override
    public String run() throws IOException, NoSuchAlgorithmException {
        Path classes = Files.createTempDirectory(folder, "classes");
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-g", "-cp", classes.toString(), "-d",
                classes.toString(), folder.resolve(SOURCE).toString()));
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        try (Stream<Path> listing = Files.list(classes)) {
            List<Path> files = listing.sorted().toList();
            assertFalse("javac wrote no class", files.isEmpty());
            for (Path file : files) {
                digest.update(Files.readAllBytes(file));
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
