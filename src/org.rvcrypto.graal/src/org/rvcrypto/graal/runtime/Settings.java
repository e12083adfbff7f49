// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.rvcrypto.graal.isa.CpuOverrides;

/**
 * The rvcrypto.* system properties.
 *
 * @param log whether each intrinsic that is put in place gets a line on standard error
 * @param count whether kernels count their calls
 * @param repair whether HotSpot's code installer may be repaired in memory
 * @param eager whether a JVM installs everything before main
 */
public record Settings(Set<Routine> disabled, CpuOverrides cpu, boolean log, boolean count, boolean repair, boolean eager) {
    /** @throws IllegalArgumentException with a message for the user */
    public static Settings read(UnaryOperator<String> properties) {
        return new Settings(disabled(Objects.requireNonNullElse(properties.apply("rvcrypto.disable"), "")),
                CpuOverrides.read(properties), flag(properties, "rvcrypto.log", false), flag(properties, "rvcrypto.count", false),
                flag(properties, "rvcrypto.repair", true), flag(properties, "rvcrypto.eager", false));
    }

    private static Set<Routine> disabled(String list) {
        Set<Routine> disabled = new HashSet<>();
        for (String word : list.split(",")) {
            // HotSpot's own flags write these names with a leading underscore.
            String name = word.strip().substring(word.strip().startsWith("_") ? 1 : 0);
            if (name.equals("all")) {
                disabled.addAll(List.of(Routine.values()));
            } else if (!name.isEmpty()) {
                disabled.add(named(name, word.strip()));
            }
        }
        return disabled;
    }

    private static Routine named(String name, String asWritten) {
        StringJoiner known = new StringJoiner(", ");
        for (Routine routine : Routine.values()) {
            if (routine.publicName().equals(name)) {
                return routine;
            }
            known.add(routine.publicName());
        }
        throw new IllegalArgumentException("rvcrypto.disable names '" + asWritten + "'; it takes all, " + known);
    }

    private static boolean flag(UnaryOperator<String> properties, String name, boolean whenUnset) {
        String value = properties.apply(name);
        if (value != null && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException(name + " is '" + value + "'; it takes true or false");
        }
        return value == null ? whenUnset : Boolean.parseBoolean(value);
    }
}
