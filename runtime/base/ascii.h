// Letters and case as in ASCII, whatever the host's locale. The C library's versions follow the
// locale, and in Turkish the lower case of "I" is not "i". Other bytes are left as they are.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool ascii_is_upper(int c) {
    return c >= 'A' && c <= 'Z';
}

static inline bool ascii_is_lower(int c) {
    return c >= 'a' && c <= 'z';
}

static inline bool ascii_is_letter(int c) {
    return ascii_is_upper(c) || ascii_is_lower(c);
}

static inline bool ascii_is_alphanumeric(int c) {
    return ascii_is_letter(c) || (c >= '0' && c <= '9');
}

static inline int ascii_lower(int c) {
    return ascii_is_upper(c) ? c - 'A' + 'a' : c;
}

static inline int ascii_upper(int c) {
    return ascii_is_lower(c) ? c - 'a' + 'A' : c;
}

/// As strncasecmp.
static inline int ascii_compare_prefix(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length; i++) {
        int difference = ascii_lower((unsigned char)a[i]) - ascii_lower((unsigned char)b[i]);
        if (difference != 0 || !a[i]) return difference;
    }
    return 0;
}

/// As strcasecmp.
static inline int ascii_compare(const char *a, const char *b) {
    return ascii_compare_prefix(a, b, SIZE_MAX);
}
