// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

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

/** What the linker has put into an image, and what it has left to the board. */
public class JniSurfaceTest {
    @Test
    public void itNeedsOnlyTheCLibraryAndZlib() throws Exception {
        Path image = Images.testImage();
        try (Stream<Path> files = Files.list(image.getParent())) {
            assertEquals(List.of(), files.filter(file -> file.toString().endsWith(".so")).toList());
        }
        Set<String> needed = matches(TestTools.run("readelf", "--dynamic", image), "\\(NEEDED\\).*\\[(.*)]");
        assertFalse(needed.isEmpty());
        needed.removeAll(Images.SYSTEM_LIBRARIES);
        assertEquals(Set.of(), needed);
    }

    /** This covers the paths that no test takes. The linker keeps a stand-in, with the name that it prints, only if some code refers to it. */
    @Test
    public void noNativeMethodOfTheImageCallsWhatOnlyHotSpotHas() throws Exception {
        assertEquals(Set.of(), matches(Files.readString(Images.testImage(), ISO_8859_1), "called (JVM_\\w+), which only HotSpot has"));
    }

    private static Set<String> matches(String text, String pattern) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).collect(Collectors.toCollection(TreeSet::new));
    }
}
