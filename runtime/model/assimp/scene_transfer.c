// Serialising Assimp's scene. It is compiled into both the library and the converter.
#include "model/assimp/converter_protocol.h"

#include <string.h>

typedef struct SceneTransfer {
    Transfer *transfer;
    struct aiScene *scene;
    int depth; ///< Of the node in hand.
} SceneTransfer;

typedef bool TransferItem(SceneTransfer *state, void *item);

#define FIELD(value) TRANSFER(state->transfer, value)
/// An array of plain values, which may be null.
#define VALUES(pointer, count) transfer_values(state, (void *)&(pointer), count, sizeof *(pointer))
/// A count, and an array of as many structs.
#define STRUCTS(pointer, count, each)                                                              \
    transfer_structs(state, (void *)&(pointer), &(count), sizeof *(pointer), each)
/// A count, and an array of as many pointers to structs.
#define POINTERS(pointer, count, each)                                                             \
    transfer_pointers(state, (void *)&(pointer), &(count), sizeof **(pointer), each)

static bool is_receiving(const SceneTransfer *state) {
    return state->transfer->allocate != NULL;
}

/// The pointer at `address`. A receiver first points it at new memory.
static void *storage_at(SceneTransfer *state, void *address, size_t count, size_t size) {
    void *memory = NULL;
    if (is_receiving(state)) {
        memory = state->transfer->allocate(state->transfer, count, size);
        memcpy(address, (void *)&memory, sizeof memory);
    }
    memcpy((void *)&memory, address, sizeof memory);
    return memory;
}

static bool is_set(const void *address) {
    void *pointer = NULL;
    memcpy((void *)&pointer, address, sizeof pointer);
    return pointer != NULL;
}

static bool transfer_values(SceneTransfer *state, void *address, size_t count, size_t size) {
    uint8_t present = is_set(address);
    if (!FIELD(present)) return false;
    if (!present) return true;
    void *values = storage_at(state, address, count, size);
    return values && state->transfer->move(state->transfer, values, count * size);
}

/// Assimp leaves some arrays null although their count is not 0. They are sent as empty.
static bool transfer_count(SceneTransfer *state, const void *address, unsigned *count) {
    if (!is_set(address)) *count = 0;
    return FIELD(*count);
}

static bool transfer_structs(SceneTransfer *state, void *address, unsigned *count, size_t size,
                             TransferItem *each) {
    if (!transfer_count(state, address, count)) return false;
    char *items = *count > 0 ? storage_at(state, address, *count, size) : NULL;
    for (size_t i = 0; i < *count; i++) {
        if (!items || !each(state, items + i * size)) return false;
    }
    return true;
}

static bool transfer_pointers(SceneTransfer *state, void *address, unsigned *count, size_t size,
                              TransferItem *each) {
    if (!transfer_count(state, address, count)) return false;
    char *slots = *count > 0 ? storage_at(state, address, *count, sizeof(void *)) : NULL;
    for (size_t i = 0; i < *count; i++) {
        void *item = slots ? storage_at(state, slots + i * sizeof(void *), 1, size) : NULL;
        if (!item || !each(state, item)) return false;
    }
    return true;
}

bool transfer_string(Transfer *transfer, struct aiString *string) {
    if (!TRANSFER(transfer, string->length) || string->length >= sizeof string->data) return false;
    string->data[string->length] = '\0';
    return transfer->move(transfer, string->data, string->length);
}

static bool transfer_index(SceneTransfer *state, void *item) {
    return FIELD(*(unsigned *)item);
}

static bool transfer_node(SceneTransfer *state, void *item) {
    struct aiNode *node = item;
    if (++state->depth == CONVERTER_MAX_NESTING && !is_receiving(state)) node->mNumChildren = 0;
    bool done = state->depth <= CONVERTER_MAX_NESTING &&
                transfer_string(state->transfer, &node->mName) && FIELD(node->mTransformation) &&
                STRUCTS(node->mMeshes, node->mNumMeshes, transfer_index) &&
                POINTERS(node->mChildren, node->mNumChildren, transfer_node);
    state->depth--;
    return done;
}

// A bone's node goes as the way to it from the root: an index among the children at each level.

enum { PATH_END = -1, PATH_NO_NODE = -2 };

static bool send_node_path(SceneTransfer *state, const struct aiNode *node, int depth) {
    if (!node->mParent || depth == CONVERTER_MAX_NESTING) return true;
    int32_t index = 0;
    while ((unsigned)index < node->mParent->mNumChildren && node->mParent->mChildren[index] != node)
        index++;
    return send_node_path(state, node->mParent, depth + 1) && FIELD(index);
}

static bool transfer_node_reference(SceneTransfer *state, struct aiNode **node) {
    int32_t index = *node ? PATH_END : PATH_NO_NODE;
    if (!is_receiving(state)) return (!*node || send_node_path(state, *node, 0)) && FIELD(index);
    *node = state->scene->mRootNode;
    for (int depth = 0; depth <= CONVERTER_MAX_NESTING && FIELD(index); depth++) {
        if (index == PATH_END) return true;
        *node = *node && (unsigned)index < (*node)->mNumChildren ? (*node)->mChildren[index] : NULL;
        if (index == PATH_NO_NODE) return true;
    }
    return false;
}

static bool transfer_bone(SceneTransfer *state, void *item) {
    struct aiBone *bone = item;
    return transfer_string(state->transfer, &bone->mName) && FIELD(bone->mOffsetMatrix) &&
           transfer_node_reference(state, &bone->mNode) && FIELD(bone->mNumWeights) &&
           VALUES(bone->mWeights, bone->mNumWeights);
}

static bool transfer_face(SceneTransfer *state, void *item) {
    struct aiFace *face = item;
    return STRUCTS(face->mIndices, face->mNumIndices, transfer_index);
}

static bool transfer_mesh(SceneTransfer *state, void *item) {
    struct aiMesh *mesh = item;
    return transfer_string(state->transfer, &mesh->mName) && FIELD(mesh->mMaterialIndex) &&
           FIELD(mesh->mNumVertices) && VALUES(mesh->mVertices, mesh->mNumVertices) &&
           VALUES(mesh->mNormals, mesh->mNumVertices) &&
           VALUES(mesh->mColors[0], mesh->mNumVertices) &&
           VALUES(mesh->mTextureCoords[0], mesh->mNumVertices) &&
           STRUCTS(mesh->mFaces, mesh->mNumFaces, transfer_face) &&
           POINTERS(mesh->mBones, mesh->mNumBones, transfer_bone);
}

static bool transfer_property(SceneTransfer *state, void *item) {
    struct aiMaterialProperty *property = item;
    return transfer_string(state->transfer, &property->mKey) && FIELD(property->mSemantic) &&
           FIELD(property->mIndex) && FIELD(property->mType) && FIELD(property->mDataLength) &&
           VALUES(property->mData, property->mDataLength) &&
           (property->mData || property->mDataLength == 0);
}

static bool transfer_material(SceneTransfer *state, void *item) {
    struct aiMaterial *material = item;
    return POINTERS(material->mProperties, material->mNumProperties, transfer_property);
}

static bool transfer_texture(SceneTransfer *state, void *item) {
    struct aiTexture *texture = item;
    if (!transfer_string(state->transfer, &texture->mFilename) || !FIELD(texture->mWidth) ||
        !FIELD(texture->mHeight))
        return false;
    // With no height, it is a whole picture file, and the width is its size in bytes.
    if (texture->mHeight == 0)
        return transfer_values(state, (void *)&texture->pcData, texture->mWidth, 1);
    return VALUES(texture->pcData, (size_t)texture->mWidth * texture->mHeight);
}

static bool transfer_vector_key(SceneTransfer *state, void *item) {
    struct aiVectorKey *key = item;
    return FIELD(key->mTime) && FIELD(key->mValue);
}

static bool transfer_rotation_key(SceneTransfer *state, void *item) {
    struct aiQuatKey *key = item;
    return FIELD(key->mTime) && FIELD(key->mValue);
}

static bool transfer_channel(SceneTransfer *state, void *item) {
    struct aiNodeAnim *channel = item;
    return transfer_string(state->transfer, &channel->mNodeName) &&
           STRUCTS(channel->mPositionKeys, channel->mNumPositionKeys, transfer_vector_key) &&
           STRUCTS(channel->mRotationKeys, channel->mNumRotationKeys, transfer_rotation_key) &&
           STRUCTS(channel->mScalingKeys, channel->mNumScalingKeys, transfer_vector_key);
}

static bool transfer_animation(SceneTransfer *state, void *item) {
    struct aiAnimation *animation = item;
    return transfer_string(state->transfer, &animation->mName) &&
           FIELD(animation->mTicksPerSecond) &&
           POINTERS(animation->mChannels, animation->mNumChannels, transfer_channel);
}

static bool transfer_key(SceneTransfer *state, void *item) {
    return transfer_string(state->transfer, item);
}

/// Only numbers keep their values.
static bool transfer_setting(SceneTransfer *state, void *item) {
    struct aiMetadataEntry *entry = item;
    if (!FIELD(entry->mType)) return false;
    size_t size = entry->mType == AI_DOUBLE                              ? sizeof(double)
                  : entry->mType == AI_INT32 || entry->mType == AI_FLOAT ? sizeof(int32_t)
                                                                         : 0;
    return size == 0 || (transfer_values(state, (void *)&entry->mData, 1, size) && entry->mData);
}

static bool transfer_metadata(SceneTransfer *state, void *item) {
    struct aiMetadata *metadata = item;
    unsigned key_count = metadata->mNumProperties;
    return STRUCTS(metadata->mKeys, key_count, transfer_key) &&
           STRUCTS(metadata->mValues, metadata->mNumProperties, transfer_setting) &&
           key_count == metadata->mNumProperties;
}

bool transfer_scene(Transfer *transfer, struct aiScene *scene) {
    SceneTransfer *state = &(SceneTransfer){transfer, scene, 0};
    // Each of these is an array of one, or of none if it is null.
    unsigned root_count = 1, metadata_count = 1;
    return STRUCTS(scene->mRootNode, root_count, transfer_node) &&
           STRUCTS(scene->mMetaData, metadata_count, transfer_metadata) &&
           POINTERS(scene->mMeshes, scene->mNumMeshes, transfer_mesh) &&
           POINTERS(scene->mMaterials, scene->mNumMaterials, transfer_material) &&
           POINTERS(scene->mTextures, scene->mNumTextures, transfer_texture) &&
           POINTERS(scene->mAnimations, scene->mNumAnimations, transfer_animation);
}
