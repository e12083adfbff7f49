// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.fuzz;

import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.BeforeClass;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.support.TestTools;

/**
 * Graal's code for random methods does what the interpreter does. The properties rvcrypto.test.fuzz.seed, .count and .cpus choose the first
 * seed, the number of methods, and the profiles that share them. A seed means the same method and inputs in any batch.
 */
@RunWith(GuestRunner.class)
@GuestRunner.Checks(FuzzChecks.class)
public final class FuzzTest {
    private static final List<Batch> BATCHES = new ArrayList<>();

    private FuzzTest() {
    }

    @Parameters
    public static List<Guest> guests() throws IOException {
        long seed = Long.getLong("rvcrypto.test.fuzz.seed", 1);
        int count = Integer.getInteger("rvcrypto.test.fuzz.count", TestTools.all() ? 1000 : 40);
        String[] cpus = System.getProperty("rvcrypto.test.fuzz.cpus", TestTools.all() ? "gc u74 rva23" : "gc rva23").split(" ");
        assertTrue("the seed must not be negative, and the count must be positive", seed >= 0 && count > 0);
        List<Guest> guests = new ArrayList<>();
        BATCHES.clear();
        for (int i = 0; i < cpus.length; i++) {
            // With too few methods to share, each profile gets them all.
            int from = count < cpus.length ? 0 : count * i / cpus.length;
            int to = count < cpus.length ? count : count * (i + 1) / cpus.length;
            BATCHES.add(new Batch(TestTools.scratch("fuzz"), seed + from, to - from));
            guests.add(Guest.on(cpus[i]).jit("graal").with(BATCHES.getLast().guestOptions()).limit(Duration.ofSeconds(900 + 30L * (to - from))));
        }
        return guests;
    }

    @BeforeClass
    public static void generate() throws IOException, URISyntaxException {
        for (Batch batch : BATCHES) {
            batch.generate();
        }
    }
}
