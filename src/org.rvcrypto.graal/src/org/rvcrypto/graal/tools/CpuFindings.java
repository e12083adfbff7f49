// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import static org.rvcrypto.graal.isa.Extension.*;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rvcrypto.graal.isa.CpuOverrides;
import org.rvcrypto.graal.isa.CpuReport;
import org.rvcrypto.graal.isa.Extension;

/**
 * Which extensions are in use, and why the others are not.
 *
 * @param linux the release, as uname gives it
 */
public record CpuFindings(CpuReport report, CpuOverrides overrides, String linux, OptionalInt vlen) {
    /** The bits of hwprobe for Zkt and Zvkt, on which no kernel's choice depends. */
    private static final int ZKT_BIT = 16;
    private static final int ZVKT_BIT = 26;

    public Set<Extension> usable() {
        return report.usable(overrides);
    }

    public boolean hasHwprobe() {
        return !report.hwprobe().isEmpty();
    }

    /** Those of Zkt and Zvkt that the CPU reports. They promise that the time of certain instructions does not depend on their data. */
    public List<String> latencyPromises() {
        long bits = report.hwprobe().getOrDefault(CpuReport.KEY_EXTENSIONS, 0L);
        return Stream.of(ZKT_BIT, ZVKT_BIT).filter(bit -> (bits >> bit & 1) != 0).map(bit -> bit == ZKT_BIT ? "zkt" : "zvkt").toList();
    }

    /** For an extension that is not {@link #usable}. */
    public String whyNot(Extension extension) {
        if (overrides.without().contains(extension)) {
            return extension == FAST_MISALIGNED ? "rvcrypto.misaligned is slow" : "turned off by rvcrypto.without";
        } else if (extension.isVector() && report.vectorsOff()) {
            return "the vector unit is turned off for this process (prctl, or the sysctl abi.riscv_v_default_allow)";
        } else if (report.usable(new CpuOverrides(overrides.with(), Set.of())).contains(extension)) {
            return "turned off by rvcrypto.without";
        } else if (extension.isVector() && extension != V && !usable().contains(V)) {
            return "V is not in use";
        }
        String remedy = extension == FAST_MISALIGNED ? "; if it is fast, set rvcrypto.misaligned=fast"
                : "; if the CPU has it, name it in rvcrypto.with";
        if (!hasHwprobe()) {
            return "Linux " + linux + " gives no answer to riscv_hwprobe (6.4 brought it)" + remedy;
        } else if (isTooOldFor(extension)) {
            return "Linux " + linux + " is too old to report it (6." + firstReportedIn(extension) + " does)" + remedy;
        }
        return extension == FAST_MISALIGNED ? "Linux does not report misaligned access as fast" : "the CPU does not report it";
    }

    /** Vendors add to old kernels, so one that reports an extension of the same age is new enough whatever its number. */
    private boolean isTooOldFor(Extension extension) {
        int minor = firstReportedIn(extension);
        Matcher release = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})").matcher(linux);
        return release.lookingAt() && Arrays.compare(new int[] {Integer.parseInt(release.group(1)), Integer.parseInt(release.group(2))},
                new int[] {6, minor}) < 0 && report.reported().stream().noneMatch(known -> firstReportedIn(known) >= minor);
    }

    /** The minor number of a Linux 6. */
    private static int firstReportedIn(Extension extension) {
        return switch (extension) {
            case M, A, F, D, C, FAST_MISALIGNED -> 4;
            case V, ZBA, ZBB, ZBS -> 5;
            default -> 8;
        };
    }
}
