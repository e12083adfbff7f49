// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import java.time.ZoneId;
import java.util.Locale;

/** Prints the time zone, then the locales for display and for formats. */
public final class Surroundings {
    private Surroundings() {
    }

    public static void main(String[] arguments) {
        System.out.println(ZoneId.systemDefault());
        System.out.println(Locale.getDefault(Locale.Category.DISPLAY) + " " + Locale.getDefault(Locale.Category.FORMAT));
    }
}
