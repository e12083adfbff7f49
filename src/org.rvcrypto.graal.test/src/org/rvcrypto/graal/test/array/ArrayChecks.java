// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.array;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assert.fail;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import jdk.internal.misc.Unsafe;
import org.rvcrypto.graal.family.array.ArrayRoutines;
import org.rvcrypto.graal.test.jvm.Vm;

/** In the guest: callers that Graal has compiled, against the JDK's own Java loops, which it has not. */
public class ArrayChecks {
    private static final int GRAAL = 4;
    private static final int CALLS = 60;
    /** A null array, and the three ways in which a range can be wrong. */
    private static final int MOST_REASONS = 4;

    private final Random random = new Random(9);

    public void fills() throws Exception {
        check(JdkLoop.fills());
    }

    public void comparisons() throws Exception {
        check(JdkLoop.comparisons());
    }

    public void searches() throws Exception {
        check(JdkLoop.searches());
    }

    public void conversions() throws Exception {
        check(JdkLoop.conversions());
    }

    public void hashes() throws Exception {
        check(JdkLoop.hashes());
    }

    public void mismatchOnAndOffTheHeap() throws Throwable {
        Caller caller = Caller.of(JdkLoop.vectorizedMismatch());
        caller.handle().invoke(null, 0L, null, 0L, 0, 0);
        Vm.compile(caller.method(), GRAAL);
        long before = Vm.calls(ArrayRoutines.MISMATCH.publicName());
        byte[] bytes = new byte[512];
        random.nextBytes(bytes);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment other = arena.allocate(bytes.length);
            for (int i = 0; i < 4 * CALLS; i++) {
                int scale = i % 4;
                int length = random.nextInt(50);
                int offset = random.nextInt(16);
                int differing = random.nextInt(1 + (length << scale) * 3 / 2);
                MemorySegment copy = other.asSlice(random.nextInt(16));
                MemorySegment.copy(bytes, offset, copy, ValueLayout.JAVA_BYTE, 0, length << scale);
                if (differing < length << scale) {
                    copy.set(ValueLayout.JAVA_BYTE, differing, (byte) ~bytes[offset + differing]);
                }
                assertEquals(differing < length << scale ? differing >> scale : -1,
                        (int) caller.handle().invoke(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + offset, null, copy.address(), length, scale));
            }
        }
        assertEquals(4 * CALLS, Vm.calls(ArrayRoutines.MISMATCH.publicName()) - before);
    }

    private void check(List<JdkLoop> loops) throws ReflectiveOperationException, InterruptedException {
        for (JdkLoop loop : loops) {
            Caller caller = loop.caller();
            // This resolves the call, and gives the callee's branches a profile.
            for (int i = 0; i < CALLS; i++) {
                compare(loop, caller, loop.arguments().apply(random));
            }
            checkValidCalls(loop, caller);
            if (checkBadCalls(loop, caller)) {
                checkValidCalls(loop, caller);
            }
        }
    }

    /** Some callers answer the shortest inputs themselves, so not every call reaches the stub. */
    private void checkValidCalls(JdkLoop loop, Caller caller) throws InterruptedException {
        Vm.compile(caller.method(), GRAAL);
        long before = Vm.calls(loop.routine().publicName());
        for (int i = 0; i < CALLS; i++) {
            compare(loop, caller, loop.arguments().apply(random));
        }
        long calls = Vm.calls(loop.routine().publicName()) - before;
        assertTrue(loop + " reached its stub " + calls + " times", calls > CALLS / 2);
        assertEquals("the tier of the caller of " + loop, GRAAL, Vm.tier(caller.method()));
    }

    /** Spoils each argument in turn, always under compiled code. Returns whether that cost the code, which it may do once for each reason. */
    private boolean checkBadCalls(JdkLoop loop, Caller caller) throws InterruptedException {
        int invalidations = 0;
        Class<?>[] types = caller.method().getParameterTypes();
        for (int i = types.length - 1; i >= 0; i--) {
            boolean isFillValue = loop.method().getName().equals("fill") && i == types.length - 1;
            List<Object> values = types[i].isArray() ? Collections.singletonList(null)
                    : types[i] == int.class && !isFillValue ? List.of(-1, 400, Integer.MAX_VALUE, Integer.MIN_VALUE) : List.of();
            for (Object value : values) {
                Object[] arguments = loop.arguments().apply(random);
                arguments[i] = value;
                Vm.compile(caller.method(), GRAAL);
                compare(loop, caller, arguments);
                invalidations += Vm.tier(caller.method()) == GRAAL ? 0 : 1;
            }
        }
        assertTrue(loop + " lost its code " + invalidations + " times", invalidations <= MOST_REASONS);
        return invalidations > 0;
    }

    private static void compare(JdkLoop loop, Caller caller, Object[] arguments) {
        Object[] expected = outcome(caller.direct(), arguments);
        Object[] actual = outcome(caller.handle(), arguments);
        if (!Arrays.deepEquals(expected, actual)) {
            fail(loop + " on " + Arrays.deepToString(arguments) + "\ngives " + Arrays.deepToString(actual)
                    + "\nnot " + Arrays.deepToString(expected));
        }
    }

    /** The result or the exception, and what has become of copies of the arguments. */
    private static Object[] outcome(MethodHandle method, Object[] arguments) {
        Object[] copies = arguments.clone();
        for (int i = 0; i < copies.length; i++) {
            if (copies[i] != null && copies[i].getClass().isArray()) {
                copies[i] = Array.newInstance(arguments[i].getClass().componentType(), Array.getLength(arguments[i]));
                System.arraycopy(arguments[i], 0, copies[i], 0, Array.getLength(arguments[i]));
            }
        }
        try {
            return new Object[] {method.invokeWithArguments(copies), copies};
        } catch (Throwable e) {
            // The message of this one describes bytecode, which a plugin's null check has none of.
            return new Object[] {e instanceof NullPointerException ? e.getClass() : e.toString(), copies};
        }
    }
}
