// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.loader;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.rvcrypto.graal.runtime.loader.linux.ElfFile;
import org.rvcrypto.graal.test.support.TestTools;

/** Small riscv64 shared libraries, made by the cross compiler. */
final class Library {
    private Library() {
    }

    /** As the loader finds them, with Java in the place of the C library. */
    static Map<String, ElfFile.Symbol> find(Path library, Collection<String> names, int... hints) throws IOException {
        return ElfFile.find(library.toFile(), names, hints, new ElfFile.Search() {
            private String window;

            @Override
            public void load(byte[] bytes, int count) {
                window = new String(bytes, 0, count, StandardCharsets.ISO_8859_1);
            }

            @Override
            public int indexOf(byte[] text, int from) {
                return window.indexOf(new String(text, StandardCharsets.ISO_8859_1), from);
            }

            @Override
            public int indexOf(int word, int from) {
                int at = indexOf(ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).putInt(word).array(), from);
                return at < 0 || at % Integer.BYTES == 0 ? at : indexOf(word, at + 1);
            }
        });
    }

    /** The functions are local, as HotSpot's are. Each has a name and its lines of assembly, with semicolons between them. */
    static Path of(Map<String, String> functions, String... options) throws IOException, InterruptedException {
        Path folder = TestTools.scratch("library");
        StringBuilder source = new StringBuilder(".text\n");
        functions.forEach((name, body) -> source.append(".type %1$s, @function\n%1$s: %2$s\n.size %1$s, . - %1$s\n".formatted(name, body)));
        Path library = folder.resolve("library.so");
        TestTools.run(Stream.concat(Stream.of(TestTools.crossCompiler(), "-shared", "-nostdlib", "-o", library,
                Files.writeString(folder.resolve("library.s"), source)), Stream.of(options)).toArray());
        return library;
    }
}
