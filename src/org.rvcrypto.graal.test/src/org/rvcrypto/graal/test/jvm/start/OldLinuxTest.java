// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static org.junit.Assert.assertTrue;

import org.junit.Test;
import org.rvcrypto.graal.test.jvm.Guest;

/** HotSpot gives its own vectors up before Linux 6.8.5, and a BPI-F3 runs 6.6. ApiTest has the answers of that pairing. */
public class OldLinuxTest {
    @Test
    public void theVectorKernelsServeUnderAHotSpotWithoutVectors() throws Exception {
        Guest.Result result = Guest.on("v").environment("QEMU_UNAME", "6.6.63").withoutC2()
                .with("-XX:+UnlockDiagnosticVMOptions", "-XX:+PrintFlagsFinal", "-Drvcrypto.count=true").run(ShortJob.class).assertSuccess();
        assertTrue(result.toString(), result.out().matches("(?s).* UseRVV += false .*") && result.out().contains(ShortJob.EXPECTED));
        assertTrue(result.toString(), result.err().matches("(?s).*counterMode_AESCrypt ran \\d+ times on v-.*"));
    }
}
