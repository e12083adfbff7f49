// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;

/**
 * The Java agent of {@code --jit crypto}. Its argument lists the JDK classes that have intrinsics. The first of them to load starts Graal on
 * a background thread, so a program that uses none pays only for this package. Under {@code --jit graal} the argument is top-tier, and the
 * agent only checks the collector.
 *
 * <p>CRC32 is always loaded, as the JDK checks every class from a jar with it, this one included. It counts as used once a class that names
 * it loads.
 *
 * <p>This code runs before every main method: it has no lambdas and no other invokedynamic, whose first use costs more than all the rest.
 */
public final class Agent implements ClassFileTransformer {
    private static final String CRC32 = "java/util/zip/CRC32";

    private static Agent instance;

    private final Instrumentation instrumentation;
    /** Internal names, as a transformer gets them. */
    private final Set<String> awaited = ConcurrentHashMap.newKeySet();
    private final ClassName crc32 = new ClassName(CRC32);
    private final InstallerThread installer;

    private Agent(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
        this.installer = new InstallerThread(instrumentation);
    }

    public static void premain(String classes, Instrumentation instrumentation) throws InterruptedException, ReflectiveOperationException {
        if ("top-tier".equals(classes)) {
            Class.forName("org.rvcrypto.graal.hotspot.TopTier").getMethod("admit").invoke(null);
        } else if (classes == null || classes.isEmpty()) {
            InstallerThread.giveUp("the agent needs its argument; take the options from `rvcrypto flags`");
        } else if (instance == null) {
            instance = new Agent(instrumentation);
            instance.start(classes.split(","));
        }
    }

    /** Makes sure that no class starts the installer from now on. Returns null if there is no agent. */
    static Instrumentation standDown() {
        if (instance == null) {
            return null;
        }
        instance.instrumentation.removeTransformer(instance);
        return instance.instrumentation;
    }

    private void start(String[] classes) throws InterruptedException {
        String eager = System.getProperty("rvcrypto.eager");
        if (eager != null && !eager.equalsIgnoreCase("true") && !eager.equalsIgnoreCase("false")) {
            InstallerThread.giveUp("rvcrypto.eager is '" + eager + "'; it takes true or false");
            return;
        }
        if (Boolean.parseBoolean(eager)) {
            installNow(classes);
            return;
        }
        CommandLine start = CommandLine.read();
        if (eager == null && start.mayAskForBatchCompilation() && VmArguments.askForBatchCompilation(instrumentation)) {
            installNow(classes);
            return;
        }
        for (String name : classes) {
            awaited.add(name.replace('.', '/'));
        }
        instrumentation.addTransformer(this);
        if (start.mayNameAnotherAgent()) {
            noticeThoseLoadedAlready(classes);
        }
    }

    private void installNow(String[] classes) throws InterruptedException {
        for (String name : classes) {
            installer.request(name);
        }
        installer.awaitIdle();
    }

    private void noticeThoseLoadedAlready(String[] classes) {
        Set<String> names = Set.of(classes);
        for (Class<?> loaded : instrumentation.getInitiatedClasses(null)) {
            if (names.contains(loaded.getName()) && !loaded.getName().replace('.', '/').equals(CRC32)) {
                noticed(loaded.getName().replace('.', '/'));
            }
        }
    }

    /** Changes no class. */
    @Override
    public byte[] transform(Module module, ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (loader == null && name != null) {
            noticed(name);
        }
        if (awaited.contains(CRC32) && crc32.isIn(bytes)) {
            noticed(CRC32);
        }
        return null;
    }

    private void noticed(String internalName) {
        if (awaited.remove(internalName)) {
            installer.request(internalName.replace('/', '.'));
            if (awaited.isEmpty()) {
                instrumentation.removeTransformer(this);
            }
        }
    }
}
