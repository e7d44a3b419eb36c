// Merging all of a file's meshes into one, and pointing its clips at bones.
#include "model/merge/model_merge.h"

#include <string.h>

/// Optimisers move a mesh to a nameless child of the node that had it.
static const char *section_name(const Import *import, int index) {
    const Node *node = &import->nodes[index];
    return node->name[0] || node->parent < 0 ? node->name : import->nodes[node->parent].name;
}

static bool merge_instances(Assembly *assembly) {
    Import *import = assembly->import;
    Model *model = import->model;
    int count = import->instances.count;
    assembly->vertices = IMPORT_KEEP(import, GoreVertex, import->vertex_count);
    assembly->indices = IMPORT_KEEP(import, uint32_t, import->index_count);
    assembly->first_vertex = IMPORT_SCRATCH(import, uint32_t, count + 1);
    model->sections = IMPORT_KEEP(import, Section, count);
    if (!assembly->vertices || !assembly->indices || !assembly->first_vertex || !model->sections) {
        return false;
    }
    GoreMesh *mesh = &model->mesh;
    *mesh = (GoreMesh){.vertices = assembly->vertices, .indices = assembly->indices};
    for (int i = 0; i < count; i++) {
        const Instance *instance = &import->instances.items[i];
        const Primitive *primitive = instance->primitive;
        model->sections[model->section_count++] = (Section){
            .name = section_name(import, instance->node),
            .range = {primitive->material, mesh->index_count, primitive->index_count},
            .rigid = instance->skin < 0,
        };
        for (uint32_t k = 0; k < primitive->index_count; k++) {
            assembly->indices[mesh->index_count++] = mesh->vertex_count + primitive->indices[k];
        }
        memcpy(assembly->vertices + mesh->vertex_count, primitive->vertices,
               primitive->vertex_count * sizeof(GoreVertex));
        mesh->vertex_count += primitive->vertex_count;
        assembly->first_vertex[i + 1] = mesh->vertex_count;
    }
    return true;
}

/// Tracks of nodes that were left out go, and so do clips with no other tracks.
static void point_clips_at_bones(const Assembly *assembly) {
    Model *model = assembly->import->model;
    int clip_count = 0;
    for (int i = 0; i < model->clip_count; i++) {
        Clip clip = model->clips[i];
        int track_count = 0;
        for (int k = 0; k < clip.track_count; k++) {
            Track track = clip.tracks[k];
            track.bone = assembly->bone_of_node[track.bone];
            if (track.bone >= 0) clip.tracks[track_count++] = track;
        }
        clip.track_count = track_count;
        if (track_count > 0) model->clips[clip_count++] = clip;
    }
    model->clip_count = clip_count;
}

bool import_merge(Import *import) {
    Assembly assembly = {.import = import, .static_bone = -1};
    if (!assembly_make_skeleton(&assembly) || !merge_instances(&assembly) ||
        !assembly_bind(&assembly)) {
        return false;
    }
    point_clips_at_bones(&assembly);
    mesh_compute_key(&import->model->mesh);
    return true;
}
