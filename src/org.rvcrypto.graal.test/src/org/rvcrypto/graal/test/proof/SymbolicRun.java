// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.proof;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.test.asm.Llvm;

/**
 * Runs emitted code on all inputs at once. A register holds an {@link Exact} number modulo 2^64. LLVM decodes the instructions, so nothing is
 * taken from our assembler. A branch or an address that depends on an input fails.
 */
final class SymbolicRun {
    private static final long STACK = 1L << 40;
    private static final long CALLER = 1L << 41;

    /** The instructions of a kernel by their positions, and the positions of its leaves by their keys. */
    record Program(byte[] bytes, NavigableMap<Long, String> text, Map<Object, Integer> leaves) {
        static Program of(Kernel kernel) throws Exception {
            Map<Object, Integer> leaves = new LinkedHashMap<>();
            byte[] bytes = ScopedValue.where(Frame.ON_LEAF, leaves::put).call(() -> kernel.assemble().bytes());
            int instructionBytes = kernel.instructionBytes();
            Iterator<String> lines = Llvm.disassemble(Stream.of(HexFormat.of().formatHex(bytes, 0, instructionBytes))).iterator();
            NavigableMap<Long, String> text = new TreeMap<>();
            for (int at = 0; at < instructionBytes; at += (bytes[at] & 3) == 3 ? 4 : 2) {
                text.put((long) at, lines.next());
            }
            return new Program(bytes, text, leaves);
        }

        /** Each of these positions whose instruction matches gets the fault in turn, and the proof must then fail. */
        void assertEachFails(Set<Long> positions, String instruction, String fault, Consumer<Program> proof) {
            List<Long> places = positions.stream().filter(at -> text.get(at).matches(instruction)).toList();
            assertFalse(instruction, places.isEmpty());
            for (long at : places) {
                Program faulty = new Program(bytes, new TreeMap<>(text), leaves);
                faulty.text.put(at, text.get(at).replaceFirst(instruction, fault));
                assertThrows(text.get(at), AssertionError.class, () -> proof.accept(faulty));
            }
        }
    }

    final Algebra algebra;
    /** Those that have run. */
    final SortedSet<Long> positions = new TreeSet<>();
    private final Program program;
    private final Map<String, Exact> registers = new HashMap<>(Map.of("sp", Exact.of(STACK)));
    /** Whole aligned longs. */
    private final Map<Long, Exact> memory = new HashMap<>();
    /** Ints are apart from them, and are kept modulo 2^32. */
    private final Map<Long, Exact> ints = new HashMap<>();
    private final SymbolicVectors vectors;
    private long position;

    SymbolicRun(Program program, Algebra.Splitting splitting) {
        this.program = program;
        algebra = new Algebra(splitting);
        vectors = new SymbolicVectors(this);
    }

    void put(long address, List<Exact> longs) {
        IntStream.range(0, longs.size()).forEach(i -> memory.put(address + i * Long.BYTES, longs.get(i)));
    }

    List<Exact> get(long address, int longs) {
        return IntStream.range(0, longs).mapToObj(i -> load(address + i * Long.BYTES)).toList();
    }

    void putInt(long address, Exact value) {
        ints.put(address, value);
    }

    Exact getInt(long address) {
        if (address < program.bytes.length) {
            return Exact.of(ByteBuffer.wrap(program.bytes).order(ByteOrder.LITTLE_ENDIAN).getInt((int) address));
        }
        assertTrue("no int is at " + address, ints.containsKey(address));
        return ints.get(address);
    }

    void set(String register, Exact value) {
        registers.put(register, value);
    }

    /** Until it returns through ra or t0. */
    void call(long entry, long... arguments) {
        List.of("ra", "t0").forEach(link -> registers.put(link, Exact.of(CALLER)));
        IntStream.range(0, arguments.length).forEach(i -> registers.put("a" + i, Exact.of(arguments[i])));
        for (position = entry; position != CALLER;) {
            positions.add(position);
            String line = program.text.get(position);
            long next = position + ((program.bytes[(int) position] & 3) == 3 ? 4 : 2);
            algebra.origin = position + ": " + line;
            try {
                position = execute(uncompressed(line), next);
            } catch (AssertionError e) {
                throw new AssertionError(algebra.origin + ": " + e.getMessage(), e);
            }
        }
    }

    /** The mnemonic and its operands. An address is its offset, and then its base. */
    private static List<String> uncompressed(String line) {
        List<String> words = new ArrayList<>(List.of(line.split("[ ,()]+")));
        if (!line.startsWith("c.")) {
            return words;
        }
        String name = words.getFirst().substring(2).replaceFirst("(16sp|4spn|sp)$", "");
        words.set(0, name);
        return switch (name) {
            case "mv" -> List.of("add", words.get(1), "zero", words.get(2));
            case "li" -> List.of("addi", words.get(1), "zero", words.get(2));
            case "j" -> List.of("jal", "zero", words.get(1));
            case "jr" -> List.of("jalr", "zero", "0", words.get(1));
            case "beqz", "bnez" -> List.of(name.substring(0, 3), words.get(1), "zero", words.get(2));
            default -> words.size() == 3 && !name.equals("lui") ? List.of(name, words.get(1), words.get(1), words.get(2)) : words;
        };
    }

    private long execute(List<String> words, long next) {
        String name = words.getFirst();
        if (name.startsWith("v")) {
            vectors.execute(words);
            return next;
        }
        switch (name) {
            case "beq", "bne", "blt", "bge", "bltu", "bgeu" -> {
                long left = known(words.get(1));
                long right = known(words.get(2));
                boolean holds = name.equals("beq") || name.equals("bne") ? left == right : name.endsWith("u") ? Long.compareUnsigned(left, right) < 0
                        : left < right;
                return holds == (name.equals("beq") || name.startsWith("blt")) ? position + known(words.get(3)) : next;
            }
            case "jal", "jalr" -> {
                long target = known(words.get(2)) + (name.equals("jal") ? position : known(words.get(3)));
                registers.put(words.get(1), Exact.of(next));
                return target;
            }
            case "sd" -> memory.put(aligned(known(words.get(2)) + known(words.get(3))), value(words.get(1)));
            case "ld" -> registers.put(words.get(1), load(known(words.get(2)) + known(words.get(3))));
            case "sw" -> putInt(known(words.get(2)) + known(words.get(3)), value(words.get(1)));
            case "lw" -> registers.put(words.get(1), algebra.signed(getInt(known(words.get(2)) + known(words.get(3))), Integer.SIZE));
            case "csrrs" -> registers.put(words.get(1), Exact.of(SymbolicVectors.BYTES));
            case "lbu" -> {
                long address = known(words.get(2)) + known(words.get(3));
                registers.put(words.get(1), algebra.remainder(algebra.quotient(load(address & -8), (int) (address & 7) * Byte.SIZE), Byte.SIZE));
            }
            case "lui", "auipc" -> registers.put(words.get(1), Exact.of(((int) known(words.get(2)) << 12) + (name.equals("lui") ? 0 : position)));
            default -> registers.put(words.get(1), compute(name, value(words.get(2)), value(words.get(3))));
        }
        return next;
    }

    private Exact compute(String name, Exact left, Exact right) {
        return switch (name) {
            case "add", "addi" -> left.isConstant() || right.isConstant() ? left.plus(right)
                    : Objects.requireNonNullElse(algebra.ofFields(left, right), left.plus(right));
            case "addiw" -> Exact.of(left.plus(right).constant().intValue());
            case "sub" -> left.minus(right);
            case "sh1add", "sh2add", "sh3add" -> left.shiftLeft(name.charAt(2) - '0').plus(right);
            case "sll", "slli" -> left.shiftLeft(right.constant().intValue() & 63);
            case "srl", "srli" -> algebra.quotient(algebra.unsigned(left), right.constant().intValue() & 63);
            case "sra", "srai" -> algebra.quotient(algebra.signed(left), right.constant().intValue() & 63);
            case "mul" -> algebra.lowProduct(left, right, Long.SIZE);
            case "mulh" -> algebra.quotient(algebra.product(algebra.signed(left), algebra.signed(right)), Long.SIZE);
            case "mulhu" -> algebra.highProduct(left, right, Long.SIZE);
            case "sltu", "sltiu" -> Exact.of(0).minus(algebra.quotient(algebra.unsigned(left).minus(algebra.unsigned(right)), Long.SIZE));
            case "and", "andi" -> left.isConstant() ? algebra.masked(right, left.constant().longValue())
                    : algebra.masked(left, right.constant().longValue());
            case "or", "ori" -> union(left, right);
            default -> throw new AssertionError("the proof knows no such instruction");
        };
    }

    /** One must lie below all bits of the other. */
    private Exact union(Exact left, Exact right) {
        if (left.isConstant() && right.isConstant()) {
            return Exact.of(left.constant().or(right.constant()));
        }
        Exact sum = left.terms().isEmpty() || right.terms().isEmpty() ? left.plus(right) : algebra.ofFields(left, right);
        assertNotNull("the operands may share bits", sum);
        return sum;
    }

    private Exact load(long address) {
        if (address < program.bytes.length) {
            return Exact.of(ByteBuffer.wrap(program.bytes).order(ByteOrder.LITTLE_ENDIAN).getLong((int) address));
        }
        assertTrue("nothing is at " + address, memory.containsKey(aligned(address)));
        return memory.get(address);
    }

    private static long aligned(long address) {
        assertEquals("an aligned address", 0, address % Long.BYTES);
        return address;
    }

    long known(String operand) {
        return value(operand).constant().longValue();
    }

    /** A register that has not been written may hold anything. */
    Exact value(String operand) {
        if (operand.equals("zero") || !Character.isLetter(operand.charAt(0))) {
            return Exact.of(operand.equals("zero") ? 0 : Long.parseLong(operand));
        }
        return registers.computeIfAbsent(operand, _ -> algebra.bits(Long.SIZE));
    }
}
