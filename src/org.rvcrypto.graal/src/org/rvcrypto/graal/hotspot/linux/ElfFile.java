// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.linux;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Finds functions in a little-endian 64-bit ELF file by its symbol table, local ones included. */
public final class ElfFile {
    private static final int SECTION_HEADERS = 0x28;
    private static final int SECTION_COUNT = 0x3c;
    private static final int SECTION_HEADER_BYTES = 64;
    private static final int SYMBOL_BYTES = 24;
    private static final int SYMBOL_TABLE = 2;

    /** A function: its address before relocation, and its bytes in the file. */
    public record Symbol(long address, byte[] code) {
    }

    private record Section(int type, long address, int offset, int size, int link) {
    }

    private final ByteBuffer file;

    public ElfFile(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            file = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()).order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    /** Those of the named functions that the symbol table has: none, if the file is stripped. */
    public Map<String, Symbol> find(Collection<String> names) {
        Map<String, Symbol> found = new HashMap<>();
        for (int i = 0; i < file.getChar(SECTION_COUNT); i++) {
            Section table = section(i);
            if (table.type == SYMBOL_TABLE) {
                search(table, names, found);
            }
        }
        return found;
    }

    /** This runs cold, over some 100,000 symbols, so it copies both tables out in bulk and compares numbers before strings. */
    private void search(Section table, Collection<String> names, Map<String, Symbol> found) {
        Section strings = section(table.link);
        String text = new String(bytes(strings.offset, strings.size), StandardCharsets.ISO_8859_1);
        String[] wanted = names.toArray(String[]::new);
        int[] starts = Stream.of(wanted).mapToInt(name -> text.indexOf(name + '\0')).toArray();
        int[] words = new int[table.size / Integer.BYTES];
        file.slice(table.offset, table.size).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(words);
        for (int word = 0; word < words.length; word += SYMBOL_BYTES / Integer.BYTES) {
            for (int i = 0; i < starts.length; i++) {
                if (words[word] == starts[i]) {
                    found.put(wanted[i], symbol(table.offset + word * Integer.BYTES));
                }
            }
        }
    }

    private Symbol symbol(int entry) {
        Section home = section(file.getChar(entry + 6));
        long address = file.getLong(entry + 8);
        return new Symbol(address, bytes(home.offset + (int) (address - home.address), (int) file.getLong(entry + 16)));
    }

    private Section section(int index) {
        int header = (int) file.getLong(SECTION_HEADERS) + index * SECTION_HEADER_BYTES;
        return new Section(file.getInt(header + 4), file.getLong(header + 16), (int) file.getLong(header + 24), (int) file.getLong(header + 32),
                file.getInt(header + 40));
    }

    private byte[] bytes(int offset, int length) {
        byte[] bytes = new byte[length];
        file.get(offset, bytes);
        return bytes;
    }
}
