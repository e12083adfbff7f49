// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jdk.graal.compiler.core.common.PermanentBailoutException;
import jdk.graal.compiler.nodes.LogicConstantNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.catalogue.Intrinsic;
import org.rvcrypto.graal.catalogue.KernelReport;
import org.rvcrypto.graal.catalogue.selftest.Outcome;
import org.rvcrypto.graal.hotspot.linux.Unavailable;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Routine;
import org.rvcrypto.graal.plugins.KernelHost;

/** Lets the compiler have a kernel only after its self-test. That runs once, when the kernel is first asked for. */
final class TestedKernels implements KernelHost {
    private final CpuTarget cpu;
    private final Map<Routine, Optional<Kernel>> kernels = new EnumMap<>(Routine.class);

    TestedKernels(CpuTarget cpu) {
        this.cpu = cpu;
    }

    /** The same choices, made final by the self-test. A compilation that asks for a kernel where none has passed gives up. */
    List<Choice> attachTo(List<Choice> choices) {
        return choices.stream().map(choice -> choice.decidedBy(() -> of(choice.routine())
                .orElseThrow(() -> new PermanentBailoutException("no kernel of %s has passed its self-test", choice.intrinsic().name())))).toList();
    }

    synchronized Optional<Kernel> of(Routine routine) {
        if (!kernels.containsKey(routine)) {
            kernels.put(routine, test(Catalogue.intrinsic(routine)));
        }
        return kernels.get(routine);
    }

    /** The digests share a root, which must go on serving the others. */
    @Override
    public LogicNode isSwitchedOff(GraphBuilderContext builder, Routine routine) {
        return of(routine).isPresent() ? null : LogicConstantNode.tautology(builder.getGraph());
    }

    private Optional<Kernel> test(Intrinsic intrinsic) {
        try {
            Outcome outcome = SelfTest.of(intrinsic, cpu);
            KernelReport.heed(outcome);
            return intrinsic.kernel(outcome.passed());
        } catch (Unavailable e) {
            System.err.println("rvcrypto: " + intrinsic.name() + " runs without its kernel, which cannot be tested: " + e.getMessage());
            KernelReport.amend(intrinsic.name(), null);
            return Optional.empty();
        }
    }
}
