// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.support.TestTools;

/** Each guest varies the CPU, the collector and the layout of objects at once. The JDK's own archives serve, which saves making one for each. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks(FirstCallChecks.class)
public final class FirstCallTest {
    private FirstCallTest() {
    }

    @Parameters
    public static List<Guest> guests() throws Exception {
        List<Guest> guests = new ArrayList<>();
        for (boolean other : TestTools.all() ? List.of(false, true) : List.of(false)) {
            guests.add(guest("vcrypto", "G1", !other, "-XX:HeapBaseMinAddress=40g"));
            guests.add(guest("gc", "Parallel", other, "-XX:+UseCompactObjectHeaders", "-XX:-UseCompressedOops"));
            guests.add(guest("scalar", "Serial", other, "-XX:+UseCompactObjectHeaders", "-XX:HeapBaseMinAddress=40g"));
        }
        return guests;
    }

    private static Guest guest(String cpu, String collector, boolean counts, String... layout) throws Exception {
        return ApiGuests.prepared(cpu).with("-XX:+Use" + collector + "GC", "-Xshare:on", "-Drvcrypto.count=" + counts).with(layout).withoutC2()
                .limit(Duration.ofMinutes(10)).named(cpu + " " + collector + (counts ? " counting" : ""));
    }
}
