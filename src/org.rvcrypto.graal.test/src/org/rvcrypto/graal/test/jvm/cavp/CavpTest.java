// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.cavp;

import java.util.List;
import java.util.stream.Stream;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.family.aes.Aes;
import org.rvcrypto.graal.family.digest.Digests;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.support.Profile;
import org.rvcrypto.graal.test.support.TestTools;

/** The folder that RVCRYPTO_CAVP names, or else {@link SampleFiles}. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks(CavpChecks.class)
public final class CavpTest {
    private CavpTest() {
    }

    @Parameters
    public static List<Guest> guests() throws Exception {
        String folder = folderOption();
        String used = Guest.disablingAllBut(Guest.routinesOf(Ghash.FAMILY, Aes.FAMILY, Digests.FAMILY));
        return (TestTools.all() ? Profile.names().stream() : Stream.of("vcrypto"))
                .map(profile -> Guest.on(profile).eager().withoutC2().with(folder, used)).toList();
    }

    public static String folderOption() throws Exception {
        String named = System.getProperty(CavpChecks.FOLDER);
        return "-D" + CavpChecks.FOLDER + "=" + (named != null ? named : SampleFiles.write());
    }
}
