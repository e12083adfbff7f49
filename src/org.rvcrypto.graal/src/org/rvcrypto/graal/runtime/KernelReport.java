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
    private final List<RoutineId> routines;
    /** By the intrinsic's index. */
    private final String[] kernels;

    public KernelReport(Settings settings, List<RoutineId> routines) {
        this.settings = settings;
        this.routines = routines;
        kernels = new String[routines.size()];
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
    public void announce(RoutineId routine, Choice kernel) {
        if (note(routine, kernel) && kernel != null) {
            log(routine.name() + " uses " + kernel.name());
        }
        publish();
    }

    /** As {@link #announce}, for many at once. */
    public void announce(List<RoutineId> intrinsics, Selection selection) {
        for (RoutineId routine : intrinsics) {
            Choice kernel = selection.choice(routine);
            note(routine, kernel);
            log(routine.name() + " uses " + kernel.name());
        }
        publish();
    }

    /** Lets a running program find the counts, and prints those of the intrinsics at exit. */
    public void publishCounts(KernelStore store) {
        StringJoiner addresses = new StringJoiner(",");
        for (RoutineId routine : routines) {
            addresses.add(routine.name() + "=" + store.counter(routine));
        }
        System.setProperty(COUNTERS, addresses.toString());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            for (RoutineId routine : routines) {
                long calls = Unsafe.getUnsafe().getLongVolatile(null, store.counter(routine));
                if (calls > 0 && routine.isIntrinsic()) {
                    say(routine.name() + " ran " + calls + " times on " + Objects.requireNonNullElse(kernel(routine), "a former kernel"));
                }
            }
        }));
    }

    /** Warns of any failure, and corrects what was announced before the test. */
    void settled(Outcome outcome) {
        if (kernel(outcome.routine()) != null && note(outcome.routine(), outcome.passed())) {
            publish();
        }
        if (outcome.hasFailures()) {
            say(outcome.warning());
        }
    }

    private synchronized String kernel(RoutineId routine) {
        return kernels[routine.index()];
    }

    /** Returns whether that is news. */
    private synchronized boolean note(RoutineId routine, Choice kernel) {
        String before = kernels[routine.index()];
        kernels[routine.index()] = kernel == null ? null : kernel.name();
        return !Objects.equals(before, kernels[routine.index()]);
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
        for (int i = 0; i < kernels.length; i++) {
            if (kernels[i] != null) {
                entries.add(routines.get(i).name() + "=" + kernels[i]);
            }
        }
        return entries.toString();
    }
}
