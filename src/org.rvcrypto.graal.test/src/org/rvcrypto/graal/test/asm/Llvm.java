// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.asm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.support.TestTools;

/** LLVM's assembler and disassembler, a whole batch at a time. */
public final class Llvm {
    private static final Pattern LABEL_OR_BYTES = Pattern.compile("^sample(\\d+):|# encoding: \\[(.*)]");

    private Llvm() {
    }

    /** For each target in turn, what {@link Sample#encode} should give for each sample. */
    static List<String> encode(List<CpuTarget> targets, List<Sample> samples) throws IOException, InterruptedException {
        List<String> source = new ArrayList<>();
        List<String> encodings = new ArrayList<>();
        for (CpuTarget target : targets) {
            source.add(".option arch, rv64i");
            source.add(".option arch, " + features(target));
            for (Sample sample : samples) {
                source.add("sample" + encodings.size() + ": " + sample.text());
                encodings.add("");
            }
        }
        int current = -1;
        for (String line : run(source, "--show-encoding")) {
            Matcher found = LABEL_OR_BYTES.matcher(line);
            if (found.find()) {
                if (found.group(1) != null) {
                    current = Integer.parseInt(found.group(1));
                } else {
                    encodings.set(current, encodings.get(current) + found.group(2).replace("0x", "").replace(",", ""));
                }
            }
        }
        assertEquals("the last line that llvm-mc read", encodings.size() - 1, current);
        encodings.replaceAll(bytes -> bytes.isEmpty() ? Sample.REFUSED : bytes);
        return encodings;
    }

    /** The mnemonics of those among these hexadecimal encodings that are instructions. */
    static Set<String> mnemonics(Stream<String> encodings) throws IOException, InterruptedException {
        return disassemble(encodings).stream().map(line -> line.split(" ")[0]).collect(Collectors.toCollection(TreeSet::new));
    }

    /** A line for each instruction in these hexadecimal bytes, without aliases. */
    public static List<String> disassemble(Stream<String> encodings) throws IOException, InterruptedException {
        HexFormat listed = HexFormat.ofDelimiter(" ").withPrefix("0x");
        List<String> source = encodings.map(bytes -> listed.formatHex(HexFormat.of().parseHex(bytes))).toList();
        return run(source, "--disassemble", "-M", "no-aliases", "-mattr=" + features(Sample.EVERYTHING)).stream()
                .map(line -> line.strip().replace('\t', ' ')).filter(line -> !line.startsWith(".")).toList();
    }

    private static String features(CpuTarget target) {
        return target.extensions().stream().filter(each -> each != Extension.FAST_MISALIGNED).map(each -> ",+" + each)
                .collect(Collectors.joining("", "+zifencei", ""));
    }

    /** LLVM carries on after a line that it refuses, and then ends with status 1. */
    private static List<String> run(List<String> source, String... options) throws IOException, InterruptedException {
        Path file = Files.write(TestTools.scratch("llvm").resolve("input"), source);
        List<String> command = new ArrayList<>(List.of(TestTools.llvmMc().toString(), "-triple=riscv64", file.toString()));
        command.addAll(List.of(options));
        Process process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
        List<String> output = process.inputReader().lines().toList();
        assertTrue(command + " failed", process.waitFor() <= 1 && !output.isEmpty());
        Files.delete(file);
        return output;
    }
}
