// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.isa;

import static org.rvcrypto.graal.runtime.isa.Extension.*;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The owner's corrections to what Linux reports. An extension in both sets is off. */
public record CpuOverrides(Set<Extension> with, Set<Extension> without) {
    public static final CpuOverrides NONE = new CpuOverrides(Set.of(), Set.of());

    /**
     * Reads rvcrypto.with, rvcrypto.without and rvcrypto.misaligned.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static CpuOverrides read(UnaryOperator<String> properties) {
        Set<Extension> with = parse("rvcrypto.with", properties.apply("rvcrypto.with"));
        Set<Extension> without = parse("rvcrypto.without", properties.apply("rvcrypto.without"));
        String misaligned = properties.apply("rvcrypto.misaligned");
        switch (misaligned == null ? "" : misaligned.strip().toLowerCase(Locale.ROOT)) {
            case "" -> { }
            case "fast" -> with.add(FAST_MISALIGNED);
            case "slow" -> without.add(FAST_MISALIGNED);
            default -> throw new IllegalArgumentException("rvcrypto.misaligned is '" + misaligned + "'; it takes slow or fast");
        }
        return new CpuOverrides(with, without);
    }

    /** @param list names with commas between them, or null */
    public static Set<Extension> parse(String setting, String list) {
        Set<Extension> extensions = EnumSet.noneOf(Extension.class);
        if (list == null) {
            return extensions;
        }
        Map<String, List<Extension>> names = names();
        for (String word : list.split(",")) {
            List<Extension> named = names.get(word.strip().toLowerCase(Locale.ROOT));
            if (named != null) {
                extensions.addAll(named);
            } else if (!word.isBlank()) {
                throw new IllegalArgumentException(setting + " names '" + word.strip() + "'; it takes " + String.join(", ", names.keySet()));
            }
        }
        return extensions;
    }

    private static Map<String, List<Extension>> names() {
        Map<String, List<Extension>> names = new TreeMap<>();
        for (Extension each : Extension.values()) {
            if (!RV64GC.contains(each) && each != FAST_MISALIGNED) {
                names.put(each.toString(), List.of(each));
            }
        }
        names.put("zkn", List.of(ZBKB, ZBKC, ZBKX, ZKND, ZKNE, ZKNH));
        names.put("zvkn", List.of(ZVKB, ZVKNED, ZVKNHA, ZVKNHB));
        return names;
    }
}
