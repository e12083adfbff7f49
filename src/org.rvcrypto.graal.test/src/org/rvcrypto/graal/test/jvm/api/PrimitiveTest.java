// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.support.TestTools;

/** The rest of a TLS connection under {@code --jit crypto}, in guests that install nothing else. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks({PrimitiveChecks.class, PrimitiveRootChecks.class})
public final class PrimitiveTest {
    private PrimitiveTest() {
    }

    @Parameters
    public static List<Guest> guests() throws Exception {
        Set<Routine> routines = EnumSet.complementOf(EnumSet.copyOf(Guest.EAGER_BY_DEFAULT));
        // Compact headers leave the elements of an array aligned to 4 alone.
        List<Guest> guests = new ArrayList<>(List.of(ApiGuests.on("vcrypto", routines).with("-XX:+UseCompactObjectHeaders")));
        for (String profile : TestTools.all() ? List.of("gc", "u74", "scalar", "v", "rva23") : List.<String>of()) {
            guests.add(ApiGuests.on(profile, routines));
        }
        return guests;
    }
}
