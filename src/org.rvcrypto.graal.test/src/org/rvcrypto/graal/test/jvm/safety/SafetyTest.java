// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.safety;

import java.util.ArrayList;
import java.util.List;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.rvcrypto.graal.family.aes.Aes;
import org.rvcrypto.graal.family.chacha.ChaCha;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.family.digest.Digests;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.family.poly1305.Poly1305;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.support.TestTools;

/** Misuse that the stock JVM survives. QEMU's user mode dies of a fault in a vector instruction, so V is left to the emulated board. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks({RaceChecks.class, MappedFileChecks.class, SignalChecks.class})
public final class SafetyTest {
    private static final String ON_VECTORS = "threads.*|anyField.*|signals.*";

    private SafetyTest() {
    }

    @Parameterized.Parameters
    public static List<Guest> guests() {
        List<Guest> guests = new ArrayList<>(List.of(on("u74").withoutC2(), on("scalar").withoutC2().only("(?!anyField|signals).*")));
        if (TestTools.all()) {
            guests.addAll(List.of(on("gc"), on("scalar").jit("graal"), on("v").only(ON_VECTORS),
                    on("vcrypto").only(ON_VECTORS)));
        }
        return guests;
    }

    private static Guest on(String cpu) {
        return Guest.on(cpu).eager(Guest.routinesOf(ZipChecksums.FAMILY, Poly1305.FAMILY, Ghash.FAMILY, Aes.FAMILY, Digests.FAMILY, ChaCha.FAMILY))
                .with("--enable-native-access=ALL-UNNAMED");
    }
}
