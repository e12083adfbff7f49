// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import jdk.internal.misc.Unsafe;

/** Tells which kernels are in place and how often they ran: in system properties, and on standard error. */
public final class KernelReport {
    /** As intrinsic=kernel,... */
    private static final String KERNELS = "rvcrypto.kernels";
    /** As routine=address,... Each address holds a long. */
    private static final String COUNTERS = "rvcrypto.counters";

    private final Settings settings;
    /** By the routine's ordinal. */
    private final String[] kernels = new String[Routine.values().length];

    public KernelReport(Settings settings) {
        this.settings = settings;
    }

    public static void say(String message) {
        System.err.println("rvcrypto: ".concat(message));
    }

    public void log(String message) {
        if (settings.log()) {
            say(message);
        }
    }

    /** The intrinsic has this kernel from now on, or with null none. */
    public void announce(Routine routine, Choice kernel) {
        if (note(routine, kernel) && kernel != null) {
            log(routine.publicName() + " uses " + kernel.name());
        }
        publish();
    }

    /** As {@link #announce}, for many at once. */
    public void announce(List<Routine> routines, Selection selection) {
        for (Routine routine : routines) {
            Choice kernel = selection.choice(routine);
            note(routine, kernel);
            log(routine.publicName() + " uses " + kernel.name());
        }
        publish();
    }

    /** Lets a running program find the counts, and prints those of the intrinsics at exit. */
    public void publishCounts(KernelStore store) {
        StringJoiner addresses = new StringJoiner(",");
        for (Contract routine : Contract.all()) {
            addresses.add(routine.publicName() + "=" + store.counter(routine));
        }
        System.setProperty(COUNTERS, addresses.toString());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            for (Routine routine : Routine.values()) {
                long calls = Unsafe.getUnsafe().getLongVolatile(null, store.counter(routine));
                if (calls > 0) {
                    say(routine.publicName() + " ran " + calls + " times on " + Objects.requireNonNullElse(kernel(routine), "a former kernel"));
                }
            }
        }));
    }

    /** Warns of any failure, and corrects what was announced before the test. */
    void settled(Outcome outcome) {
        if (outcome.routine() instanceof Routine routine && kernel(routine) != null && note(routine, outcome.passed())) {
            publish();
        }
        if (outcome.hasFailures()) {
            say(outcome.warning());
        }
    }

    private synchronized String kernel(Routine routine) {
        return kernels[routine.ordinal()];
    }

    /** Returns whether that is news. */
    private synchronized boolean note(Routine routine, Choice kernel) {
        String before = kernels[routine.ordinal()];
        kernels[routine.ordinal()] = kernel == null ? null : kernel.name();
        return !Objects.equals(before, kernels[routine.ordinal()]);
    }

    /** The application can lock the properties, so they are set outside this object's lock, and again if another thread came between. */
    private void publish() {
        String list;
        do {
            list = list();
            System.setProperty(KERNELS, list);
        } while (!list.equals(list()));
    }

    private synchronized String list() {
        StringJoiner entries = new StringJoiner(",");
        for (Routine routine : Routine.values()) {
            if (kernels[routine.ordinal()] != null) {
                entries.add(routine.publicName() + "=" + kernels[routine.ordinal()]);
            }
        }
        return entries.toString();
    }
}
