// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.hotspot.JdkPackages;
import org.rvcrypto.graal.hotspot.linux.Syscalls;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.array.ArrayRoutine;

/**
 * The data for {@code rvcrypto disassemble}. Each line is "kernel ROUTINE/NAME EXTENSIONS", and for a kernel that an argument picks, also
 * the length of its instructions and all its bytes. Part of a routine's name picks this CPU's kernel, and ROUTINE/NAME any kernel.
 */
public final class KernelDump {
    private KernelDump() {
    }

    public static void main(String[] patterns) {
        JdkPackages.open();
        CpuTarget cpu;
        try {
            cpu = CpuTarget.of(Syscalls.probeCpu().usable(Settings.read(System::getProperty).cpu()));
        } catch (IllegalArgumentException e) {
            System.err.println("rvcrypto: " + e.getMessage());
            System.exit(1);
            return;
        }
        Catalogue.INTRINSICS.forEach(intrinsic -> print(intrinsic.name(), intrinsic.kernels(), cpu, patterns));
        Stream.of(ArrayRoutine.values()).forEach(routine -> print(routine.stubName(), routine.kernels(), cpu, patterns));
    }

    private static void print(String routine, List<Kernel> kernels, CpuTarget cpu, String[] patterns) {
        Kernel best = kernels.stream().filter(kernel -> kernel.runsOn(cpu)).findFirst().orElse(null);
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
