#include "model/assimp_files.h"

#include <string.h>

typedef struct OpenFile {
    struct aiFile calls;
    Bytes bytes;
    size_t place;
} OpenFile;

static size_t read_items(struct aiFile *calls, char *items, size_t item_size, size_t count) {
    OpenFile *file = (OpenFile *)calls;
    size_t left = item_size > 0 ? (file->bytes.size - file->place) / item_size : 0;
    if (count > left) count = left;
    if (count > 0) memcpy(items, file->bytes.data + file->place, count * item_size);
    file->place += count * item_size;
    return count;
}

static size_t tell_place(struct aiFile *calls) {
    return ((OpenFile *)calls)->place;
}

static size_t tell_size(struct aiFile *calls) {
    return ((OpenFile *)calls)->bytes.size;
}

/// A step backwards comes as an offset that wraps round.
static enum aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    OpenFile *file = (OpenFile *)calls;
    size_t place = offset + (origin == aiOrigin_CUR   ? file->place
                             : origin == aiOrigin_END ? file->bytes.size
                                                      : 0);
    if (place > file->bytes.size) return aiReturn_FAILURE;
    file->place = place;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *calls, const char *path, const char *mode) {
    const AssimpFiles *files = (const AssimpFiles *)calls;
    Import *import = files->import;
    Bytes bytes = files->model;
    bool is_model = strcmp(path, import->model->path) == 0;
    if (mode[0] != 'r' || (!is_model && !import_read_file(import, &import->scratch, path, &bytes)))
        return NULL;
    OpenFile *file = IMPORT_SCRATCH(import, OpenFile, 1);
    if (!file) return NULL;
    *file = (OpenFile){.calls = {.ReadProc = read_items,
                                 .TellProc = tell_place,
                                 .FileSizeProc = tell_size,
                                 .SeekProc = seek},
                       .bytes = bytes};
    return &file->calls;
}

/// Its memory goes with the import's.
static void close_file(struct aiFileIO *calls, struct aiFile *file) {
    (void)calls;
    (void)file;
}

struct aiFileIO *assimp_files_open(AssimpFiles *files, Import *import, Bytes model) {
    *files = (AssimpFiles){{.OpenProc = open_file, .CloseProc = close_file}, import, model};
    return &files->calls;
}
