// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.keys;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.stream.Stream;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** Prepares, on the host, the calls of {@link KeyChecks}. */
public final class KeyGuests {
    /** The checks that need no files from outside. */
    private static final String OWN_CALLS = "(?!wycheproof)";

    private static Path folder;

    private KeyGuests() {
    }

    public static synchronized Guest withCalls(Guest guest) throws IOException, GeneralSecurityException {
        if (folder == null) {
            folder = TestTools.scratch("keys");
            write("curves", CurveCalls.all());
            write("powers", OtherCalls.powers());
            write("macs", OtherCalls.macs());
            write("lattices", OtherCalls.lattices());
            write("wycheproof", Wycheproof.calls());
        }
        return guest.with("-D" + KeyChecks.FOLDER + "=" + folder);
    }

    /** What the names of the checks must begin with. The files of Wycheproof take minutes in a JVM. */
    public static String checks(boolean withWycheproof) {
        return withWycheproof && Wycheproof.isThere() ? "" : OWN_CALLS;
    }

    private static void write(String name, List<KeyCall> calls) throws IOException {
        Files.write(folder.resolve(name), calls.stream().flatMap(call -> Stream.of(call.toString(), call.outcome())).toList());
    }
}
