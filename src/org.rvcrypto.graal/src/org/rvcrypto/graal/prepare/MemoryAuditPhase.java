// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.util.Optional;
import java.util.Set;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.graph.Node;
import jdk.graal.compiler.hotspot.replacements.HotSpotReplacementsUtil;
import jdk.graal.compiler.nodes.FieldLocationIdentity;
import jdk.graal.compiler.nodes.GraphState;
import jdk.graal.compiler.nodes.NamedLocationIdentity;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.memory.MemoryAccess;
import jdk.graal.compiler.nodes.memory.WriteNode;
import jdk.graal.compiler.phases.Phase;
import jdk.vm.ci.meta.JavaKind;
import org.graalvm.word.LocationIdentity;

/**
 * Refuses a root that touches memory whose layout the loader would not check, or that needs a collector's barrier. That is why one root serves
 * every collector and every build of HotSpot.
 */
final class MemoryAuditPhase extends Phase {
    /** Those that {@link Layout#premises} covers. The loader also compares the place of each superclass. */
    private static final Set<LocationIdentity> OF_THE_VM = Set.of(HotSpotReplacementsUtil.HUB_LOCATION, HotSpotReplacementsUtil.MARK_WORD_LOCATION,
            HotSpotReplacementsUtil.COMPACT_HUB_LOCATION, HotSpotReplacementsUtil.PRIMARY_SUPERS_LOCATION,
            NamedLocationIdentity.ARRAY_LENGTH_LOCATION);

    private final Premises premises;

    MemoryAuditPhase(Premises premises) {
        this.premises = premises;
    }

    @Override
    public Optional<NotApplicable> notApplicableTo(GraphState state) {
        return NotApplicable.unlessRunAfter(this, GraphState.StageFlag.MID_TIER_LOWERING, state);
    }

    @Override
    protected void run(StructuredGraph graph) {
        for (Node node : graph.getNodes()) {
            GraalError.guarantee(!(node instanceof WriteNode write && write.value().getStackKind() == JavaKind.Object), "%s needs a barrier", node);
            if (node instanceof MemoryAccess access) {
                audit(access.getLocationIdentity());
            }
        }
    }

    private void audit(LocationIdentity place) {
        if (place instanceof FieldLocationIdentity field && !field.getField().isStatic()) {
            premises.fields().add(field.getField());
        } else {
            GraalError.guarantee(OF_THE_VM.contains(place) || NamedLocationIdentity.isArrayLocation(place), "a root touches %s", place);
        }
    }
}
