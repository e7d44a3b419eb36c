// Having gore-convert parse a file. Assimp asserts, crashes or spins on some files, and keeps state
// in globals, so it never runs in the host's process.
#include "model/assimp/assimp_reader.h"

#include "model/assimp/converter_protocol.h"
#include "platform/installation.h"
#include "platform/process.h"

#include <string.h>

enum { BUFFER_BYTES = 64 << 10 };

typedef struct Client {
    Transfer receiver; ///< First, so that its functions can find the rest.
    Import *import;
    Process process;
    bool has_error; ///< The import's error says why receiving failed.
    size_t position, size;
    unsigned char buffer[BUFFER_BYTES];
} Client;

static bool receive(Transfer *receiver, void *bytes, size_t size) {
    Client *client = (Client *)receiver;
    for (unsigned char *next = bytes; size > 0;) {
        if (client->position == client->size) {
            client->position = 0;
            client->size = process_read(&client->process, client->buffer, sizeof client->buffer);
            if (client->size == 0) return false;
        }
        size_t buffered = client->size - client->position,
               taken = size < buffered ? size : buffered;
        memcpy(next, client->buffer + client->position, taken);
        client->position += taken;
        next += taken;
        size -= taken;
    }
    return true;
}

static void *allocate(Transfer *receiver, size_t count, size_t element_size) {
    Client *client = (Client *)receiver;
    void *memory = import_allocate(client->import, &client->import->scratch, count, element_size);
    client->has_error |= !memory;
    return memory;
}

static bool send_bytes(const Client *client, const void *bytes, size_t size) {
    uint64_t length = size;
    return process_write(&client->process, &length, sizeof length) &&
           process_write(&client->process, bytes, size);
}

/// The converter reads no file by itself, so the host's file hooks and hot reload see them all.
static bool serve_file(Client *client, const char *path, Bytes model) {
    Import *import = client->import;
    Arena temporary = {.allocator = import->scratch.allocator};
    Bytes bytes = model;
    uint8_t found = strcmp(path, import->model->path) == 0 ||
                    import_read_file(import, &temporary, path, &bytes);
    client->has_error = !found && import->error->code == GORE_OUT_OF_MEMORY;
    bool served = !client->has_error && process_write(&client->process, &found, sizeof found) &&
                  (!found || send_bytes(client, bytes.data, bytes.size));
    arena_free(&temporary);
    return served;
}

static bool is_truncated_fbx(Bytes file) {
    static const char footer[] = "\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";
    return assimp_is_binary_fbx(file) &&
           memcmp(file.data + file.size - strlen(footer), footer, strlen(footer)) != 0;
}

static bool converse(Client *client, Bytes file, struct aiScene *scene) {
    Import *import = client->import;
    Transfer *receiver = &client->receiver;
    const char *path = import->model->path;
    uint32_t message = CONVERTER_READ_FILE;
    struct aiString text;
    bool alive = send_bytes(client, path, strlen(path));
    while (alive && message == CONVERTER_READ_FILE) {
        alive = TRANSFER(receiver, message) &&
                (message == CONVERTER_SCENE ? transfer_scene(receiver, scene)
                                            : transfer_string(receiver, &text)) &&
                (message != CONVERTER_READ_FILE || serve_file(client, text.data, file));
    }
    if (alive && message == CONVERTER_SCENE) return true;
    if (client->has_error) return false;
    if (is_truncated_fbx(file)) return IMPORT_FAIL(import, "the file is truncated");
    if (alive) return IMPORT_FAIL(import, "it cannot be read as a model: %s", text.data);
    return IMPORT_FAIL(import, "it is damaged: Assimp crashes or hangs on it; export it again, "
                               "as GLB if you can");
}

static bool check_version(Client *client, const char *program) {
    uint32_t version = 0;
    if (!TRANSFER(&client->receiver, version)) {
        return IMPORT_FAIL(client->import, "%s did not start; run it by itself to see why",
                           program);
    }
    return version == CONVERTER_VERSION ||
           IMPORT_FAIL(client->import, "%s is from another version of Gore", program);
}

const struct aiScene *assimp_convert(Import *import, Bytes file) {
    char program[PATH_CAPACITY];
    if (!helper_program_find(import->scratch.allocator, CONVERTER_NAME, import->stock_folder,
                             program)) {
        error_format(import->error, GORE_BAD_FILE,
                     "reading this format needs the program " CONVERTER_NAME ", which is missing; "
                     "copy it from libexec/gore to beside the game, or export the model as GLB");
        return NULL;
    }
    Client *client = IMPORT_SCRATCH(import, Client, 1);
    struct aiScene *scene = IMPORT_SCRATCH(import, struct aiScene, 1);
    if (!client || !scene ||
        !process_start(&client->process, program, CONVERTER_TIMEOUT_SECONDS, import->error))
        return NULL;
    client->receiver = (Transfer){receive, allocate};
    client->import = import;
    bool converted = check_version(client, program) && converse(client, file, scene);
    process_stop(&client->process);
    return converted ? scene : NULL;
}
