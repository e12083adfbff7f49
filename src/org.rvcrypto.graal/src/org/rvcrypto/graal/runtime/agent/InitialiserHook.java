// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.agent;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Makes a class call {@link Agent#initialised} at the end of its initialiser. All its other bytes stay, and every instruction keeps its index. */
public final class InitialiserHook {
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;
    private static final int STATIC = 8;
    private static final int LDC_W = 0x13;
    private static final int RETURN = 0xb1;
    private static final int INVOKESTATIC = 0xb8;
    /** The ldc_w and the invokestatic. */
    private static final int CALL_BYTES = 6;

    /** The texts that are added to the constants. A class, a name and type, and a method follow them. */
    private static final List<String> TEXTS = List.of("<clinit>", "()V", "Code", "org/rvcrypto/graal/runtime/agent/Agent", "initialised",
            "(Ljava/lang/Class;)V");

    private final ClassBytes in;
    private final int[] constants;
    private final ByteArrayOutputStream bytes;
    private final DataOutputStream out;
    /** The index of the first constant that is added. */
    private final int first;
    private int copied;

    private InitialiserHook(byte[] file) {
        in = new ClassBytes(file);
        constants = in.constants();
        bytes = new ByteArrayOutputStream(file.length + 256);
        out = new DataOutputStream(bytes);
        first = constants.length - 1;
    }

    /** Null if the class has an initialiser that does not end in a return, which javac never writes. */
    public static byte[] addTo(byte[] file) {
        try {
            return new InitialiserHook(file).rewrite();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] rewrite() throws IOException {
        addConstants();
        int interfaces = constants[first] + 6;
        int fields = interfaces + 2 + 2 * in.u2(interfaces);
        int methods = fields + 2;
        for (int i = in.u2(fields); i > 0; i--) {
            methods = endOfMember(methods);
        }
        int method = methods + 2;
        int left = in.u2(methods);
        for (; left > 0 && !in.isText(constants[in.u2(method + 2)], "<clinit>"); left--) {
            method = endOfMember(method);
        }
        if (left == 0) {
            replace(methods, 2).writeShort(in.u2(methods) + 1);
            addInitialiser();
        } else if (!extend(method)) {
            return null;
        }
        replace(in.file().length, 0);
        return bytes.toByteArray();
    }

    private void addConstants() throws IOException {
        int added = first + TEXTS.size();
        replace(ClassBytes.CONSTANT_COUNT, 2).writeShort(added + 3);
        replace(constants[first], 0);
        for (String text : TEXTS) {
            out.write(ClassBytes.TEXT);
            out.writeShort(text.length());
            out.write(text.getBytes(StandardCharsets.ISO_8859_1));
        }
        out.write(CLASS);
        out.writeShort(first + 3);
        out.write(NAME_AND_TYPE);
        shorts(first + 4, first + 5);
        out.write(METHOD);
        shorts(added, added + 1);
    }

    private void addInitialiser() throws IOException {
        shorts(STATIC, first, first + 1, 1, first + 2);
        out.writeInt(12 + CALL_BYTES + 1);
        shorts(1, 0);
        out.writeInt(CALL_BYTES + 1);
        call();
        out.write(RETURN);
        shorts(0, 0);
    }

    private boolean extend(int method) throws IOException {
        int attribute = method + 8;
        while (!in.isText(constants[in.u2(attribute)], "Code")) {
            attribute += 6 + in.i4(attribute + 2);
        }
        int length = in.i4(attribute + 10);
        int last = attribute + 14 + length - 1;
        if (in.file()[last] != (byte) RETURN) {
            return false;
        }
        replace(attribute + 2, 12).writeInt(in.i4(attribute + 2) + CALL_BYTES);
        shorts(in.u2(attribute + 6) + 1, in.u2(attribute + 8));
        out.writeInt(length + CALL_BYTES);
        replace(last, 0);
        call();
        return true;
    }

    private void call() throws IOException {
        out.write(LDC_W);
        out.writeShort(in.u2(constants[first] + 2));
        out.write(INVOKESTATIC);
        out.writeShort(first + TEXTS.size() + 2);
    }

    private int endOfMember(int member) {
        int at = member + 8;
        for (int i = in.u2(member + 6); i > 0; i--) {
            at += 6 + in.i4(at + 2);
        }
        return at;
    }

    /** Copies the file up to a place, and leaves so many bytes out there. */
    private DataOutputStream replace(int at, int length) {
        bytes.write(in.file(), copied, at - copied);
        copied = at + length;
        return out;
    }

    private void shorts(int... values) throws IOException {
        for (int value : values) {
            out.writeShort(value);
        }
    }
}
