// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools.doctor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.Choice;
import org.rvcrypto.graal.runtime.isa.Extension;

/** A diagnosis on one screen: whether rvcrypto works, how fast each family is, and what to do. */
public final class DoctorVerdict {
    /** Fastest first. A kernel belongs to the first of whose extensions it needs any. */
    private enum Speed {
        VECTOR_CRYPTO("fastest: vector crypto", Extension.ZVKNED, Extension.ZVKG, Extension.ZVKNHA, Extension.ZVKNHB, Extension.ZVBC),
        SCALAR_CRYPTO("fast: scalar crypto", Extension.ZKNE, Extension.ZKND, Extension.ZKNH, Extension.ZBC, Extension.ZBKC),
        VECTORS("fast: vectors", Extension.V),
        PLAIN("plain: integer instructions");

        private final String words;
        private final List<Extension> signs;

        Speed(String words, Extension... signs) {
            this.words = words;
            this.signs = List.of(signs);
        }

        static Speed of(Kernel kernel) {
            return Stream.of(values()).filter(speed -> speed.signs.stream().anyMatch(kernel.needs()::contains)).findFirst().orElse(PLAIN);
        }
    }

    private static final int MOST_NAMES = 3;

    private DoctorVerdict() {
    }

    public static String of(Diagnosis diagnosis) {
        List<Diagnosis.Verdict> verdicts = diagnosis.verdicts();
        long served = verdicts.stream().filter(verdict -> verdict.kernel() != null).count();
        CpuFindings cpu = diagnosis.cpu();
        List<String> lines = new ArrayList<>();
        lines.add(served == verdicts.size() ? "rvcrypto works here: all " + served + " intrinsics have a kernel."
                : served == 0 ? "rvcrypto does not work here: applications run on the JDK's own code."
                : "rvcrypto works here in part: " + served + " of " + verdicts.size() + " intrinsics have a kernel.");
        lines.add("CPU: rv64gc" + cpu.usable().stream().filter(each -> !Extension.RV64GC.contains(each)).map(each -> " " + each)
                .collect(Collectors.joining()));
        if (served > 0) {
            lines.add("");
            Catalogue.FAMILIES.stream().flatMap(family -> family.headlines().stream())
                    .forEach(headline -> lines.add("  %-19s%s".formatted(headline.title(), speed(headline.bulk(), verdicts))));
        }
        List<String> troubles = troubles(diagnosis, verdicts);
        lines.add("");
        lines.add(troubles.isEmpty() ? "Nothing is off." : "What is off:");
        troubles.forEach(trouble -> lines.add("  " + trouble));
        return String.join("\n", lines) + "\n";
    }

    private static String speed(Routine routine, List<Diagnosis.Verdict> verdicts) {
        Choice choice = verdicts.stream().filter(verdict -> verdict.intrinsic() == routine).findFirst().orElseThrow().kernel();
        if (choice == null) {
            return "none: the JDK's own code";
        }
        List<Kernel> kernels = routine.kernels();
        Speed speed = Speed.of(kernels.get(choice.tier()));
        return speed == Speed.of(kernels.getFirst()) ? "%-29s(no faster kind exists)".formatted(speed.words) : speed.words;
    }

    private static List<String> troubles(Diagnosis diagnosis, List<Diagnosis.Verdict> verdicts) {
        Map<String, List<Object>> byReason = new LinkedHashMap<>();
        BiConsumer<String, Object> note = (reason, subject) -> byReason.computeIfAbsent(reason, _ -> new ArrayList<>()).add(subject);
        verdicts.stream().filter(verdict -> verdict.kernel() == null).forEach(verdict -> note.accept(verdict.reason(), verdict.intrinsic()
                .publicName()));
        diagnosis.selfTests().outcomes().forEach(outcome -> outcome.failed().forEach(kernel -> note.accept(
                "a wrong answer in the self-test, so it is not used; check rvcrypto.with, and report this CPU",
                outcome.routine().name() + "/" + kernel)));
        verdicts.stream().flatMap(verdict -> verdict.lacking().stream()).distinct().sorted()
                .forEach(extension -> diagnosis.cpu().obstacle(extension).ifPresent(reason -> note.accept(reason, extension)));
        return byReason.entrySet().stream().map(each -> (each.getValue().size() == verdicts.size() ? "all" : names(each.getValue())) + ": "
                + each.getKey()).toList();
    }

    private static String names(List<Object> all) {
        return all.size() <= MOST_NAMES ? DoctorText.words(all)
                : DoctorText.words(all.subList(0, MOST_NAMES)) + " and " + (all.size() - MOST_NAMES) + " more";
    }
}
