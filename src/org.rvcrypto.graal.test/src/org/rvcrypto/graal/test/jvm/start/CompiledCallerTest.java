// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import java.util.List;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.family.aes.BlockModes;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.jvm.api.ApiGuests;

@RunWith(GuestRunner.class)
@GuestRunner.Checks(CompiledCallerChecks.class)
public final class CompiledCallerTest {
    private CompiledCallerTest() {
    }

    @Parameters
    public static List<Guest> guests() {
        return List.of(Guest.on("vcrypto").with("-Drvcrypto.count=true", ApiGuests.disablingAllBut(ZipChecksums.CRC32, ZipChecksums.CRC32C,
                BlockModes.CTR)));
    }
}
