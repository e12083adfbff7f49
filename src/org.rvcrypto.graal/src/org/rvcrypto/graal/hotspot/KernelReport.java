// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import java.util.StringJoiner;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.catalogue.Settings;

/** Tells which kernels are in place: in the system property rvcrypto.kernels, as intrinsic=kernel,..., and in the log if that is on. */
final class KernelReport {
    private final Settings settings;
    private final StringJoiner entries = new StringJoiner(",");

    KernelReport(Settings settings) {
        this.settings = settings;
    }

    void add(Choice choice) {
        System.setProperty("rvcrypto.kernels", entries.add(choice.intrinsic().name() + "=" + choice.kernel()).toString());
        log(choice.intrinsic().name() + " uses " + choice.kernel());
    }

    void log(String message) {
        if (settings.log()) {
            System.err.println("rvcrypto: " + message);
        }
    }
}
