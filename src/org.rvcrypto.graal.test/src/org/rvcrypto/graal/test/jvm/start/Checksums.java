// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Prints the three checksums of the digits, which are their usual check values. */
public final class Checksums {
    static final String EXPECTED = "cbf43926\ne3069283\n91e01de\n";

    private Checksums() {
    }

    public static void main(String[] arguments) {
        for (Checksum checksum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            checksum.update("123456789".getBytes(StandardCharsets.US_ASCII));
            System.out.println(Long.toHexString(checksum.getValue()));
        }
    }
}
