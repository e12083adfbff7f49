// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;

/** The Base64 part of {@link Calculation}. A result holds all that the calls returned, wrote or threw. */
final class Base64Calls {
    private static final List<Base64.Decoder> DECODERS = List.of(Base64.getDecoder(), Base64.getUrlDecoder(), Base64.getMimeDecoder());
    private static final List<String> ENDINGS = List.of("=", "==", "===", "A", "A=", "AA", "AA=", "AA==", "AA=A", "AAA=", "AAA==", "AA==AAAA",
            "AA==\r\n", "====");

    private final ByteArrayOutputStream results = new ByteArrayOutputStream();

    private Base64Calls() {
    }

    static byte[] run(ApiUse operation, byte[] bytes) {
        Base64Calls calls = new Base64Calls();
        switch (operation) {
            case BASE64 -> calls.encode(Base64.getEncoder(), bytes);
            case BASE64_URL -> calls.encode(Base64.getUrlEncoder().withoutPadding(), bytes);
            case BASE64_MIME -> calls.encode(mime(bytes), bytes);
            case BASE64_DECODE -> calls.decode(Base64.getDecoder(), Base64.getEncoder().encode(bytes));
            case BASE64_URL_DECODE -> calls.decode(Base64.getUrlDecoder(), Base64.getUrlEncoder().withoutPadding().encode(bytes));
            case BASE64_MIME_DECODE -> calls.decode(Base64.getMimeDecoder(), mime(bytes).encode(bytes));
            default -> calls.decodeDamaged(bytes);
        }
        return calls.results.toByteArray();
    }

    private static Base64.Encoder mime(byte[] bytes) {
        return bytes.length % 2 == 0 ? Base64.getMimeEncoder() : Base64.getMimeEncoder(4 + bytes.length % 300, new byte[] {'\n'});
    }

    /** A long message takes one call, so that its pieces can be counted. */
    private void encode(Base64.Encoder encoder, byte[] bytes) {
        results.writeBytes(encoder.encode(bytes));
        if (bytes.length < Workloads.MIB) {
            write(encoder.encode(amidOthers(bytes)));
        }
    }

    private void decode(Base64.Decoder decoder, byte[] text) {
        results.writeBytes(decoder.decode(text));
        if (text.length < Workloads.MIB) {
            write(decoder.decode(amidOthers(text)));
            attempt(decoder, text, text);
        }
    }

    /** Every byte, somewhere in a text that suits both alphabets; then good and bad padding. */
    private void decodeDamaged(byte[] bytes) {
        String text = Base64.getEncoder().withoutPadding().encodeToString(bytes).replace('+', 'p').replace('/', 's');
        Random places = new Random(bytes.length);
        for (Base64.Decoder decoder : DECODERS) {
            for (int value = 0; value < 256; value++) {
                byte[] damaged = text.getBytes(StandardCharsets.US_ASCII);
                damaged[places.nextInt(damaged.length)] = (byte) value;
                attempt(decoder, damaged, new byte[damaged.length]);
            }
            for (String ending : ENDINGS) {
                attempt(decoder, (text + ending).getBytes(StandardCharsets.US_ASCII), new byte[text.length()]);
            }
        }
    }

    private void attempt(Base64.Decoder decoder, byte[] text, byte[] out) {
        String outcome;
        try {
            outcome = Integer.toString(decoder.decode(text, out));
        } catch (IllegalArgumentException e) {
            outcome = e.getMessage();
        }
        results.writeBytes(outcome.getBytes(StandardCharsets.US_ASCII));
        results.writeBytes(out);
    }

    /** Its neighbours in the array would pass for Base64. */
    private static ByteBuffer amidOthers(byte[] bytes) {
        byte[] array = new byte[bytes.length + 2 * Call.MARGIN];
        Arrays.fill(array, (byte) 'x');
        int start = 1 + bytes.length % 7;
        return ByteBuffer.wrap(array, start, bytes.length).put(start, bytes);
    }

    private void write(ByteBuffer buffer) {
        results.write(buffer.array(), buffer.position(), buffer.remaining());
    }
}
