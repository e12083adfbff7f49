// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.ArrayList;
import java.util.List;

/** What a kernel computes: an intrinsic of the JDK's crypto, or a routine on arrays. */
public sealed interface Contract permits Routine, ArrayRoutine {
    /** The name in properties, logs and profiles. */
    String publicName();

    Class<?> resultType();

    /** An address counts as a long. */
    Class<?>[] parameterTypes();

    /** The place in {@link #all}. */
    int index();

    static List<Contract> all() {
        List<Contract> all = new ArrayList<>(List.of(Routine.values()));
        all.addAll(List.of(ArrayRoutine.values()));
        return all;
    }
}
