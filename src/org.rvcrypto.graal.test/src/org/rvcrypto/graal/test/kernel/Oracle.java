// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.rvcrypto.graal.descriptor.Routine;

/**
 * How the tests know what an intrinsic must give: by {@code Reference}, the host's JDK and Bouncy Castle. No kernel has a part in it.
 *
 * @param granule it takes lengths that are multiples of this
 * @param operations for a kernel that does whole operations, how many kinds there are. The variant picks one, and the length means nothing.
 * @param secret the kinds that work on secrets
 * @param model its contract on the memory of a self-test
 */
record Oracle(int granule, int operations, List<Integer> secret, Exercise exercise, ToIntFunction<ModelCall> model) {
    private static final List<Map<Routine, Oracle>> FAMILIES = List.of(AesOracles.ALL, HashExercises.ORACLES, DigestExercises.ORACLES,
            ChaChaExercise.ORACLES, BigNumberExercises.ORACLES, Base64Exercises.ORACLES, CurveOracles.ALL, PowerOracle.ALL,
            MacOracles.ALL, LatticeOracles.ALL, MessageOracles.ALL);

    Oracle(int granule, Exercise exercise, ToIntFunction<ModelCall> model) {
        this(granule, 0, List.of(), exercise, model);
    }

    static Oracle of(Routine routine) {
        return FAMILIES.stream().map(family -> family.get(routine)).filter(Objects::nonNull).findFirst()
                .orElseThrow(() -> new AssertionError(routine + " has no oracle"));
    }
}
