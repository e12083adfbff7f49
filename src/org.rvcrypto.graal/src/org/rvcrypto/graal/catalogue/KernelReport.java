// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.util.StringJoiner;

/** Tells which kernels are in place: in the system property rvcrypto.kernels, as intrinsic=kernel,..., and in the log if that is on. */
public final class KernelReport {
    private final Settings settings;
    private final StringJoiner entries = new StringJoiner(",");

    public KernelReport(Settings settings) {
        this.settings = settings;
    }

    public void add(Choice choice) {
        add(choice.intrinsic().name(), choice.kernel().name());
    }

    public void add(String intrinsic, String kernel) {
        System.setProperty("rvcrypto.kernels", entries.add(intrinsic + "=" + kernel).toString());
        log(intrinsic + " uses " + kernel);
    }

    public void log(String message) {
        if (settings.log()) {
            System.err.println("rvcrypto: " + message);
        }
    }
}
