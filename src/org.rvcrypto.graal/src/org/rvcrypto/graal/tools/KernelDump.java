// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.Choice;
import org.rvcrypto.graal.runtime.KernelReport;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.loader.JvmKernels;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/**
 * The data for {@code rvcrypto disassemble}. Each line is "kernel ROUTINE/NAME EXTENSIONS", and for a kernel that an argument picks, also
 * the length of its instructions and all its bytes. Part of a routine's name picks this CPU's kernel, and ROUTINE/NAME any kernel.
 */
public final class KernelDump {
    private KernelDump() {
    }

    public static void main(String[] patterns) {
        Set<Extension> usable;
        try {
            CpuOverrides overrides = JvmKernels.readSettings(Catalogue.IDS).cpu();
            usable = CpuReport.ask(new ForeignProbe(), overrides).usable(overrides);
        } catch (Unavailable e) {
            KernelReport.say(e.getMessage());
            System.exit(1);
            return;
        }
        Catalogue.ROUTINES.forEach(routine -> print(routine.publicName(), routine.kernels(), Catalogue.choice(routine, usable), patterns));
    }

    private static void print(String routine, List<Kernel> kernels, Choice choice, String[] patterns) {
        Kernel best = kernels.get(choice.tier());
        for (Kernel kernel : kernels) {
            boolean picked = Stream.of(patterns).map(pattern -> pattern.toLowerCase(Locale.ROOT).split("/", 2))
                    .filter(parts -> routine.toLowerCase(Locale.ROOT).contains(parts[0]))
                    .anyMatch(parts -> parts.length == 1 ? kernel == best : kernel.name().equals(parts[1]));
            if (picked || patterns.length == 0 && kernel == best) {
                String extensions = Extension.onBaseline(kernel.needs()).stream().filter(each -> each != Extension.FAST_MISALIGNED)
                        .map(String::valueOf).collect(Collectors.joining(","));
                System.out.println("kernel " + routine + "/" + kernel + " " + extensions
                        + (picked ? " " + kernel.instructionBytes() + " " + HexFormat.of().formatHex(kernel.assemble().bytes()) : ""));
            }
        }
    }
}
