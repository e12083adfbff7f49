// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.lang.reflect.Executable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.rvcrypto.graal.runtime.JdkMethod;

/** Finds each method once. Pins and roots name the same ones many times over. */
final class JdkMethods {
    private static final Map<String, Executable> FOUND = new ConcurrentHashMap<>();

    private JdkMethods() {
    }

    /** Takes what {@link JdkMethod#qualified} gives. Null if this JDK has no such method. */
    static Executable find(String qualified) {
        Executable method = FOUND.get(qualified);
        if (method == null) {
            method = JdkMethod.parse(qualified).find();
            if (method != null) {
                FOUND.put(qualified, method);
            }
        }
        return method;
    }
}
