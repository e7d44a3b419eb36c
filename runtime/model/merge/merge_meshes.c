// Merging all of a file's meshes into one, and pointing its clips at bones.
#include "model/merge/model_merge.h"

#include <string.h>

/// Optimisers move a mesh to a nameless child of the node that had it.
static const char *section_name(const Import *import, int index) {
    const Node *node = &import->nodes[index];
    return node->name[0] || node->parent < 0 ? node->name : import->nodes[node->parent].name;
}

static bool merge_instances(ModelMerge *merge) {
    Import *import = merge->import;
    Model *model = import->model;
    int count = import->instances.count;
    merge->vertices = IMPORT_KEEP(import, GoreVertex, import->vertex_count);
    merge->indices = IMPORT_KEEP(import, uint32_t, import->index_count);
    merge->first_vertex = IMPORT_SCRATCH(import, uint32_t, count + 1);
    model->sections = IMPORT_KEEP(import, Section, count);
    if (!merge->vertices || !merge->indices || !merge->first_vertex || !model->sections) {
        return false;
    }
    GoreMesh *mesh = &model->mesh;
    *mesh = (GoreMesh){.vertices = merge->vertices, .indices = merge->indices};
    for (int i = 0; i < count; i++) {
        const Instance *instance = &import->instances.items[i];
        const Primitive *primitive = instance->primitive;
        model->sections[model->section_count++] = (Section){
            .name = section_name(import, instance->node),
            .range = {primitive->material, mesh->index_count, primitive->index_count},
            .rigid = instance->skin < 0,
        };
        for (uint32_t k = 0; k < primitive->index_count; k++) {
            merge->indices[mesh->index_count++] = mesh->vertex_count + primitive->indices[k];
        }
        memcpy(merge->vertices + mesh->vertex_count, primitive->vertices,
               primitive->vertex_count * sizeof(GoreVertex));
        mesh->vertex_count += primitive->vertex_count;
        merge->first_vertex[i + 1] = mesh->vertex_count;
    }
    return true;
}

/// Tracks of nodes that were left out go, and so do clips with no other tracks.
static void remap_tracks_to_bones(const ModelMerge *merge) {
    Model *model = merge->import->model;
    int clip_count = 0;
    for (int i = 0; i < model->clip_count; i++) {
        Clip clip = model->clips[i];
        int track_count = 0;
        for (int k = 0; k < clip.track_count; k++) {
            Track track = clip.tracks[k];
            track.bone = merge->bone_of_node[track.bone];
            if (track.bone >= 0) clip.tracks[track_count++] = track;
        }
        clip.track_count = track_count;
        if (track_count > 0) model->clips[clip_count++] = clip;
    }
    model->clip_count = clip_count;
}

bool import_merge(Import *import) {
    ModelMerge merge = {.import = import, .static_bone = -1};
    if (!merge_make_skeleton(&merge) || !merge_instances(&merge) || !merge_find_bind_pose(&merge)) {
        return false;
    }
    remap_tracks_to_bones(&merge);
    merge_remap_springs(&merge);
    mesh_compute_key(&import->model->mesh);
    return true;
}
