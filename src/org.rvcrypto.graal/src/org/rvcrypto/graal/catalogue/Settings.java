// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.rvcrypto.graal.isa.CpuOverrides;

/**
 * The rvcrypto.* system properties.
 *
 * @param disabled names of intrinsics
 * @param log whether each intrinsic that is put in place gets a line on standard error
 * @param count whether kernels count their calls
 * @param repair whether HotSpot's code installer may be repaired in memory
 */
public record Settings(Set<String> disabled, CpuOverrides cpu, boolean log, boolean count, boolean repair) {
    /** @throws IllegalArgumentException with a message for the user */
    public static Settings read(UnaryOperator<String> properties) {
        return read(properties, Catalogue.INTRINSICS.stream().map(Intrinsic::name).toList());
    }

    /** For a native image, which has the names of the intrinsics and not the catalogue. */
    public static Settings read(UnaryOperator<String> properties, List<String> intrinsics) {
        return new Settings(disabled(properties.apply("rvcrypto.disable"), intrinsics), CpuOverrides.read(properties),
                flag(properties, "rvcrypto.log", false), flag(properties, "rvcrypto.count", false), flag(properties, "rvcrypto.repair", true));
    }

    private static Set<String> disabled(String list, List<String> known) {
        Set<String> disabled = new HashSet<>();
        for (String word : Objects.requireNonNullElse(list, "").split(",")) {
            // HotSpot's own flags write these names with a leading underscore.
            String name = word.strip().substring(word.strip().startsWith("_") ? 1 : 0);
            if (name.equals("all")) {
                disabled.addAll(known);
            } else if (known.contains(name)) {
                disabled.add(name);
            } else if (!name.isEmpty()) {
                throw new IllegalArgumentException("rvcrypto.disable names '" + word.strip() + "'; it takes all, " + String.join(", ", known));
            }
        }
        return disabled;
    }

    private static boolean flag(UnaryOperator<String> properties, String name, boolean whenUnset) {
        String value = properties.apply(name);
        if (value != null && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException(name + " is '" + value + "'; it takes true or false");
        }
        return value == null ? whenUnset : Boolean.parseBoolean(value);
    }
}
