// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static jdk.graal.compiler.api.directives.GraalDirectives.inCompiledCode;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.stream.Stream;
import org.rvcrypto.graal.test.jvm.Vm;

/** Allocation, type checks and the collector's barriers. */
public class HeapChecks {
    private static final int CELLS = 2000;

    private static final class Cell {
        Cell next;
        long value;
    }

    public void newObjectsAreCleanAndDistinct() throws Throwable {
        Subjects.beforeAndAfter(HeapChecks.class, () -> {
            // The longest do not fit in a thread's buffer.
            for (int length : new int[] {0, 1, 3, 7, 8, 9, 31, 64, 65, 1000, 300_000, 5, 1001}) {
                Vm.collectYoung();
                Object[] made = jitAllocate(length);
                assertArrayEquals(new byte[length], (byte[]) made[0]);
                assertArrayEquals(new String[length], (String[]) made[1]);
                assertArrayEquals(new long[2][length], (long[][]) made[2]);
                assertNull(((Cell) made[3]).next);
                assertEquals(length, ((Cell) made[3]).value);
                // The next ones come from this memory.
                Arrays.fill((byte[]) made[0], (byte) -1);
                Arrays.fill((String[]) made[1], "");
            }
        }, "jitAllocate");
        assertThrows(NegativeArraySizeException.class, () -> jitAllocate(-1));
    }

    public void typeChecks() throws Throwable {
        Object[] values = {null, "", 1, new ArrayList<>(), new int[0], new String[0], new List<?>[0][0], new Cell()};
        int[] expected = {0, 0b10001, 0b10010, 0b00100, 0, 0b11000, 0b01000, 0};
        Subjects.beforeAndAfter(HeapChecks.class, () -> {
            for (int i = 0; i < values.length; i++) {
                assertEquals(expected[i], jitClassify(values[i], values[i] instanceof Object[] ? CharSequence[].class : Comparable.class));
            }
        }, "jitClassify");
    }

    /** Without a card mark, the young collector would not find the new cells, which only an old array and old cells refer to. */
    public void oldObjectsKeepYoungOnesAlive() throws Throwable {
        Cell[] old = new Cell[CELLS];
        Cell[] holders = Stream.generate(Cell::new).limit(CELLS).toArray(Cell[]::new);
        Vm.collectAll();
        Subjects.beforeAndAfter(HeapChecks.class, () -> {
            for (int round = 1; round <= 3; round++) {
                jitStore(old, holders, round);
                Vm.collectYoung();
                Vm.collectYoung();
                jitStore(new Cell[CELLS], Stream.generate(Cell::new).limit(CELLS).toArray(Cell[]::new), -1);
                for (int i = 0; i < CELLS; i++) {
                    assertEquals(round + i, old[i].value);
                    assertEquals(round - i, holders[i].next.value);
                }
            }
        }, "jitStore");
    }

    /** A cell that leaves the heap for a local after the roots were scanned stays alive only by G1's barrier on the overwritten value. */
    public void overwrittenReferenceIsStillMarked() throws Throwable {
        Cell holder = new Cell();
        Subjects.beforeAndAfter(HeapChecks.class, () -> {
            holder.next = new Cell();
            WeakReference<Cell> watch = new WeakReference<>(holder.next);
            Vm.collectAll();
            Cell taken = Vm.duringMarking(() -> jitTake(holder));
            assertTrue(watch.refersTo(taken));
        }, "jitTake");
    }

    static Object[] jitAllocate(int length) {
        Cell cell = new Cell();
        cell.value += length;
        Object[] made = {new byte[length], new String[length], new long[2][length], cell};
        Subjects.compiled = inCompiledCode();
        return made;
    }

    static int jitClassify(Object value, Class<?> type) {
        Subjects.compiled = inCompiledCode();
        return (value instanceof String ? 1 : 0) | (value instanceof Number ? 2 : 0) | (value instanceof RandomAccess ? 4 : 0)
                | (value instanceof Object[] ? 8 : 0) | (type.isInstance(value) ? 16 : 0);
    }

    static void jitStore(Cell[] array, Cell[] holders, int round) {
        for (int i = 0; i < array.length; i++) {
            array[i] = new Cell();
            array[i].value = round + i;
            holders[i].next = new Cell();
            holders[i].next.value = round - i;
        }
        Subjects.compiled = inCompiledCode();
    }

    static Cell jitTake(Cell holder) {
        Cell taken = holder.next;
        holder.next = null;
        Subjects.compiled = inCompiledCode();
        return taken;
    }
}
