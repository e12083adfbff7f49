// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.meta.JavaKind;

/** The numbers of a running HotSpot that compiled code holds. They depend on its build, its options or its memory, so none is ever stored. */
public enum VmValue {
    POLLING_PAGE, PENDING_DEOPTIMIZATION, FAILED_SPECULATION, EXCEPTION_OBJECT, EXCEPTION_PC, DISARMED_GUARD, CONTINUATION, TLAB_TOP, TLAB_END,
    DOING_UNSAFE_ACCESS, COMPILED_ENTRY, SPECULATED_CLASS, VTABLE_LENGTH, VTABLE_START, INSTANCE_SIZE, CLASS_STATE, INITIALISED,
    OBJECT_SHIFT, CLASS_BASE, CLASS_SHIFT, OBJECT_ALIGNMENT, NEGATED_OBJECT_ALIGNMENT, NEGATED_SHADOW_PAGES,
    INLINE_CACHE_MISS, ENTRY_BARRIER, WRONG_METHOD, UNCOMMON_TRAP, UNPACK, UNPACK_WITH_EXCEPTION;

    private static final String DATA = "CompilerToVM::Data::";
    /** An interface method's vtable index is this minus its place in the itable. */
    private static final int FIRST_ITABLE_INDEX = -10;

    public long in(HotSpotVMConfigAccess vm) {
        return switch (this) {
            case POLLING_PAGE -> offset(vm, "Thread::_poll_data") + offset(vm, "SafepointMechanism::ThreadData::_polling_page");
            case PENDING_DEOPTIMIZATION -> offset(vm, "JavaThread::_pending_deoptimization");
            case FAILED_SPECULATION -> offset(vm, "JavaThread::_pending_failed_speculation");
            case EXCEPTION_OBJECT -> offset(vm, "JavaThread::_exception_oop");
            case EXCEPTION_PC -> offset(vm, "JavaThread::_exception_pc");
            case DISARMED_GUARD -> data(vm, "thread_disarmed_guard_value_offset");
            case CONTINUATION -> offset(vm, "JavaThread::_cont_entry");
            case DOING_UNSAFE_ACCESS -> offset(vm, "JavaThread::_doing_unsafe_access");
            case TLAB_TOP -> offset(vm, "Thread::_tlab") + offset(vm, "ThreadLocalAllocBuffer::_top");
            case TLAB_END -> offset(vm, "Thread::_tlab") + offset(vm, "ThreadLocalAllocBuffer::_end");
            case COMPILED_ENTRY -> offset(vm, "Method::_from_compiled_entry");
            case SPECULATED_CLASS -> offset(vm, "CompiledICData::_speculated_klass");
            case VTABLE_LENGTH -> data(vm, "Klass_vtable_length_offset");
            case VTABLE_START -> data(vm, "Klass_vtable_start_offset");
            case INSTANCE_SIZE -> offset(vm, "Klass::_layout_helper");
            case CLASS_STATE -> offset(vm, "InstanceKlass::_init_state");
            case INITIALISED -> vm.getConstant("InstanceKlass::fully_initialized", Integer.class);
            case OBJECT_SHIFT -> data(vm, "Universe_narrow_oop_shift");
            case CLASS_BASE -> data(vm, "Universe_narrow_klass_base");
            case CLASS_SHIFT -> data(vm, "Universe_narrow_klass_shift");
            case OBJECT_ALIGNMENT -> vm.getFlag("ObjectAlignmentInBytes", Integer.class);
            case NEGATED_OBJECT_ALIGNMENT -> -OBJECT_ALIGNMENT.in(vm);
            case NEGATED_SHADOW_PAGES -> -vm.getFlag("StackShadowPages", Integer.class);
            case INLINE_CACHE_MISS -> data(vm, "SharedRuntime_ic_miss_stub");
            case ENTRY_BARRIER -> data(vm, "nmethod_entry_barrier");
            case WRONG_METHOD -> data(vm, "SharedRuntime_handle_wrong_method_stub");
            case UNCOMMON_TRAP -> data(vm, "SharedRuntime_deopt_blob_uncommon_trap");
            case UNPACK -> data(vm, "SharedRuntime_deopt_blob_unpack");
            case UNPACK_WITH_EXCEPTION -> data(vm, "SharedRuntime_deopt_blob_unpack_with_exception_in_tls");
        };
    }

    /** Where a method's entry lies: in a class, from its start, or for an interface's method, among that interface's in the itable. */
    public static int slotOf(HotSpotResolvedJavaMethod method, HotSpotVMConfigAccess vm) {
        // Linking gives the methods their places.
        method.getDeclaringClass().link();
        if (!method.getDeclaringClass().isInterface()) {
            return method.vtableEntryOffset(method.getDeclaringClass());
        }
        int index = HotSpotJVMCIRuntime.runtime().getHostJVMCIBackend().getConstantReflection().getMemoryAccessProvider()
                .readPrimitiveConstant(JavaKind.Int, method.getEncoding(), offset(vm, "Method::_vtable_index"), Integer.SIZE).asInt();
        if (index > FIRST_ITABLE_INDEX) {
            throw new IllegalArgumentException(method + " has no place in an itable");
        }
        return (FIRST_ITABLE_INDEX - index) * Long.BYTES;
    }

    static long offset(HotSpotVMConfigAccess vm, String field) {
        return vm.getFieldOffset(field, Integer.class);
    }

    static long data(HotSpotVMConfigAccess vm, String name) {
        return vm.getFieldValue(DATA + name, Long.class);
    }
}
