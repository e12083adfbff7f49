// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.programs;

import java.nio.file.Path;
import java.util.List;

/** A use of a program that others wrote. It runs on the host for the expected output, and in the guest. */
interface Workload {
    /** The packages that Graal compiles, with those below them. The rest of the JDK gets hot from Graal's own work, so it is only inlined. */
    List<String> packages();

    /** Runs the program once, and returns its output or a digest of that. */
    String run() throws Exception;

    /** The folder holds what the test prepared, and takes what the program writes. */
    static Workload named(String name, Path folder) {
        return switch (name) {
            case "javac" -> new JavacWorkload(folder);
            case "bouncycastle" -> new BouncyCastleWorkload();
            case "tls" -> new TlsWorkload(folder);
            default -> throw new IllegalArgumentException("no workload is named " + name);
        };
    }
}
