// gore-convert: parses one model with Assimp for the library, which starts it and takes the scene.
// model/assimp/converter_protocol.h describes the exchange.
#include "converter/parent_files.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>

static const struct aiScene *run_assimp(Parent *parent, const char *path) {
    struct aiFileIO files = parent_file_access(parent);
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    // Pivots would become chains of made-up nodes between the bones.
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    // Its steps that weld vertices and limit weights lose skinning data, so the importer does
    // those.
    return aiImportFileExWithProperties(
        path, aiProcess_Triangulate | aiProcess_PopulateArmatureData, &files, settings);
}

static bool convert(Parent *parent, const char *path) {
    const struct aiScene *scene = run_assimp(parent, path);
    if (!scene) return parent_send_text(parent, CONVERTER_ERROR, aiGetErrorString());
    uint32_t message = CONVERTER_SCENE;
    return TRANSFER(&parent->sender, message) &&
           transfer_scene(&parent->sender, (struct aiScene *)scene) && fflush(parent->output) == 0;
}

int main(void) {
    Parent parent;
    if (!parent_connect(&parent)) {
        fprintf(stderr, CONVERTER_NAME " works, but only Gore has a use for it.\n");
        return EXIT_FAILURE;
    }
    size_t length = 0;
    const char *path = parent_receive_bytes(&parent, &length);
    // Nothing is freed: for some valid files, the scene's destructor frees a block twice.
    _Exit(path && convert(&parent, path) ? EXIT_SUCCESS : EXIT_FAILURE);
}
