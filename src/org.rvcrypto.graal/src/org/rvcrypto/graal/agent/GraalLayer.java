// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Loads the product and Graal's jars, which lie beside the agent's, into a module layer that the application cannot see. */
public final class GraalLayer {
    private static final String PRODUCT = "org.rvcrypto.graal";
    private static final String GRAAL = "jdk.graal.compiler";
    private static final int JDK_VERSION = 25;

    private GraalLayer() {
    }

    static Path agentJar() throws IOException {
        try {
            return Path.of(GraalLayer.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    /** @throws IOException with a message for the user */
    static Class<?> load(Instrumentation instrumentation, String className) throws IOException, ClassNotFoundException {
        String architecture = System.getProperty("os.arch");
        if (Runtime.version().feature() != JDK_VERSION || !architecture.equals("riscv64")) {
            throw new IOException("this is JDK " + Runtime.version().feature() + " on " + architecture + ", not JDK " + JDK_VERSION + " on riscv64");
        }
        ModuleLayer boot = ModuleLayer.boot();
        Module jvmci = boot.findModule("jdk.internal.vm.ci").orElse(null);
        Path libraries = agentJar().resolveSibling("lib");
        ModuleFinder jars = ModuleFinder.of(agentJar().resolveSibling("rvcrypto.jar"), libraries);
        if (jvmci == null || jars.find(GRAAL).isEmpty()) {
            throw new IOException(jvmci == null ? "JVMCI is off; take the options from `rvcrypto flags`" : "Graal is missing from " + libraries);
        }
        Configuration modules = boot.configuration().resolve(jars, ModuleFinder.of(), Set.of(PRODUCT, GRAAL));
        ModuleLayer.Controller controller = ModuleLayer.defineModulesWithOneLoader(modules, List.of(boot), ClassLoader.getPlatformClassLoader());
        ModuleLayer layer = controller.layer();
        Module product = layer.findModule(PRODUCT).orElseThrow();
        Module graal = layer.findModule(GRAAL).orElseThrow();
        for (String name : graal.getPackages()) {
            controller.addExports(graal, name, product);
        }
        open(instrumentation, jvmci, jvmci.getPackages(), layer.modules());
        open(instrumentation, Object.class.getModule(), Set.of("jdk.internal.misc"), Set.of(graal));
        // With this one, the product opens what else it needs.
        open(instrumentation, Object.class.getModule(), Set.of("jdk.internal.module"), Set.of(product));
        // An application's -ea is not meant for its compiler. Assertions for a named package stay on.
        product.getClassLoader().setDefaultAssertionStatus(false);
        Thread.currentThread().setContextClassLoader(product.getClassLoader());
        return product.getClassLoader().loadClass(className);
    }

    private static void open(Instrumentation instrumentation, Module module, Set<String> packages, Set<Module> readers) {
        Map<String, Set<Module>> opens = new HashMap<>();
        for (String name : packages) {
            opens.put(name, readers);
        }
        instrumentation.redefineModule(module, Set.of(), opens, opens, Set.of(), Map.of());
    }
}
