// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.Test;
import org.rvcrypto.graal.test.support.TestTools;

/** An image has the Java classes of the host's JDK and the native libraries of the target's, which may be different updates. */
public class JniSurfaceTest {
    private static final List<String> LIBRARIES = List.of("java", "net", "nio", "zip", "extnet", "management_ext", "prefs", "jaas");

    @Test
    public void theTargetHasEveryNativeMethodOfTheHost() throws Exception {
        for (String library : LIBRARIES) {
            Set<String> missing = nativeMethods(Path.of(System.getProperty("java.home")), library);
            assertFalse(library, missing.isEmpty());
            missing.removeAll(nativeMethods(TestTools.targetJdk(), library));
            assertEquals("missing from the target's lib" + library, Set.of(), missing);
        }
    }

    private static Set<String> nativeMethods(Path jdk, String library) throws Exception {
        String symbols = TestTools.run("readelf", "--wide", "--dyn-syms", jdk.resolve("lib/lib" + library + ".so"));
        return Pattern.compile("\\d+ (Java_\\w+)").matcher(symbols).results().map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
