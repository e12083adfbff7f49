// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.util.ArrayList;
import java.util.List;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.jvm.keys.KeyGuests;
import org.rvcrypto.graal.test.jvm.keys.TopTierKeyChecks;
import org.rvcrypto.graal.test.support.TestTools;

/** The intrinsics through the public API under {@code --jit graal}. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks({TopTierChecks.class, TopTierHashAndNumberChecks.class, TopTierKeyChecks.class})
public final class TopTierTest {
    private TopTierTest() {
    }

    @Parameters
    public static List<Guest> guests() throws Exception {
        List<Guest> guests = new ArrayList<>();
        for (String profile : TestTools.all() ? List.of("vcrypto", "gc", "v") : List.of("vcrypto")) {
            guests.add(KeyGuests.withCalls(ApiGuests.underGraalOn(profile)).only(KeyGuests.checks(false) + ".*"));
        }
        return guests;
    }
}
