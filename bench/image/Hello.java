// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
/** The program whose start start_up.py times. */
public final class Hello {
    private Hello() {
    }

    public static void main(String[] arguments) {
        System.out.println("Hello, world");
    }
}
