// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.loader.linux;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import jdk.internal.misc.Unsafe;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;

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

    /** The launcher passes on what {@link #hints} gave in an earlier JVM. */
    private static final String HINTS = "rvcrypto.symbols";
    private static final int READ_EXECUTE = 5;
    private static final int READ_WRITE_EXECUTE = 7;

    private final List<Long> broken;
    private final long bias;
    private final Collection<ElfFile.Symbol> symbols;

    private InstallerRepair(List<Long> broken, long bias, Collection<ElfFile.Symbol> symbols) {
        this.symbols = symbols;
        this.broken = broken;
        this.bias = bias;
    }

    /**
     * Looks at the running VM and changes nothing.
     *
     * @throws Unavailable unless both functions are recognised, as unimplemented or as already empty
     */
    public static InstallerRepair inspect(HotSpotVMConfigAccess vm) throws Unavailable {
        List<String> names = new ArrayList<>(FUNCTIONS);
        names.addAll(List.of(REPORT_UNIMPLEMENTED, LANDMARK));
        Map<String, ElfFile.Symbol> symbols = find(names);
        if (!symbols.keySet().containsAll(names)) {
            throw new Unavailable(library() + " has no symbols for HotSpot's code installer; is it stripped?");
        }
        long bias = vm.getAddress(LANDMARK_IN_JVMCI) - symbols.get(LANDMARK).address();
        List<Long> broken = new ArrayList<>();
        for (String name : FUNCTIONS) {
            ElfFile.Symbol function = symbols.get(name);
            if (bias % Unsafe.getUnsafe().pageSize() != 0
                    || !Arrays.equals(function.code(), read(bias + function.address(), function.code().length))) {
                throw new Unavailable(library() + " is not the library that this JVM runs");
            }
            FunctionShape shape = FunctionShape.of(function, symbols.get(REPORT_UNIMPLEMENTED).address());
            if (shape == FunctionShape.UNKNOWN) {
                throw new Unavailable("this JVM's code installer has code that rvcrypto does not know, in " + name);
            } else if (shape == FunctionShape.UNIMPLEMENTED) {
                broken.add(bias + function.address());
            }
        }
        return new InstallerRepair(broken, bias, symbols.values());
    }

    /** The address of HotSpot's count of finished deoptimizations, or 0. JVMCI does not export it, so it comes from the same symbol table. */
    public long deoptimizationCount() throws Unavailable {
        ElfFile.Symbol count = find(List.of(DEOPTIMIZATION_COUNT)).get(DEOPTIMIZATION_COUNT);
        return count == null ? 0 : bias + count.address();
    }

    /** The option that saves the next JVM the search. A wrong one does no harm. */
    public String hints() {
        StringJoiner option = new StringJoiner(",", "-D" + HINTS + "=", "");
        for (ElfFile.Symbol symbol : symbols) {
            option.add(Integer.toString(symbol.index()));
        }
        return option.toString();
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
        Syscalls linux = new Libc();
        for (long function : broken) {
            long page = function & -Unsafe.getUnsafe().pageSize();
            long length = function + returnFalse.length - page;
            if (linux.call(Syscalls.MPROTECT, page, length, READ_WRITE_EXECUTE) != 0) {
                throw new Unavailable("this system does not let HotSpot's code installer be repaired in memory (mprotect was refused)");
            }
            Unsafe.getUnsafe().copyMemory(returnFalse, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, function, returnFalse.length);
            boolean sealed = linux.call(Syscalls.MPROTECT, page, length, READ_EXECUTE) == 0;
            if (linux.call(Syscalls.FLUSH_ICACHE, function, function + returnFalse.length, 0) != 0 || !sealed) {
                throw new Unavailable("this system refused to finish the repair of HotSpot's code installer");
            }
        }
    }

    private static int[] givenHints() {
        String[] words = System.getProperty(HINTS, "0").split(",");
        int[] hints = new int[words.length];
        for (int i = 0; i < words.length; i++) {
            hints[i] = Integer.parseInt(words[i]);
        }
        return hints;
    }

    private static File library() {
        return new File(System.getProperty("java.home"), "lib/server/libjvm.so");
    }

    private static Map<String, ElfFile.Symbol> find(List<String> names) throws Unavailable {
        try (LibcSearch search = new LibcSearch()) {
            return ElfFile.find(library(), names, givenHints(), search);
        } catch (IOException e) {
            throw new Unavailable(library() + " cannot be read: " + e);
        }
    }

    private static byte[] read(long address, int length) {
        byte[] bytes = new byte[length];
        Unsafe.getUnsafe().copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
        return bytes;
    }
}
