// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.keys;

import java.util.ArrayList;
import java.util.List;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.support.Profile;
import org.rvcrypto.graal.test.support.TestTools;

/** Public keys, HMAC and PBKDF2 through the public API under {@code --jit crypto}, with default options but for the counts. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks({KeyChecks.class, DisturbedKeyChecks.class})
public final class KeysTest {
    private KeysTest() {
    }

    @Parameters
    public static List<Guest> guests() throws Exception {
        List<Guest> guests = new ArrayList<>();
        for (String profile : TestTools.all() ? Profile.names() : List.of("vcrypto")) {
            guests.add(KeyGuests.withCalls(Guest.on(profile)).with("-Drvcrypto.count=true").withoutC2()
                    .only(KeyGuests.checks(TestTools.all() && guests.isEmpty()) + ".*"));
        }
        return guests;
    }
}
