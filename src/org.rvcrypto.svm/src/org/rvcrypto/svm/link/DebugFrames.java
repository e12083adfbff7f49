// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.link;

import static org.rvcrypto.graal.asm.Abi.FP;
import static org.rvcrypto.graal.asm.Abi.RA;
import static org.rvcrypto.graal.asm.Abi.SP;

import com.oracle.objectfile.debugentry.range.Range;
import com.oracle.objectfile.debuginfo.DebugInfoProvider.DebugFrameSizeChange;
import com.oracle.objectfile.elf.dwarf.DwarfDebugInfo;
import com.oracle.objectfile.elf.dwarf.DwarfFrameSectionImpl;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.svm.runtime.KernelFrame;
import org.rvcrypto.svm.runtime.KernelSlots;

/** DWARF's rules for finding the caller of a method or a kernel. A register has the same number there as in an instruction. */
final class DebugFrames extends DwarfFrameSectionImpl {
    private static final int SHORTEST_INSTRUCTION = 2;

    /** The builder names a method to {@link #writeFDEs} only by its list of changes. */
    private final Set<List<DebugFrameSizeChange>> ofStubs = Collections.newSetFromMap(new IdentityHashMap<>());

    DebugFrames(DwarfDebugInfo sections) {
        super(sections);
    }

    @Override
    public void createContent() {
        compiledMethodsStream().filter(method -> isStub(method.getPrimary())).forEach(method -> ofStubs.add(method.getFrameSizeInfos()));
        super.createContent();
    }

    private static boolean isStub(Range method) {
        return method.getClassName().equals(KernelSlots.class.getName())
                && Catalogue.IDS.stream().anyMatch(routine -> routine.name().equals(method.getMethodName()));
    }

    @Override
    protected int getReturnPCIdx() {
        return RA.number;
    }

    @Override
    protected int getSPIdx() {
        return SP.number;
    }

    @Override
    protected int writeInitialInstructions(byte[] buffer, int start) {
        return writeRegister(RA.number, RA.number, buffer, writeDefCFA(SP.number, 0, buffer, start));
    }

    @Override
    protected int writeFDEs(int frameSize, List<DebugFrameSizeChange> changes, byte[] buffer, int start) {
        if (ofStubs.contains(changes)) {
            return writeStub(changes.getFirst().getOffset() - Integer.BYTES, buffer, start);
        }
        int end = start;
        int pc = 0;
        for (DebugFrameSizeChange change : changes) {
            boolean opens = change.getType() == DebugFrameSizeChange.Type.EXTEND;
            end = writeDefCFAOffset(opens ? frameSize : 0, buffer, writeAdvanceLoc(change.getOffset() - pc, buffer, end));
            pc = change.getOffset();
            if (change == changes.getFirst()) {
                // The prologue's next instruction saves ra.
                end = writeAdvanceLoc(SHORTEST_INSTRUCTION, buffer, end);
                pc += SHORTEST_INSTRUCTION;
            }
            end = opens ? writeSaved(RA.number, KernelFrame.RETURN_ADDRESS, buffer, end) : writeRestore(RA.number, buffer, end);
        }
        return end;
    }

    private int writeStub(int frame, byte[] buffer, int start) {
        int end = writeAdvanceLoc(frame, buffer, start);
        for (int offset = Integer.BYTES; offset <= KernelFrame.CODE_BYTES; offset += Integer.BYTES) {
            end = writeAdvanceLoc(Integer.BYTES, buffer, end);
            int state = KernelFrame.stateAt(offset);
            if (state == KernelFrame.LINKED) {
                end = writeDefCFA(FP.number, 0, buffer, end);
                end = writeSaved(FP.number, KernelFrame.CALLERS_FP, buffer, writeSaved(RA.number, KernelFrame.RETURN_ADDRESS, buffer, end));
            } else {
                end = writeDefCFA(SP.number, state == KernelFrame.LOWERED ? KernelFrame.BYTES : 0, buffer, end);
                end = writeRestore(FP.number, buffer, writeRestore(RA.number, buffer, end));
            }
        }
        return end;
    }

    private int writeSaved(int register, int fromCallersSp, byte[] buffer, int start) {
        return writeOffset(register, -fromCallersSp / Long.BYTES, buffer, start);
    }
}
