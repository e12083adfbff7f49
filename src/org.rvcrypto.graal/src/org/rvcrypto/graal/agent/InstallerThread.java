// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.agent;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** The daemon thread that loads Graal, installs what is requested, and then looks twice a second whether it is all still in place. */
final class InstallerThread extends Thread {
    private static final long CHECK_MILLIS = 500;
    private static final long STACK_BYTES = 4 << 20;

    private final Instrumentation instrumentation;
    /** A request stays here until it is done. Guards the two fields below as well. */
    private final Deque<String> requests = new ArrayDeque<>();
    private boolean started;
    private boolean ended;
    private volatile Object installer;

    InstallerThread(Instrumentation instrumentation) {
        super(null, null, "rvcrypto-installer", STACK_BYTES, false);
        this.instrumentation = instrumentation;
        setDaemon(true);
    }

    static void giveUp(String reason) {
        System.err.println("rvcrypto: running without kernels: ".concat(reason));
    }

    void request(String className) {
        synchronized (requests) {
            requests.add(className);
            requests.notifyAll();
            if (!started) {
                started = true;
                start();
            }
        }
    }

    void awaitIdle() throws InterruptedException {
        synchronized (requests) {
            while (!ended && !requests.isEmpty()) {
                requests.wait();
            }
        }
    }

    @Override
    public void run() {
        try {
            installer = GraalLayer.load(instrumentation, "org.rvcrypto.graal.hotspot.Installer").getMethod("start").invoke(null);
            while (installer != null) {
                serve();
            }
        } catch (Throwable thrown) {
            // The application must go on whatever happens here. A checked exception carries a reason meant for the user.
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            giveUp(cause instanceof RuntimeException || cause instanceof Error ? cause.toString().split("\n")[0] : cause.getMessage());
            if (Boolean.getBoolean("rvcrypto.log") && (cause instanceof RuntimeException || cause instanceof Error)) {
                cause.printStackTrace();
            }
        } finally {
            synchronized (requests) {
                ended = true;
                requests.notifyAll();
            }
        }
    }

    @SuppressWarnings("unchecked")
    private void serve() {
        String className = nextRequest();
        if (className == null) {
            ((Runnable) installer).run();
            return;
        }
        ((Consumer<String>) installer).accept(className);
        synchronized (requests) {
            requests.remove();
            requests.notifyAll();
        }
    }

    /** Null if none comes in time. */
    private String nextRequest() {
        synchronized (requests) {
            try {
                if (requests.isEmpty()) {
                    requests.wait(CHECK_MILLIS);
                }
            } catch (InterruptedException e) {
                // Some applications interrupt every thread that they find. This one has nothing to cancel.
                return null;
            }
            return requests.peek();
        }
    }
}
