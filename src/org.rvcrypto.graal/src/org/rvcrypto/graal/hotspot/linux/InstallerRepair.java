// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.linux;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jdk.internal.misc.Unsafe;
import jdk.vm.ci.hotspot.HotSpotVMConfigStore;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;

/**
 * Two functions of HotSpot's JVMCI code installer are Unimplemented() on riscv64, and abort the VM on any compiled method. This back end needs
 * nothing from them, so the repair makes them return at once: four bytes each, in this process's memory only.
 */
public final class InstallerRepair {
    public static final List<String> FUNCTIONS = List.of("_ZN13CodeInstaller11pd_relocateEPhi",
            "_ZN13CodeInstaller22pd_relocate_JavaMethodER10CodeBufferR12methodHandleiP8JVMCIEnv");

    private static final String REPORT_UNIMPLEMENTED = "_Z20report_unimplementedPKci";
    /** A function whose address JVMCI gives, and so tells where the library is loaded. */
    private static final String LANDMARK = "_ZN13SharedRuntime17OSR_migration_endEPl";
    private static final String LANDMARK_IN_JVMCI = "SharedRuntime::OSR_migration_end";
    private static final String DEOPTIMIZATION_COUNT = "_ZN19DeoptimizationScope20_committed_deopt_genE";

    private final List<Long> broken;
    private final long deoptimizationCount;

    private InstallerRepair(List<Long> broken, long deoptimizationCount) {
        this.deoptimizationCount = deoptimizationCount;
        this.broken = broken;
    }

    /**
     * Looks at the running VM and changes nothing.
     *
     * @throws Unavailable unless both functions are recognised, as unimplemented or as already empty
     */
    public static InstallerRepair inspect(HotSpotVMConfigStore vm) throws Unavailable {
        Path library = Path.of(System.getProperty("java.home"), "lib", "server", "libjvm.so");
        List<String> names = new ArrayList<>(FUNCTIONS);
        names.addAll(List.of(REPORT_UNIMPLEMENTED, LANDMARK));
        Map<String, ElfFile.Symbol> symbols;
        try {
            symbols = new ElfFile(library).find(Stream.concat(names.stream(), Stream.of(DEOPTIMIZATION_COUNT)).toList());
        } catch (IOException e) {
            throw new Unavailable(library + " cannot be read: " + e);
        }
        if (!symbols.keySet().containsAll(names)) {
            throw new Unavailable(library + " has no symbols for HotSpot's code installer; is it stripped?");
        }
        long bias = vm.getAddresses().get(LANDMARK_IN_JVMCI) - symbols.get(LANDMARK).address();
        List<Long> broken = new ArrayList<>();
        for (String name : FUNCTIONS) {
            ElfFile.Symbol function = symbols.get(name);
            if (bias % Unsafe.getUnsafe().pageSize() != 0
                    || !Arrays.equals(function.code(), read(bias + function.address(), function.code().length))) {
                throw new Unavailable(library + " is not the library that this JVM runs");
            }
            switch (FunctionShape.of(function, symbols.get(REPORT_UNIMPLEMENTED).address())) {
                case UNIMPLEMENTED -> broken.add(bias + function.address());
                case EMPTY -> { }
                case UNKNOWN -> throw new Unavailable("this JVM's code installer has code that rvcrypto does not know, in " + name);
            }
        }
        return new InstallerRepair(broken, symbols.containsKey(DEOPTIMIZATION_COUNT) ? bias + symbols.get(DEOPTIMIZATION_COUNT).address() : 0);
    }

    /** The address of HotSpot's count of finished deoptimizations, or 0. JVMCI does not export it, so it comes from the same symbol table. */
    public long deoptimizationCount() {
        return deoptimizationCount;
    }

    public boolean isNeeded() {
        return !broken.isEmpty();
    }

    /** Nothing calls these functions before the first installation. Their pages stay executable, since other threads run there. */
    public void apply() throws Unavailable {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(CpuTarget.of(Extension.RV64GC));
        asm.li(Abi.A0, 0);
        asm.ret();
        byte[] returnFalse = asm.close(true);
        for (long function : broken) {
            long page = function & -Unsafe.getUnsafe().pageSize();
            long length = function + returnFalse.length - page;
            if (Syscalls.mprotect(page, length, Syscalls.READ_WRITE_EXECUTE) != 0) {
                throw new Unavailable("this system does not let HotSpot's code installer be repaired in memory (mprotect was refused)");
            }
            Unsafe.getUnsafe().copyMemory(returnFalse, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, function, returnFalse.length);
            boolean sealed = Syscalls.mprotect(page, length, Syscalls.READ_EXECUTE) == 0;
            if (Syscalls.flushInstructionCache(function, function + returnFalse.length) != 0 || !sealed) {
                throw new Unavailable("this system refused to finish the repair of HotSpot's code installer");
            }
        }
    }

    private static byte[] read(long address, int length) {
        byte[] bytes = new byte[length];
        Unsafe.getUnsafe().copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
        return bytes;
    }
}
