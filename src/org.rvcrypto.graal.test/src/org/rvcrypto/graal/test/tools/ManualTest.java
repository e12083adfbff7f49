// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.tools;

import static org.junit.Assert.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.test.support.Profile;
import org.rvcrypto.graal.test.support.TestTools;

/** The tables of docs/kernels.md follow from the descriptors and from the launcher's profiles.txt. */
public class ManualTest {
    private static final Path PAGE = Path.of("docs/kernels.md");
    private static final Pattern REGION = Pattern.compile("(<!-- catalogue: (\\w+) -->\n).*?(<!-- end -->)", Pattern.DOTALL);

    @Test
    public void noTableIsStale() throws Exception {
        List<Profile> profiles = Profile.all();
        Map<String, String> tables = new HashMap<>(Map.of(
                "intrinsics", table(Stream.of("Intrinsic", "Serves"), Catalogue.INTRINSICS.stream()
                        .map(each -> Stream.of("`" + each + "`", each.purpose()))),
                "profiles", table(Stream.of("Profile", "Extensions beyond RV64GC", "VLEN", "Misaligned access", "llvm-mca's model", "Boards like it"),
                        profiles.stream().map(each -> Stream.of("`" + each.name() + "`", each.listed(), each.vlen() == 0 ? "" : "" + each.vlen(),
                                each.isMisalignedFast() ? "fast" : "slow", each.model(), each.boards()))),
                "choices", table(Stream.concat(Stream.of(""), profiles.stream().map(each -> "`" + each.name() + "`")),
                        Catalogue.INTRINSICS.stream().map(routine -> Stream.concat(Stream.of("`" + routine + "`"),
                                profiles.stream().map(profile -> Catalogue.choice(routine, profile.extensions()).name()))))));
        String page = REGION.matcher(Files.readString(TestTools.home().resolve(PAGE)))
                .replaceAll(found -> Matcher.quoteReplacement(found.group(1) + tables.remove(found.group(2)) + found.group(3)));
        assertEquals("tables that the page lacks", Set.of(), tables.keySet());
        TestTools.assertRecorded(PAGE, page.lines().toList(), "RVCRYPTO_RECORD=1 bin/rvcrypto test ManualTest");
    }

    private static String table(Stream<String> header, Stream<Stream<String>> rows) {
        List<String> titles = header.toList();
        return row(titles.stream()) + "|---".repeat(titles.size()) + "|\n" + rows.map(ManualTest::row).collect(Collectors.joining());
    }

    private static String row(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
