// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.loader;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.runtime.agent.Mentions;

/** The agent's scan of constants, against the JDK's parser of class files. */
public class MentionsTest {
    @Test
    public void agreesWithTheJdkOnAllOfJavaBase() throws IOException {
        String name = "java/util/Objects";
        int[] outcomes = new int[2];
        try (Stream<Path> files = Files.walk(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base"))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
                byte[] bytes = Files.readAllBytes(file);
                boolean expected = false;
                for (PoolEntry entry : ClassFile.of().parse(bytes).constantPool()) {
                    expected |= entry instanceof Utf8Entry text && text.stringValue().replace('.', '/').equals(name);
                }
                assertEquals(file.toString(), expected, new Mentions(List.of(name, "length")).in(bytes).contains(name));
                outcomes[expected ? 1 : 0]++;
            }
        }
        assertTrue(outcomes[0] > 100 && outcomes[1] > 100);
    }

    @Test
    public void survivesDamagedFiles() throws IOException {
        byte[] whole = Files.readAllBytes(Path.of(URI.create("jrt:/java.base/java/util/zip/GZIPOutputStream.class")));
        Mentions crc32 = new Mentions(List.of("java/util/zip/CRC32"));
        assertEquals(List.of("java/util/zip/CRC32"), crc32.in(whole));
        int end = new String(whole, StandardCharsets.ISO_8859_1).indexOf("\u0013java/util/zip/CRC32") + 20;
        for (int length = 0; length < end; length++) {
            assertEquals(List.of(), crc32.in(Arrays.copyOf(whole, length)));
        }
        whole[10] = -1;
        assertEquals(List.of(), crc32.in(whole));
    }
}
