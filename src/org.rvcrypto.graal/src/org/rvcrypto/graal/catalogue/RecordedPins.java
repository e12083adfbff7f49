// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.vm.ci.runtime.JVMCI;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.runtime.RoutineId;
import org.rvcrypto.graal.runtime.loader.Pin;
import org.rvcrypto.graal.runtime.loader.Pins;

/** The pins of the plugins, from each family's pins.txt: what was in the JDK when they were last read against it. PinsTest keeps those in step. */
public final class RecordedPins {
    public static final String FILE = "pins.txt";

    private RecordedPins() {
    }

    /** Each line has fingerprints with commas between, a member, and the routines that rely on it. Several families may name a member. */
    public static List<Pin> read() {
        Map<String, Long> bits = Catalogue.IDS.stream().collect(Collectors.toMap(RoutineId::name, RoutineId::bit));
        Map<String, Pin> pins = new TreeMap<>();
        Catalogue.FAMILIES.stream().filter(family -> family.routines().getFirst().isIntrinsic()).flatMap(RecordedPins::lines)
                .map(line -> line.split(" ")).forEach(words -> pins.merge(words[1],
                        new Pin(words[1], Stream.of(words[0].split(",")).mapToLong(HexFormat::fromHexDigitsToLong).toArray(),
                                Stream.of(words).skip(2).mapToLong(bits::get).sum()),
                        (known, more) -> new Pin(known.member(), known.fingerprints(), known.routines() | more.routines())));
        return List.copyOf(pins.values());
    }

    /** Against the JDK that runs this code. */
    public static Pins inThisJdk() {
        return new Pins(read(), JVMCI.getRuntime().getHostJVMCIBackend().getMetaAccess(), Catalogue.IDS, 0);
    }

    private static Stream<String> lines(Family family) {
        try (InputStream file = family.home().getResourceAsStream(FILE)) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8).lines().filter(line -> !line.startsWith("#"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
