// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// The user's locale, in Java's terms.
#include <ctype.h>
#include <locale.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "svm_locale.h"

#define SCRIPT_CODE_LENGTH 4

typedef struct {
    const char *language, *script, *country, *variant;
} Locale;

// What Java makes of the modifier in a name such as sr_RS@latin. A script's own code stands for itself, and any other is ignored.
static const struct {
    const char *modifier, *script, *variant;
} MODIFIERS[] = {
    {"cyrillic", "Cyrl", NULL}, {"devanagari", "Deva", NULL}, {"iqtelif", "Latn", NULL}, {"latin", "Latn", NULL}, {"nynorsk", NULL, "NY"},
};

static svm_locale_props_t properties;

// Ends the text at the separator, and returns what followed it.
static char *cut(char *text, char separator) {
    char *found = strchr(text, separator);
    if (found == NULL) {
        return NULL;
    }
    *found = '\0';
    return found + 1;
}

// A name is language[_COUNTRY][.charset][@modifier]. C and C.UTF-8 count as English. The copy lives as long as the process.
static bool read_category(int category, Locale *locale) {
    const char *chosen = setlocale(category, NULL);
    char *name = strdup(strcmp(chosen, "C") == 0 ? "en_US" : chosen);
    if (name == NULL) {
        return false;
    }
    const char *modifier = cut(name, '@');
    cut(name, '.');
    *locale = (Locale) {.country = cut(name, '_')};
    locale->language = strcmp(name, "C") == 0 ? "en" : name;
    if (modifier != NULL && strlen(modifier) == SCRIPT_CODE_LENGTH && isupper((unsigned char) *modifier)) {
        locale->script = modifier;
    }
    for (size_t i = 0; modifier != NULL && i < sizeof MODIFIERS / sizeof *MODIFIERS; i++) {
        if (strcmp(modifier, MODIFIERS[i].modifier) == 0) {
            locale->script = MODIFIERS[i].script;
            locale->variant = MODIFIERS[i].variant;
        }
    }
    return true;
}

int svm_initialize_locale(void) {
    // If the environment names a locale that is not installed, all categories stay C, as in a JVM.
    setlocale(LC_ALL, "");
    Locale display, format;
    if (!read_category(LC_MESSAGES, &display) || !read_category(LC_CTYPE, &format)) {
        return SVM_LOCALE_INITIALIZATION_OUT_OF_MEMORY;
    }
    properties = (svm_locale_props_t) {
        display.language, display.script, display.country, display.variant, format.language, format.script, format.country, format.variant,
    };
    return SVM_LOCALE_INITIALIZATION_SUCCEEDED;
}

svm_locale_props_t *svm_get_locale(void) {
    return &properties;
}
