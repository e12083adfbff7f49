// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.fuzz;

import static org.junit.Assert.assertTrue;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/** Runs one generated class in the interpreter and then in Graal's code, on the same inputs. */
final class Comparison {
    static final int INPUTS = 48;

    private static final int MOST_COMPILATIONS = 2;

    /** @param compiledAnswers for how many inputs Graal's code ran to the method's end */
    record Counts(int compilations, int compiledAnswers) {
    }

    private record Outcome(Map<String, Object> values, boolean compiled) {
    }

    private record Trial(Object[] input, Outcome expected) {
    }

    private final Method subject;
    private final List<Method> methods;
    private final List<Trial> trials = new ArrayList<>();

    /** Takes the interpreter's answers. */
    Comparison(Class<?> generated, long seed) throws IllegalAccessException {
        methods = List.of(generated.getDeclaredMethods());
        subject = methods.stream().filter(method -> method.getName().equals("run")).findFirst().orElseThrow();
        Class<?>[] parameters = subject.getParameterTypes();
        Random random = new Random(seed);
        for (int i = 0; i < INPUTS; i++) {
            Object[] input = new Object[parameters.length];
            for (int p = 1; p < parameters.length; p++) {
                input[p] = EdgeValues.of(Type.valueOf(parameters[p].getName().toUpperCase(Locale.ROOT)), random);
            }
            trials.add(new Trial(input, run(input)));
        }
        assertTrue("the reference did not come from the interpreter", methods.stream().allMatch(Jit::isInterpreted));
    }

    /**
     * With an empty profile, Graal's code deoptimizes where an exception occurs, which tests its frame states. The interpreter then notes those
     * places, so that the next compilation handles the exceptions itself.
     */
    Counts compare() throws IllegalAccessException {
        methods.forEach(Jit::startProfile);
        BitSet compiled = new BitSet();
        for (int compilations = 1;; compilations++) {
            for (Method method : methods) {
                if ((method == subject || method.getName().startsWith(Generator.COMPILED_CALLEE)) && !Jit.isInstalled(method)) {
                    Jit.install(method);
                }
            }
            for (int i = 0; i < INPUTS; i++) {
                Outcome actual = run(trials.get(i).input);
                assertSame(trials.get(i).input, trials.get(i).expected, actual);
                compiled.set(i, compiled.get(i) || actual.compiled);
            }
            if (Jit.isInstalled(subject) || compilations == MOST_COMPILATIONS) {
                return new Counts(compilations, compiled.cardinality());
            }
        }
    }

    private Outcome run(Object[] input) throws IllegalAccessException {
        Heap heap = new Heap();
        input[0] = heap;
        try {
            Object result = subject.invoke(null, input);
            Map<String, Object> values = heap.contents();
            values.put("the result", result);
            return new Outcome(values, heap.endedInCompiledCode);
        } catch (InvocationTargetException e) {
            throw new AssertionError("it threw " + e.getCause() + " for " + describe(input), e.getCause());
        } finally {
            input[0] = null;
        }
    }

    private static void assertSame(Object[] input, Outcome expected, Outcome actual) {
        for (Map.Entry<String, Object> entry : expected.values.entrySet()) {
            Object value = actual.values.get(entry.getKey());
            if (!Objects.deepEquals(entry.getValue(), value)) {
                throw new AssertionError("a difference in " + entry.getKey() + difference(entry.getValue(), value)
                        + (actual.compiled ? "" : ", after a deoptimization") + ", for " + describe(input));
            }
        }
    }

    private static String difference(Object expected, Object actual) {
        if (expected != null && actual != null && expected.getClass().isArray() && expected.getClass() == actual.getClass()) {
            for (int i = 0; i < Math.min(Array.getLength(expected), Array.getLength(actual)); i++) {
                if (!Objects.deepEquals(Array.get(expected, i), Array.get(actual, i))) {
                    return "[" + i + "]" + difference(Array.get(expected, i), Array.get(actual, i));
                }
            }
        }
        return ": the interpreter gave " + Arrays.deepToString(new Object[]{expected}) + " and Graal " + Arrays.deepToString(new Object[]{actual});
    }

    private static String describe(Object[] input) {
        return "the inputs " + Stream.of(input).skip(1).map(value -> value instanceof Character unsigned ? (Object) (int) unsigned : value).toList();
    }
}
