// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.cavp;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One test of a CAVP response file.
 *
 * @param fields by name in capitals. A word that stands alone, as FAIL does, has an empty value.
 */
record Row(int line, boolean underDecrypt, Map<String, String> fields) {
    /** Blank lines part the rows, and brackets hold headings. */
    static List<Row> parse(Path file) throws IOException {
        List<Row> rows = new ArrayList<>();
        Map<String, String> fields = null;
        boolean underDecrypt = false;
        int number = 0;
        for (String text : new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1).split("\n")) {
            String line = text.trim();
            number++;
            if (line.isEmpty() || line.startsWith("[")) {
                underDecrypt = line.equals("[DECRYPT]") || underDecrypt && !line.equals("[ENCRYPT]");
                fields = null;
            } else if (!line.startsWith("#")) {
                if (fields == null) {
                    fields = new HashMap<>();
                    rows.add(new Row(number, underDecrypt, fields));
                }
                int equals = line.indexOf('=');
                String name = equals < 0 ? line : line.substring(0, equals);
                fields.put(name.trim().toUpperCase(Locale.ROOT), equals < 0 ? "" : line.substring(equals + 1).trim());
            }
        }
        return rows;
    }

    boolean has(String name) {
        return fields.containsKey(name);
    }

    String text(String name) {
        if (!has(name)) {
            throw new IllegalArgumentException("the row has no " + name);
        }
        return fields.get(name);
    }

    byte[] bytes(String name) {
        return HexFormat.of().parseHex(text(name));
    }
}
