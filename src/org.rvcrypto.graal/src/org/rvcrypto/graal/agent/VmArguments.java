// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.jar.JarFile;
import jdk.internal.misc.VM;

/**
 * Reads the JVM's options from the JDK's internals, as the management API would take longer than a whole start-up. The class that does so is
 * defined by a loader of its own, so that the application, which shares the agent's module, gains no access.
 */
final class VmArguments extends ClassLoader {
    /** Runs in the module of a {@link VmArguments}. */
    public static final class Reader implements Supplier<String[]> {
        @Override
        public String[] get() {
            return VM.getRuntimeArguments();
        }
    }

    private VmArguments() {
        super(null);
    }

    static boolean askForBatchCompilation(Instrumentation instrumentation) {
        boolean batch = false;
        for (String argument : new VmArguments().read(instrumentation)) {
            if (argument.equals("-Xbatch") || argument.equals("-XX:-BackgroundCompilation") || argument.equals("-XX:+BackgroundCompilation")) {
                batch = !argument.startsWith("-XX:+");
            }
        }
        return batch;
    }

    private String[] read(Instrumentation instrumentation) {
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of("jdk.internal.misc", Set.of(getUnnamedModule())), Map.of(),
                Set.of(), Map.of());
        try (JarFile jar = new JarFile(GraalLayer.agentJar().toFile(), false)) {
            byte[] bytes = jar.getInputStream(jar.getEntry("org/rvcrypto/graal/agent/VmArguments$Reader.class")).readAllBytes();
            return (String[]) ((Supplier<?>) defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance()).get();
        } catch (IOException | ReflectiveOperationException e) {
            return new String[0];
        }
    }
}
