// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import java.nio.file.Path;
import java.util.List;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.image.program.JniChecks;
import org.rvcrypto.graal.test.image.program.SystemChecks;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.support.TestTools;

/** Calls between Java and C: the JDK's libraries, and an application's own. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks({SystemChecks.class, JniChecks.class})
public final class ImageSystemTest {
    private ImageSystemTest() {
    }

    @Parameters
    public static List<Guest> guests() throws Exception {
        Path library = TestTools.scratch("jni").resolve("libchecks.so");
        Path headers = Path.of(System.getProperty("java.home"), "include");
        TestTools.run(TestTools.crossCompiler(), "-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-I" + headers,
                "-I" + headers.resolve("linux"), Images.source("program/jni_checks.c"), "-o", library);
        return List.of(Images.on("gc").environment("LC_ALL", "C.UTF-8")
                .with("-D" + JniChecks.LIBRARY + "=" + library, "-Drvcrypto.test.processors=" + Runtime.getRuntime().availableProcessors()));
    }
}
