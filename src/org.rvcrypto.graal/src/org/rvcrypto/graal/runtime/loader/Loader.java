// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import jdk.vm.ci.code.BailoutException;
import org.rvcrypto.graal.runtime.KernelReport;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/**
 * Installs an algorithm's roots in the thread that first uses it, before its first call. A daemon thread then looks whether they are still
 * in place, and takes over whatever a lack of memory has held up. The application goes on whatever happens here.
 */
public final class Loader implements Runnable {
    private static final long WATCH_MILLIS = 25;
    private static final long RETRY_MILLIS = 1000;
    /** A caller may hold any lock, even one that the loader needs. Then it goes on, at last, with the JDK's code. */
    private static final int PATIENCE_SECONDS = 60;

    private static final Loader INSTANCE = new Loader();

    private final ReentrantLock lock = new ReentrantLock();
    /** Binary names. It has a lock of its own. */
    private final List<String> arrivals = new ArrayList<>();
    private int arrivalsSeen;
    private RootInstaller installer;
    private boolean watched;
    private volatile boolean ended;

    private Loader() {
    }

    /** Returns once the intrinsics that these classes trigger are in place. With none, it only starts the runtime. */
    public static void arrive(String... classNames) {
        INSTANCE.add(classNames);
    }

    /** Says why, and installs nothing from now on. */
    public static void giveUp(String reason) {
        if (INSTANCE.end()) {
            KernelReport.say("running without kernels: ".concat(reason));
        }
    }

    /** As {@link #giveUp}, for a caller that has said so itself. */
    public static void standDown() {
        INSTANCE.end();
    }

    private synchronized boolean end() {
        boolean first = !ended;
        ended = true;
        return first;
    }

    private void add(String[] classNames) {
        synchronized (arrivals) {
            Collections.addAll(arrivals, classNames);
        }
        // The loader's own work may initialise a trigger, and will find it in the list.
        if (!ended && !lock.isHeldByCurrentThread() && awaitLock()) {
            try {
                work();
            } finally {
                lock.unlock();
            }
        }
    }

    /** An interrupt is the application's, and stays for it. A thread that is starting Graal leaves its triggers to whoever waits for that. */
    private boolean awaitLock() {
        boolean interrupted = false;
        try {
            for (int left = PATIENCE_SECONDS; left > 0 && (HostVm.monitor() == null || !Thread.holdsLock(HostVm.monitor())); left--) {
                try {
                    if (lock.tryLock(1, TimeUnit.SECONDS)) {
                        return true;
                    }
                } catch (InterruptedException e) {
                    interrupted = true;
                    left++;
                }
            }
            return false;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Returns false if it should be tried again later. */
    private boolean work() {
        try {
            if (ended) {
                return true;
            } else if (!watched) {
                watch();
            }
            if (installer == null) {
                installer = new RootInstaller(Admission.get());
            }
            takeArrivals();
            do {
                installer.update();
            } while (takeArrivals());
        } catch (Unavailable e) {
            giveUp(e.getMessage());
        } catch (RuntimeException | Error e) {
            if (isPassing(e)) {
                return false;
            }
            giveUp(e.toString());
            if (Boolean.getBoolean("rvcrypto.log")) {
                e.printStackTrace();
            }
        }
        return true;
    }

    /** HotSpot bails out when its code cache is full, or when an agent has just redefined a class. */
    private static boolean isPassing(Throwable thrown) {
        return thrown instanceof OutOfMemoryError || thrown instanceof StackOverflowError || thrown instanceof BailoutException;
    }

    private boolean takeArrivals() {
        synchronized (arrivals) {
            boolean any = arrivalsSeen < arrivals.size();
            for (; arrivalsSeen < arrivals.size(); arrivalsSeen++) {
                installer.want(arrivals.get(arrivalsSeen));
            }
            return any;
        }
    }

    /** The thread takes neither the caller's group nor its loader, which it would keep alive. */
    private void watch() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        Thread watcher = new Thread(group, this, "rvcrypto-watcher", 0, false);
        watcher.setDaemon(true);
        watcher.setContextClassLoader(null);
        watcher.start();
        watched = true;
    }

    @Override
    public void run() {
        long pause = WATCH_MILLIS;
        while (!ended) {
            // Some applications interrupt every thread that they find. This one has nothing to cancel.
            Thread.interrupted();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
            if (lock.tryLock()) {
                try {
                    pause = work() ? WATCH_MILLIS : RETRY_MILLIS;
                } finally {
                    lock.unlock();
                }
            }
        }
    }
}
