// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static jdk.graal.compiler.api.directives.GraalDirectives.inCompiledCode;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.rvcrypto.graal.test.jvm.Vm;

/** Calls between Graal's code and the interpreter, C1 and itself. */
public class CallChecks {
    private static final MethodHandle TWICE;

    interface Shape {
        int sides();

        default int corners() {
            return sides() + 100;
        }

        @Override
        int hashCode();
    }

    interface Regular extends Shape {
    }

    interface Padding {
        default void first() {
        }
    }

    static class Triangle implements Shape {
        @Override
        public int sides() {
            return 3;
        }

        @Override
        public int hashCode() {
            return 7 * sides();
        }

        @Override
        public boolean equals(Object other) {
            return other == this;
        }
    }

    static final class Square extends Triangle implements Padding, Cloneable {
        @Override
        public int sides() {
            return 4;
        }

        @Override
        public int corners() {
            return 200;
        }
    }

    static {
        try {
            TWICE = MethodHandles.lookup().findStatic(CallChecks.class, "opaqueTwice", MethodType.methodType(long.class, long.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    public void argumentsOnTheStack() throws Throwable {
        Subjects.Check check = () -> assertEquals("[-1, 2, -3, 65535, 5, 6, 7, 8, -9, ten, -11, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5]",
                jitPassOn((byte) -1, 2, (short) -3, '\uffff', 5, 6, 7, 8, -9, new String("ten"), (byte) -11, 0.5f, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5,
                        8.5f, 9.5));
        Subjects.beforeAndAfter(CallChecks.class, check, "jitPassOn");
        Vm.compile(Subjects.method(CallChecks.class, "opaqueList"), 1);
        check.run();
    }

    public void virtualAndInterfaceCalls() throws Throwable {
        Subjects.beforeAndAfter(CallChecks.class, () -> {
            assertArrayEquals(new int[] {3, 103, 21, 3, 103}, jitDispatch(new Triangle(), new Triangle()));
            assertArrayEquals(new int[] {4, 200, 28, 4, 200}, jitDispatch(new Square(), new Square()));
        }, "jitDispatch");
    }

    public void missingMethodIsAnAbstractMethodError() throws Throwable {
        Shape hollow = (Shape) Generated.withoutMethods("Hollow", Padding.class, Shape.class);
        Subjects.beforeAndAfter(CallChecks.class, () -> {
            assertEquals(3, jitSides(new Triangle()));
            assertEquals(4, jitSides(new Square()));
            assertEquals(-1, jitSides(hollow));
        }, "jitSides");
    }

    /** Two classes have the subinterface and two the method, so that Graal can rule nothing out. */
    public void missingSubinterfaceIsAnIncompatibleClassChangeError() throws Throwable {
        class Pentagon extends Triangle implements Regular {
            @Override
            public int sides() {
                return 5;
            }
        }

        Regular hollow = (Regular) Generated.withoutMethods("HollowRegular", Regular.class);
        Method call = Subjects.method(Generated.callingThrough(Regular.class, "sides"), "jitInherited");
        for (int tier : new int[] {0, 4}) {
            if (tier == 4) {
                Vm.compile(call, tier);
            }
            assertEquals(5, call.invoke(null, new Pentagon()));
            assertEquals(IncompatibleClassChangeError.class, thrownBy(call, new Square()));
            assertEquals(AbstractMethodError.class, thrownBy(call, hollow));
        }
    }

    private static Class<?> thrownBy(Method call, Object receiver) {
        return assertThrows(InvocationTargetException.class, () -> call.invoke(null, receiver)).getCause().getClass();
    }

    public void methodHandles() throws Throwable {
        MethodHandle unknown = MethodHandles.filterReturnValue(TWICE, TWICE);
        Subjects.beforeAndAfter(CallChecks.class, () -> assertEquals(6L << 40, jitHandles(unknown, 1L << 40)), "jitHandles");
    }

    /** Its slots lie beyond the 2 KiB that a load reaches from sp, and its loop beyond the 4 KiB of a branch. */
    public void largeFrameAndFarBranch() throws Throwable {
        int locals = 280;
        Method large = Subjects.method(Generated.keepingLocals(locals), "jitLarge");
        for (int tier : new int[] {0, 4}) {
            if (tier == 4) {
                Vm.compile(large, tier);
            }
            Object[] values = IntStream.range(0, locals).mapToObj(i -> new int[] {i}).toArray();
            Generated.RECEIVED.clear();
            large.invoke(null, values, 2);
            assertEquals(Stream.concat(Stream.of(values), Stream.of(values)).toList(), Generated.RECEIVED);
        }
        assertEquals(4, Vm.tier(large));
    }

    public void kernelInAnInlinedCallee() throws Throwable {
        byte[] data = "123456789".getBytes(StandardCharsets.US_ASCII);
        Subjects.beforeAndAfter(CallChecks.class, () -> assertEquals(0xcbf43926L, jitChecksum(data)), "jitChecksum");
        long before = Vm.calls("updateBytesCRC32");
        jitChecksum(data);
        assertEquals(before + 1, Vm.calls("updateBytesCRC32"));
    }

    static String jitPassOn(byte a, int b, short c, char d, long e, int f, int g, int h, int i, Object j, byte k, float l, double m, double n,
            double o, double p, double q, double r, double s, float t, double u) {
        Generated.opaqueCollect();
        String result = opaqueList(u, t, s, r, q, p, o, n, m, l, k, j, i, h, g, f, e, d, c, b, a);
        Subjects.compiled = inCompiledCode();
        return result;
    }

    static String opaqueList(double u, float t, double s, double r, double q, double p, double o, double n, double m, float l, byte k, Object j,
            int i, int h, int g, int f, long e, char d, short c, int b, byte a) {
        return List.of(a, b, c, (int) d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u).toString();
    }

    static int[] jitDispatch(Shape shape, Triangle triangle) {
        int[] answers = {shape.sides(), shape.corners(), shape.hashCode(), triangle.sides(), triangle.corners()};
        Subjects.compiled = inCompiledCode();
        return answers;
    }

    static int jitSides(Shape shape) {
        try {
            return shape.sides();
        } catch (AbstractMethodError e) {
            Subjects.compiled = inCompiledCode();
            return -1;
        }
    }

    static long jitHandles(MethodHandle unknown, long value) throws Throwable {
        long sum = (long) TWICE.invokeExact(value) + (long) unknown.invokeExact(value);
        Subjects.compiled = inCompiledCode();
        return sum;
    }

    static long opaqueTwice(long value) {
        return 2 * value;
    }

    static long jitChecksum(byte[] data) {
        CRC32 crc = new CRC32();
        crc.update(data, 0, data.length);
        Subjects.compiled = inCompiledCode();
        return crc.getValue();
    }
}
