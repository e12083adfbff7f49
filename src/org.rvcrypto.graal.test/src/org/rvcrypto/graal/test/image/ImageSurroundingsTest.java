// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.Test;
import org.rvcrypto.graal.test.image.program.Surroundings;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** An image takes its time zone, locale and limits from the system that it runs on. The expected values are what a JVM gives there. */
public class ImageSurroundingsTest {
    @Test
    public void theZoneFromTz() throws Exception {
        assertEquals("Asia/Tokyo", line(0, Images.on("gc").environment("TZ", "Asia/Tokyo")));
        assertEquals("Europe/Oslo", line(0, Images.on("gc").environment("TZ", ":posix/Europe/Oslo")));
    }

    @Test
    public void theZoneFromALinkOrACopy() throws Exception {
        Path system = Images.bareSystem();
        Path zones = Files.createDirectories(system.resolve("usr/share/zoneinfo/America"));
        for (String city : new String[] {"Adak", "Lima", "Nome"}) {
            Files.writeString(zones.resolve(city), "the rules of " + city);
        }
        Path localTime = Files.createDirectory(system.resolve("etc")).resolve("localtime");
        Guest guest = Images.on("gc").environment("RVCRYPTO_SYSROOT", system.toString()).environment("TZ", "");
        Files.createSymbolicLink(localTime, Path.of("../usr/share/zoneinfo/America/Nome"));
        assertEquals("America/Nome", line(0, guest));
        Files.delete(localTime);
        Files.createSymbolicLink(localTime, Path.of("../usr/share/zoneinfo/America/../America/./Adak"));
        assertEquals("America/Adak", line(0, guest));
        Files.delete(localTime);
        Files.copy(zones.resolve("Lima"), localTime);
        assertEquals("America/Lima", line(0, guest));
        Files.writeString(localTime, "the rules of Oslo");
        assertEquals("GMT", line(0, guest));
    }

    @Test
    public void theLocale() throws Exception {
        Map<String, String> inJava = Map.of("de_CH.UTF-8", "de_CH", "sr_RS@latin", "sr_RS_#Latn", "no_NO.UTF-8@nynorsk", "no_NO_NY",
                "zh_TW@Hant", "zh_TW_#Hant", "fi_FI@euro", "fi_FI", "eo", "eo", "C.UTF-8", "en");
        // Every Debian has this one locale, and only the name matters here.
        Path installed = TestTools.scratch("locales");
        for (String name : inJava.keySet()) {
            Files.createSymbolicLink(installed.resolve(name), Path.of("/usr/lib/locale/C.utf8"));
        }
        Guest guest = Images.on("gc").environment("LOCPATH", installed.toString());
        for (String name : inJava.keySet()) {
            assertEquals(inJava.get(name) + " " + inJava.get(name), line(1, guest.environment("LC_ALL", name)));
        }
        assertEquals("en_US en_US", line(1, guest.environment("LC_ALL", "fr_FR.UTF-8")));
        assertEquals("eo de_CH", line(1, guest.environment("LC_ALL", "").environment("LANG", "eo").environment("LC_MESSAGES", "")
                .environment("LC_CTYPE", "de_CH.UTF-8")));
    }

    /** QEMU shows the sysroot's files in place of the host's. */
    @Test
    public void theTightestLimitsOfTheCgroupAndThoseAboveIt() throws Exception {
        Path system = Images.bareSystem();
        Files.writeString(Files.createDirectories(system.resolve("proc/self")).resolve("cgroup"), "1:name=old:/other\n0::/slice/unit\n");
        Path unit = Files.createDirectories(system.resolve("sys/fs/cgroup/slice/unit"));
        long limit = 200 << 20;
        Files.writeString(unit.resolve("memory.max"), "max\n");
        Files.writeString(unit.resolveSibling("memory.max"), limit + "\n");
        Files.writeString(unit.resolve("cpu.max"), "50000 100000\n");
        Files.writeString(unit.resolveSibling("cpu.max"), "max 100000\n");
        assertLimited(system, limit);
    }

    /** As in a container that shows the host's name for its group, and has that group at the root. */
    @Test
    public void theLimitsOfCgroupV1() throws Exception {
        Path system = Images.bareSystem();
        Files.writeString(Files.createDirectories(system.resolve("proc/self")).resolve("cgroup"),
                "5:cpuset:/other\n4:cpuacct,cpu:/docker/id\n3:memory:/docker/id\n0::/\n");
        long limit = 200 << 20;
        Path memory = Files.createDirectories(system.resolve("sys/fs/cgroup/memory/docker"));
        Files.writeString(memory.resolve("memory.limit_in_bytes"), "9223372036854771712\n");
        Files.writeString(memory.resolveSibling("memory.limit_in_bytes"), limit + "\n");
        Path cpu = Files.createDirectories(system.resolve("sys/fs/cgroup/cpu/docker/id"));
        Files.writeString(cpu.resolve("cpu.cfs_quota_us"), "50000\n");
        Files.writeString(cpu.resolve("cpu.cfs_period_us"), "100000\n");
        Files.writeString(cpu.resolveSibling("cpu.cfs_quota_us"), "-1\n");
        assertLimited(system, limit);
    }

    private static void assertLimited(Path system, long limit) throws Exception {
        Guest guest = Images.on("gc").environment("RVCRYPTO_SYSROOT", system.toString());
        assertEquals("1", line(2, guest));
        long heap = Long.parseLong(line(3, guest));
        assertTrue(heap + " bytes", heap > limit / 2 && heap < limit);
    }

    private static String line(int index, Guest guest) throws Exception {
        return guest.run(Surroundings.class).assertSuccess().out().lines().toList().get(index);
    }
}
