// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Arrays;

/** Runs the main method of a class in the package tools, inside the layer that holds Graal. It needs the agent, and installs no kernel. */
public final class Tool {
    private Tool() {
    }

    /** The first argument is the class's name below that package. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Instrumentation instrumentation = Agent.standDown();
        if (instrumentation == null || arguments.length == 0) {
            exit("start a tool through bin/rvcrypto");
        }
        try {
            GraalLayer.load(instrumentation, "org.rvcrypto.graal.tools." + arguments[0]).getMethod("main", String[].class)
                    .invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
        } catch (IOException e) {
            exit(e.getMessage());
        }
    }

    private static void exit(String reason) {
        System.err.println("rvcrypto: " + reason);
        System.exit(1);
    }
}
