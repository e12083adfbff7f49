// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;
import org.rvcrypto.graal.runtime.isa.Extension;

/** A row of the launcher's profiles.txt. */
public record Profile(String name, String listed, int vlen, boolean isMisalignedFast, String model, String boards) {
    public static List<Profile> all() {
        try {
            return Files.readAllLines(TestTools.home().resolve("launcher/rvcrypto/profiles.txt")).stream().filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" *\\| *")).map(row -> new Profile(row[0], row[1], Integer.parseInt(row[2]), row[3].equals("fast"),
                            row[4], row[6]))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<String> names() {
        return all().stream().map(Profile::name).toList();
    }

    public static Set<Extension> extensionsOf(String name) {
        return all().get(names().indexOf(name)).extensions();
    }

    public Set<Extension> extensions() {
        return Extension.onBaseline(Stream.concat(CpuOverrides.parse(name, listed.replace(' ', ',')).stream(),
                isMisalignedFast ? Stream.of(Extension.FAST_MISALIGNED) : Stream.of()).toList());
    }
}
