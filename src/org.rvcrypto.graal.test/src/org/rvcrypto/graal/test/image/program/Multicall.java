// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/** The main class of the test image. Its first argument is the class to run, which the tests' reachability-metadata.json must name. */
public final class Multicall {
    private Multicall() {
    }

    public static void main(String[] arguments) throws Throwable {
        try {
            Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
