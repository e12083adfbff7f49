// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.test.support.TestTools;

/** An image has the Java classes of the host's JDK, the native libraries of the target's, and our libjvm.so. The three must fit. */
public class JniSurfaceTest {
    private static final List<String> LIBRARIES = List.of("java", "net", "nio", "zip", "extnet", "management_ext", "prefs", "jaas");
    private static final String DEFINED_NATIVE = "\\d (Java_\\w+)";

    @Test
    public void theTargetHasEveryNativeMethodOfTheHost() throws Exception {
        for (String library : LIBRARIES) {
            String file = "lib/lib" + library + ".so";
            Set<String> missing = symbols(Path.of(System.getProperty("java.home"), file), DEFINED_NATIVE);
            assertFalse(library, missing.isEmpty());
            missing.removeAll(symbols(TestTools.targetJdk().resolve(file), DEFINED_NATIVE));
            assertEquals("missing from the target's " + file, Set.of(), missing);
        }
    }

    /** This covers the paths that no test takes. A function without a symbol counts as part of the one before it. */
    @Test
    public void noNativeMethodOfTheImageCallsWhatOnlyHotSpotHas() throws Exception {
        Path image = Images.testImage();
        Set<String> linked = symbols(image, "UND (Java_\\w+)");
        Set<String> called = new TreeSet<>();
        try (Stream<Path> files = Files.list(image.getParent())) {
            for (Path library : files.filter(file -> file.toString().endsWith(".so")).toList()) {
                for (String function : TestTools.run(TestTools.objdump(), "--disassemble", library).split("\n\n")) {
                    if (matches(function, "\\A\\w+ <(\\w+)").stream().anyMatch(linked::contains)) {
                        called.addAll(matches(function, "<(JVM_\\w+)@"));
                    }
                }
            }
        }
        assertTrue(called.toString(), called.contains("JVM_Halt"));
        called.removeAll(symbols(image.resolveSibling("libjvm.so"), "GLOBAL .*\\d (JVM_\\w+)"));
        assertEquals(Set.of(), called);
    }

    private static Set<String> symbols(Path file, String pattern) throws Exception {
        return matches(TestTools.run("readelf", "--wide", "--dyn-syms", file), pattern);
    }

    private static Set<String> matches(String text, String pattern) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).collect(Collectors.toCollection(TreeSet::new));
    }
}
