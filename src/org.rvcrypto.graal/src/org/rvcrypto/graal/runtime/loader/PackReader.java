// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads the big-endian numbers, arrays and ASCII strings of a pack. DataInputStream would cost an interpreter several times as much. */
public final class PackReader {
    private final byte[] bytes;
    private int at;

    PackReader(byte[] bytes, int at) {
        this.bytes = bytes;
        this.at = at;
    }

    int u1() {
        return bytes[at++] & 0xff;
    }

    boolean flag() {
        return bytes[at++] != 0;
    }

    int u2() {
        return (bytes[at++] & 0xff) << 8 | bytes[at++] & 0xff;
    }

    int i4() {
        return u2() << 16 | u2();
    }

    long i8() {
        return (long) i4() << 32 | i4() & 0xffffffffL;
    }

    String string() {
        int length = u2();
        at += length;
        return new String(bytes, at - length, length, StandardCharsets.ISO_8859_1);
    }

    byte[] array() {
        int length = i4();
        at += length;
        return Arrays.copyOfRange(bytes, at - length, at);
    }

    /** Passes over an array, and returns a reader of what it holds. */
    PackReader section() {
        int length = i4();
        at += length;
        return new PackReader(bytes, at - length);
    }

    /** One that goes on from here by itself. */
    PackReader copy() {
        return new PackReader(bytes, at);
    }
}
