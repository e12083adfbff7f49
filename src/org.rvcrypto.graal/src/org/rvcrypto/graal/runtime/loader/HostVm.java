// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import jdk.internal.misc.InnocuousThread;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.runtime.JVMCIBackend;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/** This JVM, as JVMCI shows it. */
public record HostVm(HotSpotVMConfigAccess config, JVMCIBackend backend) {
    static final String WORKING_COLLECTORS = "G1, Parallel or Serial";

    private static volatile Object monitor;

    /** JVMCI looks for services through the thread's loader, and would open every jar of the application, under their locks. */
    private static final class WithoutClassPath extends ClassLoader {
        WithoutClassPath() {
            super(getPlatformClassLoader());
        }

        @Override
        public Enumeration<URL> getResources(String name) {
            return Collections.emptyEnumeration();
        }
    }

    static HostVm start() throws Unavailable {
        Thread thread = Thread.currentThread();
        // The JDK's own threads refuse any other loader, and have none of the application's.
        boolean ordinary = !(thread instanceof InnocuousThread);
        ClassLoader own = thread.getContextClassLoader();
        try {
            if (ordinary) {
                thread.setContextClassLoader(new WithoutClassPath());
            }
            HotSpotJVMCIRuntime jvmci = HotSpotJVMCIRuntime.runtime();
            monitor = jvmci;
            return new HostVm(new HotSpotVMConfigAccess(jvmci.getConfigStore()), jvmci.getHostJVMCIBackend());
        } catch (InternalError | UnsatisfiedLinkError e) {
            throw withoutJvmci();
        } finally {
            if (ordinary) {
                thread.setContextClassLoader(own);
            }
        }
    }

    /**
     * JVMCI's own, once it has started. Graal holds it while it starts and asks for the kernels, and JVMCI takes it to look a class up.
     * A lock of ours around such a look-up would deadlock with that.
     */
    static Object monitor() {
        return monitor;
    }

    static Unavailable withoutJvmci() {
        return new Unavailable("JVMCI is off, as it is under -Xint or Shenandoah; use " + WORKING_COLLECTORS
                + ", and the options from `rvcrypto flags`");
    }

    /** @throws Unavailable unless the JVM runs compiled code, with a collector that needs no barrier in it but those that Graal has here */
    void admit() throws Unavailable {
        if (!flag("UseG1GC") && !flag("UseParallelGC") && !flag("UseSerialGC")) {
            throw new Unavailable("JVMCI has no barriers for ZGC or Shenandoah on RISC-V; use " + WORKING_COLLECTORS);
        } else if (!flag("UseCompiler")) {
            throw new Unavailable("this JVM runs no compiled code (-Xint)");
        }
    }

    private boolean flag(String name) {
        return config.getFlag(name, Boolean.class, false);
    }
}
