// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.util.List;
import jdk.internal.module.Modules;

/** The JDK's packages that the runtime uses or reflects on. Whoever starts the runtime exports jdk.internal.module to it. */
public final class JdkPackages {
    private static final List<String> OF_BASE = List.of("jdk.internal.misc", "jdk.internal.access", "jdk.internal.loader", "java.util",
            "java.util.zip", "com.sun.crypto.provider", "sun.security.provider", "sun.security.ec", "sun.security.ec.ed", "sun.security.ec.point",
            "sun.security.util", "sun.security.util.math", "sun.security.util.math.intpoly");
    private static final List<String> OF_JVMCI = List.of("jdk.vm.ci.code", "jdk.vm.ci.code.site", "jdk.vm.ci.hotspot", "jdk.vm.ci.meta",
            "jdk.vm.ci.riscv64", "jdk.vm.ci.runtime");

    private JdkPackages() {
    }

    /** Each way into the runtime begins with this. Returns whether the JVM has JVMCI's module. */
    public static boolean open() {
        Module runtime = JdkPackages.class.getModule();
        for (String name : OF_BASE) {
            Modules.addOpens(Object.class.getModule(), name, runtime);
        }
        Module jvmci = ModuleLayer.boot().findModule("jdk.internal.vm.ci").orElse(null);
        for (String name : jvmci == null ? List.<String>of() : OF_JVMCI) {
            Modules.addExports(jvmci, name, runtime);
        }
        return jvmci != null;
    }
}
