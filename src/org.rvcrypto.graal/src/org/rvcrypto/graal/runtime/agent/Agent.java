// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import org.rvcrypto.graal.runtime.loader.Loader;

/**
 * Tells the {@link Loader} when an algorithm comes into use. Its argument lists the JDK classes that show that, the triggers. Each gets a
 * call of {@link #initialised} at the end of its initialiser, which no thread can get past before the roots are in place.
 *
 * <p>CRC32 and BigInteger are exceptions: the JDK checks every class from a jar with the one, and programs of every kind count with the other.
 * They are in use once another class loads that names CRC32, or a method of BigInteger that raises to a power.
 *
 * <p>This code runs before every main method: it has no lambdas and no other invokedynamic, whose first use costs more than all the rest.
 */
public final class Agent implements ClassFileTransformer {
    private static final String CRC32 = "java.util.zip.CRC32";
    private static final String BIG_INTEGER = "java.math.BigInteger";
    private static final Map<String, String> TRIGGER_BY_MENTION = Map.of("java/util/zip/CRC32", CRC32, "modPow", BIG_INTEGER,
            "probablePrime", BIG_INTEGER, "isProbablePrime", BIG_INTEGER, "nextProbablePrime", BIG_INTEGER);
    /** The launcher's, which is loaded before an agent only if an AOT cache has loaded the application's classes too. */
    private static final String SIGN_OF_PRELOADING = "sun.launcher.LauncherHelper";

    private static volatile Agent instance;

    private final Instrumentation instrumentation;
    /** The triggers that get a call, and those that have it, by their internal names. A class must keep its call when it is redefined. */
    private final Set<String> toHook = new HashSet<>();
    private final Set<String> hooked = ConcurrentHashMap.newKeySet();
    private final Set<String> unmentioned = ConcurrentHashMap.newKeySet();
    private final Mentions mentions = new Mentions(TRIGGER_BY_MENTION.keySet());
    private volatile boolean exported;

    private Agent(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    /** Only the first call counts. Without triggers, the agent only serves a {@link Tool}. */
    public static void start(String triggers, Instrumentation instrumentation) {
        if (instance == null) {
            instance = new Agent(instrumentation);
            if (triggers != null && !triggers.isEmpty()) {
                instance.watch(triggers.split(","));
            }
        }
    }

    /** The end of a trigger's initialiser. It never throws. */
    public static void initialised(Class<?> trigger) {
        Agent agent = instance;
        if (agent != null) {
            agent.arrive(trigger.getName());
        }
    }

    /** Makes sure that nothing is installed, and lets the runtime open what it needs. Returns null if there is no agent. */
    static Instrumentation standDown() {
        if (instance == null) {
            return null;
        }
        Loader.standDown();
        instance.export();
        return instance.instrumentation;
    }

    private void watch(String[] triggers) {
        for (String name : triggers) {
            if (name.equals(CRC32) || name.equals(BIG_INTEGER)) {
                unmentioned.add(name);
            } else {
                toHook.add(name.replace('.', '/'));
            }
        }
        loadHandleHolders();
        // With a transformer, HotSpot would open the runtime's jar to show it this class.
        Class.forName(Agent.class.getModule(), "org.rvcrypto.graal.runtime.agent.ClassBytes");
        instrumentation.addTransformer(this);
        List<String> missed = comesFirst() ? new ArrayList<>() : loadedWithoutHook();
        if (missed.remove(SIGN_OF_PRELOADING)) {
            missed.addAll(unmentioned);
        }
        // A program that counts looks the counters up before its first call. A wrong value is reported by the loader.
        if (Boolean.getBoolean("rvcrypto.count") || !System.getProperty("rvcrypto.eager", "false").equalsIgnoreCase("false")) {
            arrive();
        }
        installNow(Boolean.getBoolean("rvcrypto.eager") ? Arrays.asList(triggers) : missed);
    }

    /** A class-data archive has richer versions of these than the JDK, and HotSpot does without them once there is a transformer. */
    private static void loadHandleHolders() {
        for (String name : new String[] {"DirectMethodHandle", "DelegatingMethodHandle", "Invokers", "LambdaForm"}) {
            Class.forName(Object.class.getModule(), "java.lang.invoke.".concat(name).concat("$Holder"));
        }
    }

    /** Another agent or an AOT cache would show among the system loader's classes. The JDK itself may have hashed modules. */
    private boolean comesFirst() {
        return instrumentation.getInitiatedClasses(ClassLoader.getSystemClassLoader()).length <= 1 && System.getProperty("jdk.module.path") == null
                && System.getProperty("jdk.module.upgrade.path") == null;
    }

    /** The agent sees no class that loads before it starts, or while its thread is in {@link #transform}. */
    private List<String> loadedWithoutHook() {
        Set<String> names = new HashSet<>(List.of(SIGN_OF_PRELOADING));
        for (String name : toHook) {
            names.add(name.replace('/', '.'));
        }
        List<String> missed = new ArrayList<>();
        for (Class<?> type : instrumentation.getInitiatedClasses(null)) {
            if (names.contains(type.getName()) && !hooked.contains(type.getName().replace('.', '/'))) {
                missed.add(type.getName());
            }
        }
        return missed;
    }

    /** For triggers that will not call, or should not be waited for. */
    private void installNow(List<String> triggers) {
        for (String name : triggers) {
            try {
                Class.forName(name, true, null);
                arrive(name);
            } catch (ClassNotFoundException e) {
                // A JDK without the class has no use for its roots.
                continue;
            }
        }
    }

    private void arrive(String... triggers) {
        try {
            export();
            Loader.arrive(triggers);
        } catch (VirtualMachineError e) {
            // The stack or the heap is full. That must not spoil the class that is being initialised.
            return;
        }
    }

    private void export() {
        if (!exported) {
            instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of("jdk.internal.module", Set.of(Agent.class.getModule())),
                    Map.of(), Set.of(), Map.of());
            exported = true;
        }
    }

    @Override
    public byte[] transform(Module module, ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (name == null || module == Agent.class.getModule() && name.startsWith("org/rvcrypto/")) {
            return null;
        } else if (loader == null && (redefined == null ? toHook : hooked).contains(name)) {
            hooked.add(name);
            return InitialiserHook.addTo(bytes);
        } else if (!unmentioned.isEmpty() && (module != Object.class.getModule() || mayMention(name))) {
            for (String mention : mentions.in(bytes)) {
                noteMention(TRIGGER_BY_MENTION.get(mention), name);
            }
        }
        return null;
    }

    /** For a class of java.base. Looking into all of those would cost a short job a tenth more. */
    public static boolean mayMention(String name) {
        return name.startsWith("java/util/zip/") || name.startsWith("sun/security/rsa/") || name.startsWith("sun/security/provider/DSA")
                || name.startsWith("com/sun/crypto/provider/DH");
    }

    private void noteMention(String trigger, String by) {
        if (unmentioned.contains(trigger) && !by.equals(trigger.replace('.', '/'))) {
            installNow(List.of(trigger));
            unmentioned.remove(trigger);
            // This thread may have installed the roots of other threads too, and loaded the triggers that they name.
            List<String> missed = hooked.isEmpty() ? new ArrayList<>() : loadedWithoutHook();
            missed.remove(SIGN_OF_PRELOADING);
            installNow(missed);
        }
    }
}
