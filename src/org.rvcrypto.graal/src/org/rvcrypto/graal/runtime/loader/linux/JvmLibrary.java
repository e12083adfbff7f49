// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader.linux;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import jdk.internal.misc.Unsafe;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;

/** What JVMCI does not export of the running HotSpot, from the symbol table of its library. */
public final class JvmLibrary {
    public static final String FINISHED_DEOPTIMIZATIONS = "_ZN19DeoptimizationScope20_committed_deopt_genE";
    public static final String NEXT_DEOPTIMIZATION = "_ZN19DeoptimizationScope17_active_deopt_genE";
    static final String FAULT_TABLE = "_ZN18UnsafeMemoryAccess6_tableE";
    static final String FAULT_TABLE_LENGTH = "_ZN18UnsafeMemoryAccess13_table_lengthE";
    static final String FAULT_TABLE_CAPACITY = "_ZN18UnsafeMemoryAccess17_table_max_lengthE";
    static final String REPORT_UNIMPLEMENTED = "_Z20report_unimplementedPKci";
    /** Compiled code learns that it is stale from what this function writes over its entry. Later HotSpots have none. */
    private static final String PATCH_ENTRY = "_ZN10NativeJump20patch_verified_entryEPhS0_S0_";
    /** A function whose address JVMCI gives, and so tells where the library is loaded. */
    private static final String LANDMARK = "_ZN13SharedRuntime17OSR_migration_endEPl";
    private static final String LANDMARK_IN_JVMCI = "SharedRuntime::OSR_migration_end";
    /** The launcher passes on what {@link #hints} gave in an earlier JVM. */
    private static final String HINTS = "rvcrypto.symbols";

    private final Map<String, ElfFile.Symbol> symbols;
    private final long bias;

    private JvmLibrary(Map<String, ElfFile.Symbol> symbols, long bias) {
        this.symbols = symbols;
        this.bias = bias;
    }

    /** @throws Unavailable unless it has every symbol that all ways to run need */
    public static JvmLibrary inspect(HotSpotVMConfigAccess vm) throws Unavailable {
        List<String> names = new ArrayList<>(InstallerRepair.FUNCTIONS);
        names.addAll(List.of(REPORT_UNIMPLEMENTED, LANDMARK, PATCH_ENTRY, FAULT_TABLE, FAULT_TABLE_LENGTH, FAULT_TABLE_CAPACITY));
        Map<String, ElfFile.Symbol> symbols = find(names);
        return new JvmLibrary(symbols, vm.getAddress(LANDMARK_IN_JVMCI) - symbols.get(LANDMARK).address());
    }

    /** In this process. */
    public long address(String name) throws Unavailable {
        return bias + (symbols.containsKey(name) ? symbols : find(List.of(name))).get(name).address();
    }

    /** The option that saves the next JVM the search. A wrong one does no harm. */
    public String hints() {
        StringJoiner option = new StringJoiner(",", "-D" + HINTS + "=", "");
        for (ElfFile.Symbol symbol : symbols.values()) {
            option.add(Integer.toString(symbol.index()));
        }
        return option.toString();
    }

    ElfFile.Symbol symbol(String name) {
        return symbols.get(name);
    }

    /** @throws Unavailable unless the function is in memory as it is in the file */
    void requireLoaded(ElfFile.Symbol function) throws Unavailable {
        byte[] loaded = new byte[function.code().length];
        if (bias % Unsafe.getUnsafe().pageSize() == 0) {
            Unsafe.getUnsafe().copyMemory(null, bias + function.address(), loaded, Unsafe.ARRAY_BYTE_BASE_OFFSET, loaded.length);
        }
        if (!Arrays.equals(function.code(), loaded)) {
            throw new Unavailable(file() + " is not the library that this JVM runs");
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

    private static File file() {
        return new File(System.getProperty("java.home"), "lib/server/libjvm.so");
    }

    private static Map<String, ElfFile.Symbol> find(List<String> names) throws Unavailable {
        Map<String, ElfFile.Symbol> found;
        try (LibcSearch search = new LibcSearch()) {
            found = ElfFile.find(file(), names, givenHints(), search);
        } catch (IOException e) {
            throw new Unavailable(file() + " cannot be read: " + e);
        }
        for (String name : names) {
            if (!found.containsKey(name)) {
                throw new Unavailable(file() + (found.isEmpty() ? " has no symbols for HotSpot's code installer; is it stripped?"
                        : " lacks " + name + ", which rvcrypto relies on"));
            }
        }
        return found;
    }
}
