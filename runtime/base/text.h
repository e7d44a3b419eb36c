// Building strings, and suggesting the word that someone meant.
#pragma once

#include "base/allocator.h"

/// A growing string; start from `(Text){.allocator = allocator}`. When memory runs out, `failed`
/// is set and later appends do nothing, so one check at the end is enough.
typedef struct Text {
    const GoreAllocator *allocator;
    char *characters;
    size_t length, capacity;
    bool failed;
} Text;

void text_append(Text *text, const char *characters, size_t length);
__attribute__((format(printf, 2, 3))) void text_print(Text *text, const char *format, ...);
/// Appends a quoted JSON string. Bytes that are not UTF-8 become U+FFFD.
void text_json_string(Text *text, const char *string);
/// Appends a JSON number with up to `digits` significant digits, whatever the locale; null if it
/// is not finite.
void text_json_number(Text *text, double number, int digits);
/// The string so far; never null.
const char *text_string(const Text *text);
void text_clear(Text *text);
void text_free(Text *text);

/// Finds the known word nearest to a misspelt one. Start from `(Suggestion){.word = word}`.
typedef struct Suggestion {
    const char *word;
    const char *best;
    int distance;
    char phrase[128];
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);
/// `; did you mean "head"?`, or an empty string if nothing was close.
const char *suggestion_phrase(Suggestion *suggestion);
