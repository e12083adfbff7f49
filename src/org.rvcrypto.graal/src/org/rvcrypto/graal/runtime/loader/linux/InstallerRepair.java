// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader.linux;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/**
 * Two functions of HotSpot's JVMCI code installer are Unimplemented() on riscv64, and abort the VM on any compiled method. This back end needs
 * nothing from them, so the repair makes them return at once: four bytes each, in this process's memory only.
 */
public final class InstallerRepair {
    public static final List<String> FUNCTIONS = List.of("_ZN13CodeInstaller11pd_relocateEPhi",
            "_ZN13CodeInstaller22pd_relocate_JavaMethodER10CodeBufferR12methodHandleiP8JVMCIEnv");

    private static final int MPROTECT = 226;
    /** On all harts. */
    private static final int FLUSH_ICACHE = 259;
    private static final int READ_EXECUTE = 5;
    private static final int READ_WRITE_EXECUTE = 7;

    private final List<Long> broken;

    private InstallerRepair(List<Long> broken) {
        this.broken = broken;
    }

    /**
     * Looks at the running VM and changes nothing.
     *
     * @throws Unavailable unless both functions are recognised, as unimplemented or as already empty
     */
    public static InstallerRepair inspect(JvmLibrary library) throws Unavailable {
        List<Long> broken = new ArrayList<>();
        for (String name : FUNCTIONS) {
            ElfFile.Symbol function = library.symbol(name);
            library.requireLoaded(function);
            FunctionShape shape = FunctionShape.of(function, library.symbol(JvmLibrary.REPORT_UNIMPLEMENTED).address());
            if (shape == FunctionShape.UNKNOWN) {
                throw new Unavailable("this JVM's code installer has code that rvcrypto does not know, in " + name);
            } else if (shape == FunctionShape.UNIMPLEMENTED) {
                broken.add(library.address(name));
            }
        }
        return new InstallerRepair(broken);
    }

    public boolean isNeeded() {
        return !broken.isEmpty();
    }

    /**
     * Nothing calls these functions before the first installation. Their pages stay executable, since other threads run there.
     *
     * @param returnFalse the code that they begin with from now on
     */
    public void apply(byte[] returnFalse) throws Unavailable {
        for (long function : broken) {
            long page = function & -Unsafe.getUnsafe().pageSize();
            long length = function + returnFalse.length - page;
            if (Gate.systemCall(MPROTECT, page, length, READ_WRITE_EXECUTE) != 0) {
                throw new Unavailable("this system does not let HotSpot's code installer be repaired in memory (mprotect was refused)");
            }
            Unsafe.getUnsafe().copyMemory(returnFalse, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, function, returnFalse.length);
            boolean sealed = Gate.systemCall(MPROTECT, page, length, READ_EXECUTE) == 0;
            if (Gate.systemCall(FLUSH_ICACHE, function, function + returnFalse.length, 0) != 0 || !sealed) {
                throw new Unavailable("this system refused to finish the repair of HotSpot's code installer");
            }
        }
    }
}
