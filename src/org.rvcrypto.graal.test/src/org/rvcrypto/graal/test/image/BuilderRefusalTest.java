// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.*;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** What the builder refuses or answers in its first seconds. */
public class BuilderRefusalTest {
    @Test
    public void anUnknownBaselineOrExtension() throws Exception {
        assertRefused(Guest.on("gc"), "-march=rv32gc is not known", "-march=rv32gc");
        assertRefused(Guest.on("gc"), "-march names 'avx'", "-march=rv64gc_zba_avx");
    }

    @Test
    public void aQuestionEndsTheBuilderEarly() throws Exception {
        assertTrue(Guest.on("gc").launch("native-image", "--list-modules").assertSuccess().out().contains("java.base@25"));
        assertTrue(Guest.on("gc").launch("native-image", "--expert-options").assertSuccess().out().contains("-H:IncludeResources="));
    }

    @Test
    public void anotherGraal() throws Exception {
        Path product = TestTools.scratch("product");
        TestTools.run("cp", "-rL", System.getenv("RVCRYPTO_PRODUCT") + "/.", product);
        try (FileSystem jar = FileSystems.newFileSystem(product.resolve("svm/pointsto.jar"))) {
            Path manifest = jar.getPath(JarFile.MANIFEST_NAME);
            Files.writeString(manifest, Files.readString(manifest).replace("25.0.4", "25.0.2"));
        }
        assertRefused(Guest.on("gc").environment("RVCRYPTO_PRODUCT", product.toString()), "pointsto is version 25.0.2");
    }

    private static void assertRefused(Guest guest, String message, String... options) throws Exception {
        Path executable = TestTools.scratch("refused").resolve("demo");
        Guest.Result result = guest.launch(Stream.concat(Stream.of("native-image", "-jar", Images.demoJar(), "-o", executable), Stream.of(options))
                .toArray());
        assertTrue(result.toString(), result.status() == 1 && (result.out() + result.err()).contains(message));
        assertFalse(Files.exists(executable));
    }
}
