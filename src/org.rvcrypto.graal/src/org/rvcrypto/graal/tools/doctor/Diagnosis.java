// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools.doctor;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.runtime.Choice;
import org.rvcrypto.graal.runtime.Outcome;
import org.rvcrypto.graal.runtime.Settings;
import org.rvcrypto.graal.runtime.isa.Extension;

/** What rvcrypto does on one machine with one set of properties. It asks the machine nothing, so any host can test it. */
public record Diagnosis(Jvm jvm, CpuFindings cpu, Settings settings, SelfTests selfTests) {
    /** What holds for every operation. */
    static final List<String> CAVEATS = List.of(
            "For the rest of a call that is deoptimized, and for a moment after HotSpot has dropped a root, the JDK's own code runs, with its "
                    + "AES tables.",
            "Constant-time means that no branch and no address depends on a secret. The time of single instructions is the CPU's to promise, "
                    + "by Zkt and Zvkt.");

    public enum Repair { APPLIED, NOT_NEEDED, NOT_APPLIED }

    /**
     * @param refusal why this JVM runs no kernel, or null
     * @param changed for each intrinsic whose pins do not hold, why not
     */
    public record Jvm(String version, String home, Repair repair, String refusal, Map<Routine, String> changed) {
    }

    /**
     * @param kernel null if there is none
     * @param reason why there is none, or null
     * @param lacking what better kernels need and cannot have
     */
    public record Verdict(Routine intrinsic, Choice kernel, String reason, Set<Extension> lacking) {
    }

    /** @param obstacle why they could not be run, or null */
    public record SelfTests(List<Outcome> outcomes, String obstacle) {
        public boolean hasFailures() {
            return outcomes.stream().anyMatch(Outcome::hasFailures);
        }
    }

    /** Before any self-test. */
    public Diagnosis(Jvm jvm, CpuFindings cpu, Settings settings) {
        this(jvm, cpu, settings, new SelfTests(List.of(), null));
    }

    public List<Verdict> verdicts() {
        return Catalogue.INTRINSICS.stream().map(this::judge).toList();
    }

    /** By operation, what is not constant-time in it. */
    public Map<String, List<String>> leaks() {
        Map<String, List<String>> leaks = new LinkedHashMap<>();
        Catalogue.uses().forEach(use -> leaks.put(use.name(), use.leaks(routine -> judge(routine).kernel() == null ? List.of()
                : withCallees(routine).map(each -> each.kernels().get(choice(each).tier())).toList())));
        return leaks;
    }

    private Stream<Routine> withCallees(Routine routine) {
        return Stream.concat(Stream.of(routine), choice(routine).callees().stream().map(Catalogue::routine));
    }

    private Choice choice(Routine routine) {
        Optional<Outcome> tested = selfTests.outcomes.stream().filter(outcome -> Catalogue.routine(outcome.routine()) == routine).findFirst();
        return tested.isPresent() ? tested.get().passed() : Catalogue.choice(routine, cpu.usable());
    }

    private Verdict judge(Routine routine) {
        Choice kernel = choice(routine);
        Optional<String> reason = Stream.of(Catalogue.id(routine).isIn(settings.disabled()) ? "turned off by rvcrypto.disable" : null, jvm.refusal,
                selfTests.obstacle, jvm.changed.get(routine), kernel == null ? "every kernel failed its self-test" : null)
                .filter(Objects::nonNull).findFirst();
        if (reason.isPresent()) {
            return new Verdict(routine, null, reason.get(), Set.of());
        }
        Set<Extension> lacking = EnumSet.noneOf(Extension.class);
        withCallees(routine).forEach(each -> each.kernels().subList(0, choice(each).tier()).forEach(better -> lacking.addAll(better.needs())));
        lacking.removeAll(cpu.usable());
        return new Verdict(routine, kernel, null, lacking);
    }
}
