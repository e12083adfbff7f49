// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.descriptor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jdk.graal.compiler.phases.common.LazyValue;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.plugins.GlueSite;
import org.rvcrypto.graal.plugins.InvocationSite;
import org.rvcrypto.graal.plugins.OwnRootSite;
import org.rvcrypto.graal.plugins.PluginSite;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.KnownAnswer;

/**
 * The descriptor of one thing that kernels compute. Packs, plugins, images, {@code doctor}, the tests and the manual's tables derive from it.
 * A family declares each of its routines once, by a chain of calls.
 *
 * <p>In every contract, lengths count bytes and may be zero, unless said otherwise. Caller data may start at any address; where input and
 * output overlap, {@code out <= in}. The JDK's own arrays are aligned to their elements, and its byte arrays to 4.
 *
 * <p>A class without a package is in that of the holder, and a method without a class is in the holder itself.
 */
public final class Routine implements Contract {
    /** A short job would pay more for a shortcut than it gains. So one waits until its algorithm has been in use for so many seconds. */
    private static final int DELAY_FOR_BULK = 1;
    private static final int DELAY_FOR_SET_UP = 5;

    private final Declaration contract;
    private final String holder;
    private final List<Plugin> plugins = new ArrayList<>();
    private final List<JdkMethod> roots = new ArrayList<>();
    private final Map<JdkMethod, Integer> delays = new HashMap<>();
    private final List<String> reliedOn = new ArrayList<>();
    private List<String> triggers;
    private boolean clearsRegisters;
    private String purpose;
    private Routine standIn;
    private String leakOfJdk;
    private KnownAnswer knownAnswer;
    private Supplier<List<Kernel>> kernels;

    private Routine(String contract, String holder) {
        this.contract = Declaration.parse(contract);
        this.holder = holder;
        triggers = Stream.ofNullable(holder).toList();
        clearsRegisters = holder != null;
    }

    /**
     * @param contract as a {@link Declaration}. Its name is HotSpot's for the intrinsic, where that has one.
     * @param holder the JDK's class whose work it is
     */
    public static Routine intrinsic(String contract, String holder) {
        return new Routine(contract, holder);
    }

    /** One that the back end calls for Graal's own nodes. No Java code stands behind it. */
    public static Routine onArrays(String contract) {
        return new Routine(contract, null);
    }

    /** What it is for, in the manual's words. */
    public Routine serving(String words) {
        purpose = words;
        return this;
    }

    /** @param alsoNeeded the other routines whose kernels the plugin calls */
    public Routine replacing(String method, Consumer<InvocationSite> body, Routine... alsoNeeded) {
        Declaration declared = Declaration.parse(method);
        return with(new Plugin.AtCalls(declared.in(holder), declared, Stream.<Contract>concat(Stream.of(this), Stream.of(alsoNeeded)).toList(),
                body));
    }

    /** For a method that other routines replace too, with the same body. */
    public Routine sharing(String method, Consumer<InvocationSite> body) {
        Declaration declared = Declaration.parse(method);
        return with(new Plugin.AtCalls(declared.in(holder), declared, List.of(), body));
    }

    /** For a method that no root can call directly, and that is therefore its own. */
    public Routine replacingInside(String method, boolean refusesOften, Consumer<OwnRootSite> body) {
        Declaration declared = Declaration.parse(method);
        roots.add(declared.in(holder));
        return with(new Plugin.Inside(declared.in(holder), declared, refusesOften, body));
    }

    /** For a method whose callers cannot be roots. It is replaced at each direct call, and is its own root. */
    public Routine replacingEverywhere(String method, Consumer<PluginSite> body) {
        Declaration declared = Declaration.parse(method);
        roots.add(declared.in(holder));
        return replacing(method, body::accept).with(new Plugin.AtEntry(declared.in(holder), declared, body::accept));
    }

    /** As {@link #replacingInside} for a whole operation, with static methods of this class as its glue. */
    public Routine replacingWhole(String method, Class<?> glue, Consumer<GlueSite> body) {
        return whole(method, false, glue, body);
    }

    /** The same, where many calls go on in the method's own code, which a root must therefore compile too. */
    public Routine replacingSome(String method, Class<?> glue, Consumer<GlueSite> body) {
        return whole(method, true, glue, body);
    }

    /** The same, where the kernel must come after some of the method's own work. */
    public Routine replacingAmid(String method, Class<?> pieces, Plugin.CallHook body) {
        Declaration declared = Declaration.parse(method);
        roots.add(declared.in(holder));
        return with(new Plugin.AmidCalls(declared.in(holder), declared, pieces, body));
    }

    public Routine atPiece(Class<?> pieces, String name, Enum<?> selector, Consumer<InvocationSite> body) {
        return with(new Plugin.AtPiece(pieces, name, selector, body));
    }

    /** The callers of the replaced methods, each with its descriptor. They are compiled ahead of time. */
    public Routine calledBy(String... methods) {
        Stream.of(methods).map(this::method).forEach(roots::add);
        return this;
    }

    /** Roots without which a call would reach kernels too, in more and smaller pieces. */
    public Routine withShortcuts(String... methods) {
        Stream.of(methods).map(this::method).forEach(root -> delays.put(root, DELAY_FOR_BULK));
        return calledBy(methods);
    }

    /** All its roots so far are such. Without them, the JDK's code would take only a thousand instructions more a message. */
    public Routine asShortcut() {
        roots.forEach(root -> delays.put(root, DELAY_FOR_SET_UP));
        return this;
    }

    /** The classes whose initialisation installs the roots, if not the holder. With none, HotSpot's own stub stays until Graal compiles a caller. */
    public Routine triggeredBy(String... classes) {
        triggers = Stream.of(classes).map(name -> Declaration.beside(name, holder)).toList();
        return this;
    }

    /** What else the plugins assume of the JDK: classes whose fields they read, and as Class.name the methods that fill those. */
    public Routine relyingOn(String... members) {
        Stream.of(members).map(name -> Declaration.beside(name, holder)).forEach(reliedOn::add);
        return this;
    }

    /** Its kernels need not end by clearing their registers. */
    public Routine leavingRegisters() {
        clearsRegisters = false;
        return this;
    }

    /** The routine to which the JDK's code gives the work when this one has no kernel. */
    public Routine otherwise(Routine other) {
        standIn = other;
        return this;
    }

    /** What is not constant-time in the JDK's code for it. */
    public Routine otherwiseLeaking(String words) {
        leakOfJdk = words;
        return this;
    }

    public Routine testedBy(Cases cases, long fingerprint) {
        knownAnswer = new KnownAnswer(cases, fingerprint);
        return this;
    }

    /** Best first. The last must run on every CPU. A JVM that only compiles never asks for them. */
    public Routine tiers(Supplier<List<Kernel>> all) {
        kernels = new LazyValue<>(() -> all.get().stream().map(each -> clearsRegisters ? each.scrubbing(resultType() != void.class) : each).toList());
        return this;
    }

    @Override
    public String publicName() {
        return contract.name();
    }

    @Override
    public Class<?> resultType() {
        return contract.resultType();
    }

    @Override
    public List<Class<?>> parameterTypes() {
        return contract.parameterTypes();
    }

    public List<String> parameterNames() {
        return contract.names();
    }

    @Override
    public List<Kernel> kernels() {
        return kernels.get();
    }

    public boolean isIntrinsic() {
        return holder != null;
    }

    public String holder() {
        return holder;
    }

    public List<Plugin> plugins() {
        return plugins;
    }

    /** Whether its kernels do whole operations, and so write every register. */
    public boolean isWhole() {
        return plugins.stream().anyMatch(Plugin.Whole.class::isInstance);
    }

    /** Whether the method is replaced so wholly that its root has only the frame states of its start and of its return. */
    public boolean keepsNoCodeOf(JdkMethod root) {
        return plugins.stream().anyMatch(plugin -> plugin instanceof Plugin.Whole whole && whole.method().equals(root) && !whole.refusesOften());
    }

    public List<JdkMethod> replaced() {
        return plugins.stream().filter(Plugin.Replacing.class::isInstance).map(plugin -> ((Plugin.Replacing) plugin).method()).toList();
    }

    public List<JdkMethod> roots() {
        return roots;
    }

    public int delaySeconds(JdkMethod root) {
        return delays.getOrDefault(root, 0);
    }

    public List<String> triggers() {
        return triggers;
    }

    public boolean keepsHotSpotsStub() {
        return triggers.isEmpty();
    }

    public List<String> reliedOn() {
        return reliedOn;
    }

    public boolean clearsRegisters() {
        return clearsRegisters;
    }

    public String purpose() {
        return purpose;
    }

    public KnownAnswer knownAnswer() {
        return knownAnswer;
    }

    /** What is not constant-time in this routine's work. The function gives the kernels that serve a routine: its own, and those that it calls. */
    Stream<String> leaks(Function<Routine, List<Kernel>> serving) {
        List<Kernel> chosen = serving.apply(this);
        if (chosen.isEmpty()) {
            return standIn != null ? standIn.leaks(serving) : Stream.ofNullable(leakOfJdk);
        }
        return chosen.stream().filter(kernel -> kernel.timing().leak != null).map(kernel -> "kernel " + kernel + " " + kernel.timing().leak);
    }

    private Routine whole(String method, boolean refusesOften, Class<?> glue, Consumer<GlueSite> body) {
        Declaration declared = Declaration.parse(method);
        roots.add(declared.in(holder));
        return with(new Plugin.Whole(declared.in(holder), declared, refusesOften, glue, body));
    }

    private Routine with(Plugin plugin) {
        plugins.add(plugin);
        return this;
    }

    private JdkMethod method(String signature) {
        return JdkMethod.parse(Declaration.member(signature, holder));
    }

    @Override
    public String toString() {
        return publicName();
    }
}
