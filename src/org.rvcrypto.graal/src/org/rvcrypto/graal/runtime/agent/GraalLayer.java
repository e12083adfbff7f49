// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.rvcrypto.graal.runtime.loader.JdkPackages;
import org.rvcrypto.graal.runtime.loader.JvmKernels;

/** Loads the product and Graal's jars, into a module layer, for a {@link Tool}. */
final class GraalLayer {
    private static final String PRODUCT = "org.rvcrypto.graal";
    private static final String GRAAL = "jdk.graal.compiler";

    private GraalLayer() {
    }

    /** @throws IOException with a message for the user */
    static Class<?> load(Instrumentation instrumentation, String className) throws IOException, ClassNotFoundException {
        JdkPackages.open();
        ModuleLayer boot = ModuleLayer.boot();
        Module jvmci = boot.findModule("jdk.internal.vm.ci").orElse(null);
        Path libraries = JvmKernels.product().resolve("lib");
        ModuleFinder jars = ModuleFinder.of(libraries.resolveSibling("rvcrypto.jar"), libraries);
        if (jvmci == null || jars.find(GRAAL).isEmpty()) {
            throw new IOException(jvmci == null ? "this JVM lacks the module jdk.internal.vm.ci" : "Graal is missing from " + libraries);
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
        open(instrumentation, Object.class.getModule(), Set.of("jdk.internal.misc", "jdk.internal.access"), Set.of(graal, product));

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
