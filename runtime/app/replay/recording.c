#include "app/replay/recording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/// Room for the longest text with every character escaped, and for what comes before it.
enum { LINE_CAPACITY = 2 * ENTRY_TEXT_CAPACITY + 64, FLOAT_DIGITS = 9, DOUBLE_DIGITS = 17 };
static const char signature[] = "gore-recording ", byte_order_mark[] = "\xEF\xBB\xBF";

/// A line is a name, then a key, then numbers, then text up to its end: as many as it has of each.
typedef struct Syntax {
    const char *name;
    double low, high;
    int number_count;
    bool has_key, has_text;
} Syntax;

static const Syntax syntaxes[ENTRY_KIND_COUNT] = {
    [ENTRY_BUILD] = {"build", .has_key = true, .has_text = true},
    [ENTRY_SEED] = {"seed", .has_key = true},
    [ENTRY_FILE] = {"file", .has_key = true, .has_text = true},
    [ENTRY_CHECK] = {"check", .has_key = true},
    [ENTRY_LOAD] = {"load", .has_text = true},
    [ENTRY_RELOAD] = {.name = "reload"},
    [ENTRY_SCENE] = {.name = "scene"},
    [ENTRY_UPDATE] = {"update", .high = 1, .number_count = 1},
    [ENTRY_ATTACKER] = {"attacker", -1e9, 1e9, .number_count = 9},
    [ENTRY_WIELD] = {"wield", .has_text = true},
    [ENTRY_TRIGGER] = {.name = "trigger"},
    [ENTRY_SEND] = {"send", .has_text = true},
    [ENTRY_TIME_SCALE] = {"time_scale", .high = 4, .number_count = 1},
    [ENTRY_GORE_LEVEL] = {"gore_level", .high = 2, .number_count = 1},
    [ENTRY_INPUT] = {"input", -1e9, 1e9, .number_count = 1, .has_text = true},
    [ENTRY_CONSOLE] = {"console", .has_text = true},
    [ENTRY_FORCE] = {"force", .has_text = true},
    [ENTRY_SPAWN] = {"spawn", .has_text = true},
    [ENTRY_MODEL] = {"model", .has_text = true},
    [ENTRY_QUICK_SAVE] = {.name = "quick_save"},
    [ENTRY_QUICK_LOAD] = {.name = "quick_load"},
    [ENTRY_RESTORE] = {"restore", .has_text = true},
    [ENTRY_PRELOADED] = {.name = "preloaded"},
    [ENTRY_PHYSICS] = {"physics", .has_text = true},
};

static bool refuse(RecordingReader *reader, const char *problem) {
    snprintf(reader->error, sizeof reader->error, "%s", problem);
    return false;
}

static bool read_line(RecordingReader *reader, char line[LINE_CAPACITY]) {
    size_t left = (size_t)(reader->end - reader->at);
    const char *feed = left ? memchr(reader->at, '\n', left) : NULL;
    if (!feed) return false;
    reader->line++;
    size_t length = (size_t)(feed - reader->at);
    if (length >= LINE_CAPACITY) return refuse(reader, "this line is too long");
    if (memchr(reader->at, '\0', length)) return refuse(reader, "this line is not text");
    memcpy(line, reader->at, length);
    line[length - (length > 0 && line[length - 1] == '\r')] = '\0';
    reader->at = feed + 1;
    return true;
}

bool recording_open(RecordingReader *reader, const void *bytes, size_t size) {
    char line[LINE_CAPACITY];
    *reader = (RecordingReader){.at = size ? bytes : ""};
    reader->end = reader->at + size;
    size_t mark = strlen(byte_order_mark);
    if (size >= mark && memcmp(bytes, byte_order_mark, mark) == 0) reader->at += mark;
    bool has_line = read_line(reader, line);
    reader->line = 1;
    if (!has_line || strncmp(line, signature, strlen(signature)) != 0)
        return refuse(reader, "this is not a recording from gore play --record");
    char *end = NULL;
    long version = strtol(line + strlen(signature), &end, 10);
    if (version >= 1 && version <= RECORDING_VERSION && !*end) return true;
    snprintf(reader->error, sizeof reader->error,
             "this recording has version %ld, and this app reads versions 1 to %d", version,
             RECORDING_VERSION);
    return false;
}

static bool read_text(RecordingReader *reader, const char *at) {
    size_t length = 0;
    for (; *at; at++) {
        if (length + 1 == sizeof reader->text) return refuse(reader, "this text is too long");
        bool escaped = *at == '\\';
        at += escaped;
        if (escaped && *at != 'n' && *at != 'r' && *at != '\\')
            return refuse(reader, "a backslash must come before n, r or another backslash");
        reader->text[length++] = (char)(!escaped || *at == '\\' ? *at : *at == 'n' ? '\n' : '\r');
    }
    reader->text[length] = '\0';
    return true;
}

static bool read_fields(RecordingReader *reader, char *at, Entry *entry) {
    enum { KEY_DIGITS = 16 };
    const Syntax *syntax = &syntaxes[entry->kind];
    if (syntax->has_key) {
        if (*at != ' ' || strspn(at + 1, "0123456789abcdef") != KEY_DIGITS)
            return refuse(reader, "expected 16 hexadecimal digits");
        entry->key = strtoull(at, &at, 16);
    }
    for (int i = 0; i < syntax->number_count; i++) {
        const char *start = at;
        double number = entry->numbers[i] = strtod(start, &at);
        if (*start == ' ' && at > start && number >= syntax->low && number <= syntax->high)
            continue;
        snprintf(reader->error, sizeof reader->error, "\"%s\" takes %d number%s from %g to %g",
                 syntax->name, syntax->number_count, syntax->number_count > 1 ? "s" : "",
                 syntax->low, syntax->high);
        return false;
    }
    if (*at && (!syntax->has_text || *at != ' ')) return refuse(reader, "this line has too much");
    return read_text(reader, *at ? at + 1 : at);
}

bool recording_next(RecordingReader *reader, Entry *entry) {
    char line[LINE_CAPACITY];
    do {
        if (reader->error[0] || !read_line(reader, line)) return false;
    } while (!line[0] || line[0] == '#');
    size_t length = strcspn(line, " ");
    for (int kind = 0; kind < ENTRY_KIND_COUNT; kind++) {
        const char *name = syntaxes[kind].name;
        if (strlen(name) != length || memcmp(name, line, length) != 0) continue;
        *entry = (Entry){.kind = (EntryKind)kind, .text = reader->text};
        return read_fields(reader, line + length, entry);
    }
    return refuse(reader, "this line starts with an unknown word");
}

void recording_write_header(FILE *file) {
    fprintf(file, "%s%d\n", signature, RECORDING_VERSION);
}

void recording_write(FILE *file, const Entry *entry) {
    const Syntax *syntax = &syntaxes[entry->kind];
    fputs(syntax->name, file);
    if (syntax->has_key) fprintf(file, " %016" PRIx64, entry->key);
    // These many digits read back as the very same number.
    int digits = entry->kind == ENTRY_UPDATE ? DOUBLE_DIGITS : FLOAT_DIGITS;
    for (int i = 0; i < syntax->number_count; i++)
        fprintf(file, " %.*g", digits, entry->numbers[i]);
    const char *text = syntax->has_text && entry->text ? entry->text : "";
    if (text[0]) fputc(' ', file);
    for (size_t i = 0; text[i] && i + 1 < ENTRY_TEXT_CAPACITY; i++) {
        if (strchr("\n\r\\", text[i])) fputc('\\', file);
        fputc(text[i] == '\n' ? 'n' : text[i] == '\r' ? 'r' : text[i], file);
    }
    fputc('\n', file);
}
