// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools.doctor;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.runtime.Outcome;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The detail of a diagnosis, for people. */
public final class DoctorText {
    private final StringBuilder text = new StringBuilder();

    private DoctorText() {
    }

    public static String of(Diagnosis diagnosis) {
        DoctorText page = new DoctorText();
        List<Diagnosis.Verdict> verdicts = diagnosis.verdicts();
        page.machine(diagnosis.jvm(), diagnosis.cpu());
        page.kernels(verdicts);
        page.selfTests(diagnosis.selfTests());
        page.lacking(verdicts, diagnosis.cpu());
        page.leaks(diagnosis.leaks());
        return page.text.toString();
    }

    private void machine(Diagnosis.Jvm jvm, CpuFindings cpu) {
        row(16, "JDK", jvm.version() + " in " + jvm.home());
        row(16, "Linux", cpu.linux() + (cpu.hasHwprobe() ? "" : ", without riscv_hwprobe"));
        row(16, "Extensions", words(cpu.usable()));
        row(16, "VLEN", cpu.vlen().isPresent() ? cpu.vlen().getAsInt() + " bits" : cpu.usable().contains(Extension.V) ? "unknown" : "none");
        row(16, "Zkt, Zvkt", cpu.latencyPromises().isEmpty() ? "not reported" : words(cpu.latencyPromises()));
        row(16, "HotSpot repair", switch (jvm.repair()) {
            case APPLIED -> "needed, and applied in this process's memory";
            case NOT_NEEDED -> "not needed";
            case NOT_APPLIED -> "not applied: " + jvm.refusal();
        });
    }

    private void kernels(List<Diagnosis.Verdict> verdicts) {
        text.append("\nKernels\n");
        for (Diagnosis.Verdict verdict : verdicts) {
            row(40, "  " + verdict.intrinsic().publicName(), verdict.kernel() == null ? "none: " + verdict.reason()
                    : verdict.kernel().name() + hotSpotsPart(verdict.intrinsic())
                            + (verdict.lacking().isEmpty() ? "" : " (better ones need some of: " + words(verdict.lacking()) + ")"));
        }
    }

    private static String hotSpotsPart(Routine intrinsic) {
        return intrinsic.keepsHotSpotsStub() ? " (under --jit crypto, HotSpot's own stub stays)" : "";
    }

    private void selfTests(Diagnosis.SelfTests tests) {
        long failed = tests.outcomes().stream().mapToLong(outcome -> outcome.failed().size()).sum();
        long passed = tests.outcomes().stream().filter(outcome -> outcome.passed() != null).count();
        text.append("\nSelf-test: " + passed + " passed, " + failed + " failed")
                .append(tests.obstacle() == null ? "\n" : "; the rest could not run: " + tests.obstacle() + "\n");
        for (Outcome outcome : tests.outcomes()) {
            row(40, "  " + outcome.routine().name(), Stream.concat(outcome.failed().stream().map(kernel -> kernel + " FAILED"),
                    Stream.ofNullable(outcome.passed()).map(kernel -> kernel.name() + " passed")).collect(Collectors.joining(", ")));
        }
    }

    private void lacking(List<Diagnosis.Verdict> verdicts, CpuFindings cpu) {
        Map<String, List<Extension>> byReason = verdicts.stream().flatMap(verdict -> verdict.lacking().stream()).distinct().sorted()
                .collect(Collectors.groupingBy(cpu::whyNot, LinkedHashMap::new, Collectors.toList()));
        if (!byReason.isEmpty()) {
            text.append("\nExtensions that better kernels need\n");
            byReason.forEach((reason, extensions) -> text.append("  " + words(extensions) + ": " + reason + "\n"));
        }
    }

    private void leaks(Map<String, List<String>> leaks) {
        text.append("\nNot constant-time\n");
        leaks.forEach((operation, found) -> {
            row(22, "  " + operation, found.isEmpty() ? "nothing known" : found.getFirst());
            found.stream().skip(1).forEach(leak -> row(22, "", leak));
        });
        text.append('\n');
        Diagnosis.CAVEATS.forEach(caveat -> text.append(caveat).append('\n'));
    }

    private void row(int width, String label, String value) {
        text.append(label).repeat(' ', Math.max(1, width - label.length())).append(value).append('\n');
    }

    static String words(Collection<?> items) {
        return items.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }
}
