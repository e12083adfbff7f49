// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;

/**
 * The rvcrypto.* system properties.
 *
 * @param disabled the intrinsics that are turned off, as bits
 * @param log whether each intrinsic that is put in place gets a line on standard error
 * @param count whether kernels count their calls
 * @param repair whether HotSpot's code installer may be repaired in memory
 * @param eager whether a JVM installs everything before main
 */
public record Settings(long disabled, CpuOverrides cpu, boolean log, boolean count, boolean repair, boolean eager) {
    /** @throws IllegalArgumentException with a message for the user */
    public static Settings read(UnaryOperator<String> properties, List<RoutineId> routines) {
        return new Settings(disabled(Objects.requireNonNullElse(properties.apply("rvcrypto.disable"), ""), routines),
                CpuOverrides.read(properties), flag(properties, "rvcrypto.log", false), flag(properties, "rvcrypto.count", false),
                flag(properties, "rvcrypto.repair", true), flag(properties, "rvcrypto.eager", false));
    }

    private static long disabled(String list, List<RoutineId> routines) {
        long disabled = 0;
        for (String word : list.split(",")) {
            // HotSpot's own flags write these names with a leading underscore.
            String name = word.strip().substring(word.strip().startsWith("_") ? 1 : 0);
            if (name.equals("all")) {
                disabled = -1;
            } else if (!name.isEmpty()) {
                disabled |= named(name, word.strip(), routines).bit();
            }
        }
        return disabled;
    }

    private static RoutineId named(String name, String asWritten, List<RoutineId> routines) {
        StringJoiner known = new StringJoiner(", ");
        for (RoutineId routine : routines) {
            if (routine.isIntrinsic() && routine.name().equals(name)) {
                return routine;
            } else if (routine.isIntrinsic()) {
                known.add(routine.name());
            }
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
