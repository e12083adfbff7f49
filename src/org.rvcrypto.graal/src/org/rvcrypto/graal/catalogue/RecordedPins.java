// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.rvcrypto.graal.loader.Pin;
import org.rvcrypto.graal.loader.Pins;
import org.rvcrypto.graal.runtime.Routine;

/** The pins of the plugins, from pins.txt: what was in the JDK when they were last read against it. PinsTest keeps that file in step. */
public final class RecordedPins {
    public static final String FILE = "pins.txt";

    private RecordedPins() {
    }

    /** Each line has a fingerprint, a member, and the routines that rely on it. */
    public static List<Pin> read() {
        try (InputStream file = RecordedPins.class.getResourceAsStream(FILE)) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8).lines().filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" ")).map(words -> new Pin(words[1], HexFormat.fromHexDigitsToLong(words[0]),
                            Stream.of(words).skip(2).map(Routine::valueOf).mapToLong(Pins::bit).sum())).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
