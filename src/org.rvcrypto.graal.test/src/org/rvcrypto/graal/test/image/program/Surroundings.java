// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import java.time.ZoneId;
import java.util.Locale;

/** Prints the time zone, the locales for display and for formats, the number of processors and the most heap. */
public final class Surroundings {
    private Surroundings() {
    }

    public static void main(String[] arguments) {
        System.out.println(ZoneId.systemDefault());
        System.out.println(Locale.getDefault(Locale.Category.DISPLAY) + " " + Locale.getDefault(Locale.Category.FORMAT));
        System.out.println(Runtime.getRuntime().availableProcessors());
        System.out.println(Runtime.getRuntime().maxMemory());
    }
}
