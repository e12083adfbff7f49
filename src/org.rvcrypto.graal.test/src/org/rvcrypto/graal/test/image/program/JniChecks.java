// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.util.List;

/** An application's own JNI library, jni_checks.c. There are more arguments of each kind than registers, so the psABI's rules all apply. */
public class JniChecks {
    public static final String LIBRARY = "rvcrypto.test.jniLibrary";

    static {
        load();
    }

    public void argumentsGoToCAndBack() {
        assertEquals("[1.5, -2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.5, -11, \ufffc, -13, -14, 68719476736, text, 17.5, true]",
                relay(1.5, -2.5f, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5f, 10.5, (byte) -11, '\ufffc', (short) -13, -14, 1L << 36, "text", 17.5f, true));
    }

    public void anExceptionPassesThroughC() {
        assertThrows(NullPointerException.class,
                () -> relay(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, (byte) 0, 'c', (short) 0, 0, 0, null, 0, false));
    }

    @SuppressWarnings("restricted")
    private static void load() {
        System.load(System.getProperty(LIBRARY));
    }

    /** Calls {@link #describe}. */
    private static native String relay(double a, float b, double c, double d, double e, double f, double g, double h, float i, double j, byte k,
            char l, short m, int n, long o, String p, float q, boolean r);

    static String describe(double a, float b, double c, double d, double e, double f, double g, double h, float i, double j, byte k,
            char l, short m, int n, long o, String p, float q, boolean r) {
        System.gc();
        return List.of(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r).toString();
    }
}
