// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

/** Lists its threads, after loading the classes that its arguments name. */
public final class Hello {
    private Hello() {
    }

    public static void main(String[] arguments) throws ClassNotFoundException {
        for (String name : arguments) {
            Class.forName(name);
        }
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            System.out.println(thread.getName());
        }
    }
}
