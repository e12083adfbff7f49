// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;

/** Where the JVM enters. The JDK's classes will call the runtime, so that must be the boot loader's. */
public final class Premain {
    private Premain() {
    }

    public static void premain(String triggers, Instrumentation instrumentation) throws IOException, ReflectiveOperationException {
        if (Premain.class.getClassLoader() != null) {
            BootCopy.make(instrumentation);
        }
        Agent.start(triggers, instrumentation);
    }
}
