// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.descriptor;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.rvcrypto.graal.kernel.Kernel;

/**
 * An operation of the public API, and the JDK's path from there through the routines.
 *
 * @param bulk the routine that a long message reaches
 */
public record Use(String name, Routine bulk, List<Step> steps) {
    /** Some part of the work, with the routine that does it, or else with what the JDK's code always leaks in it. */
    public record Step(String part, Routine routine, String leak) {
    }

    /** @param part what the routine does in it */
    public static Use of(String name, String part, Routine bulk) {
        return new Use(name, bulk, List.of()).and(part, bulk);
    }

    public Use and(String part, Routine routine) {
        return with(steps.size(), new Step(part, routine, null));
    }

    /** For a part that comes before the others. */
    public Use after(String part, Routine routine) {
        return with(0, new Step(part, routine, null));
    }

    public Use leaking(String part, String leak) {
        return with(0, new Step(part, null, leak));
    }

    /** What is not constant-time in it. The function gives the kernels that serve a routine: its own, and those that it calls. */
    public List<String> leaks(Function<Routine, List<Kernel>> serving) {
        return steps.stream().flatMap(step -> (step.routine == null ? Stream.of(step.leak) : step.routine.leaks(serving))
                .map(leak -> step.part + ": " + leak)).distinct().toList();
    }

    private Use with(int place, Step step) {
        List<Step> all = new ArrayList<>(steps);
        all.add(place, step);
        return new Use(name, bulk, all);
    }
}
