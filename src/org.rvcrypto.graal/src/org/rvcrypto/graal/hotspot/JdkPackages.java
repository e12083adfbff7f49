// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import java.util.List;
import jdk.internal.module.Modules;

/** The packages of java.base that the product uses or reflects on. Whoever loads the product exports jdk.internal.module to it. */
public final class JdkPackages {
    private static final List<String> NAMES = List.of("jdk.internal.misc", "jdk.internal.access", "java.util", "java.util.zip",
            "com.sun.crypto.provider", "sun.security.provider");

    private JdkPackages() {
    }

    /** Each way into the product begins with this. */
    public static void open() {
        for (String name : NAMES) {
            Modules.addOpens(Object.class.getModule(), name, JdkPackages.class.getModule());
        }
    }
}
