// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.util.Random;

/** Where a caller keeps its input and its output. */
enum Layout {
    ARRAYS, IN_PLACE, OUTPUT_BEFORE, OUTPUT_AFTER, HEAP_BUFFERS, READ_ONLY, TO_DIRECT, FROM_DIRECT, DIRECT, DIRECT_IN_PLACE, DIRECT_OUTPUT_BEFORE;

    boolean readsDirect() {
        return compareTo(FROM_DIRECT) >= 0;
    }

    boolean writesDirect() {
        return this == TO_DIRECT || compareTo(DIRECT) >= 0;
    }

    boolean usesArrays() {
        return compareTo(OUTPUT_AFTER) <= 0;
    }

    boolean sharesMemory() {
        return this != ARRAYS && usesArrays() || compareTo(DIRECT_IN_PLACE) >= 0;
    }

    /** How far the output starts behind the input, where they share memory. The JDK copies the input unless that is -32 or less. */
    int shift(Random random) {
        return switch (this) {
            case OUTPUT_BEFORE, DIRECT_OUTPUT_BEFORE -> random.nextBoolean() ? -32 : -random.nextInt(1, Call.MARGIN);
            case OUTPUT_AFTER -> random.nextInt(1, Call.MARGIN);
            default -> 0;
        };
    }
}
