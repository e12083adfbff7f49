// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.ArrayList;
import java.util.List;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.selftest.KnownAnswer;

/**
 * Chooses, tests and demotes the kernels of a process, in a JVM and in an image alike. No lock is held while a kernel is tested, since that
 * happens inside any code at all. Threads that come together each run the test, and the first to finish decides.
 */
public final class KernelRuntime extends Selection {
    private final KernelStore store;
    private final KernelReport report;
    private final Outcome[] outcomes;

    /** @param usable as {@link Extension#bits} gives them */
    public KernelRuntime(KernelStore store, long usable, KernelReport report) {
        super(store, usable);
        this.store = store;
        this.report = report;
        outcomes = new Outcome[store.routines().size()];
    }

    /** The best kernel that gives the known answers, or null. */
    @Override
    public Choice choice(RoutineId routine) {
        return settle(routine).passed();
    }

    /** Runs the routine's self-test, unless that has been done. */
    public Outcome settle(RoutineId routine) {
        Outcome known = known(routine);
        if (known != null) {
            return known;
        }
        Outcome tested = test(routine);
        Outcome first = keepFirst(tested);
        if (first == tested) {
            report.settled(tested);
        }
        return first;
    }

    private Outcome test(RoutineId routine) {
        List<String> failed = new ArrayList<>();
        for (Choice choice = firstFrom(routine, 0); choice != null; choice = firstFrom(routine, choice.tier() + 1)) {
            long[] callees = new long[choice.callees().size()];
            for (int i = 0; i < callees.length; i++) {
                callees[i] = settle(choice.callees().get(i)).entry();
            }
            long entry = store.place(routine, choice.tier(), callees);
            KnownAnswer answer = store.knownAnswer(routine);
            try (NativeSubject subject = new NativeSubject(store, entry, answer.cases().memoryBytes())) {
                if (answer.isGivenBy(subject)) {
                    return new Outcome(routine, failed, choice, entry);
                }
            }
            failed.add(choice.name());
        }
        return new Outcome(routine, failed, null, 0);
    }

    private synchronized Outcome known(RoutineId routine) {
        return outcomes[routine.index()];
    }

    private synchronized Outcome keepFirst(Outcome outcome) {
        int index = outcome.routine().index();
        if (outcomes[index] == null) {
            outcomes[index] = outcome;
        }
        return outcomes[index];
    }
}
