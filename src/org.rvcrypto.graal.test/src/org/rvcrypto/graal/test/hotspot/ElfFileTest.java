// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.hotspot;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.Test;
import org.rvcrypto.graal.hotspot.linux.ElfFile;
import org.rvcrypto.graal.test.support.TestTools;

public class ElfFileTest {
    private static final Map<String, String> FUNCTIONS = Map.of("first", "c.li a0, 0; c.jr ra", "second", "c.nop");

    @Test
    public void findsLocalFunctionsWithTheirBytes() throws Exception {
        Map<String, ElfFile.Symbol> found = new ElfFile(Library.of(new TreeMap<>(FUNCTIONS), "-Wl,-Ttext=0x345000"))
                .find(List.of("first", "second", "firs", "absent"));
        assertEquals(Set.of("first", "second"), found.keySet());
        assertEquals(0x345004, found.get("second").address());
        assertEquals("01458280", HexFormat.of().formatHex(found.get("first").code()));
    }

    @Test
    public void aNameMayEndOthers() throws Exception {
        Map<String, String> functions = new TreeMap<>(Map.of("a_name", "c.nop", "b_name", "c.nop", "name", "c.jr ra", "z_name", "c.nop"));
        Map<String, ElfFile.Symbol> found = new ElfFile(Library.of(functions)).find(List.of("name", "ame"));
        assertEquals(Set.of("name"), found.keySet());
        assertEquals("8280", HexFormat.of().formatHex(found.get("name").code()));
    }

    @Test
    public void aVariableWithoutAnInitialValueHasNoBytes() throws Exception {
        Path library = Library.of(Map.of("function", "ret; .lcomm before, 1000000; .lcomm variable, 8"));
        assertEquals(0, new ElfFile(library).find(List.of("variable")).get("variable").code().length);
    }

    @Test
    public void aStrippedFileHasNone() throws Exception {
        assertEquals(Map.of(), new ElfFile(Library.of(FUNCTIONS, "-s")).find(FUNCTIONS.keySet()));
    }

    @Test
    public void aDamagedFileIsRefused() throws Exception {
        Path library = Library.of(FUNCTIONS);
        byte[] whole = Files.readAllBytes(library);
        for (byte[] damaged : List.of(new byte[0], new byte[4096], Arrays.copyOf(whole, whole.length / 2))) {
            Path file = Files.write(TestTools.scratch("damaged").resolve("library.so"), damaged);
            assertThrows(IOException.class, () -> new ElfFile(file).find(FUNCTIONS.keySet()));
        }
    }
}
