// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.lang.reflect.Executable;
import jdk.internal.misc.Unsafe;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.runtime.JdkMethod;

/** A class or a method of the JDK that some intrinsics rely on, with its {@link Fingerprint} in each update that they know. */
public final class Pin {
    /** The fingerprint of a member that an update lacks. */
    public static final long ABSENT = 0;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    /** HotSpot counts there how often an agent has redefined the class. */
    private static final long REDEFINITIONS = UNSAFE.objectFieldOffset(Class.class, "classRedefinedCount");

    /** What was found when the class had been redefined so often. Without a class, that stays true. */
    private record Finding(Class<?> holder, int redefinitions, ResolvedJavaMethod method, boolean holds) {
    }

    /** Read in loops that are interpreted, where a call would cost ten times as much. */
    final long routines;
    private final String member;
    private final long[] fingerprints;
    private volatile Finding finding;

    /**
     * @param member a class's binary name, or a method as {@link JdkMethod#qualified} gives it
     * @param routines a bit for each
     */
    public Pin(String member, long[] fingerprints, long routines) {
        this.member = member;
        this.fingerprints = fingerprints;
        this.routines = routines;
    }

    public String member() {
        return member;
    }

    public long[] fingerprints() {
        return fingerprints;
    }

    public long routines() {
        return routines;
    }

    String holder() {
        return isMethod() ? JdkMethod.parse(member).holder() : member;
    }

    boolean holds(MetaAccessProvider metaAccess) {
        return current(metaAccess).holds;
    }

    /** Null for a class. */
    ResolvedJavaMethod method(MetaAccessProvider metaAccess) {
        return current(metaAccess).method;
    }

    private boolean isMethod() {
        return member.indexOf('(') >= 0;
    }

    private Finding current(MetaAccessProvider metaAccess) {
        Finding known = finding;
        if (known == null || known.holder != null && known.redefinitions != UNSAFE.getIntVolatile(known.holder, REDEFINITIONS)) {
            known = examine(metaAccess);
            finding = known;
        }
        return known;
    }

    private Finding examine(MetaAccessProvider metaAccess) {
        Executable found = isMethod() ? JdkMethods.find(member) : null;
        Class<?> holder;
        try {
            holder = found != null ? found.getDeclaringClass() : JdkMethod.load(holder());
        } catch (TypeNotPresentException e) {
            return new Finding(null, 0, null, isKnown(ABSENT));
        }
        int redefinitions = UNSAFE.getIntVolatile(holder, REDEFINITIONS);
        if (found == null) {
            return new Finding(holder, redefinitions, null, isKnown(isMethod() ? ABSENT : Fingerprint.of(holder)));
        }
        ResolvedJavaMethod method = metaAccess.lookupJavaMethod(found);
        return new Finding(holder, redefinitions, method, isKnown(Fingerprint.of(method)));
    }

    private boolean isKnown(long fingerprint) {
        for (long known : fingerprints) {
            if (known == fingerprint) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String toString() {
        return isMethod() ? JdkMethod.parse(member).toString() : member.substring(member.lastIndexOf('.') + 1);
    }
}
