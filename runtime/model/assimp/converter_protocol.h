// What the library and gore-convert, the program that runs Assimp for it, say to each other. Both
// are on one machine, so numbers go as they are in memory.
//
//   converter: CONVERTER_VERSION
//   library:   the model's path
//   converter: CONVERTER_READ_FILE and a path, any number of times
//              (library: whether there is such a file, and then its size and bytes)
//   converter: CONVERTER_SCENE and the scene; or CONVERTER_ERROR and Assimp's message
#pragma once

#include <assimp/scene.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CONVERTER_NAME "gore-convert"

enum {
    /// Raise it with any change here or in scene_transfer.c: a statically linked host may meet the
    /// converter of a later release.
    CONVERTER_VERSION = 1,
    CONVERTER_TIMEOUT_SECONDS = 60, ///< Assimp spins for ever on some damaged files.
    CONVERTER_MAX_NESTING = 1024,   ///< Deeper nodes are not sent. The importer's limit is lower.
};

typedef enum ConverterMessage {
    CONVERTER_READ_FILE,
    CONVERTER_SCENE,
    CONVERTER_ERROR
} ConverterMessage;

/// One direction of the exchange. The same code walks a value to send it and to receive it, so the
/// two cannot disagree. A receiver trusts nothing, since Assimp may have corrupted the sender.
typedef struct Transfer Transfer;
struct Transfer {
    /// Sends the bytes, or fills them.
    bool (*move)(Transfer *transfer, void *bytes, size_t size);
    /// Zeroed memory for a receiver, or null on failure. A sender has no such function.
    void *(*allocate)(Transfer *transfer, size_t count, size_t element_size);
};

#define TRANSFER(transfer, value) (transfer)->move(transfer, &(value), sizeof(value))

bool transfer_string(Transfer *transfer, struct aiString *string);
/// The fields that the importer reads. In a scene that was received, the others are zero, and every
/// list has as many items as its count says.
bool transfer_scene(Transfer *transfer, struct aiScene *scene);
