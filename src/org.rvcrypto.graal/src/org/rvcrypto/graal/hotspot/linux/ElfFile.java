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

/** Finds functions in a little-endian 64-bit ELF file by its symbol table, local ones included. */
public final class ElfFile {
    private static final int MAGIC = 0x464c457f;
    private static final int SECTION_HEADERS = 0x28;
    private static final int SECTION_COUNT = 0x3c;
    private static final int SECTION_HEADER_BYTES = 64;
    private static final int SYMBOL_BYTES = 24;
    private static final int SYMBOL_TABLE = 2;
    private static final int NOT_IN_FILE = 8;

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
    public Map<String, Symbol> find(Collection<String> names) throws IOException {
        Map<String, Symbol> found = new HashMap<>();
        try {
            if (file.getInt(0) != MAGIC) {
                throw new IOException("it is no ELF file");
            }
            for (int i = 0; i < file.getChar(SECTION_COUNT); i++) {
                Section table = section(i);
                if (table.type == SYMBOL_TABLE) {
                    search(table, names, found);
                }
            }
        } catch (IndexOutOfBoundsException e) {
            throw new IOException("it is cut short", e);
        }
        return found;
    }

    /** This runs cold, over some 100,000 symbols, so it copies both tables out in bulk and compares numbers before strings. */
    private void search(Section table, Collection<String> names, Map<String, Symbol> found) {
        Section strings = section(table.link);
        String text = new String(bytes(strings.offset, strings.size), StandardCharsets.ISO_8859_1);
        // A name may also be the end of longer ones, and a symbol may point into any of them.
        Map<Integer, String> wanted = new HashMap<>();
        for (String name : names) {
            for (int at = text.indexOf(name + '\0'); at >= 0; at = text.indexOf(name + '\0', at + 1)) {
                wanted.put(at, name);
            }
        }
        int[] starts = wanted.keySet().stream().mapToInt(Integer::intValue).toArray();
        int[] words = new int[table.size / Integer.BYTES];
        file.slice(table.offset, table.size).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(words);
        for (int word = 0; word < words.length; word += SYMBOL_BYTES / Integer.BYTES) {
            for (int start : starts) {
                if (words[word] == start) {
                    found.put(wanted.get(start), symbol(table.offset + word * Integer.BYTES));
                }
            }
        }
    }

    private Symbol symbol(int entry) {
        Section home = section(file.getChar(entry + 6));
        long address = file.getLong(entry + 8);
        if (home.type == NOT_IN_FILE) {
            return new Symbol(address, new byte[0]);
        }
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
