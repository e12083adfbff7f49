// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.Test;
import org.rvcrypto.graal.family.bignum.BigNumbers;
import org.rvcrypto.graal.family.curve.Curves;
import org.rvcrypto.graal.family.digest.Digests;
import org.rvcrypto.graal.family.lattice.Lattices;
import org.rvcrypto.graal.family.mac.Macs;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** As {@link AesTraceTest}, for whole operations with other keys: the JDK's code, the glue and the kernel. */
public class KeyTraceTest {
    /** A traced operation takes from seconds to a minute. */
    public static List<String> operations() {
        return TestTools.all() ? List.of("HmacSHA256", "modPow", "X25519", "Ed25519", "ECDH", "ECDSA", "ML-KEM") : List.of("HmacSHA256", "modPow");
    }

    @Test
    public void nothingDependsOnASecretInAJvm() throws Exception {
        Guest guest = Guest.on("u74").eager(Guest.routinesOf(Digests.FAMILY, Macs.FAMILY, BigNumbers.FAMILY, Curves.FAMILY, Lattices.FAMILY));
        try (TracedGuest jvm = new TracedGuest(guest, -1)) {
            for (String name : operations()) {
                assertEquals(name, "", jvm.difference(name, 2));
            }
        }
    }
}
