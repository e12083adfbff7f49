// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.List;
import jdk.internal.misc.Unsafe;
import org.junit.Test;
import org.rvcrypto.graal.test.support.Profile;

/** Small methods compile to the few instructions that the CPU has for them. */
public class InstructionChoiceTest {
    private static final HostCompiler BASELINE = new HostCompiler(Profile.extensionsOf("gc"));
    private static final HostCompiler RVA23 = new HostCompiler(Profile.extensionsOf("rva23"));

    @Test
    public void scaledIndex() throws Exception {
        assertSelected(RVA23, "element", "sh3add", "ld");
        assertSelected(BASELINE, "element", "slli", "add", "ld");
    }

    static long element(long base, long index) {
        return Unsafe.getUnsafe().getLong(base + 8 * index + 24);
    }

    @Test
    public void intsNeedNoSignExtension() throws Exception {
        assertSelected(BASELINE, "widened", "addw", "mulw");
    }

    static long widened(int a, int b) {
        return (a + b) * b;
    }

    @Test
    public void loadsExtendTheirValue() throws Exception {
        assertSelected(BASELINE, "unsignedByte", "lbu");
    }

    static int unsignedByte(long at) {
        return Unsafe.getUnsafe().getByte(at) & 0xff;
    }

    @Test
    public void comparisonIsPartOfTheBranch() throws Exception {
        List<String> selected = selected(BASELINE, "branch");
        assertTrue(selected.toString(), selected.getFirst().matches("blt|bge") && selected.stream().noneMatch(each -> each.startsWith("slt")));
    }

    static void branch(long at, int a, int b) {
        if (a < b) {
            Unsafe.getUnsafe().putInt(at, a);
        }
    }

    @Test
    public void minimum() throws Exception {
        assertSelected(RVA23, "minimum", "min");
    }

    static int minimum(int a, int b) {
        return Math.min(a, b);
    }

    @Test
    public void conditionalZero() throws Exception {
        assertSelected(RVA23, "orZero", "czero.eqz");
    }

    static long orZero(long value, long condition) {
        return condition != 0 ? value : 0;
    }

    @Test
    public void compressedWherePossible() throws Exception {
        List<String> body = Listing.body(BASELINE, InstructionChoiceTest.class, "element");
        assertTrue(body.toString(), body.stream().filter(line -> line.startsWith("c.")).count() >= 2);
    }

    private static void assertSelected(HostCompiler compiler, String method, String... expected) throws Exception {
        assertEquals(List.of(expected), selected(compiler, method));
    }

    /** Moves are the register allocator's. */
    private static List<String> selected(HostCompiler compiler, String method) throws Exception {
        return Listing.body(compiler, InstructionChoiceTest.class, method).stream().map(Listing::mnemonic)
                .filter(each -> !each.equals("mv")).toList();
    }
}
