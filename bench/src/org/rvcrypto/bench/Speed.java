// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Speed SECONDS SIZE,... OPERATION...: times each operation at each size, and prints lines for the launcher to lay out. One that has no size
 * is given as NAME=CALLS, with the calls that warm it up.
 */
public final class Speed {
    /** Enough for HotSpot to bring every method of a call to its top tier. */
    private static final int WARM_UP_CALLS = 20_000;
    private static final double NANOSECONDS = 1e9;

    private Speed() {
    }

    public static void main(String[] arguments) throws Exception {
        long period = (long) (Double.parseDouble(arguments[0]) * NANOSECONDS);
        int[] sizes = Stream.of(arguments[1].split(",")).mapToInt(Integer::parseInt).toArray();
        for (String name : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            String[] nameAndCalls = name.split("=");
            Operation operation = Operation.named(nameAndCalls[0]);
            if (nameAndCalls.length > 1) {
                repeat(operation, Integer.parseInt(nameAndCalls[1]));
                callsPerSecond(operation, period / 2);
                System.out.println("rate " + nameAndCalls[0] + " " + callsPerSecond(operation, period));
                continue;
            }
            for (int size : sizes) {
                operation.prepare(0, size);
                repeat(operation, size == sizes[0] ? WARM_UP_CALLS : 1);
                callsPerSecond(operation, period / 2);
            }
            for (int size : sizes) {
                operation.prepare(0, size);
                System.out.println("speed " + name + " " + size + " " + size * callsPerSecond(operation, period));
            }
        }
        System.out.println("kernels " + System.getProperty("rvcrypto.kernels", ""));
    }

    /** Batches grow, since reading the clock can cost more than a short call. */
    private static double callsPerSecond(Operation operation, long period) throws Exception {
        long start = System.nanoTime();
        long calls = 0;
        long elapsed;
        do {
            long batch = 1 + calls / 8;
            repeat(operation, batch);
            calls += batch;
            elapsed = System.nanoTime() - start;
        } while (elapsed <= period);
        return calls * NANOSECONDS / elapsed;
    }

    private static void repeat(Operation operation, long times) throws Exception {
        for (long i = 0; i < times; i++) {
            operation.restore();
            operation.run();
        }
    }
}
