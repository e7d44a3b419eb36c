#include "base/text.h"

#include "base/ascii.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool make_room(Text *text, size_t extra) {
    if (text->failed) return false;
    if (text->length + extra < text->capacity) return true;
    size_t capacity = (text->length + extra + 1) * 2;
    char *characters = memory_resize(text->allocator, text->characters, capacity, 1);
    if (!characters) {
        text->failed = true;
        return false;
    }
    text->characters = characters;
    text->capacity = capacity;
    return true;
}

void text_append(Text *text, const char *characters, size_t length) {
    if (!make_room(text, length)) return;
    memcpy(text->characters + text->length, characters, length);
    text->length += length;
    text->characters[text->length] = '\0';
}

void text_print(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !make_room(text, (size_t)length)) return;
    va_start(arguments, format);
    vsnprintf(text->characters + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}

/// The length of the well-formed multi-byte UTF-8 sequence at `bytes`, or 0.
static size_t utf8_sequence_length(const unsigned char *bytes) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) return 0;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0U) != 0x80) return 0;
        code = code << 6U | (bytes[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

void text_json_string(Text *text, const char *string) {
    text_append(text, "\"", 1);
    for (const unsigned char *next = (const unsigned char *)string; *next;) {
        size_t length = *next < 0x80 ? 1 : utf8_sequence_length(next);
        if (length == 0) {
            text_print(text, "\\ufffd");
        } else if (*next == '"' || *next == '\\') {
            text_print(text, "\\%c", *next);
        } else if (*next == '\n') {
            text_print(text, "\\n");
        } else if (*next < ' ') {
            text_print(text, "\\u%04x", *next);
        } else {
            text_append(text, (const char *)next, length);
        }
        next += length > 0 ? length : 1;
    }
    text_append(text, "\"", 1);
}

void text_json_number(Text *text, double number, int digits) {
    char written[40] = "null";
    if (isfinite(number)) snprintf(written, sizeof written, "%.*g", digits, number + 0.0);
    char *comma = strchr(written, ',');
    if (comma) *comma = '.';
    text_append(text, written, strlen(written));
}

const char *text_string(const Text *text) {
    return text->length > 0 ? text->characters : "";
}

void text_clear(Text *text) {
    text->length = 0;
    text->failed = false;
}

void text_free(Text *text) {
    memory_free(text->allocator, text->characters);
    *text = (Text){.allocator = text->allocator};
}

enum { MAX_COMPARED_WORD = 63, EDIT = 2, SWAP = 1 };

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return ascii_lower((unsigned char)a) == ascii_lower((unsigned char)b);
}

/// Damerau-Levenshtein distance (optimal string alignment), ignoring case. An insertion, deletion
/// or change costs EDIT; swapping neighbours, the likelier typing mistake, costs less.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[MAX_COMPARED_WORD + 1][MAX_COMPARED_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) cost[i][0] = i * EDIT;
    for (int j = 0; j <= b_length; j++) cost[0][j] = j * EDIT;
    for (int i = 1; i <= a_length; i++) {
        for (int j = 1; j <= b_length; j++) {
            int best = cost[i - 1][j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0 : EDIT);
            best = smaller(best, smaller(cost[i - 1][j], cost[i][j - 1]) + EDIT);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = smaller(best, cost[i - 2][j - 2] + SWAP);
            }
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
    size_t length = strlen(suggestion->word), candidate_length = strlen(candidate);
    if (length > MAX_COMPARED_WORD || candidate_length > MAX_COMPARED_WORD) return;
    int distance = edit_distance(suggestion->word, (int)length, candidate, (int)candidate_length);
    // Close enough: one edit and one more for every four letters, or a part of the candidate.
    bool close = distance <= (1 + (int)length / 4) * EDIT ||
                 (length >= 3 && strstr(candidate, suggestion->word) != NULL);
    if (close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *suggestion_phrase(Suggestion *suggestion) {
    if (!suggestion->best) return "";
    snprintf(suggestion->phrase, sizeof suggestion->phrase, "; did you mean \"%s\"?",
             suggestion->best);
    return suggestion->phrase;
}
