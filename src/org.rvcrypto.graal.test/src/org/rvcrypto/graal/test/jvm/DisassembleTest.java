// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.util.List;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;

public class DisassembleTest {
    @Test
    public void aNamePicksTheProfilesKernelOrAnyOther() throws Exception {
        String text = Guest.on("vcrypto").launch("disassemble", "counterMode", "crc32c/sparse").assertSuccess().out();
        assertEquals(List.of("counterMode_AESCrypt/zvkned", "galoisCounterMode_AESCrypt/zvkned-zvkg", "updateBytesCRC32C/sparse"),
                text.lines().filter(line -> line.startsWith("# ")).map(line -> line.substring(2, line.indexOf(':'))).toList());
        assertTrue(text, text.contains("vaesem.vs") && text.contains("vghsh.vv") && text.matches("(?s).*\tret\\s+constants:\n.*"));
        assertFalse(text, text.contains("unknown"));
    }

    @Test
    public void withoutANameItListsTheProfilesKernels() throws Exception {
        List<String> names = Guest.on("u74").launch("disassemble").assertSuccess().out().lines().toList();
        assertEquals(Catalogue.ROUTINES.size(), names.size());
        assertTrue(names.toString(), names.contains("counterMode_AESCrypt/bitsliced-zbb"));
    }

    @Test
    public void anUnknownNameIsBadUsage() throws Exception {
        Guest.Result result = Guest.on("gc").launch("disassemble", "crc32", "ghash/avx");
        assertEquals(result.toString(), List.of(2, ""), List.of(result.status(), result.out()));
        assertTrue(result.err(), result.err().contains("'ghash/avx'"));
    }
}
