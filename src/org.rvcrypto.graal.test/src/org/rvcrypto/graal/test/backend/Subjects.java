// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.rvcrypto.graal.test.jvm.Vm;

/** The methods that a check has Graal compile. */
final class Subjects {
    /** A subject stores {@code inCompiledCode()} here, which only Graal's code finds true. */
    static boolean compiled;

    private Subjects() {
    }

    interface Check {
        void run() throws Throwable;
    }

    /** A test may have the name of its subject, and has no parameters. */
    static Method method(Class<?> holder, String name) {
        return Stream.of(holder.getDeclaredMethods()).filter(method -> method.getName().equals(name))
                .max(Comparator.comparingInt(Method::getParameterCount)).orElseThrow();
    }

    static void compile(Class<?> holder, String... names) throws InterruptedException {
        for (String name : names) {
            Vm.compile(method(holder, name), 4);
        }
    }

    /** Runs the check in the interpreter, which also resolves what it uses, and then on Graal's code, which must survive it. */
    static void beforeAndAfter(Class<?> holder, Check check, String... names) throws Throwable {
        check.run();
        compile(holder, names);
        compiled = false;
        check.run();
        assertTrue("the check ended in the interpreter", compiled);
        for (String name : names) {
            assertEquals("the tier of " + name, 4, Vm.tier(method(holder, name)));
        }
    }

    /** Runs a copy of the task on each thread, and the disturbance on this one until they have all ended. */
    static void inThreads(int count, Thread.Builder kind, Check task, Check disturbance) throws Throwable {
        AtomicReference<Throwable> failure = new AtomicReference<>();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            threads.add(kind.start(() -> {
                try {
                    task.run();
                } catch (Throwable thrown) {
                    failure.set(thrown);
                }
            }));
        }
        for (Thread thread : threads) {
            while (!thread.join(Duration.ofMillis(20))) {
                disturbance.run();
            }
        }
        if (failure.get() != null) {
            throw failure.get();
        }
    }
}
