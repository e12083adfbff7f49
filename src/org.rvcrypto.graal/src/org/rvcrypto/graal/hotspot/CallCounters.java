// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.kernel.Routine;

/** The counts behind -Drvcrypto.count=true, which the kernels themselves keep. They are printed when the JVM exits. */
final class CallCounters {
    private final MemorySegment counts = Arena.global().allocate(ValueLayout.JAVA_LONG, Routine.values().length);

    /** The same kernels, counting. */
    List<Choice> attachTo(List<Choice> kernels) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            for (Choice choice : kernels) {
                if (calls(choice.routine()) > 0) {
                    System.err.println("rvcrypto: " + choice.intrinsic().name() + " ran " + calls(choice.routine()) + " times on " + choice.kernel());
                }
            }
        }));
        return kernels.stream().map(choice -> choice.countingAt(counts.address() + Long.BYTES * choice.routine().ordinal())).toList();
    }

    long calls(Routine routine) {
        return counts.getAtIndex(ValueLayout.JAVA_LONG, routine.ordinal());
    }
}
