// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;

/** Runs operations between two markers, as the instruction counter asks on standard input. This is the main class of a native image. */
public final class Counted {
    private static volatile int marker;

    private Counted() {
    }

    public static void main(String[] arguments) throws Exception {
        serve(command -> "", () -> 0);
    }

    static void serve(UnaryOperator<String> vmCommands, LongSupplier allocatedBytes) throws Exception {
        // With three classes here, the JIT calls every later operation in the same way, and the empty one shows what that costs.
        Operation[] empty = {new Empty(), new Empty() { }, new Empty() { }, };
        for (int i = 0; i < 30_000; i++) {
            marked(empty[i % empty.length]);
        }
        Operation operation = empty[0];
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            String[] words = request.split(" ", 2);
            switch (words[0]) {
                case "load" -> operation = words[1].equals("nothing") ? empty[0] : Operation.named(words[1]);
                case "data" -> operation.prepare(Integer.parseInt(words[1].split(" ")[0]), Integer.parseInt(words[1].split(" ")[1]));
                case "run" -> repeat(operation, Integer.parseInt(words[1]));
                case "allocated" -> {
                    long before = allocatedBytes.getAsLong();
                    repeat(operation, 1);
                    long after = allocatedBytes.getAsLong();
                    System.out.print(after - before);
                }
                case "kernels" -> System.out.print(System.getProperty("rvcrypto.kernels", ""));
                case "vm" -> System.out.write(vmCommands.apply(words[1]).getBytes());
                default -> throw new IllegalArgumentException(request);
            }
            System.out.println("\n@@done");
        }
    }

    private static void repeat(Operation operation, int times) throws Exception {
        for (int i = 0; i < times; i++) {
            operation.restore();
            marked(operation);
        }
    }

    /** No method whose name starts with mark is inlined. */
    private static void marked(Operation operation) throws Exception {
        markBegin();
        operation.run();
        markEnd();
    }

    /** Each marker compiles to a lui that qemu_log.py knows. */
    private static void markBegin() {
        marker = 0x7ec7a000;
    }

    private static void markEnd() {
        marker = 0x7ec7b000;
    }

    private static class Empty extends Operation {
        @Override
        public void run() {
        }
    }
}
