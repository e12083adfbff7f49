// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** An agent and a program at once. It checksums the digits, redefines CRC32C by the file that its argument names, and checksums them again. */
public final class RedefiningAgent {
    private static Instrumentation agent;

    private RedefiningAgent() {
    }

    public static void premain(String options, Instrumentation instrumentation) {
        agent = instrumentation;
    }

    public static void main(String[] arguments) throws Exception {
        printChecksum();
        agent.redefineClasses(new ClassDefinition(CRC32C.class, Files.readAllBytes(Path.of(arguments[0]))));
        printChecksum();
        while (System.getProperty("rvcrypto.kernels").contains("CRC32C")) {
            Thread.sleep(10);
        }
        printChecksum();
    }

    private static void printChecksum() {
        CRC32C crc = new CRC32C();
        crc.update("123456789".getBytes(StandardCharsets.US_ASCII));
        System.out.println(Long.toHexString(crc.getValue()));
    }
}
