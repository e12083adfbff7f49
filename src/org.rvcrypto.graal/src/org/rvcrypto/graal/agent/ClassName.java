// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.agent;

/** The name of a class, to look for among the constants of class files. */
public final class ClassName {
    private static final int COUNT = 8;
    private static final int TEXT = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    /** The bytes of an entry by its tag, the tag included. A text has its characters as well. */
    private static final byte[] SIZES = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    private final String name;

    /** Takes an internal name. */
    public ClassName(String name) {
        this.name = name;
    }

    /** With slashes or, as for reflection, with dots. A damaged file is the JVM's to refuse. */
    public boolean isIn(byte[] file) {
        int at = COUNT + 2;
        for (int left = file.length < at ? 0 : unsigned(file, COUNT) - 1; left > 0 && at + 3 <= file.length; left--) {
            int tag = file[at] & 0xff;
            int characters = tag == TEXT ? unsigned(file, at + 1) : 0;
            if (tag >= SIZES.length) {
                return false;
            } else if (characters == name.length() && isNameAt(file, at + 3)) {
                return true;
            }
            at += SIZES[tag] + characters;
            left -= tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        return false;
    }

    private boolean isNameAt(byte[] file, int start) {
        for (int i = 0; i < name.length(); i++) {
            if (start + i >= file.length || (file[start + i] == '.' ? '/' : file[start + i]) != name.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static int unsigned(byte[] file, int at) {
        return (file[at] & 0xff) << 8 | file[at + 1] & 0xff;
    }
}
