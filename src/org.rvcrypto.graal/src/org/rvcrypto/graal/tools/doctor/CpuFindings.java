// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools.doctor;

import static org.rvcrypto.graal.runtime.isa.Extension.*;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.isa.VectorFault;

/**
 * Which extensions are in use, and why the others are not.
 *
 * @param linux the release, as uname gives it
 * @param cpuinfo the text of /proc/cpuinfo, which names the core where hwprobe does not
 */
public record CpuFindings(CpuReport report, CpuOverrides overrides, String linux, String cpuinfo) {
    private static final int ENOSYS = 38;
    /** The bits of hwprobe for Zkt and Zvkt, on which no kernel's choice depends. */
    private static final int ZKT_BIT = 16;
    private static final int ZVKT_BIT = 26;

    public Set<Extension> usable() {
        return report.usable(overrides);
    }

    public OptionalInt vlen() {
        return report.vectorBytes() == CpuReport.UNKNOWN ? OptionalInt.empty() : OptionalInt.of(Byte.SIZE * report.vectorBytes());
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
        return obstacle(extension).orElse(extension.isVector() && extension != V && !usable().contains(V) ? "V is not in use"
                : extension == FAST_MISALIGNED ? "Linux does not report misaligned access as fast" : "the CPU does not report it");
    }

    /** What keeps an extension from use that the CPU has, or may have. */
    public Optional<String> obstacle(Extension extension) {
        if (overrides.without().contains(extension)) {
            return Optional.of(extension == FAST_MISALIGNED ? "rvcrypto.misaligned is slow" : "turned off by rvcrypto.without");
        } else if (extension.isVector() && vectorFault() != null) {
            return Optional.of(vectorFault().reason());
        } else if (report.usable(new CpuOverrides(overrides.with(), Set.of())).contains(extension)) {
            return Optional.of("turned off by rvcrypto.without");
        } else if (extension.isVector() && extension != V && !usable().contains(V)) {
            return Optional.empty();
        } else if (!hasHwprobe()) {
            return Optional.of(report.hwprobeErrno() == ENOSYS ? "Linux " + linux + " has no riscv_hwprobe (6.4 brought it)" + remedy(extension)
                    : "riscv_hwprobe is denied (errno " + report.hwprobeErrno() + "), as by the seccomp profile of an older container runtime; "
                            + "update that, or allow the call");
        }
        return Optional.of("Linux " + linux + " is too old to report it (6." + firstReportedIn(extension) + " does)" + remedy(extension))
                .filter(_ -> isTooOldFor(extension));
    }

    private VectorFault vectorFault() {
        boolean isDraft = CpuReport.hasDraftVectors(identity(CpuReport.KEY_VENDOR, "mvendorid"), identity(CpuReport.KEY_ARCHITECTURE, "marchid"));
        return report.vectorFault() == null && !usable().contains(V) && isDraft ? VectorFault.DRAFT : report.vectorFault();
    }

    private String remedy(Extension extension) {
        if (extension == V && identity(CpuReport.KEY_VENDOR, "mvendorid") == 0) {
            return "; nor does it name the core, whose vectors may be the draft RVV 0.7.1";
        }
        return extension == FAST_MISALIGNED ? "; if it is fast, set rvcrypto.misaligned=fast" : "; if the CPU has it, name it in rvcrypto.with";
    }

    /** 0 if it is not known. */
    private long identity(long key, String field) {
        Matcher line = Pattern.compile("(?m)^" + field + "\\s*: 0x(\\p{XDigit}{1,16})$").matcher(cpuinfo);
        return report.hwprobe().getOrDefault(key, line.find() ? Long.parseUnsignedLong(line.group(1), 16) : 0);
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
