// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.Collectors;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.kernel.Routine;

/** The counts behind -Drvcrypto.count=true, which the kernels themselves keep. They are printed when the JVM exits. */
public final class CallCounters {
    /** The system property by which a running program finds the counts, as intrinsic=address,... Each address holds a long. */
    private static final String ADDRESSES = "rvcrypto.counters";

    private final MemorySegment counts = Arena.global().allocate(ValueLayout.JAVA_LONG, Routine.values().length);

    /** The same kernels, counting. */
    public List<Choice> attachTo(List<Choice> kernels) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            for (Choice choice : kernels) {
                if (calls(choice.routine()) > 0) {
                    System.err.println("rvcrypto: " + choice.intrinsic().name() + " ran " + calls(choice.routine()) + " times on " + choice.kernel());
                }
            }
        }));
        List<Choice> counting = kernels.stream().map(each -> each.countingAt(counts.address() + Long.BYTES * each.routine().ordinal())).toList();
        System.setProperty(ADDRESSES, counting.stream().map(each -> each.intrinsic().name() + "=" + each.counterAddress())
                .collect(Collectors.joining(",")));
        return counting;
    }

    private long calls(Routine routine) {
        return counts.getAtIndex(ValueLayout.JAVA_LONG, routine.ordinal());
    }
}
