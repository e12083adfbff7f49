// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.util.StringJoiner;
import org.rvcrypto.graal.catalogue.selftest.Outcome;

/** Tells which kernels are in place: in the system property rvcrypto.kernels, as intrinsic=kernel,..., and in the log if that is on. */
public final class KernelReport {
    private static final String PROPERTY = "rvcrypto.kernels";

    private final Settings settings;
    private final StringJoiner entries = new StringJoiner(",");

    public KernelReport(Settings settings) {
        this.settings = settings;
    }

    public void add(Choice choice) {
        add(choice.intrinsic().name(), choice.kernel().name());
    }

    public void add(String intrinsic, String kernel) {
        System.setProperty(PROPERTY, entries.add(intrinsic + "=" + kernel).toString());
        log(intrinsic + " uses " + kernel);
    }

    /** Warns of any failure in a self-test, and corrects the property. */
    public static void heed(Outcome outcome) {
        if (outcome.hasFailures()) {
            amend(outcome.routine(), outcome.passed());
            System.err.println(outcome.warning());
        }
    }

    /** If the property names the intrinsic, it gets another kernel there, or with null none. */
    public static synchronized void amend(String intrinsic, String kernel) {
        StringJoiner amended = new StringJoiner(",");
        for (String entry : System.getProperty(PROPERTY, "").split(",")) {
            if (!entry.startsWith(intrinsic + "=")) {
                amended.add(entry);
            } else if (kernel != null) {
                amended.add(intrinsic + "=" + kernel);
            }
        }
        System.setProperty(PROPERTY, amended.toString());
    }

    public void log(String message) {
        if (settings.log()) {
            System.err.println("rvcrypto: " + message);
        }
    }
}
