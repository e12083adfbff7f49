// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jdk.internal.misc.Unsafe;

/**
 * Gives the runtime's classes to the boot loader where -Xbootclasspath/a has not: that option would make the JVM refuse a class-data archive
 * of the application's. The class that does so has a loader of its own, so that the application gains no access to the JDK's internals.
 */
final class BootCopy extends ClassLoader {
    private static final String PACKAGE = "org/rvcrypto/graal/runtime/agent/";

    /** Runs in the module of a {@link BootCopy}. */
    public static final class Definer implements Function<byte[], Class<?>> {
        @Override
        public Class<?> apply(byte[] bytes) {
            return Unsafe.getUnsafe().defineClass(null, bytes, 0, bytes.length, null, null);
        }
    }

    private static boolean made;

    private BootCopy() {
        super(null);
    }

    /** The options may be given twice. */
    static void make(Instrumentation instrumentation) throws IOException, ReflectiveOperationException {
        if (!made) {
            made = true;
            new BootCopy().define(instrumentation);
        }
    }

    @SuppressWarnings("unchecked")
    private void define(Instrumentation instrumentation) throws IOException, ReflectiveOperationException {
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of("jdk.internal.misc", Set.of(getUnnamedModule())), Map.of(),
                Set.of(), Map.of());
        Path agent = Path.of(URI.create(BootCopy.class.getProtectionDomain().getCodeSource().getLocation().toString()));
        try (ZipFile jar = new ZipFile(agent.resolveSibling("runtime.jar").toFile())) {
            byte[] own = jar.getInputStream(jar.getEntry(PACKAGE + "BootCopy$Definer.class")).readAllBytes();
            Function<byte[], Class<?>> definer = (Function<byte[], Class<?>>) defineClass(null, own, 0, own.length).getConstructor().newInstance();
            Module runtime = null;
            // The jar has each class behind its supertypes, and begins with one that has none of JVMCI's.
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (!entry.getName().startsWith(PACKAGE + "BootCopy") && !entry.getName().startsWith(PACKAGE + "Premain")) {
                    Class<?> defined = definer.apply(jar.getInputStream(entry).readAllBytes());
                    if (runtime == null) {
                        runtime = defined.getModule();
                        exportSupertypes(instrumentation, runtime);
                    }
                }
            }
        }
    }

    /** The launcher leaves JVMCI's module out only together with -Xbootclasspath/a. */
    private static void exportSupertypes(Instrumentation instrumentation, Module runtime) {
        instrumentation.redefineModule(ModuleLayer.boot().findModule("jdk.internal.vm.ci").orElseThrow(), Set.of(),
                Map.of("jdk.vm.ci.meta", Set.of(runtime)), Map.of(), Set.of(), Map.of());
    }
}
