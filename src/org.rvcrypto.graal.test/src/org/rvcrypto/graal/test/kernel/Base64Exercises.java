// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.bouncycastle.util.encoders.Base64;
import org.bouncycastle.util.encoders.UrlBase64;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.base64.Base64Blocks;
import org.rvcrypto.graal.test.machine.KernelCall;

/** The {@link Exercise}s of Base64, against Bouncy Castle's plain Java. The length is that of the input. */
final class Base64Exercises {
    private static final byte UNTOUCHED = 0x5a;

    static final Map<Routine, Oracle> ORACLES = Map.of(
            Base64Blocks.ENCODE, new Oracle(3, Base64Exercises::encode, call -> call.write("out", text(call.read("in", 3 * call.get("groups")),
                    call.get("url")))),
            Base64Blocks.DECODE, new Oracle(4, Base64Exercises::decode, Base64Exercises::decodeValid));

    private Base64Exercises() {
    }

    static void encode(KernelCall call, Inputs inputs) {
        int url = inputs.variant() % 2;
        byte[] bytes = inputs.secrets().bytes(inputs.length());
        byte[] text = text(bytes, url);
        KernelCall.Region in = call.data(bytes, false);
        KernelCall.Region out = call.data(new byte[text.length], true);
        call.run(in.address(), out.address(), bytes.length / 3, url);
        assertArrayEquals(text, out.bytes());
    }

    /** Some variants have one or two bytes from outside the alphabet, whose places and values are public. Some decode in place. */
    static void decode(KernelCall call, Inputs inputs) {
        int url = inputs.variant() % 2;
        int groups = inputs.length() / 4;
        byte[] bytes = inputs.secrets().bytes(3 * groups);
        byte[] text = text(bytes, url);
        Random shape = inputs.shape();
        int valid = groups;
        for (int strangers = groups == 0 ? 0 : inputs.variant() % 5 - 2; strangers > 0; strangers--) {
            int place = shape.nextInt(8) == 0 ? 0 : shape.nextInt(text.length);
            text[place] = stranger(shape, url);
            valid = Math.min(valid, place / 4);
        }
        boolean inPlace = inputs.variant() % 7 == 6;
        byte[] expected = inPlace ? text.clone() : new byte[bytes.length];
        if (!inPlace) {
            Arrays.fill(expected, UNTOUCHED);
        }
        KernelCall.Region in = call.data(text, inPlace);
        KernelCall.Region out = inPlace ? in : call.data(expected, true);
        assertEquals("bytes decoded", 3 * valid, (int) call.run(in.address(), out.address(), groups, url));
        System.arraycopy(bytes, 0, expected, 0, 3 * valid);
        assertArrayEquals(expected, out.bytes());
    }

    static byte[] text(byte[] bytes, int url) {
        return url == 1 ? UrlBase64.encode(bytes) : Base64.encode(bytes);
    }

    private static byte stranger(Random shape, int url) {
        int value;
        do {
            value = shape.nextInt(shape.nextBoolean() ? 128 : 256);
        } while (Character.toString(value).matches(url == 1 ? "[A-Za-z0-9_-]" : "[A-Za-z0-9+/]"));
        return (byte) value;
    }

    private static int decodeValid(ModelCall call) {
        boolean url = call.get("url") == 1;
        String valid = new String(call.read("in", 4 * call.get("groups")), StandardCharsets.ISO_8859_1).split(url ? "[^A-Za-z0-9_-]"
                : "[^A-Za-z0-9+/]", 2)[0];
        String groups = valid.substring(0, valid.length() & -4);
        byte[] bytes = url ? UrlBase64.decode(groups) : Base64.decode(groups);
        return call.write("out", bytes) + bytes.length;
    }
}
