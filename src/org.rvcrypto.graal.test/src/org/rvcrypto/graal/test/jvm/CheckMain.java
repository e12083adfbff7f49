// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The guest's half of {@link GuestRunner}. Each check leaves a file of its name: empty, or with what it threw. */
public final class CheckMain {
    static final String NOTE = "note: ";

    private CheckMain() {
    }

    /** The arguments are the folder for those files, and the checks as class#method,... */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        for (String check : arguments[1].split(",")) {
            Class<?> checks = Class.forName(check.split("#")[0]);
            String name = check.split("#")[1];
            System.out.println("check ".concat(name));
            StringWriter verdict = new StringWriter();
            try {
                checks.getMethod(name).invoke(checks.getConstructor().newInstance());
            } catch (InvocationTargetException e) {
                e.getCause().printStackTrace(new PrintWriter(verdict));
            }
            Files.writeString(Path.of(arguments[0], name), verdict.toString());
        }
        // A failed check may have left threads behind.
        System.exit(0);
    }

    /** Prints a line that the host shows even if all checks pass. */
    public static void note(String line) {
        System.out.println(NOTE.concat(line));
    }
}
