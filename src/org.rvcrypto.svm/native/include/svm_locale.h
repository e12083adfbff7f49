// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// The names are those that SubstrateVM's LocaleCHelper looks for.
#pragma once

#define SVM_LOCALE_INITIALIZATION_SUCCEEDED 0
#define SVM_LOCALE_INITIALIZATION_OUT_OF_MEMORY 1

// A part that the locale lacks is NULL.
typedef struct {
    const char *display_language, *display_script, *display_country, *display_variant;
    const char *format_language, *format_script, *format_country, *format_variant;
} svm_locale_props_t;
