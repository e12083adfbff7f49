// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.zip.GZIPOutputStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** picocli fills its fields by reflection, which only gzip-tool/META-INF/native-image allows. */
@Command(name = "gzip-tool", description = "Compresses a file.", mixinStandardHelpOptions = true)
public final class GzipTool implements Callable<Integer> {
    @Parameters(paramLabel = "FILE")
    private Path input;

    @Option(names = {"-o", "--output"}, required = true)
    private Path output;

    private GzipTool() {
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new GzipTool()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        try (OutputStream compressed = new GZIPOutputStream(Files.newOutputStream(output))) {
            Files.copy(input, compressed);
        }
        return 0;
    }
}
