// What names, and the script, say is carried.
#include "anatomy/rig/carried.h"

#include "base/text.h"

#include <string.h>

/// Of a model's vertices. A name that would leave less for the body is a character's name.
static const float LEAST_BODY_SHARE = 0.1f;

int rig_find_bone(const RigAnalysis *rig, const char *name, const char *field, Error *error) {
    const Skeleton *skeleton = &rig->anatomy->skeleton;
    Suggestion suggestion = {.word = name};
    int found = -1;
    for (int i = 0; i < skeleton->bone_count; i++) {
        const Bone *bone = &skeleton->bones[i];
        const char *colon = strrchr(bone->name, ':'), *short_name = colon ? colon + 1 : bone->name;
        suggestion_consider(&suggestion, bone->name);
        suggestion_consider(&suggestion, short_name);
        if (strcmp(bone->name, name) != 0 && strcmp(short_name, name) != 0) continue;
        if (found < 0 || (bone->is_joint && !skeleton->bones[found].is_joint)) found = i;
    }
    if (found < 0) {
        error_format(error, GORE_INVALID_ARGUMENT, "%s: %s has no bone \"%s\"%s", field,
                     rig->anatomy->model->path, name, suggestion_phrase(&suggestion));
    }
    return found;
}

static bool is_animated(const Model *model, int bone) {
    for (int i = 0; i < model->clip_count; i++) {
        for (int k = 0; k < model->clips[i].track_count; k++) {
            if (model->clips[i].tracks[k].bone == bone) return true;
        }
    }
    return false;
}

/// Reads each name, and gives each leaf that only holds a rigid mesh to its parent.
static void describe_nodes(RigAnalysis *rig) {
    const Bone *bones = rig->anatomy->skeleton.bones;
    bool skinned = false;
    for (int i = 0; i < rig->node_count; i++) {
        rig->nodes[i].hint = name_hint(bones[i].role ? bones[i].role : bones[i].name);
        rig->nodes[i].owner = NO_NODE;
        if (bones[i].parent >= 0) rig->nodes[bones[i].parent].owner = bones[i].parent;
        skinned |= bones[i].is_joint;
    }
    for (int i = 0; i < rig->node_count; i++) {
        if (rig->nodes[i].owner != NO_NODE) continue;
        int parent = bones[i].parent;
        bool holds_mesh = !bones[i].is_joint && parent >= 0 &&
                          (skinned ? bones[parent].is_joint || !is_animated(rig->anatomy->model, i)
                                   : is_animated(rig->anatomy->model, parent) &&
                                         !is_animated(rig->anatomy->model, i));
        rig->nodes[i].owner = holds_mesh ? parent : i;
    }
}

static bool is_carried_tag(NameTag tag) {
    return tag == TAG_PROP || tag == TAG_DRAPE || tag == TAG_CLOTH;
}

/// Flags the bones whose names say that they are carried, unless a body hangs below them.
static void flag_named_bones(const RigAnalysis *rig, bool *carried, bool *holds_body) {
    const Bone *bones = rig->anatomy->skeleton.bones;
    for (int i = rig->node_count - 1; i >= 0; i--) {
        NameTag tag = rig->nodes[i].hint.tag;
        holds_body[i] |= tag == TAG_NECK || tag == TAG_THIGH || tag == TAG_FOREARM ||
                         tag == TAG_HAND || tag == TAG_FOOT;
        if (bones[i].parent >= 0) holds_body[bones[i].parent] |= holds_body[i];
        carried[i] = is_carried_tag(tag) && !holds_body[i] && bones[i].parent >= 0;
    }
}

/// Gives each vertex to its heaviest bone, and counts those that are left to the body.
static uint32_t assign_vertices(RigAnalysis *rig, bool *carried) {
    const Bone *bones = rig->anatomy->skeleton.bones;
    for (int i = 0; i < rig->node_count; i++) {
        carried[i] |= bones[i].parent >= 0 && carried[bones[i].parent];
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < rig->anatomy->mesh.vertex_count; i++) {
        int bone = rig->vertices[i].bones[0];
        rig->vertex_nodes[i] = carried[bone] ? NO_NODE : rig->nodes[bone].owner;
        count += !carried[bone];
    }
    return count;
}

static void carry_named_sections(RigAnalysis *rig) {
    const Anatomy *anatomy = rig->anatomy;
    for (int s = 0; s < anatomy->section_count; s++) {
        const Section *section = &anatomy->sections[s];
        const uint32_t *indices = anatomy->mesh.indices + section->range.first_index;
        NameTag tag = name_hint(section->name).tag;
        if (tag != TAG_PROP && tag != TAG_DRAPE) continue;
        // "SwordMan" and "Body_Hair" are bodies: they follow arms or legs.
        bool one_bone = true, on_limbs = false;
        for (uint32_t i = 0; i < section->range.index_count; i++) {
            int bone = rig->vertices[indices[i]].bones[0];
            one_bone &= bone == rig->vertices[indices[0]].bones[0];
            on_limbs |= rig->nodes[bone].hint.tag >= TAG_FOREARM;
        }
        bool most = section->range.index_count > anatomy->mesh.index_count * (1 - LEAST_BODY_SHARE);
        if (most || (!one_bone && (tag == TAG_PROP || on_limbs))) continue;
        for (uint32_t i = 0; i < section->range.index_count; i++) {
            rig->vertex_nodes[indices[i]] = NO_NODE;
        }
        if (s > 0 && !strcmp(section->name, section[-1].name)) continue;
        rig_record_guess(rig, "carried", section->name,
                         "the mesh is named like a prop, cape or hair");
    }
}

static void report_named_bones(RigAnalysis *rig, const bool *carried) {
    const Bone *bones = rig->anatomy->skeleton.bones;
    int first = -1, count = 0;
    for (int i = 0; i < rig->node_count; i++) {
        if (carried[i] && bones[i].is_joint && count++ == 0) first = i;
    }
    if (count == 0) return;
    const char *name = bones[first].name;
    rig_record_guess(rig, "carried",
                     count > 1 ? RIG_PRINT(rig, "%s and %d more", name, count - 1) : name,
                     "these bones are named like props, clothes or hair");
}

bool carried_mark_named(RigAnalysis *rig, Error *error) {
    const AnatomyOverrides *overrides = rig->overrides;
    bool *carried = ARENA_NEW(&rig->scratch, bool, rig->node_count);
    bool *holds_body = ARENA_NEW(&rig->scratch, bool, rig->node_count);
    if (!carried || !holds_body) return FAIL_MEMORY(error);
    describe_nodes(rig);
    flag_named_bones(rig, carried, holds_body);
    if (assign_vertices(rig, carried) < LEAST_BODY_SHARE * rig->anatomy->mesh.vertex_count) {
        memset(carried, 0, (size_t)rig->node_count);
    }
    report_named_bones(rig, carried);
    for (int i = 0; i < overrides->ignored_bone_count; i++) {
        int bone = rig_find_bone(rig, overrides->ignored_bones[i], "ignored bones", error);
        if (bone < 0) return false;
        carried[bone] = true;
    }
    assign_vertices(rig, carried);
    carry_named_sections(rig);
    return true;
}
