// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static org.junit.Assert.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.Test;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** What starts on the stock JVM starts with the kernels. */
public class JvmOptionsTest {
    private static final Guest GUEST = Guest.on("vcrypto");
    /** Makes the JVM end if it cannot use the archive. */
    private static final String MUST_SHARE = "-Xshare:on";

    @Test
    public void anAotCacheIsRecordedCreatedAndUsed() throws Exception {
        Path folder = TestTools.scratch("aot");
        String configuration = "-XX:AOTConfiguration=" + folder.resolve("configuration");
        String cache = "-XX:AOTCache=" + folder.resolve("cache");
        assertRuns("-XX:AOTMode=record", configuration);
        Jobs.run(GUEST, "-XX:AOTMode=create", configuration, cache);
        assertRuns("-XX:AOTMode=on", cache);
    }

    @Test
    public void anAotCacheOfTheStockJvmStopsNothing() throws Exception {
        Path folder = TestTools.scratch("aot");
        String configuration = "-XX:AOTConfiguration=" + folder.resolve("configuration");
        String cache = "-XX:AOTCache=" + folder.resolve("cache");
        Jobs.run(GUEST.jit("off"), "-XX:AOTMode=record", configuration);
        Jobs.run(GUEST.jit("off"), "-XX:AOTMode=create", configuration, cache);
        assertRuns(cache);
    }

    @Test
    public void classesAreArchivedAtExitAndUsed() throws Exception {
        Path archive = TestTools.scratch("archive").resolve("classes.jsa");
        assertRuns("-XX:ArchiveClassesAtExit=" + archive);
        assertRuns(MUST_SHARE, "-XX:SharedArchiveFile=" + archive);
    }

    @Test
    public void anArchiveIsCreatedByItself() throws Exception {
        Path archive = TestTools.scratch("archive").resolve("classes.jsa");
        assertRuns("-XX:+AutoCreateSharedArchive", "-XX:SharedArchiveFile=" + archive);
        FileTime made = Files.getLastModifiedTime(archive);
        assertRuns("-XX:+AutoCreateSharedArchive", "-XX:SharedArchiveFile=" + archive);
        assertEquals(made, Files.getLastModifiedTime(archive));
    }

    @Test
    public void flagsFitTheOptionsThatTheyAreGiven() throws Exception {
        String compact = "-XX:+UseCompactObjectHeaders";
        Path flags = Files.writeString(TestTools.scratch("flags").resolve("flags"), GUEST.launch("flags", MUST_SHARE, compact).assertSuccess().out());
        assertEquals(List.of(), Jobs.assertOnKernels(Jobs.run(GUEST.jit("off"), "@" + flags, MUST_SHARE, compact)));
    }

    @Test
    public void aRuntimeFromJlinkNeedsTwoModules() throws Exception {
        Path runtime = TestTools.scratch("jlink").resolve("runtime");
        TestTools.run(TestTools.hostTool("jlink"), "-p", TestTools.targetJdk().resolve("jmods"), "--add-modules=java.instrument,jdk.internal.vm.ci",
                "--strip-java-debug-attributes", "--output", runtime);
        assertEquals(List.of(), Jobs.assertOnKernels(Jobs.run(GUEST.environment("RVCRYPTO_JDK", runtime.toString()), "-Xshare:off")));
    }

    @Test
    public void aSmallHeapAndMetaspaceAreEnough() throws Exception {
        assertRuns("-Xmx8m", "-XX:MaxMetaspaceSize=16m");
    }

    private static void assertRuns(String... options) throws Exception {
        assertEquals(List.of(), Jobs.assertOnKernels(Jobs.run(GUEST, options)));
    }
}
