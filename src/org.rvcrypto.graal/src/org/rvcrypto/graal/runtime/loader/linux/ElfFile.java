// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader.linux;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Finds functions in a little-endian 64-bit ELF file by its symbol table, local ones included. It holds little of the file at a time. */
public final class ElfFile {
    /** Whole symbols. */
    static final int WINDOW_BYTES = 24 << 12;

    private static final int MAGIC = 0x464c457f;
    private static final int HEADER_BYTES = 64;
    private static final int SECTION_HEADERS = 0x28;
    private static final int SECTION_COUNT = 0x3c;
    private static final int SECTION_HEADER_BYTES = 64;
    private static final int SYMBOL_BYTES = 24;
    private static final int SYMBOL_TABLE = 2;
    private static final int NOT_IN_FILE = 8;
    private static final int LONGEST_NAME = 256;

    /** Looks through a part of the file. An index is that of a byte, or -1. */
    public interface Search {
        void load(byte[] bytes, int count);

        int indexOf(byte[] text, int from);

        /** Among the aligned words. */
        int indexOf(int word, int from);
    }

    /** A function: its place in the symbol table, its address before relocation, and its bytes in the file. */
    public record Symbol(int index, long address, byte[] code) {
    }

    private record Section(int type, long address, long offset, int size, int link) {
    }

    private final RandomAccessFile file;
    private final Search search;
    private final byte[] window = new byte[WINDOW_BYTES];
    private final ByteBuffer sections;

    private ElfFile(RandomAccessFile file, Search search) throws IOException {
        this.file = file;
        this.search = search;
        ByteBuffer header = read(0, HEADER_BYTES);
        if (header.getInt(0) != MAGIC) {
            throw new IOException("it is no ELF file");
        }
        sections = read(header.getLong(SECTION_HEADERS), header.getChar(SECTION_COUNT) * SECTION_HEADER_BYTES);
    }

    /**
     * Those of the named functions that the symbol table has: none, if the file is stripped.
     *
     * @param hints places in the table to try first. If they have all the names, the megabytes of the table are not read.
     */
    public static Map<String, Symbol> find(File path, Collection<String> names, int[] hints, Search search) throws IOException {
        Map<String, Symbol> found = new HashMap<>();
        try (RandomAccessFile file = new RandomAccessFile(path, "r")) {
            ElfFile elf = new ElfFile(file, search);
            for (int i = 0; i < elf.sections.limit() / SECTION_HEADER_BYTES; i++) {
                if (elf.sections.getInt(i * SECTION_HEADER_BYTES + 4) == SYMBOL_TABLE) {
                    Section table = elf.section(i);
                    elf.tryHints(table, hints, names, found);
                    if (found.size() < names.size()) {
                        elf.findSymbols(table, elf.findNames(elf.section(table.link), names), found);
                    }
                }
            }
        } catch (IndexOutOfBoundsException e) {
            throw new IOException("it is damaged", e);
        }
        return found;
    }

    private void tryHints(Section table, int[] hints, Collection<String> names, Map<String, Symbol> found) throws IOException {
        Section strings = section(table.link);
        for (int index : hints) {
            if (index >= 0 && index < table.size / SYMBOL_BYTES) {
                int at = read(table.offset + (long) index * SYMBOL_BYTES, Integer.BYTES).getInt(0);
                byte[] text = read(strings.offset + at, Math.clamp(strings.size - at, 0, LONGEST_NAME)).array();
                String padded = new String(text, StandardCharsets.ISO_8859_1);
                String name = padded.substring(0, Math.max(0, padded.indexOf(0)));
                if (names.contains(name)) {
                    found.put(name, symbol(table, index));
                }
            }
        }
    }

    /** By their offsets. A name may also be the end of longer ones, and a symbol may point into any of them. */
    private Map<Integer, String> findNames(Section strings, Collection<String> names) throws IOException {
        Map<Integer, String> places = new HashMap<>();
        for (int start = 0; start < strings.size; start += WINDOW_BYTES - LONGEST_NAME) {
            load(strings, start);
            for (String name : names) {
                byte[] text = name.concat("\0").getBytes(StandardCharsets.ISO_8859_1);
                for (int at = search.indexOf(text, 0); at >= 0; at = search.indexOf(text, at + 1)) {
                    places.put(start + at, name);
                }
            }
        }
        return places;
    }

    private void findSymbols(Section table, Map<Integer, String> names, Map<String, Symbol> found) throws IOException {
        for (int start = 0; start < table.size; start += WINDOW_BYTES) {
            load(table, start);
            for (Map.Entry<Integer, String> name : names.entrySet()) {
                int at = found.containsKey(name.getValue()) ? -1 : search.indexOf(name.getKey(), 0);
                while (at > 0 && at % SYMBOL_BYTES != 0) {
                    at = search.indexOf(name.getKey(), at + Integer.BYTES);
                }
                if (at >= 0) {
                    found.put(name.getValue(), symbol(table, (start + at) / SYMBOL_BYTES));
                }
            }
        }
    }

    private Symbol symbol(Section table, int index) throws IOException {
        ByteBuffer entry = read(table.offset + (long) index * SYMBOL_BYTES, SYMBOL_BYTES);
        Section home = section(entry.getChar(6));
        long address = entry.getLong(8);
        int size = home.type == NOT_IN_FILE ? 0 : (int) entry.getLong(16);
        return new Symbol(index, address, read(home.offset + address - home.address, size).array());
    }

    private Section section(int index) {
        int header = index * SECTION_HEADER_BYTES;
        return new Section(sections.getInt(header + 4), sections.getLong(header + 16), sections.getLong(header + 24),
                (int) sections.getLong(header + 32), sections.getInt(header + 40));
    }

    private void load(Section section, int start) throws IOException {
        int length = Math.min(WINDOW_BYTES, section.size - start);
        file.seek(section.offset + start);
        file.readFully(window, 0, length);
        search.load(window, length);
    }

    private ByteBuffer read(long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.seek(offset);
        file.readFully(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
