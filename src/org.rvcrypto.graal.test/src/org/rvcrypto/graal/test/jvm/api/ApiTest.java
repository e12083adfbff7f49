// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.support.TestTools;

/** Starting a guest costs more than its checks, so each one varies the CPU, the collector and the layout of objects at once. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks({ApiChecks.class, DisturbedChecks.class, ArenaChecks.class})
public final class ApiTest {
    /** QEMU's strictest reading of the vector specification. */
    private static final String STRICT = ",rvv_ta_all_1s=true,rvv_ma_all_1s=true";
    private static final List<String> OPTIONAL = List.of("zba", "zbb", "zbc", "zbkb", "zkne", "zknd", "zvkb", "zvbc", "zvkg", "zvkned");

    private static final String UNDISTURBED = "(?!.*(InTheMiddle|256MiB|ComesBack|threads)).*";

    private ApiTest() {
    }

    @Parameters
    public static List<Guest> guests() throws Exception {
        Random random = new Random(Workloads.SEED);
        String onOtherCollectors = UNDISTURBED + "|threads.*" + (TestTools.all() ? "|deoptimization.*" : "");
        List<Guest> guests = new ArrayList<>(List.of(
                ApiGuests.on("vcrypto").with("-XX:+UseG1GC").named("vcrypto G1").only(TestTools.all() ? ".*" : "(?!invalidation).*"),
                ApiGuests.on("gc").with("-XX:+UseParallelGC", "-XX:+UseCompactObjectHeaders").named("gc Parallel compact").only(onOtherCollectors),
                // As on a BPI-F3, whose Linux is too old for HotSpot's own vectors.
                ApiGuests.on("v").environment("QEMU_UNAME", "6.6.63").with("-XX:+UseSerialGC", "-XX:-UseCompressedOops").named("v Serial wide")
                        .only(onOtherCollectors),
                onSomeExtensions(random).only(UNDISTURBED)));
        if (TestTools.all()) {
            for (String profile : List.of("u74", "scalar", "rva23")) {
                guests.add(ApiGuests.on(profile).only(UNDISTURBED));
            }
            guests.add(onSomeExtensions(random).only(UNDISTURBED));
            guests.add(onSomeExtensions(random).only(UNDISTURBED));
        }
        return guests;
    }

    private static Guest onSomeExtensions(Random random) throws Exception {
        String without = Stream.concat(OPTIONAL.stream().filter(_ -> random.nextBoolean()), Stream.of("v").filter(_ -> random.nextInt(5) == 0))
                .collect(Collectors.joining(","));
        String vlen = "vlen=" + (128 << random.nextInt(4));
        String misaligned = "misaligned=" + (random.nextBoolean() ? "slow" : "fast");
        return ApiGuests.on("vcrypto,zbkb=true,zkn=true," + vlen + STRICT).with("-Drvcrypto.without=" + without, "-Drvcrypto." + misaligned)
                .named(vlen + " " + misaligned + " without=" + without);
    }
}
