// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.Intrinsic;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.catalogue.selftest.Outcome;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Routine;

/** What rvcrypto does on one machine with one set of properties. It asks the machine nothing, so any host can test it. */
public record Diagnosis(Jvm jvm, CpuFindings cpu, Settings settings, SelfTests selfTests) {
    public enum Repair { APPLIED, NOT_NEEDED, NOT_APPLIED }

    /** @param refusal why this JVM runs no kernel, or null */
    public record Jvm(String version, String home, Repair repair, String refusal) {
    }

    /**
     * @param kernel null if there is none
     * @param reason why there is none, or null
     * @param lacking what better kernels need and cannot have
     */
    public record Verdict(Intrinsic intrinsic, Kernel kernel, String reason, Set<Extension> lacking) {
    }

    /** @param obstacle why they could not all be run, or null */
    public record SelfTests(List<Outcome> outcomes, String obstacle) {
        public boolean hasFailures() {
            return outcomes.stream().anyMatch(Outcome::hasFailures);
        }

        Optional<Outcome> of(Intrinsic intrinsic) {
            return outcomes.stream().filter(outcome -> outcome.routine().equals(intrinsic.name())).findFirst();
        }
    }

    /** Before any self-test. */
    public Diagnosis(Jvm jvm, CpuFindings cpu, Settings settings) {
        this(jvm, cpu, settings, new SelfTests(List.of(), null));
    }

    public List<Verdict> verdicts() {
        CpuTarget target = CpuTarget.of(cpu.usable());
        return Catalogue.INTRINSICS.stream().map(intrinsic -> judge(intrinsic,
                selfTests.of(intrinsic).map(outcome -> intrinsic.kernel(outcome.passed())).orElse(intrinsic.bestFor(target)).orElse(null))).toList();
    }

    /** By operation, what is not constant-time in it. */
    public Map<String, List<String>> leaks() {
        Map<Routine, Kernel> kernels = new EnumMap<>(Routine.class);
        verdicts().forEach(verdict -> kernels.put(verdict.intrinsic().routine(), verdict.kernel()));
        return new Leaks(kernels).byOperation();
    }

    private Verdict judge(Intrinsic intrinsic, Kernel kernel) {
        if (settings.disabled().contains(intrinsic.name())) {
            return new Verdict(intrinsic, null, "turned off by rvcrypto.disable", Set.of());
        } else if (jvm.refusal != null || selfTests.obstacle != null) {
            return new Verdict(intrinsic, null, Objects.requireNonNullElse(jvm.refusal, selfTests.obstacle), Set.of());
        } else if (kernel == null) {
            String reason = selfTests.of(intrinsic).isPresent() ? "every kernel failed its self-test" : "no kernel runs on this CPU";
            return new Verdict(intrinsic, null, reason, Set.of());
        }
        Set<Extension> lacking = EnumSet.noneOf(Extension.class);
        intrinsic.kernels().stream().takeWhile(better -> better != kernel).forEach(better -> lacking.addAll(better.needs()));
        lacking.removeAll(cpu.usable());
        return new Verdict(intrinsic, kernel, null, lacking);
    }
}
