// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import java.util.ArrayList;
import java.util.List;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.image.program.CodeChecks;
import org.rvcrypto.graal.test.image.program.InitializationChecks;
import org.rvcrypto.graal.test.image.program.MemoryChecks;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;

/** The parts of an image that the back end supplies itself. Each CPU gives the array routines another tier. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks({CodeChecks.class, InitializationChecks.class, MemoryChecks.class})
public final class ImageRuntimeTest {
    private ImageRuntimeTest() {
    }

    @Parameters
    public static List<Guest> guests() throws Exception {
        List<Guest> guests = new ArrayList<>();
        for (String cpu : List.of("gc", "u74", "vcrypto")) {
            guests.add(Images.on(cpu).with("-Xmx256m", "-Drvcrypto.count=true"));
        }
        return guests;
    }
}
