// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.base64.Base64Blocks;
import org.rvcrypto.graal.family.bignum.BigNumbers;
import org.rvcrypto.graal.family.chacha.ChaCha;
import org.rvcrypto.graal.family.digest.Digests;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.support.TestTools;

/** The rest of a TLS connection under {@code --jit crypto}, in guests that install nothing else. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks({HashAndNumberChecks.class, HashAndNumberRootChecks.class})
public final class HashAndNumberTest {
    private HashAndNumberTest() {
    }

    @Parameters
    public static List<Guest> guests() throws Exception {
        Set<Routine> routines = Guest.routinesOf(Digests.FAMILY, ChaCha.FAMILY, BigNumbers.FAMILY, Base64Blocks.FAMILY);
        // Compact headers leave the elements of an array aligned to 4 alone.
        List<Guest> guests = new ArrayList<>(List.of(ApiGuests.on("vcrypto", routines).with("-XX:+UseCompactObjectHeaders")));
        for (String profile : TestTools.all() ? List.of("gc", "u74", "scalar", "v", "rva23") : List.<String>of()) {
            guests.add(ApiGuests.on(profile, routines));
        }
        return guests;
    }
}
