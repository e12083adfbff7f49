// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.agent;

/** The bytes of a class file, and a way through its constants. The JDK's own parser would cost more than a whole start of the JVM. */
record ClassBytes(byte[] file) {
    static final int CONSTANT_COUNT = 8;
    static final int FIRST_CONSTANT = 10;
    static final int TEXT = 1;

    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    /** The bytes of a constant by its tag, the tag included. A text has its characters as well. */
    private static final byte[] SIZES = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    int u2(int at) {
        return (file[at] & 0xff) << 8 | file[at + 1] & 0xff;
    }

    int i4(int at) {
        return u2(at) << 16 | u2(at + 2);
    }

    /**
     * Where each constant begins, by its index, and last where they all end.
     *
     * @throws IndexOutOfBoundsException if the file is damaged
     */
    int[] constants() {
        byte[] bytes = file;
        int[] starts = new int[u2(CONSTANT_COUNT) + 1];
        int at = FIRST_CONSTANT;
        for (int index = 1; index < starts.length - 1; index++) {
            starts[index] = at;
            int tag = bytes[at];
            if (tag == TEXT) {
                at += (bytes[at + 1] & 0xff) << 8 | bytes[at + 2] & 0xff;
            } else if (tag == LONG || tag == DOUBLE) {
                index++;
            }
            at += SIZES[tag];
        }
        starts[starts.length - 1] = at;
        return starts;
    }

    /** Whether the constant that begins there is this ASCII text, if its dots are read as slashes. */
    boolean isText(int at, String text) {
        if (file[at] != TEXT || u2(at + 1) != text.length()) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if ((file[at + 3 + i] == '.' ? '/' : file[at + 3 + i]) != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
