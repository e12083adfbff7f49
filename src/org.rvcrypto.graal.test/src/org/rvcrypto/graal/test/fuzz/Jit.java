// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.fuzz;

import java.lang.reflect.Method;
import jdk.vm.ci.hotspot.HotSpotCompilationRequest;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCI;
import jdk.vm.ci.runtime.JVMCICompiler;

/** Has Graal compile a method on the calling thread. */
final class Jit {
    private static final int TOP_TIER = 4;

    private Jit() {
    }

    /** Makes Graal's code the method's default code. */
    static void install(Method method) {
        HotSpotCompilationRequest request = new HotSpotCompilationRequest(resolve(method), JVMCICompiler.INVOCATION_ENTRY_BCI, 0);
        Object failure = JVMCI.getRuntime().getCompiler().compileMethod(request).getFailure();
        if (failure != null || !isInstalled(method)) {
            throw new AssertionError("Graal installed no code for " + method.getName() + ": " + failure);
        }
    }

    static boolean isInstalled(Method method) {
        return resolve(method).hasCompiledCodeAtLevel(TOP_TIER);
    }

    static boolean isInterpreted(Method method) {
        return !resolve(method).hasCompiledCode();
    }

    /** Discards the method's code and gives it an empty profile, in which the VM notes where exceptions occur. */
    static void startProfile(Method method) {
        resolve(method).reprofile();
    }

    private static HotSpotResolvedJavaMethod resolve(Method method) {
        return (HotSpotResolvedJavaMethod) JVMCI.getRuntime().getHostJVMCIBackend().getMetaAccess().lookupJavaMethod(method);
    }
}
