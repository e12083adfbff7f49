// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.util.List;
import java.util.Set;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;

/** Every intrinsic through the public API, on the CPU that {@code --cpu} names, which may be a board's own. Without one it has no cases. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks({ApiChecks.class, DisturbedChecks.class, HashAndNumberChecks.class, HashAndNumberRootChecks.class})
public final class ChosenCpuTest {
    private ChosenCpuTest() {
    }

    @Parameters
    public static List<Guest> guests() throws Exception {
        String cpu = System.getProperty("rvcrypto.test.cpu");
        return cpu == null ? List.of() : List.of(ApiGuests.on(cpu, Set.copyOf(Catalogue.INTRINSICS)));
    }
}
