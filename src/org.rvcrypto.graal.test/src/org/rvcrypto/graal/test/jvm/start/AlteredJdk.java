// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.rvcrypto.graal.test.support.TestTools;

/** Makes the riscv64 JDK lack something. */
final class AlteredJdk {
    private AlteredJdk() {
    }

    static Path stripped() throws IOException, InterruptedException {
        Path jdk = copy();
        TestTools.run(TestTools.run(TestTools.crossCompiler(), "-print-prog-name=strip").strip(), jdk.resolve("lib/server/libjvm.so"));
        return jdk;
    }

    /** A library to preload. */
    private static Path copy() throws IOException, InterruptedException {
        Path copy = TestTools.scratch("altered").resolve("jdk");
        // Links do for all but the files by whose real paths the JDK finds its home.
        TestTools.run("cp", "-as", TestTools.targetJdk(), copy);
        for (String file : List.of("bin/java", "lib/libjli.so", "lib/server/libjvm.so")) {
            Files.copy(TestTools.targetJdk().resolve(file), copy.resolve(file), StandardCopyOption.REPLACE_EXISTING,
                    StandardCopyOption.COPY_ATTRIBUTES);
        }
        return copy;
    }
}
