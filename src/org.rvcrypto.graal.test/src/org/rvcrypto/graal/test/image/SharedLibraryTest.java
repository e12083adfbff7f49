// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.Assert.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** A C program that encrypts through a library of --shared. The build takes minutes, so only the long run has it. */
@RunWith(Parameterized.class)
public class SharedLibraryTest {
    private static final String KEY = "sixteen byte key";
    private static final String COUNTER = "the first block.";

    private final String level;

    public SharedLibraryTest(String level) {
        this.level = level;
    }

    @Parameters(name = "{0}")
    public static List<String> levels() {
        return TestTools.all() ? List.of("-Ob") : List.of();
    }

    @Test
    public void itsKernelsGiveWhatOpenSslDoes() throws Exception {
        Path sources = TestTools.home().resolve("ci/projects/shared");
        Path classes = TestTools.scratch("classes");
        Images.tool("javac", "-cp", TestTools.product().resolve("lib/word.jar") + ":" + TestTools.product().resolve("svm/nativeimage.jar"), "-d",
                classes, sources.resolve("Crypto.java"));
        Path folder = TestTools.scratch("shared").resolve("moved");
        Images.build(folder.resolve("libcrypto-java"), level, "--shared", "-cp", classes);
        Path program = folder.resolve("encrypt");
        TestTools.run(TestTools.crossCompiler(), "-Wall", "-Wextra", "-Werror", "-I" + folder, sources.resolve("encrypt.c"), "-L" + folder,
                "-lcrypto-java", "-Wl,-rpath,$ORIGIN", "-Wl,--allow-shlib-undefined", "-o", program);

        Path plain = ImageProgramsTest.randomFile(100_003);
        Path expected = plain.resolveSibling("expected");
        TestTools.run("openssl", "enc", "-aes-128-ctr", "-K", hex(KEY), "-iv", hex(COUNTER), "-in", plain, "-out", expected);
        assertEquals("by default", true, usesVectorAes(program, plain, expected, "-Dother=value"));
        assertEquals("turned off", false, usesVectorAes(program, plain, expected, "-Drvcrypto.disable=all"));
    }

    private static boolean usesVectorAes(Path program, Path plain, Path expected, String property) throws Exception {
        Path file = Files.copy(plain, TestTools.scratch("file").resolve("copy"));
        Path log = file.resolveSibling("log");
        Images.in(program, Guest.on("vcrypto")).environment("QEMU_LOG", "in_asm").environment("QEMU_LOG_FILENAME", log.toString())
                .launch("run", program, KEY, COUNTER, file, property).assertSuccess();
        assertEquals(-1, Files.mismatch(expected, file));
        return Files.readString(log).contains("vaesem");
    }

    private static String hex(String text) {
        return HexFormat.of().formatHex(text.getBytes(US_ASCII));
    }
}
