// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import static org.rvcrypto.graal.runtime.isa.Extension.*;

import com.oracle.svm.core.util.UserError;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * What -march lets compiled Java take for granted. The kernels do not depend on it.
 *
 * @param named the extensions beyond RV64GC
 */
@Platforms(Platform.HOSTED_ONLY.class)
public record Baseline(Set<Extension> named) {
    /** Selects the substitutions that keep the runtime's accesses aligned. */
    public static final class NeedsAlignment implements BooleanSupplier {
        @Override
        public boolean getAsBoolean() {
            return chosen().needsAlignment();
        }
    }

    /** The launcher passes -march as a property, since the builder's own option knows no extension but V. Another has what its first part implies. */
    public static Baseline chosen() {
        List<String> words = new ArrayList<>(List.of(System.getProperty("rvcrypto.march", "").toLowerCase(Locale.ROOT).split("_", -1)));
        words.removeFirst();
        List<String> implied = List.of(System.getProperty("rvcrypto.march.implied", "").split(","));
        Set<Extension> named = EnumSet.allOf(Extension.class);
        named.removeIf(extension -> !implied.contains(extension.toString()));
        // G includes these two.
        words.removeAll(List.of("zicsr", "zifencei"));
        if (words.removeAll(List.of("zicclsm"))) {
            named.add(FAST_MISALIGNED);
        }
        try {
            named.addAll(CpuOverrides.parse("-march", String.join(",", words)));
        } catch (IllegalArgumentException e) {
            throw UserError.abort("%s, zicclsm", e.getMessage());
        }
        return new Baseline(named);
    }

    public Set<Extension> extensions() {
        return Extension.onBaseline(named);
    }

    public boolean needsAlignment() {
        return !named.contains(FAST_MISALIGNED);
    }

    /** Those that a CPU can lack. Linux emulates a misaligned access where it must. */
    List<Extension> required() {
        return named.stream().filter(extension -> extension.hwprobeMask() != 0).toList();
    }
}
