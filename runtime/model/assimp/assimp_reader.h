// What the parts of the reader for FBX, and for Assimp's other formats, share. They use Assimp's
// structs, and none of its functions.
#pragma once

#include "model/import.h"

#include <assimp/scene.h>

typedef struct AssimpReader {
    Import *import;
    const struct aiScene *scene;
    const struct aiNode **sources; ///< For each of the import's nodes.
    int *nodes_by_name;            ///< Every node, sorted by name and then by index.
    bool *is_joint;
    const GoreMaterial **materials; ///< Each is null until a mesh needs it.
} AssimpReader;

/// Has the converter parse the file. The scene is in the import's scratch memory. Null on failure.
const struct aiScene *assimp_convert(Import *import, Bytes file);

bool assimp_is_binary_fbx(Bytes file);
Mat4 assimp_matrix(const struct aiMatrix4x4 *matrix);
/// The nodes with a name, which need not be unique; returns how many there are.
int assimp_find_nodes(const AssimpReader *reader, const char *name, const int **nodes);

/// Null with the error set on failure.
const GoreMaterial *assimp_read_material(AssimpReader *reader, unsigned index);
bool assimp_read_meshes(AssimpReader *reader);
bool assimp_read_clips(AssimpReader *reader);
