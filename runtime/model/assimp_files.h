// Lets Assimp read files as the rest of Gore does, so that a host's file access serves it too.
#pragma once

#include "model/import.h"

#include <assimp/cfileio.h>

typedef struct AssimpFiles {
    struct aiFileIO calls;
    Import *import;
    Bytes model; ///< The model's own file, which has been read already.
} AssimpFiles;

/// Fills `files`, which must outlive Assimp's use of the result.
struct aiFileIO *assimp_files_open(AssimpFiles *files, Import *import, Bytes model);
