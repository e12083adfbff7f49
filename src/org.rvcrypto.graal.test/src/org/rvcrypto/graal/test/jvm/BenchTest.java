// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.rvcrypto.graal.test.jvm.DoctorTest.at;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import jdk.graal.compiler.util.json.JsonParser;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.family.poly1305.Poly1305;
import org.rvcrypto.graal.test.support.TestTools;

/** The bench and speed commands, each on one operation. launcher/tests/test_bench.py has their tables and refusals. */
public class BenchTest {
    /** What the JDK's methods and the root may add to a kernel's instructions. */
    private static final int MOST_AROUND_A_KERNEL = 260;

    /** Two counters that share no code must agree: that of bench in a whole JVM, and the one that recorded the kernel alone. */
    @Test
    public void benchCountsTheKernelAndLittleElse() throws Exception {
        Path output = TestTools.scratch("bench");
        List<Object> words = new ArrayList<>(List.of("bench", "Poly1305", "--subjects", "crypto,c", "--sizes", "16384", "--output", output));
        words.add("--fresh");
        // The models need an LLVM that Debian does not have.
        if (!TestTools.all()) {
            words.add("--no-cycles");
        }
        String tables = withOnly(Poly1305.BLOCKS).launch(words.toArray()).assertSuccess().out();
        List<?> runs = (List<?>) at(new JsonParser(Files.readString(output.resolve("results.json"))).parse(), "runs");
        assertEquals("poly1305_processBlocks=mul", at(runs.getFirst(), "kernels"));
        Object figure = ((List<?>) at(runs.getFirst(), "figures")).getFirst();
        int alone = Files.readAllLines(TestTools.home().resolve("bench/instruction-counts.txt")).stream()
                .filter(line -> line.startsWith("poly1305_processBlocks/mul ")).mapToInt(line -> Integer.parseInt(line.replaceFirst(".* ", "")))
                        .sum();
        int around = (int) at(figure, "instructions") - alone;
        assertTrue(around + " instructions beside the kernel's", around > 0 && around < MOST_AROUND_A_KERNEL);
        assertEquals(0, at(figure, "allocated_bytes"));
        String ratios = TestTools.all() ? "0\\.[23]\\d / 0\\.[23]\\d" : "0\\.[23]\\d";
        assertTrue(tables, tables.lines().anyMatch(line -> line.matches("\\| Poly1305 \\| " + ratios + " \\|")));
    }

    @Test
    public void speedTimesBothSidesAndNamesTheKernels() throws Exception {
        Guest.Result result = withOnly(ZipChecksums.CRC32C).launch("speed", "--json", "--seconds", "0.01", "crc32c").assertSuccess();
        Object json = new JsonParser(result.out()).parse();
        assertEquals("sparse", at(json, "kernels", "updateBytesCRC32C"));
        assertEquals(List.of(true, false), List.of(at(json, "emulated"), at(json, "aes_instructions")));
        List<?> rows = (List<?>) at(json, "rows");
        assertEquals(List.of(true, false), rows.stream().map(row -> at(row, "kernels")).toList());
        rows.forEach(row -> assertEquals(6, ((List<?>) at(row, "kilobytes_per_second")).size()));
        assertTrue(result.err(), result.err().contains("mean nothing for hardware"));
    }

    @Test
    public void jmhForksAnEmulatedJvm() throws Exception {
        String text = Guest.on("gc").jit("off").launch("bench", "--jmh", "-p", "operation=Adler32", "-p", "size=64", "-wi", "0", "-i", "1",
                "-r", "10ms", "-jvmArgsAppend", "-XshowSettings:properties").assertSuccess().out();
        assertTrue(text, text.matches("(?s).*os.arch = riscv64.*\nApiBenchmark.call +0 +Adler32 +64 +thrpt .*"));
    }

    /** Each root that is left out saves seconds. */
    private static Guest withOnly(Routine routine) {
        return Guest.on("gc").environment("JAVA_TOOL_OPTIONS", Catalogue.INTRINSICS.stream().filter(each -> each != routine)
                .map(Routine::publicName).collect(Collectors.joining(",", "-Drvcrypto.disable=", "")));
    }
}
