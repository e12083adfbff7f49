// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// What Linux says of the CPU, and the check of an image's baseline before any Java code runs.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "riscv64cpufeatures.h"

// Debian 12's kernel headers are older than these.
enum { RISCV_HWPROBE = 258, KEY_EXTENSIONS = 4, EXTENSION_V = 1 << 2 };
enum { GET_VECTOR_CONTROL = 70, VECTOR_STATE_MASK = 3, VECTOR_STATE_OFF = 1 };

// The value for all CPUs of a key of riscv_hwprobe, or -1 if Linux knows neither the key nor the call.
long rvcrypto_hwprobe(long key) {
    struct {
        int64_t key, value;
    } pair = {key, 0};
    return syscall(RISCV_HWPROBE, &pair, 1L, 0L, NULL, 0L) == 0 && pair.key == key ? pair.value : -1;
}

// hwprobe does not reflect this.
int rvcrypto_vectors_off(void) {
    int control = prctl(GET_VECTOR_CONTROL, 0L, 0L, 0L, 0L);
    return control >= 0 && (control & VECTOR_STATE_MASK) == VECTOR_STATE_OFF;
}

static bool has_letter(char letter) {
    return getauxval(AT_HWCAP) >> (letter - 'A') & 1;
}

// AT_HWCAP is no source for V: vendor kernels set its bit for the incompatible RVV 0.7.1.
static bool has_vectors(void) {
    long extensions = rvcrypto_hwprobe(KEY_EXTENSIONS);
    return extensions != -1 && (extensions & EXTENSION_V) != 0 && !rvcrypto_vectors_off();
}

void determineCPUFeatures(CPUFeatures *features) {
    *features = (CPUFeatures) {
        .fI = has_letter('I'), .fM = has_letter('M'), .fA = has_letter('A'), .fF = has_letter('F'), .fD = has_letter('D'), .fC = has_letter('C'),
        .fV = has_vectors(),
    };
}

// The mask is a CPUFeatures of what the image needs, with every bit inverted. Returns 0 if the CPU has it all.
int checkCPUFeatures(const uint8_t *mask) {
    CPUFeatures features;
    determineCPUFeatures(&features);
    const uint8_t *present = (const uint8_t *) &features;
    for (size_t i = 0; i < sizeof features; i++) {
        if ((mask[i] | present[i]) != UINT8_MAX) {
            return 1;
        }
    }
    return 0;
}

int checkCPUFeaturesOrExit(const uint8_t *mask, const char *message) {
    if (checkCPUFeatures(mask) != 0) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
    return 0;
}
