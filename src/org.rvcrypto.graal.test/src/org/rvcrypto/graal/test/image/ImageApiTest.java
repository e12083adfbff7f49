// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.jvm.api.ApiChecks;
import org.rvcrypto.graal.test.jvm.api.ApiGuests;
import org.rvcrypto.graal.test.jvm.api.DisturbedChecks;
import org.rvcrypto.graal.test.jvm.api.HashAndNumberChecks;
import org.rvcrypto.graal.test.jvm.api.ProductChecks;
import org.rvcrypto.graal.test.jvm.cavp.CavpChecks;
import org.rvcrypto.graal.test.jvm.cavp.CavpTest;
import org.rvcrypto.graal.test.jvm.keys.KeyChecks;
import org.rvcrypto.graal.test.jvm.keys.KeyGuests;
import org.rvcrypto.graal.test.support.Profile;
import org.rvcrypto.graal.test.support.TestTools;

/** The JVM's checks of the intrinsics, in one executable on every CPU. Those of deoptimization have no meaning there. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks({ApiChecks.class, DisturbedChecks.class, HashAndNumberChecks.class, ProductChecks.class, CavpChecks.class,
    KeyChecks.class})
public final class ImageApiTest {
    private static final String EVERYTHING = "(?!.*(InTheMiddle|ComesBack)).*";
    private static final String QUICK = "(?!.*(InTheMiddle|ComesBack|256MiB|threads|everyRow|SeveralPieces)).*";

    private ImageApiTest() {
    }

    @Parameters
    public static List<Guest> guests() throws Exception {
        List<Guest> guests = new ArrayList<>();
        for (String cpu : Stream.concat(Profile.names().stream(), Stream.of("vcrypto,vlen=1024,rvv_ta_all_1s=true,rvv_ma_all_1s=true")).toList()) {
            boolean thorough = TestTools.all() || guests.isEmpty();
            Guest guest = KeyGuests.withCalls(ApiGuests.on(cpu, Set.copyOf(Catalogue.INTRINSICS)));
            guests.add(Images.in(Images.testImage(), guest).with(CavpTest.folderOption())
                    .only(KeyGuests.checks(thorough) + (thorough ? EVERYTHING : QUICK)));
        }
        return guests;
    }
}
