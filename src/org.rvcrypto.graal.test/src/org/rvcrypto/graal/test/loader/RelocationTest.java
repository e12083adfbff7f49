// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.loader;

import static org.junit.Assert.assertEquals;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.Test;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** A number of the process that compiled a root, if it were stored, would differ from what Graal emits under another memory layout. */
public class RelocationTest {
    /** Between them they move the heap and the classes, and change both shifts, the alignment of objects and the stack's shadow. */
    private static final List<String> LAYOUTS = List.of(
            "-Xshare:off -Xmx512m -XX:StackShadowPages=30",
            "-Xshare:off -Xmx6g -XX:ObjectAlignmentInBytes=16 -XX:CompressedClassSpaceSize=2g",
            "-Xmx512m -XX:HeapBaseMinAddress=40g -XX:+UseCompactObjectHeaders -XX:+UseParallelGC",
            "-Xshare:off -XX:-UseCompressedOops -XX:+UseG1GC");

    @Test
    public void boundRootsAreThoseThatGraalCompilesInTheSameJvm() throws Exception {
        for (boolean zbb : TestTools.all() ? List.of(true, false) : List.of(true)) {
            Set<String> results = new HashSet<>();
            for (String layout : LAYOUTS) {
                results.add(TestTools.run(command(TestTools.hostTool("java"), layout, zbb)).lines().toList().getLast());
            }
            assertEquals("the layouts give different code: " + results, LAYOUTS.size(), results.size());
            assertEquals("two of them share a pack: " + results, 3, results.stream().map(each -> each.split(" ")[0]).distinct().count());
            if (TestTools.all()) {
                // Another build of HotSpot also moves the fields of its threads and classes.
                Guest.on("gc").jit("off").launch(command("java", LAYOUTS.get(zbb ? 0 : 2), zbb)).assertSuccess();
            }
        }
    }

    private static Object[] command(Object java, String layout, boolean zbb) {
        List<Object> command = new ArrayList<>(List.of(java));
        // These let this JVM run Graal too.
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-da", "-dsa", "-XX:TieredStopAtLevel=1", "-XX:+UnlockDiagnosticVMOptions",
                "--add-opens=jdk.internal.vm.ci/jdk.vm.ci.hotspot=ALL-UNNAMED"));
        command.addAll(List.of(layout.split(" ")));
        Path product = TestTools.product();
        command.addAll(List.of("-cp", String.join(File.pathSeparator, product.resolve("rvcrypto.jar").toString(),
                product.resolve("runtime.jar").toString(), Guest.classPath(Relocation.class)), Relocation.class.getName(), product, zbb));
        return command.toArray();
    }
}
