#include "converter/parent_files.h"

#include "platform/process.h"

#include <stdlib.h>
#include <string.h>

struct CachedFile {
    CachedFile *next;
    char *bytes; ///< Null if there is no such file.
    size_t size;
    char path[];
};

typedef struct OpenFile {
    struct aiFile calls; ///< First, so that its functions can find the rest.
    const CachedFile *contents;
    size_t position;
} OpenFile;

static bool send_to_parent(Transfer *sender, void *bytes, size_t size) {
    return fwrite(bytes, 1, size, ((Parent *)sender)->output) == size;
}

bool parent_connect(Parent *parent) {
    *parent = (Parent){.sender = {.move = send_to_parent}};
    uint32_t version = CONVERTER_VERSION;
    return process_connect_to_parent(&parent->input, &parent->output, CONVERTER_TIMEOUT_SECONDS) &&
           TRANSFER(&parent->sender, version) && fflush(parent->output) == 0;
}

char *parent_receive_bytes(Parent *parent, size_t *size) {
    uint64_t length = 0;
    if (fread(&length, sizeof length, 1, parent->input) != 1) return NULL;
    *size = (size_t)length;
    char *bytes = calloc(*size + 1, 1);
    if (bytes && fread(bytes, 1, *size, parent->input) == *size) return bytes;
    free(bytes);
    return NULL;
}

bool parent_send_text(Parent *parent, ConverterMessage message, const char *text) {
    uint32_t kind = message;
    struct aiString string;
    snprintf(string.data, sizeof string.data, "%s", text);
    string.length = (uint32_t)strlen(string.data);
    return TRANSFER(&parent->sender, kind) && transfer_string(&parent->sender, &string) &&
           fflush(parent->output) == 0;
}

static const CachedFile *fetch_file(Parent *parent, const char *path) {
    for (const CachedFile *file = parent->files; file; file = file->next) {
        if (strcmp(file->path, path) == 0) return file;
    }
    CachedFile *file = calloc(1, sizeof *file + strlen(path) + 1);
    if (!file || !parent_send_text(parent, CONVERTER_READ_FILE, path)) _Exit(EXIT_FAILURE);
    if (fgetc(parent->input) != 0 && !(file->bytes = parent_receive_bytes(parent, &file->size)))
        _Exit(EXIT_FAILURE);
    memcpy(file->path, path, strlen(path) + 1);
    file->next = parent->files;
    return parent->files = file;
}

static size_t read_items(struct aiFile *calls, char *items, size_t item_size, size_t count) {
    OpenFile *file = (OpenFile *)calls;
    size_t left = item_size > 0 ? (file->contents->size - file->position) / item_size : 0;
    if (count > left) count = left;
    if (count > 0) memcpy(items, file->contents->bytes + file->position, count * item_size);
    file->position += count * item_size;
    return count;
}

static size_t tell_position(struct aiFile *calls) {
    return ((OpenFile *)calls)->position;
}

static size_t tell_size(struct aiFile *calls) {
    return ((OpenFile *)calls)->contents->size;
}

/// A step backwards comes as an offset that wraps round.
static enum aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    OpenFile *file = (OpenFile *)calls;
    size_t position = offset + (origin == aiOrigin_CUR   ? file->position
                                : origin == aiOrigin_END ? file->contents->size
                                                         : 0);
    if (position > file->contents->size) return aiReturn_FAILURE;
    file->position = position;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *calls, const char *path, const char *mode) {
    const CachedFile *contents =
        mode[0] == 'r' ? fetch_file((Parent *)calls->UserData, path) : NULL;
    OpenFile *file = contents && contents->bytes ? malloc(sizeof *file) : NULL;
    if (!file) return NULL;
    *file = (OpenFile){.calls = {.ReadProc = read_items,
                                 .TellProc = tell_position,
                                 .FileSizeProc = tell_size,
                                 .SeekProc = seek},
                       .contents = contents};
    return &file->calls;
}

static void close_file(struct aiFileIO *calls, struct aiFile *file) {
    (void)calls;
    free(file);
}

struct aiFileIO parent_file_access(Parent *parent) {
    return (struct aiFileIO){open_file, close_file, (char *)parent};
}
