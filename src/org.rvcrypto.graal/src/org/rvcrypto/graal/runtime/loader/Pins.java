// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.runtime.KernelReport;
import org.rvcrypto.graal.runtime.RoutineId;

/** Says for which intrinsics this JDK is the one that the plugins and the roots were made for. It looks at a pin only when it is asked. */
public final class Pins {
    private final Pin[] pins;
    private final MetaAccessProvider metaAccess;
    private final List<RoutineId> all;
    private final long disabled;
    /** The routines that a line has named, as bits. */
    private long named;

    public Pins(List<Pin> pins, MetaAccessProvider metaAccess, List<RoutineId> all, long disabled) {
        this.pins = pins.toArray(new Pin[0]);
        this.metaAccess = metaAccess;
        this.all = all;
        this.disabled = disabled;
    }

    /** The first pin of the routine that does not hold, or null. */
    public Pin broken(RoutineId routine) {
        long bit = routine.bit();
        for (Pin pin : pins) {
            if ((pin.routines & bit) != 0 && !pin.holds(metaAccess)) {
                return pin;
            }
        }
        return null;
    }

    /** If not, one line names all the intrinsics that the changed class takes with it. */
    public boolean hold(RoutineId routine) {
        Pin broken = broken(routine);
        if (broken != null && isNews(routine.bit())) {
            long lost = 0;
            for (Pin pin : pins) {
                lost |= pin.holder().equals(broken.holder()) && !pin.holds(metaAccess) ? pin.routines() : 0;
            }
            isNews(lost);
            StringJoiner names = new StringJoiner(", ");
            for (RoutineId each : all) {
                if (each.isIn(lost & ~disabled)) {
                    names.add(each.name());
                }
            }
            KernelReport.say(reason(broken) + ", so the JDK's own code serves " + names);
        }
        return broken == null;
    }

    public static String reason(Pin broken) {
        return "this JDK's " + broken + " is not the one that rvcrypto knows";
    }

    /** For code to depend on, so that HotSpot drops it when one of them is redefined. */
    public List<ResolvedJavaMethod> methods(long routines) {
        List<ResolvedJavaMethod> methods = new ArrayList<>();
        for (Pin pin : pins) {
            ResolvedJavaMethod method = (pin.routines & routines) == 0 ? null : pin.method(metaAccess);
            if (method != null) {
                methods.add(method);
            }
        }
        return methods;
    }

    private synchronized boolean isNews(long routines) {
        boolean news = (routines & ~named) != 0;
        named |= routines;
        return news;
    }
}
