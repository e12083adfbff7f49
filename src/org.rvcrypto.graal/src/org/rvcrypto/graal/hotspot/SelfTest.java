// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import java.util.ArrayList;
import java.util.List;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Intrinsic;
import org.rvcrypto.graal.catalogue.selftest.ArrayAnswers;
import org.rvcrypto.graal.catalogue.selftest.KnownAnswers;
import org.rvcrypto.graal.catalogue.selftest.Outcome;
import org.rvcrypto.graal.catalogue.selftest.Trial;
import org.rvcrypto.graal.hotspot.linux.Unavailable;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Routine;
import org.rvcrypto.graal.kernel.array.ArrayRoutine;

/** Finds, in this JVM, the best kernel of a routine that the CPU can run and that gives the known answers. */
public final class SelfTest {
    private SelfTest() {
    }

    public static Outcome of(Intrinsic intrinsic, CpuTarget cpu) throws Unavailable {
        return run(intrinsic.name(), intrinsic.routine(), intrinsic.kernels(), cpu);
    }

    public static Outcome of(ArrayRoutine routine, CpuTarget cpu) throws Unavailable {
        return run(routine.stubName(), routine, routine.kernels(), cpu);
    }

    private static Outcome run(String name, Enum<?> routine, List<Kernel> kernels, CpuTarget cpu) throws Unavailable {
        List<String> failed = new ArrayList<>();
        for (Kernel kernel : kernels) {
            if (kernel.runsOn(cpu)) {
                if (passes(routine, kernel)) {
                    return new Outcome(name, failed, kernel.name());
                }
                failed.add(kernel.name());
            }
        }
        return new Outcome(name, failed, null);
    }

    private static boolean passes(Enum<?> routine, Kernel kernel) throws Unavailable {
        try (NativeSubject subject = new NativeSubject(kernel)) {
            return routine instanceof Routine intrinsic ? KnownAnswers.areGiven(intrinsic, new Trial(subject))
                    : ArrayAnswers.areGiven((ArrayRoutine) routine, new Trial(subject));
        }
    }
}
