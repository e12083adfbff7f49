// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.BeforeClass;
import org.junit.Test;
import org.rvcrypto.graal.kernel.Routine;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** A copy of the product whose Adler32 kernels have a wrong modulus. */
public class FailedSelfTestTest {
    private static final int MODULUS = 65_521;

    private static Guest guest;

    @BeforeClass
    public static void breakTheProduct() throws Exception {
        Path original = Path.of(System.getenv().getOrDefault("RVCRYPTO_PRODUCT", TestTools.home().resolve("target/product").toString()));
        Path product = TestTools.scratch("broken");
        TestTools.run("cp", "-r", original.resolve("lib"), original.resolve("agent.jar"), original.resolve("rvcrypto.jar"),
                original.resolve("roots.txt"), product);
        try (FileSystem jar = FileSystems.newFileSystem(product.resolve("rvcrypto.jar"))) {
            Path file = jar.getPath("org/rvcrypto/graal/kernel/adler/AdlerSums.class");
            String bytes = Files.readString(file, ISO_8859_1);
            assertTrue(bytes.contains(constant(MODULUS)));
            Files.writeString(file, bytes.replace(constant(MODULUS), constant(521)), ISO_8859_1);
        }
        guest = Guest.on("scalar").environment("RVCRYPTO_PRODUCT", product.toString());
    }

    @Test
    public void theApplicationGetsAWarningTheRightResultsAndTheOtherKernels() throws Exception {
        Guest.Result result = guest.eager(Set.of(Routine.CRC32C, Routine.ADLER32)).withoutC2().run(Checksums.class).assertSuccess();
        assertEquals(Checksums.EXPECTED, result.out());
        List<String> messages = result.messages();
        assertEquals(result.toString(), 2, messages.size());
        assertTrue(result.toString(), messages.getFirst().matches("rvcrypto: updateBytesAdler32 failed its self-test on .*JDK's own code serves.*"));
        assertTrue(result.toString(), messages.getLast().startsWith("rvcrypto: updateBytesCRC32C ran "));
    }

    @Test
    public void doctorNamesItAndEndsWithStatus1() throws Exception {
        Guest.Result result = guest.environment("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1").launch("doctor");
        assertEquals(result.toString(), 1, result.status());
        List<String> failures = result.out().lines().filter(line -> line.contains("FAILED")).toList();
        assertTrue(result.toString(), failures.size() == 1 && failures.getFirst().contains("updateBytesAdler32"));
    }

    private static String constant(int value) {
        return new String(ByteBuffer.allocate(Long.BYTES).putLong(value).array(), ISO_8859_1);
    }
}
