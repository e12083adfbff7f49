// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.Intrinsic;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.Choice;
import org.rvcrypto.graal.runtime.Outcome;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.runtime.Settings;

/** What rvcrypto does on one machine with one set of properties. It asks the machine nothing, so any host can test it. */
public record Diagnosis(Jvm jvm, CpuFindings cpu, Settings settings, SelfTests selfTests) {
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
    public record Verdict(Intrinsic intrinsic, Choice kernel, String reason, Set<Extension> lacking) {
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
        Map<Routine, Kernel> kernels = new EnumMap<>(Routine.class);
        for (Verdict verdict : verdicts()) {
            Routine routine = verdict.intrinsic().routine();
            if (verdict.kernel() != null) {
                // Of GCM's two passes, only counter mode can leak.
                kernels.put(routine, kernel(verdict.kernel().callees().contains(Routine.CTR) ? Routine.CTR : routine));
            }
        }
        return new Leaks(kernels).byOperation();
    }

    private Kernel kernel(Routine routine) {
        return Catalogue.kernels(routine).get(choice(routine).tier());
    }

    private Choice choice(Routine routine) {
        Optional<Outcome> tested = selfTests.outcomes.stream().filter(outcome -> outcome.routine() == routine).findFirst();
        return tested.isPresent() ? tested.get().passed() : Catalogue.on(cpu.usable()).choice(routine);
    }

    private Verdict judge(Intrinsic intrinsic) {
        Routine routine = intrinsic.routine();
        Choice kernel = choice(routine);
        Optional<String> reason = Stream.of(settings.disabled().contains(routine) ? "turned off by rvcrypto.disable" : null, jvm.refusal,
                selfTests.obstacle, jvm.changed.get(routine), kernel == null ? "every kernel failed its self-test" : null)
                .filter(Objects::nonNull).findFirst();
        if (reason.isPresent()) {
            return new Verdict(intrinsic, null, reason.get(), Set.of());
        }
        Set<Extension> lacking = EnumSet.noneOf(Extension.class);
        Stream.concat(Stream.of(routine), kernel.callees().stream())
                .forEach(each -> Catalogue.kernels(each).subList(0, choice(each).tier()).forEach(better -> lacking.addAll(better.needs())));
        lacking.removeAll(cpu.usable());
        return new Verdict(intrinsic, kernel, null, lacking);
    }
}
