// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

/** Ties prepared code to the runtime that was built with it. */
public final class Build {
    private Build() {
    }

    /** A hash of the product and of Graal. It takes the place of this text when the jars are assembled. */
    public static String id() {
        return "unassembled";
    }
}
