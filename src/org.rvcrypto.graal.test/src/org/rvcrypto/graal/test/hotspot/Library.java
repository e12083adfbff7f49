// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.hotspot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.rvcrypto.graal.test.support.TestTools;

/** Small riscv64 shared libraries, made by the cross compiler. */
final class Library {
    private Library() {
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
