// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// SubstrateVM expects the JDK's libraries as static archives, which no distribution ships. These are the names that only the archives define.
#include <dlfcn.h>
#include <jni.h>
#include <link.h>
#include <stddef.h>

jlong JVM_GetNanoTimeAdjustment(JNIEnv *env, jclass holder, jlong seconds);

typedef jint OnLoad(JavaVM *vm, void *reserved);

// dlsym would go on to the libraries that this one needs.
static OnLoad *own_on_load(void *library) {
    void *function = dlsym(library, "JNI_OnLoad");
    struct link_map *wanted, *owner;
    Dl_info unused;
    if (function == NULL || dlinfo(library, RTLD_DI_LINKMAP, &wanted) != 0 || !dladdr1(function, &unused, (void **) &owner, RTLD_DL_LINKMAP)) {
        return NULL;
    }
    return owner == wanted ? (OnLoad *) function : NULL;
}

static jint start(const char *file, JavaVM *vm, void *reserved) {
    void *library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    if (library == NULL) {
        return JNI_ERR;
    }
    OnLoad *on_load = own_on_load(library);
    // A library that is linked in must claim JNI 1.8 or later.
    return on_load != NULL && on_load(vm, reserved) < 0 ? JNI_ERR : JNI_VERSION_1_8;
}

#define LINKED_IN(name) \
    jint JNI_OnLoad_##name(JavaVM *vm, void *reserved) { return start("lib" #name ".so", vm, reserved); }

LINKED_IN(attach)
LINKED_IN(extnet)
LINKED_IN(jaas)
LINKED_IN(java)
LINKED_IN(management_agent)
LINKED_IN(net)
LINKED_IN(nio)
LINKED_IN(prefs)
LINKED_IN(zip)

// The image calls this only to make the linker keep libjvm.
void initialize(void) {
}

// libjava binds this one through RegisterNatives, and so exports no name for it.
jlong Java_jdk_internal_misc_VM_getNanoTimeAdjustment(JNIEnv *env, jclass holder, jlong seconds) {
    return JVM_GetNanoTimeAdjustment(env, holder, seconds);
}
