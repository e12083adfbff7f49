// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.rvcrypto.graal.family.aes.Aes;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.Profile;
import org.rvcrypto.graal.test.support.TestTools;

/** From Cipher.init to the end of doFinal, in a JVM, two keys and two plaintexts take the same branches and touch the same addresses. */
@RunWith(Parameterized.class)
public class AesTraceTest {
    /** ECB and CBC are traced on whole blocks: the JDK's code that takes padding off branches on its length. */
    private static final List<String> MODES = List.of("GCM", "CBC", "CTR", "ECB", "PCBC", "CTS", "CFB", "OFB", "KW", "KWP");
    private static final List<String> PROFILES = Stream.concat(Stream.of("u74"), Profile.names().stream()).distinct().toList();
    private static final String STOCK = "stock";

    private final String profile;

    public AesTraceTest(String profile) {
        this.profile = profile;
    }

    @Parameterized.Parameters(name = "{0}")
    public static List<String> profiles() {
        return Stream.concat(PROFILES.stream().limit(TestTools.all() ? PROFILES.size() : 1), Stream.of(STOCK)).toList();
    }

    @Test
    public void nothingDependsOnASecretUnlessTheJdksOwnAesRuns() throws Exception {
        if (profile.equals(STOCK)) {
            try (TracedGuest jvm = new TracedGuest(Guest.on("u74").jit("off"), -1)) {
                assertEquals("the same secrets twice", "", jvm.difference("AES/ECB/NoPadding encrypt 16 16", 1));
                String leak = jvm.difference("AES/ECB/NoPadding encrypt 16 16", 2);
                assertTrue(leak, leak.contains("an address"));
            }
            return;
        }
        try (TracedGuest jvm = new TracedGuest(Guest.on(profile).eager(Guest.routinesOf(Ghash.FAMILY, Aes.FAMILY)), -1)) {
            for (String call : calls()) {
                assertEquals(call, "", jvm.difference(call, 2));
            }
        }
    }

    /** Outside the long sweeps, the sizes take turns, and no wrapped key is long. */
    private static List<String> calls() {
        List<String> calls = new ArrayList<>();
        for (String mode : MODES) {
            for (String direction : List.of("encrypt", "decrypt")) {
                List<String> all = new ArrayList<>();
                for (int length : new int[] {16, 48, 600}) {
                    int whole = mode.matches("ECB|P?CBC") ? length & -16 : length;
                    Stream.of(16, 24, 32).forEach(key -> all.add("AES/" + mode + "/NoPadding " + direction + " " + key + " " + whole));
                }
                calls.addAll(TestTools.all() ? all : List.of(all.get(4 * calls.size() % (MODES.indexOf(mode) < 4 ? 9 : 5))));
            }
        }
        return calls;
    }
}
