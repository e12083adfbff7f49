// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package jdk.test.whitebox;

import java.lang.reflect.Executable;

/** The few of HotSpot's test functions (-XX:+WhiteBoxAPI) that the guests call. HotSpot fixes the names of the class and of its methods. */
public final class WhiteBox {
    static {
        registerNatives();
    }

    private static native void registerNatives();

    public native void youngGC();

    public native void fullGC();

    public native boolean supportsConcurrentGCBreakpoints();

    public native void concurrentGCAcquireControl0();

    public native void concurrentGCReleaseControl0();

    public native boolean concurrentGCRunTo0(String breakpoint);

    public native void concurrentGCRunToIdle0();

    public native int deoptimizeFrames(boolean invalidate);

    public native int deoptimizeMethod0(Executable method, boolean osr);

    public native int getMethodCompilationLevel0(Executable method, boolean osr);

    public native boolean enqueueMethodForCompilation0(Executable method, int tier, int bci);

    public native boolean isMethodQueuedForCompilation0(Executable method);
}
