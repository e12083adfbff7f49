// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.link;

import com.oracle.objectfile.debuginfo.DebugInfoProvider;
import com.oracle.objectfile.elf.dwarf.DwarfDebugInfo;
import com.oracle.objectfile.elf.dwarf.DwarfFrameSectionImpl;
import com.oracle.objectfile.elf.dwarf.DwarfLocSectionImpl;
import com.oracle.objectfile.elf.dwarf.DwarfSectionImpl;
import com.oracle.svm.core.ReservedRegisters;
import com.oracle.svm.core.SubstrateOptions;
import com.oracle.svm.hosted.image.NativeImageDebugInfoProviderBase;
import com.oracle.svm.util.ReflectionUtil;
import java.nio.file.Path;
import java.util.stream.IntStream;
import jdk.vm.ci.riscv64.RISCV64;
import org.rvcrypto.graal.asm.Abi;

/** The builder's writer of DWARF takes every CPU but AArch64 for x86-64. This corrects the few places where that matters. */
final class DebugSections {
    private DebugSections() {
    }

    /** The builder works in a temporary folder, from which the launcher moves the sources. */
    static void pointAtPublishedSources(DebugInfoProvider provider) {
        Path sources = SubstrateOptions.getDebugInfoSourceCacheRoot();
        if (sources.startsWith(SubstrateOptions.getImagePath())) {
            ReflectionUtil.writeField(NativeImageDebugInfoProviderBase.class, "cachePath", provider,
                    Path.of(System.getProperty("rvcrypto.output")).resolve(SubstrateOptions.getImagePath().relativize(sources)));
        }
    }

    static DwarfSectionImpl forRiscv(DwarfSectionImpl section) {
        DwarfDebugInfo all = ReflectionUtil.readField(DwarfSectionImpl.class, "dwarfSections", section);
        if (section instanceof DwarfLocSectionImpl) {
            ReflectionUtil.writeField(DwarfLocSectionImpl.class, "dwarfRegMap", section, IntStream.rangeClosed(0, RISCV64.f31.number).toArray());
            ReflectionUtil.writeField(DwarfLocSectionImpl.class, "dwarfStackRegister", section, Abi.SP.number);
            ReflectionUtil.writeField(DwarfDebugInfo.class, "heapbaseRegister", all,
                    (byte) ReservedRegisters.singleton().getHeapBaseRegister().number);
        }
        return section instanceof DwarfFrameSectionImpl ? new DebugFrames(all) : section;
    }
}
