// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.catalogue.Intrinsic;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Routine;

/** What rvcrypto does on one machine with one set of properties. It asks the machine nothing, so any host can test it. */
public record Diagnosis(Jvm jvm, CpuFindings cpu, Settings settings) {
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

    public List<Verdict> verdicts() {
        List<Choice> choices = Choice.forTarget(CpuTarget.of(cpu.usable()), settings);
        return Catalogue.INTRINSICS.stream().map(intrinsic -> judge(intrinsic,
                choices.stream().filter(choice -> choice.routine() == intrinsic.routine()).map(Choice::kernel).findFirst().orElse(null))).toList();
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
        } else if (jvm.refusal != null || kernel == null) {
            return new Verdict(intrinsic, null, Objects.requireNonNullElse(jvm.refusal, "no kernel runs on this CPU"), Set.of());
        }
        Set<Extension> lacking = EnumSet.noneOf(Extension.class);
        intrinsic.kernels().stream().takeWhile(better -> better != kernel).forEach(better -> lacking.addAll(better.needs()));
        lacking.removeAll(cpu.usable());
        return new Verdict(intrinsic, kernel, null, lacking);
    }
}
