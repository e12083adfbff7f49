// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.loader;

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
import java.util.stream.IntStream;
import org.junit.Test;
import org.rvcrypto.graal.runtime.loader.linux.ElfFile;
import org.rvcrypto.graal.test.support.TestTools;

public class ElfFileTest {
    private static final Map<String, String> FUNCTIONS = Map.of("first", "c.li a0, 0; c.jr ra", "second", "c.nop");

    @Test
    public void findsLocalFunctionsWithTheirBytes() throws Exception {
        Map<String, ElfFile.Symbol> found = Library.find(Library.of(new TreeMap<>(FUNCTIONS), "-Wl,-Ttext=0x345000"),
                List.of("first", "second", "firs", "absent"));
        assertEquals(Set.of("first", "second"), found.keySet());
        assertEquals(0x345004, found.get("second").address());
        assertEquals("01458280", HexFormat.of().formatHex(found.get("first").code()));
    }

    @Test
    public void hintsChangeNoAnswer() throws Exception {
        Path library = Library.of(new TreeMap<>(FUNCTIONS), "-Wl,-Ttext=0x345000");
        int first = Library.find(library, List.of("first")).get("first").index();
        int second = Library.find(library, List.of("second")).get("second").index();
        for (int[] hints : new int[][] {{second}, {first}, {first, second}, {0, -1, Integer.MAX_VALUE}}) {
            assertEquals(0x345004, Library.find(library, List.of("second"), hints).get("second").address());
        }
    }

    @Test
    public void aNameMayEndOthers() throws Exception {
        Map<String, String> functions = new TreeMap<>(Map.of("a_name", "c.nop", "b_name", "c.nop", "name", "c.jr ra", "z_name", "c.nop"));
        Map<String, ElfFile.Symbol> found = Library.find(Library.of(functions), List.of("name", "ame"));
        assertEquals(Set.of("name"), found.keySet());
        assertEquals("8280", HexFormat.of().formatHex(found.get("name").code()));
    }

    @Test
    public void namesAreFoundAcrossTheEdgesOfItsWindows() throws Exception {
        Map<String, String> functions = new TreeMap<>();
        IntStream.range(0, 5000).forEach(i -> functions.put("a_function_with_a_name_that_takes_some_room_" + i, "c.nop"));
        List<String> names = List.copyOf(functions.keySet());
        Path library = Library.of(functions);
        for (int from = 0; from < names.size(); from += 500) {
            assertEquals(Set.copyOf(names.subList(from, from + 500)), Library.find(library, names.subList(from, from + 500)).keySet());
        }
    }

    @Test
    public void aVariableWithoutAnInitialValueHasNoBytes() throws Exception {
        Path library = Library.of(Map.of("function", "ret; .lcomm before, 1000000; .lcomm variable, 8"));
        assertEquals(0, Library.find(library, List.of("variable")).get("variable").code().length);
    }

    @Test
    public void aStrippedFileHasNone() throws Exception {
        assertEquals(Map.of(), Library.find(Library.of(FUNCTIONS, "-s"), FUNCTIONS.keySet()));
    }

    @Test
    public void aDamagedFileIsRefused() throws Exception {
        Path library = Library.of(FUNCTIONS);
        byte[] whole = Files.readAllBytes(library);
        for (byte[] damaged : List.of(new byte[0], new byte[4096], Arrays.copyOf(whole, whole.length / 2))) {
            Path file = Files.write(TestTools.scratch("damaged").resolve("library.so"), damaged);
            assertThrows(IOException.class, () -> Library.find(file, FUNCTIONS.keySet()));
        }
    }
}
