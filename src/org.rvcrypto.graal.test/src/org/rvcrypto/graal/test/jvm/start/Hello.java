// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

/** Loads the classes that its arguments name, and prints the kernels that are in place after each. Then it lists its threads. */
public final class Hello {
    private Hello() {
    }

    public static void main(String[] arguments) throws ClassNotFoundException {
        for (String name : arguments) {
            Class.forName(name);
            System.out.println(System.getProperty("rvcrypto.kernels"));
        }
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            System.out.println(thread.getName());
        }
    }
}
