// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench.jobs;

/** A program without crypto, which should pay next to nothing. */
public final class Hello {
    private Hello() {
    }

    public static void main(String[] arguments) {
        System.out.println("Hello, world");
    }
}
