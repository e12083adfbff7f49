// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.agent;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** A quick look at how the process was started, which spares the usual start two slow questions to the JVM. In doubt, the answers are yes. */
final class CommandLine {
    private final String text;

    private CommandLine(String text) {
        this.text = text;
    }

    static CommandLine read() {
        try {
            String arguments = contents("/proc/self/cmdline");
            StringBuilder text = new StringBuilder(arguments).append(contents("/proc/self/environ"));
            for (String argument : arguments.split("\0")) {
                if (argument.startsWith("@")) {
                    text.append(contents(argument.substring(1)));
                }
            }
            return new CommandLine(System.getProperty("sun.java.launcher") == null ? null : text.toString());
        } catch (IOException e) {
            return new CommandLine(null);
        }
    }

    boolean mayAskForBatchCompilation() {
        return isIncomplete() || text.contains("-Xbatch") || text.contains("BackgroundCompilation");
    }

    boolean mayNameAnotherAgent() {
        return isIncomplete() || text.indexOf("-javaagent") != text.lastIndexOf("-javaagent") || text.contains("-agent");
    }

    private boolean isIncomplete() {
        return text == null || text.contains("JDK_JAVA_OPTIONS=") || text.contains("VMOptionsFile") || text.contains("-XX:Flags");
    }

    /** The JVM has emptied a pipe already, and opening one could block. */
    private static String contents(String name) throws IOException {
        if (!new File(name).isFile()) {
            throw new FileNotFoundException(name);
        }
        try (InputStream file = new FileInputStream(name)) {
            return new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }
}
