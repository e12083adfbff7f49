// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import jdk.graal.compiler.code.CompilationResult;
import org.rvcrypto.graal.test.asm.Llvm;

/** What LLVM's disassembler makes of a compiled method. */
final class Listing {
    private Listing() {
    }

    /** The instructions between the poll on entry and the first epilogue, without aliases and with compressed ones marked by "c.". */
    static List<String> body(HostCompiler compiler, Class<?> holder, String name) throws IOException, InterruptedException {
        return whole(compiler, holder, name).stream().dropWhile(line -> !line.startsWith("lwu zero,")).skip(1)
                .takeWhile(line -> !line.matches("(c\\.ldsp|ld) ra, .*")).toList();
    }

    static List<String> whole(HostCompiler compiler, Class<?> holder, String name) throws IOException, InterruptedException {
        CompilationResult result = compiler.compile(Subjects.method(holder, name));
        return Llvm.disassemble(Stream.of(HexFormat.of().formatHex(result.getTargetCode(), 0, result.getTargetCodeSize())));
    }

    static String mnemonic(String line) {
        return line.split(" ")[0].replaceFirst("^c\\.", "");
    }
}
