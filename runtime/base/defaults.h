// The library's half of GORE_DEFAULTS.
#pragma once

#include <gore/types.h>

#include <string.h>

/// Fills a host's struct, which may be shorter or longer than the library's, and stamps its size.
static inline void defaults_fill(void *def, uint32_t size, const void *defaults, size_t known) {
    if (!def || size < sizeof size) return;
    memset(def, 0, size);
    memcpy(def, defaults, size < known ? size : known);
    memcpy(def, &size, sizeof size);
}

/// Defines `name_fill`. The further arguments are designated initialisers.
#define DEFINE_DEFAULTS(Type, name, ...)                                                           \
    void name##_fill(void *def, uint32_t size) {                                                   \
        const Type defaults = {.size = sizeof(Type), __VA_ARGS__};                                 \
        defaults_fill(def, size, &defaults, sizeof defaults);                                      \
    }                                                                                              \
    struct Type
