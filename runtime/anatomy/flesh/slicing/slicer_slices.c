// Which slices each part is made of, and where they meet.
#include "anatomy/flesh/slicing/slicer.h"
#include "base/ascii.h"

#include <string.h>

enum { LEAST_HUMANOID_SLICES = 22, MOST_DIVISIONS = 5 };

/// A chest this many times the pelvis's volume reaches down over the abdomen.
static const float long_chest_ratio = 1.6f;
/// A jaw bone's seam is trusted if its radius is at least this share of the head's.
static const float least_jaw_radius_share = 0.3f;

/// The planes of a head's slices pass at least this share of the neck's radius from its middle, so
/// that the skull's base is what holds the head on.
static const float neck_clearance = 0.4f;

/// Takes the share of slice `from` that lies furthest along `direction`. Directions lean a little,
/// so that the usual level and upright cuts do not run along a seam.
typedef struct Division {
    const char *from, *name;
    float direction[3];
    float share;
    const char *parent; ///< Null for `from`.
} Division;

typedef struct SlicePlan {
    const char *first; ///< The slice that the part starts as, which keeps the part's joint.
    Division divisions[MOST_DIVISIONS];
} SlicePlan;

/// For what is above the neck's slice.
static const SlicePlan human_head = {
    "skull_base",
    {{"skull_base", "jaw", {0, -0.93f, 0.37f}, 0.045f, NULL},
     {"skull_base", "face", {0, -0.3f, 1}, 0.26f, NULL},
     {"skull_base", "right_skull", {0, 1, -0.25f}, 0.62f, NULL},
     {"right_skull", "left_skull", {1, 0.16f, 0.12f}, 0.5f, "skull_base"}},
};

/// With no weights to follow, the jaw is the bottom of the face, which keeps it off the throat.
static const SlicePlan human_head_without_jaw_bone = {
    "skull_base",
    {{"skull_base", "face", {0, -0.22f, 1}, 0.3f, NULL},
     {"face", "jaw", {0, -1, 0.15f}, 0.27f, "skull_base"},
     {"skull_base", "right_skull", {0, 1, -0.25f}, 0.62f, NULL},
     {"right_skull", "left_skull", {1, 0.16f, 0.12f}, 0.5f, "skull_base"}},
};

static const SlicePlan long_chest = {
    "abdomen",
    {{"abdomen", "mid_chest", {0.06f, 1, -0.2f}, 0.72f, NULL},
     {"mid_chest", "left_chest", {1, 0.1f, 0.15f}, 0.24f, NULL},
     {"mid_chest", "right_chest", {-1, 0.1f, 0.15f}, 0.31f, NULL}},
};

static const SlicePlan short_chest = {
    "mid_chest",
    {{"mid_chest", "left_chest", {1, 0.1f, 0.15f}, 0.24f, NULL},
     {"mid_chest", "right_chest", {-1, 0.1f, 0.15f}, 0.31f, NULL}},
};

static const SlicePlan short_pelvis = {
    "right_hip",
    {{"right_hip", "left_hip", {1, -0.12f, 0.18f}, 0.48f, NULL}},
};

static const SlicePlan long_pelvis = {
    "right_hip",
    {{"right_hip", "abdomen", {0.06f, 1, 0.2f}, 0.4f, NULL},
     {"right_hip", "left_hip", {1, -0.12f, 0.18f}, 0.48f, NULL}},
};

/// For a rig whose torso is one part.
static const SlicePlan whole_torso = {
    "right_hip",
    {{"right_hip", "abdomen", {0.06f, 1, 0.2f}, 0.72f, NULL},
     {"abdomen", "mid_chest", {0.06f, 1, -0.2f}, 0.7f, NULL},
     {"mid_chest", "left_chest", {1, 0.1f, 0.15f}, 0.24f, NULL},
     {"mid_chest", "right_chest", {-1, 0.1f, 0.15f}, 0.31f, NULL},
     {"right_hip", "left_hip", {1, -0.12f, 0.18f}, 0.48f, NULL}},
};

static const SlicePlan animal_head = {
    "skull_base",
    {{"skull_base", "jaw", {0, -0.97f, 0.25f}, 0.14f, NULL},
     {"skull_base", "crown", {0.1f, 1, 0.15f}, 0.45f, NULL}},
};

/// A humanoid's limbs, from the body outwards.
static const char *const limb_chains[2][3] = {{"upper_arm", "forearm", "hand"},
                                              {"thigh", "shin", "foot"}};
/// The share of what is left of a limb that lies beyond each joint.
static const float limb_shares[3] = {1, 0.45f, 0.28f};

static int find_slice(const Slicer *slicer, const char *name) {
    for (int i = 0; i < slicer->model->model.slice_count; i++) {
        if (strcmp(slicer->slices[i].name, name) == 0) return i;
    }
    return NO_SLICE;
}

static void add_slice(Slicer *slicer, int chunk, const char *name, int parent) {
    int slice = slicer->model->model.slice_count++;
    Chunk *solid = &slicer->editor.chunks.items[chunk];
    solid->slice = slice;
    slicer->slice_chunks[slice] = chunk;
    slicer->slices[slice] = (Slice){.name = name, .part = solid->part, .parent = parent};
}

/// Whether `count` more slices would still leave one for each part after `part`.
static bool has_room(const Slicer *slicer, int part, int count) {
    int later_parts = slicer->anatomy->part_count - 1 - part;
    return slicer->model->model.slice_count + count + later_parts <= FLESH_CUT_SLICE;
}

static bool divide_slice(Slicer *slicer, int from, const char *name, const Divider *divider,
                         int parent) {
    int chunk = name ? slicer_divide(slicer, slicer->slice_chunks[from], divider) : NO_CHUNK;
    if (chunk == NO_CHUNK) return false;
    add_slice(slicer, chunk, name, parent);
    return true;
}

static bool names_a_jaw(const Bone *bone) {
    for (const char *at = bone->role ? bone->role : bone->name; *at; at++) {
        int length = 0;
        while (length < 3 && ascii_lower((unsigned char)at[length]) == "jaw"[length]) length++;
        if (length == 3) return true;
    }
    return false;
}

/// Follows the jaw bone's weights, if there is such a bone and it moves a fair share of the head.
static bool find_jaw(const Slicer *slicer, int from, float *bone_shares, Divider *divider) {
    const Skeleton *skeleton = &slicer->anatomy->skeleton;
    for (int i = 0; i < skeleton->bone_count; i++) {
        const Bone *bone = &skeleton->bones[i];
        bone_shares[i] = names_a_jaw(bone) ? 1 : bone->parent >= 0 ? bone_shares[bone->parent] : 0;
    }
    *divider = slicer_fit_divider(slicer, slicer->slice_chunks[from], bone_shares, NULL);
    const Part *head = &slicer->anatomy->parts[slicer->slices[from].part];
    return divider->radius > least_jaw_radius_share * head->radius && divider->plane.normal.y < 0;
}

static bool divide_neck(Slicer *slicer, int part, const char *head_name) {
    int neck = slicer->model->model.slice_count, chunk = slicer->part_chunks[part];
    int first_submesh = slicer->editor.submeshes.count;
    add_slice(slicer, chunk, "neck", NO_SLICE);
    slicer->slices[neck].is_stump = true;
    if (!divide_slice(slicer, neck, head_name, &slicer->neck, neck)) return false;
    int head = slicer->slice_chunks[neck + 1];
    slicer->editor.chunks.items[chunk].center = slicer->neck.center;
    bool has_skin = false;
    for (int i = 0; i < slicer->editor.submeshes.count; i++)
        has_skin |= submesh_is_of(&slicer->editor.submeshes.items[i], chunk);
    for (int i = 0; !has_skin && i < slicer->editor.hulls.count; i++) {
        ChunkHull *hull = &slicer->editor.hulls.items[i];
        if (hull->chunk == chunk) hull->chunk = head;
    }
    return slicer_add_bone_ends(slicer, chunk, head, first_submesh);
}

static bool apply_plan(Slicer *slicer, int part, const SlicePlan *plan) {
    float *bone_shares =
        ARENA_NEW(slicer->editor.scratch, float, slicer->anatomy->skeleton.bone_count);
    if (!bone_shares) return false;
    bool has_neck = part == slicer->necked_part;
    if (!has_neck) add_slice(slicer, slicer->part_chunks[part], plan->first, NO_SLICE);
    if (has_neck && !divide_neck(slicer, part, plan->first)) return false;
    Divider jaw;
    bool has_jaw_bone = slicer->anatomy->parts[part].zone == ZONE_HEAD &&
                        find_jaw(slicer, slicer->model->model.slice_count - 1, bone_shares, &jaw);
    if (plan == &human_head && !has_jaw_bone) plan = &human_head_without_jaw_bone;
    for (int i = 0; i < MOST_DIVISIONS && plan->divisions[i].name; i++) {
        const Division *step = &plan->divisions[i];
        int from = find_slice(slicer, step->from);
        Divider divider;
        if (has_jaw_bone && strcmp(step->name, "jaw") == 0) {
            divider = jaw;
        } else {
            Vec3 direction = v3(step->direction[0], step->direction[1], step->direction[2]);
            divider =
                slicer_share_divider(slicer, slicer->slice_chunks[from], direction, step->share);
            float clear = v3_dot(divider.plane.normal, slicer->neck.center) +
                          neck_clearance * slicer->neck.radius;
            if (has_neck && strcmp(step->from, plan->first) == 0)
                divider.plane.offset = fmaxf(divider.plane.offset, clear);
        }
        int parent = step->parent ? find_slice(slicer, step->parent) : from;
        if (!divide_slice(slicer, from, step->name, &divider, parent)) return false;
    }
    return true;
}

/// A plan cannot be used if a part or another slice already has one of its names.
static bool is_free(const Slicer *slicer, const SlicePlan *plan) {
    for (int i = -1; i < MOST_DIVISIONS; i++) {
        const char *name = i < 0 ? plan->first : plan->divisions[i].name;
        if (!name) break;
        if (anatomy_part_named(slicer->anatomy, name) != NO_PART ||
            find_slice(slicer, name) != NO_SLICE) {
            return false;
        }
    }
    return true;
}

static const SlicePlan *find_plan(const Slicer *slicer, int part) {
    const Anatomy *anatomy = slicer->anatomy;
    bool humanoid = anatomy->kind == BODY_HUMANOID;
    if (anatomy->parts[part].zone == ZONE_HEAD) {
        return humanoid && is_free(slicer, &human_head) ? &human_head : &animal_head;
    }
    if (!humanoid) return NULL;
    int chest = anatomy_part_named(anatomy, "chest"),
        pelvis = anatomy_part_named(anatomy, "pelvis");
    if (part != chest && part != pelvis) return NULL;
    if (chest == NO_PART || pelvis == NO_PART) return &whole_torso;
    if (anatomy->parts[chest].volume > long_chest_ratio * anatomy->parts[pelvis].volume) {
        return part == chest ? &long_chest : &short_pelvis;
    }
    return part == chest ? &short_chest : &long_pelvis;
}

/// Cuts the segments that the rig has no bones for from the end of a humanoid's limb.
static bool complete_limb(Slicer *slicer, int index, const char *const chain[3]) {
    const Part *part = &slicer->anatomy->parts[index];
    const char *segment = strchr(part->name, '_');
    if (!segment) return true;
    int joint = 0;
    while (joint < 3 && strcmp(segment + 1, chain[joint]) != 0) joint++;
    for (joint++; joint < 3 && has_room(slicer, index, 1); joint++) {
        const char *name = arena_print(&slicer->model->arena, "%.*s_%s",
                                       (int)(segment - part->name), part->name, chain[joint]);
        if (name && anatomy_part_named(slicer->anatomy, name) != NO_PART) break;
        int from = slicer->model->model.slice_count - 1;
        Divider divider = slicer_share_divider(slicer, slicer->slice_chunks[from],
                                               v3_sub(part->tip, part->pivot), limb_shares[joint]);
        if (!divide_slice(slicer, from, name, &divider, from)) return false;
    }
    return true;
}

static bool slice_part(Slicer *slicer, int index) {
    const Part *part = &slicer->anatomy->parts[index];
    const SlicePlan *plan = find_plan(slicer, index);
    if (plan && is_free(slicer, plan) && has_room(slicer, index, 1 + MOST_DIVISIONS)) {
        return apply_plan(slicer, index, plan);
    }
    int first = slicer->model->model.slice_count, chunk = slicer->part_chunks[index];
    add_slice(slicer, chunk, part->name, NO_SLICE);
    if (slicer->anatomy->kind == BODY_HUMANOID) {
        return complete_limb(slicer, index, limb_chains[part->zone == ZONE_LEG]);
    }
    if (part->zone != ZONE_TORSO || !has_room(slicer, index, 1)) return true;
    Arena *arena = &slicer->model->arena;
    slicer->slices[first].name = arena_print(arena, "right_%s_half", part->name);
    // The plane is a little tilted and off centre, so the halves are not mirror images.
    Divider divider = slicer_share_divider(slicer, chunk, v3(1, -0.15f, 0.12f), 0.46f);
    return slicer->slices[first].name &&
           divide_slice(slicer, first, arena_print(arena, "left_%s_half", part->name), &divider,
                        first);
}

/// For a humanoid that lacks whole limbs.
static bool halve_largest_slice(Slicer *slicer) {
    int count = slicer->model->model.slice_count, largest = 0;
    for (int i = 1; i < count; i++) {
        if (editor_hull_volume(&slicer->editor, slicer->slice_chunks[i]) >
            editor_hull_volume(&slicer->editor, slicer->slice_chunks[largest])) {
            largest = i;
        }
    }
    Vec3 direction = count % 2 ? v3(0.2f, -1, 0.15f) : v3(0.15f, 0.2f, 1);
    Divider divider = slicer_share_divider(slicer, slicer->slice_chunks[largest], direction, 0.5f);
    const char *name =
        arena_print(&slicer->model->arena, "%s_%d", slicer->slices[largest].name, count);
    return divide_slice(slicer, largest, name, &divider, largest);
}

bool slicer_divide_slices(Slicer *slicer) {
    for (int i = 0; i < slicer->anatomy->part_count; i++) {
        if (!slice_part(slicer, i)) return false;
    }
    while (slicer->anatomy->kind == BODY_HUMANOID &&
           slicer->model->model.slice_count < LEAST_HUMANOID_SLICES) {
        if (!halve_largest_slice(slicer)) return false;
    }
    return true;
}
