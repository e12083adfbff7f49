// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm;

import static org.junit.Assert.fail;

import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.runner.Description;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.Parameterized;
import org.junit.runners.ParentRunner;
import org.junit.runners.model.InitializationError;
import org.junit.runners.model.Statement;
import org.junit.runners.model.TestClass;
import org.rvcrypto.graal.test.support.TestTools;

/**
 * Runs classes of checks in one emulated JVM for each {@link Guest}, and reports each check as a test of its own. A check is a public void
 * instance method without parameters or annotations; those of a class run in alphabetical order, each on a new instance.
 *
 * <pre>
 * &#64;RunWith(GuestRunner.class)
 * &#64;GuestRunner.Checks(FooChecks.class)
 * public final class FooTest {
 *     &#64;Parameters
 *     public static List&lt;Guest&gt; guests() { ... }
 * }
 * </pre>
 *
 * <p>mx finds the host class by that {@code Parameters} annotation. Its {@code BeforeClass} methods run before any guest.
 */
public final class GuestRunner extends ParentRunner<GuestRunner.Check> {
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    public @interface Checks {
        Class<?>[] value();
    }

    record Check(Guest guest, Class<?> holder, String name) {
    }

    /** @param verdicts by check: empty if it passed, and otherwise what it threw */
    private record Run(Guest.Result result, Map<String, String> verdicts) {
    }

    private final List<Check> checks = new ArrayList<>();
    private final Map<Guest, Run> runs = new HashMap<>();

    public GuestRunner(Class<?> host) throws Throwable {
        this(host, host.getAnnotation(Checks.class).value(),
                (List<?>) new TestClass(host).getAnnotatedMethods(Parameterized.Parameters.class).getFirst().invokeExplosively(null));
    }

    private GuestRunner(Class<?> host, Class<?>[] holders, List<?> guests) throws InitializationError {
        super(host);
        for (Object each : guests) {
            Guest guest = (Guest) each;
            if (!checks.addAll(Stream.of(holders).flatMap(holder -> Stream.of(holder.getMethods()).filter(GuestRunner::isCheck).map(Method::getName)
                    .filter(guest::runs).sorted().map(name -> new Check(guest, holder, name))).toList())) {
                throw new IllegalArgumentException(guest + " runs no check of " + host);
            }
        }
        if (checks.stream().map(this::describeChild).distinct().count() != checks.size()) {
            throw new IllegalArgumentException("two guests or two checks of " + host + " have one name");
        }
    }

    static GuestRunner of(Class<?> checkClass, Guest... guests) throws InitializationError {
        return new GuestRunner(checkClass, new Class<?>[] {checkClass}, List.of(guests));
    }

    private static boolean isCheck(Method method) {
        return method.getDeclaringClass() != Object.class && !Modifier.isStatic(method.getModifiers()) && method.getParameterCount() == 0
                && method.getReturnType() == void.class;
    }

    @Override
    protected List<Check> getChildren() {
        return checks;
    }

    @Override
    protected Description describeChild(Check check) {
        return Description.createTestDescription(getTestClass().getJavaClass(), check.name + "[" + check.guest + "]");
    }

    @Override
    protected void runChild(Check check, RunNotifier notifier) {
        runLeaf(new Statement() {
            @Override
            public void evaluate() throws Exception {
                if (!runs.containsKey(check.guest)) {
                    runs.put(check.guest, start(check.guest));
                }
                Run run = runs.get(check.guest);
                String verdict = run.verdicts.getOrDefault(check.name, "the guest gave no result for this check\n");
                // A JVM that crashes later may have been harmed by any check before.
                if (!verdict.isEmpty() || run.result.status() != 0) {
                    fail((verdict.isEmpty() ? "the check passed, but its guest failed later\n" : verdict) + run.result);
                }
            }
        }, describeChild(check), notifier);
    }

    private Run start(Guest guest) throws IOException, InterruptedException {
        Path folder = TestTools.scratch("verdicts");
        List<Description> wanted = getDescription().getChildren();
        List<Check> own = checks.stream().filter(check -> check.guest == guest && wanted.contains(describeChild(check))).toList();
        String list = own.stream().map(check -> check.holder.getName() + "#" + check.name).collect(Collectors.joining(","));
        Guest.Result result = guest.with("-XX:+UnlockDiagnosticVMOptions", "-XX:+WhiteBoxAPI", "-Drvcrypto.test.all=" + TestTools.all(),
                "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED").run(CheckMain.class, folder, list);
        Map<String, String> verdicts = new HashMap<>();
        for (String name : own.stream().map(Check::name).toList()) {
            if (Files.exists(folder.resolve(name))) {
                verdicts.put(name, Files.readString(folder.resolve(name)));
            }
        }
        result.out().lines().filter(line -> line.startsWith(CheckMain.NOTE)).forEach(line -> System.out.println("[" + guest + "] " + line));
        return new Run(result, verdicts);
    }
}
