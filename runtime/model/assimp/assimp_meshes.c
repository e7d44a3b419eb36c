// Assimp's meshes, each with a skin of its own.
#include "model/assimp/assimp_reader.h"

#include "base/math.h"

typedef struct SharedMesh {
    Primitive primitive;
    int skin;
    bool is_read;
} SharedMesh;

static void read_vertices(const struct aiMesh *mesh, Primitive *primitive) {
    // Beside a texture, the colours in these formats are mostly masks for some engine's shader.
    const struct aiColor4D *colors = primitive->material->color_texture ? NULL : mesh->mColors[0];
    const struct aiVector3D *normals = mesh->mNormals, *uvs = mesh->mTextureCoords[0];
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        GoreVertex *vertex = &primitive->vertices[i];
        struct aiVector3D position = mesh->mVertices[i];
        struct aiColor4D color = colors ? colors[i] : (struct aiColor4D){1, 1, 1, 1};
        vertex->position = (GoreVec3){position.x, position.y, position.z};
        if (normals) vertex->normal = (GoreVec3){normals[i].x, normals[i].y, normals[i].z};
        if (uvs) {
            vertex->uv[0] = uvs[i].x;
            vertex->uv[1] = 1 - uvs[i].y;
        }
        vertex_set_color(vertex, (float[]){color.r, color.g, color.b, color.a});
    }
}

static bool read_faces(Import *import, const struct aiMesh *mesh, Primitive *primitive) {
    primitive->indices = IMPORT_SCRATCH(import, uint32_t, 3 * (size_t)mesh->mNumFaces);
    if (!primitive->indices) return false;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (int k = 0; k < 3 && face->mNumIndices == 3; k++) {
            primitive->indices[primitive->index_count++] = face->mIndices[k];
        }
    }
    return primitive->index_count == 3 * mesh->mNumFaces ||
           import_warn(import, "points and lines are left out");
}

/// A mesh often has the name of the bone that it covers. Returns -1 if no node has the name.
static int find_joint(const AssimpReader *reader, const struct aiBone *bone) {
    const int *nodes;
    int count = assimp_find_nodes(reader, bone->mName.data, &nodes);
    for (int i = 0; i < count; i++) {
        if (reader->sources[nodes[i]] == bone->mNode) return nodes[i];
    }
    return count > 0 ? nodes[0] : -1;
}

static bool read_bone(AssimpReader *reader, const struct aiBone *bone, Skin *skin,
                      Primitive *primitive) {
    int node = find_joint(reader, bone);
    Mat4 inverse_bind = assimp_matrix(&bone->mOffsetMatrix);
    if (node < 0 || !numbers_are_usable((const float *)&inverse_bind, 16)) {
        return import_warn(reader->import,
                           "bone \"%s\" is left out: it has no node, or its matrix is not finite",
                           bone->mName.data);
    }
    for (unsigned i = 0; bone->mWeights && i < bone->mNumWeights; i++) {
        struct aiVertexWeight weight = bone->mWeights[i];
        if (weight.mVertexId >= primitive->vertex_count) continue;
        vertex_add_influence(&primitive->vertices[weight.mVertexId], (uint16_t)skin->joint_count,
                             weight.mWeight);
        primitive->has_weights |= weight.mWeight > 0;
    }
    reader->is_joint[node] = true;
    skin->inverse_binds[skin->joint_count] = inverse_bind;
    skin->joints[skin->joint_count++] = node;
    return true;
}

static bool read_skin(AssimpReader *reader, const struct aiMesh *mesh, SharedMesh *shared) {
    Import *import = reader->import;
    shared->skin = -1;
    if (mesh->mNumBones == 0) return true;
    if (!import_check_limit(import, mesh->mNumBones, MODEL_MAX_BONES, "bones") ||
        !import_check_limit(import, import->skin_count + 1, IMPORT_MAX_SKINS, "or more skins")) {
        return false;
    }
    Skin skin = {IMPORT_SCRATCH(import, int, mesh->mNumBones),
                 IMPORT_SCRATCH(import, Mat4, mesh->mNumBones), 0};
    if (!skin.joints || !skin.inverse_binds) return false;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        if (!read_bone(reader, mesh->mBones[i], &skin, &shared->primitive)) return false;
    }
    shared->skin = import->skin_count;
    import->skins[import->skin_count++] = skin;
    return true;
}

static bool read_mesh(AssimpReader *reader, const struct aiMesh *mesh, SharedMesh *shared) {
    Import *import = reader->import;
    Primitive *primitive = &shared->primitive;
    shared->is_read = true;
    if (!mesh->mVertices || !mesh->mFaces) return true;
    if (!import_check_limit(import, mesh->mNumFaces, IMPORT_MAX_TRIANGLES, "triangles")) {
        return false;
    }
    primitive->material = assimp_read_material(reader, mesh->mMaterialIndex);
    if (!primitive->material) return false;
    primitive->vertices = IMPORT_SCRATCH(import, GoreVertex, mesh->mNumVertices);
    if (!primitive->vertices) return false;
    primitive->vertex_count = mesh->mNumVertices;
    primitive->has_normals = mesh->mNormals != NULL;
    read_vertices(mesh, primitive);
    return read_faces(import, mesh, primitive) && read_skin(reader, mesh, shared) &&
           primitive_finish(import, primitive, mesh->mName.data);
}

bool assimp_read_meshes(AssimpReader *reader) {
    Import *import = reader->import;
    const struct aiScene *scene = reader->scene;
    SharedMesh *meshes = IMPORT_SCRATCH(import, SharedMesh, scene->mNumMeshes);
    import->skins = IMPORT_SCRATCH(import, Skin, scene->mNumMeshes);
    if (!meshes || !import->skins) return false;
    for (int node = 0; node < import->node_count; node++) {
        const struct aiNode *source = reader->sources[node];
        for (unsigned i = 0; i < source->mNumMeshes; i++) {
            unsigned index = source->mMeshes[i];
            if (index >= scene->mNumMeshes) {
                return IMPORT_FAIL(import, "node \"%s\" names a mesh that does not exist",
                                   source->mName.data);
            }
            SharedMesh *shared = &meshes[index];
            if ((!shared->is_read && !read_mesh(reader, scene->mMeshes[index], shared)) ||
                !import_add_instance(import, &shared->primitive, node, shared->skin)) {
                return false;
            }
        }
    }
    return true;
}
