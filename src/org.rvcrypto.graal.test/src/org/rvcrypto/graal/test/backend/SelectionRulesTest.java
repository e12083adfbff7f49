// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static org.junit.Assert.assertEquals;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Test;
import org.rvcrypto.graal.lir.select.Rule;
import org.rvcrypto.graal.lir.select.Rules;
import org.rvcrypto.graal.test.support.Profile;
import org.rvcrypto.graal.test.support.TestTools;

/** Each rule of instruction selection has an expression, which compiles to exactly the listings that selection-rules.txt records. */
public class SelectionRulesTest {
    private static final Path LISTINGS = Path.of("src/org.rvcrypto.graal.test/src/org/rvcrypto/graal/test/backend/selection-rules.txt");
    private static final String HOW_TO_RECORD = "RVCRYPTO_RECORD=1 bin/rvcrypto test SelectionRulesTest";
    /** x and y are longs in a1 and a2, and i and j are ints in a3 and a4. */
    private static final List<String> EXPRESSIONS = List.of("Long.rotateRight(x, 7)", "Integer.rotateLeft(i, 7)", "(x << 3) + (x >>> 61)",
            "x << 3 | x >>> 60", "Long.rotateLeft(x, i)", "Integer.rotateLeft(i, j)", "Long.rotateRight(x, i)", "Integer.rotateRight(i, j)",
            "x + (y << 1)", "x + 4L * i", "(y << 3) + x", "x + (y << 4)", "x + ((i & 0xffffffffL) << 1)", "x + ((i & 0xffffffffL) << 2)",
            "x + ((i & 0xffffffffL) << 3)", "x + (i & 0xffffffffL)", "x + i", "x >> 40 & 1", "x >>> i & 1", "i >>> j & 1", "x & ~(1L << 40)",
            "x | 1L << 40", "x ^ 1L << 40", "i | 1 << 31", "x & ~(1L << i)", "x | 1L << i", "x ^ 1L << i", "i | 1 << j", "x & ~y", "x | ~y", "x ^ ~y",
            "~(x ^ y)", "x & 0xffff", "(long) i << 5", "(i & 0xffffffffL) << 5", "(int) (x >> 32) < i ? 1 : 0", "(int) x + i");

    @Test
    public void theListingsAreThoseRecordedAndUseEveryRule() throws Exception {
        Path folder = TestTools.scratch("rules");
        Path source = Files.writeString(folder.resolve("Expressions.java"), IntStream.range(0, EXPRESSIONS.size())
                .mapToObj(i -> "static long e%d(long x, long y, int i, int j) { return %s; }".formatted(i, EXPRESSIONS.get(i)))
                .collect(Collectors.joining("\n", "class Expressions {", "}")));
        assertEquals(0, ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, source.toString()));
        List<String> lines = new ArrayList<>(List.of("# Read each change, then write this file with " + HOW_TO_RECORD));
        try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            for (String profile : List.of("rva23", "gc")) {
                HostCompiler compiler = new HostCompiler(Profile.extensionsOf(profile));
                for (int i = 0; i < EXPRESSIONS.size(); i++) {
                    lines.add("%-6s%-32s%s".formatted(profile, EXPRESSIONS.get(i),
                            String.join("; ", Listing.body(compiler, loader.loadClass("Expressions"), "e" + i))));
                }
            }
        }
        TestTools.assertRecorded(LISTINGS, lines, HOW_TO_RECORD);
        String all = String.join("\n", lines).replace("c.", "").replace('.', '_').toUpperCase(Locale.ROOT);
        assertEquals("rules without a listing", List.of("RETYPE"), Rules.PASSES.stream().flatMap(List::stream).map(Rule::name).distinct()
                .filter(name -> !all.contains(" " + name + " ")).toList());
    }
}
