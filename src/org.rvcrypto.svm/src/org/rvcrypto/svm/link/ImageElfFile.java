// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.link;

import com.oracle.objectfile.ElementImpl;
import com.oracle.objectfile.debuginfo.DebugInfoProvider;
import com.oracle.objectfile.elf.ELFMachine;
import com.oracle.objectfile.elf.ELFObjectFile;
import com.oracle.objectfile.elf.ELFProgbitsSection;
import com.oracle.objectfile.elf.ELFRelocationSection;
import com.oracle.objectfile.elf.ELFSymtab;
import com.oracle.objectfile.elf.dwarf.DwarfSectionImpl;
import com.oracle.svm.util.ReflectionUtil;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.EnumSet;

/** An object file in whose code PC_RELATIVE_4 stands for an auipc pair. The builder has no kind of relocation for that, and no API to add one. */
final class ImageElfFile extends ELFObjectFile {
    private static final Class<?> RELOCATIONS = ReflectionUtil.lookupClass("com.oracle.objectfile.elf.ELFRISCV64Relocation");
    private static final Object UPPER = ReflectionUtil.readStaticField(RELOCATIONS, "R_RISCV_PCREL_HI20");
    private static final Object LOWER = ReflectionUtil.readStaticField(RELOCATIONS, "R_RISCV_PCREL_LO12_I");
    private static final Object OFFSET = ReflectionUtil.readStaticField(RELOCATIONS, "R_RISCV_32");
    private static final Method ADD_ENTRY = ReflectionUtil.lookupMethod(ELFRelocationSection.class, "addEntry", ELFSection.class, long.class,
            ReflectionUtil.lookupClass(ELFRelocationSection.class.getName() + "$ELFRelocationMethod"),
            ReflectionUtil.lookupClass(ELFSymtab.class.getName() + "$Entry"), long.class);

    ImageElfFile(int pageSize) {
        super(pageSize, ELFMachine.RISCV64);
    }

    @Override
    public ELFProgbitsSection newProgbitsSection(Segment segment, String name, int alignment, boolean writable, boolean executable,
            ProgbitsSectionImpl content) {
        if (!executable) {
            return super.newProgbitsSection(segment, name, alignment, writable, executable, content);
        }
        ELFProgbitsSection code = new ELFProgbitsSection(this, name, alignment, content, EnumSet.of(ELFSectionFlag.ALLOC, ELFSectionFlag.EXECINSTR)) {
            @Override
            public void markRelocationSite(int offset, ByteBuffer bytes, RelocationKind kind, String symbol, long addend) {
                if (kind != RelocationKind.PC_RELATIVE_4) {
                    super.markRelocationSite(offset, bytes, kind, symbol, addend);
                    return;
                }
                Object entries = getOrCreateRelocationElement(addend);
                // The lower half refers to a label on its auipc, and not to the target.
                Object label = createDefinedSymbol(".Lpcrel" + offset, this, offset, 0, false, false);
                ReflectionUtil.invokeMethod(ADD_ENTRY, entries, this, (long) offset, UPPER, getSymbolTable().getSymbol(symbol), addend);
                ReflectionUtil.invokeMethod(ADD_ENTRY, entries, this, (long) offset + Integer.BYTES, LOWER, label, 0L);
            }
        };
        content.setElement(code);
        return code;
    }

    @Override
    public void installDebugInfo(DebugInfoProvider provider) {
        DebugSections.pointAtPublishedSources(provider);
        super.installDebugInfo(provider);
    }

    /** One such section refers to another by an offset of four bytes, for which the builder has no relocation either. */
    @Override
    public Section newDebugSection(String name, ElementImpl original) {
        DwarfSectionImpl content = DebugSections.forRiscv((DwarfSectionImpl) original);
        ELFProgbitsSection section = new ELFProgbitsSection(this, name, 1, content, EnumSet.noneOf(ELFSectionFlag.class)) {
            @Override
            public void markRelocationSite(int offset, ByteBuffer bytes, RelocationKind kind, String symbol, long addend) {
                if (kind == RelocationKind.DIRECT_4) {
                    ReflectionUtil.invokeMethod(ADD_ENTRY, getOrCreateRelocationElement(addend), this, (long) offset, OFFSET,
                            getSymbolTable().getSymbol(symbol), addend);
                } else {
                    super.markRelocationSite(offset, bytes, kind, symbol, addend);
                }
            }
        };
        original.setElement(section);
        content.setElement(section);
        return section;
    }
}
