// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertNotNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.Choice;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The catalogue's kernels as the harness can run them: one that calls others has copies of them behind it, and their addresses. */
final class SelfContained {
    private SelfContained() {
    }

    /** A kernel that calls others comes once for each kernel of the routine that has most, and the others take turns. */
    static List<Kernel> kernels(Contract routine) {
        List<Kernel> all = new ArrayList<>();
        for (Kernel kernel : routine.kernels()) {
            List<List<Kernel>> callees = kernel.parts().stream().filter(Kernel.Part::isCalled).map(part -> part.routine().kernels()).toList();
            IntStream.range(0, callees.stream().mapToInt(List::size).max().orElse(1))
                    .forEach(turn -> all.add(joined(kernel, callees.stream().map(each -> each.get(turn % each.size())).toList())));
        }
        return all;
    }

    static Kernel chosen(Routine routine, Set<Extension> extensions) {
        Choice choice = Catalogue.choice(routine, extensions);
        assertNotNull(routine + " has no kernel on " + extensions, choice);
        return joined(routine.kernels().get(choice.tier()), choice.callees().stream().map(callee -> chosen(Catalogue.routine(callee), extensions))
                .toList());
    }

    private static Kernel joined(Kernel caller, List<Kernel> callees) {
        if (callees.isEmpty()) {
            return caller;
        }
        Set<Extension> needs = Stream.concat(Stream.of(caller), callees.stream()).flatMap(each -> each.needs().stream())
                .collect(Collectors.toSet());
        Timing timing = Collections.max(callees.stream().map(Kernel::timing).toList());
        return new Kernel(callees.stream().map(Kernel::name).collect(Collectors.joining("+", caller.needs().isEmpty() ? "" : caller + ":", "")),
                needs, timing, asm -> {
            List<Label> entries = Stream.generate(Label::new).limit(callees.size()).toList();
            for (int i = 0; i < callees.size(); i++) {
                asm.la(Kernel.CALLEES.get(i), entries.get(i));
            }
            caller.emit(asm);
            asm.ret();
            for (int i = 0; i < callees.size(); i++) {
                asm.bind(entries.get(i));
                callees.get(i).emit(asm);
                asm.ret();
            }
        }, caller.parts());
    }
}
