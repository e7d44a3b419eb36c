#include "anatomy/carried.h"

#include "base/text.h"

#include <string.h>

/// Of a model's vertices. A name that would leave less for the body is a character's name.
static const float LEAST_BODY_SHARE = 0.1f;
/// Of the distance from shoulder to grip. No hand is that large.
static const float HELD_SIZE = 0.9f;

static const float LEAST_DRAPE = 0.15f; ///< Of the body's size; a jaw or an ear is shorter.

int figure_find_bone(const Figure *figure, const char *name, const char *field, Error *error) {
    const Skeleton *skeleton = &figure->anatomy->skeleton;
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
                     figure->anatomy->model->path, name, suggestion_phrase(&suggestion));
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

static void describe_nodes(Figure *figure) {
    const Bone *bones = figure->anatomy->skeleton.bones;
    bool skinned = false;
    for (int i = 0; i < figure->node_count; i++) {
        figure->nodes[i].hint = name_hint(bones[i].role ? bones[i].role : bones[i].name);
        figure->nodes[i].owner = NO_NODE;
        if (bones[i].parent >= 0) figure->nodes[bones[i].parent].owner = bones[i].parent;
        skinned |= bones[i].is_joint;
    }
    for (int i = 0; i < figure->node_count; i++) {
        if (figure->nodes[i].owner != NO_NODE) continue;
        int parent = bones[i].parent;
        bool holds_mesh =
            !bones[i].is_joint && parent >= 0 &&
            (skinned ? bones[parent].is_joint || !is_animated(figure->anatomy->model, i)
                     : is_animated(figure->anatomy->model, parent) &&
                           !is_animated(figure->anatomy->model, i));
        figure->nodes[i].owner = holds_mesh ? parent : i;
    }
}

static bool is_carried_tag(NameTag tag) {
    return tag == TAG_PROP || tag == TAG_DRAPE || tag == TAG_CLOTH;
}

/// Flags the bones whose names say that they are carried, unless a body hangs below them.
static void flag_named_bones(const Figure *figure, bool *carried, bool *holds_body) {
    const Bone *bones = figure->anatomy->skeleton.bones;
    for (int i = figure->node_count - 1; i >= 0; i--) {
        NameTag tag = figure->nodes[i].hint.tag;
        holds_body[i] |= tag == TAG_NECK || tag == TAG_THIGH || tag == TAG_FOREARM ||
                         tag == TAG_HAND || tag == TAG_FOOT;
        if (bones[i].parent >= 0) holds_body[bones[i].parent] |= holds_body[i];
        carried[i] = is_carried_tag(tag) && !holds_body[i] && bones[i].parent >= 0;
    }
}

/// Gives each vertex to its heaviest bone, and counts those that are left to the body.
static uint32_t assign_vertices(Figure *figure, bool *carried) {
    const Bone *bones = figure->anatomy->skeleton.bones;
    for (int i = 0; i < figure->node_count; i++) {
        carried[i] |= bones[i].parent >= 0 && carried[bones[i].parent];
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < figure->anatomy->mesh.vertex_count; i++) {
        int bone = figure->vertices[i].bones[0];
        figure->vertex_nodes[i] = carried[bone] ? NO_NODE : figure->nodes[bone].owner;
        count += !carried[bone];
    }
    return count;
}

static void carry_named_sections(Figure *figure) {
    const Anatomy *anatomy = figure->anatomy;
    for (int s = 0; s < anatomy->section_count; s++) {
        const Section *section = &anatomy->sections[s];
        const uint32_t *indices = anatomy->mesh.indices + section->range.first_index;
        NameTag tag = name_hint(section->name).tag;
        if (tag != TAG_PROP && tag != TAG_DRAPE) continue;
        // "SwordMan" and "Body_Hair" are bodies: they follow arms or legs.
        bool one_bone = true, on_limbs = false;
        for (uint32_t i = 0; i < section->range.index_count; i++) {
            int bone = figure->vertices[indices[i]].bones[0];
            one_bone &= bone == figure->vertices[indices[0]].bones[0];
            on_limbs |= figure->nodes[bone].hint.tag >= TAG_FOREARM;
        }
        bool most = section->range.index_count > anatomy->mesh.index_count * (1 - LEAST_BODY_SHARE);
        if (most || (!one_bone && (tag == TAG_PROP || on_limbs))) continue;
        for (uint32_t i = 0; i < section->range.index_count; i++) {
            figure->vertex_nodes[indices[i]] = NO_NODE;
        }
        if (s > 0 && !strcmp(section->name, section[-1].name)) continue;
        figure_guess(figure, "carried", section->name,
                     "the mesh is named like a prop, cape or hair");
    }
}

static void report_named_bones(Figure *figure, const bool *carried) {
    const Bone *bones = figure->anatomy->skeleton.bones;
    int first = -1, count = 0;
    for (int i = 0; i < figure->node_count; i++) {
        if (carried[i] && bones[i].is_joint && count++ == 0) first = i;
    }
    if (count == 0) return;
    const char *name = bones[first].name;
    figure_guess(figure, "carried",
                 count > 1 ? FIGURE_PRINT(figure, "%s and %d more", name, count - 1) : name,
                 "these bones are named like props, clothes or hair");
}

bool carried_mark_named(Figure *figure, Error *error) {
    const AnatomyOverrides *overrides = figure->overrides;
    bool *carried = ARENA_NEW(&figure->scratch, bool, figure->node_count);
    bool *holds_body = ARENA_NEW(&figure->scratch, bool, figure->node_count);
    if (!carried || !holds_body) return FAIL_MEMORY(error);
    describe_nodes(figure);
    flag_named_bones(figure, carried, holds_body);
    if (assign_vertices(figure, carried) < LEAST_BODY_SHARE * figure->anatomy->mesh.vertex_count) {
        memset(carried, 0, (size_t)figure->node_count);
    }
    report_named_bones(figure, carried);
    for (int i = 0; i < overrides->ignored_bone_count; i++) {
        int bone = figure_find_bone(figure, overrides->ignored_bones[i], "ignored bones", error);
        if (bone < 0) return false;
        carried[bone] = true;
    }
    assign_vertices(figure, carried);
    carry_named_sections(figure);
    return true;
}

/// Vertices joined by triangles, by lying at one place, or by belonging to one rigid mesh.
typedef struct Shell {
    uint32_t leader; ///< A union-find link; the other fields hold only at a leader.
    int node;        ///< The one node that it follows, or NO_NODE.
    Bounds bounds;
} Shell;

static uint32_t find_leader(Shell *shells, uint32_t vertex) {
    while (shells[vertex].leader != vertex) {
        vertex = shells[vertex].leader = shells[shells[vertex].leader].leader;
    }
    return vertex;
}

static void join(Shell *shells, uint32_t a, uint32_t b) {
    a = find_leader(shells, a), b = find_leader(shells, b);
    if (a == b) return;
    Shell *kept = &shells[a < b ? a : b], *gone = &shells[a < b ? b : a];
    gone->leader = kept->leader;
    if (kept->node != gone->node) kept->node = NO_NODE;
    kept->bounds =
        bounds_include(bounds_include(kept->bounds, gone->bounds.low), gone->bounds.high);
}

/// Joins the copies of a vertex that texture seams and hard edges make.
static bool join_seams(Figure *figure, Shell *shells) {
    const GoreMesh *mesh = &figure->anatomy->mesh;
    size_t capacity = 2 * (size_t)mesh->vertex_count + 1;
    uint32_t *slots = ARENA_NEW(&figure->scratch, uint32_t, capacity); // A vertex, plus one.
    for (uint32_t i = 0; slots && i < mesh->vertex_count; i++) {
        uint32_t bits[3];
        memcpy(bits, &mesh->vertices[i].position, sizeof bits);
        size_t slot = (bits[0] * 73856093u ^ bits[1] * 19349663u ^ bits[2] * 83492791u) % capacity;
        Vec3 point = v3_from_public(mesh->vertices[i].position);
        while (slots[slot] &&
               !glms_vec3_eqv(point, v3_from_public(mesh->vertices[slots[slot] - 1].position))) {
            slot = (slot + 1) % capacity;
        }
        if (!slots[slot]) slots[slot] = i + 1;
        join(shells, i, slots[slot] - 1);
    }
    return slots != NULL;
}

static Shell *find_shells(Figure *figure) {
    const GoreMesh *mesh = &figure->anatomy->mesh;
    Shell *shells = ARENA_NEW(&figure->scratch, Shell, mesh->vertex_count);
    if (!shells) return NULL;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        Vec3 point = v3_from_public(mesh->vertices[i].position);
        shells[i] = (Shell){i, figure->vertex_nodes[i], {point, point}};
    }
    if (!join_seams(figure, shells)) return NULL;
    for (int s = 0; s < figure->anatomy->section_count; s++) {
        const Section *section = &figure->anatomy->sections[s];
        const uint32_t *indices = mesh->indices + section->range.first_index;
        for (uint32_t i = 0; i < section->range.index_count; i++) {
            join(shells, indices[i], indices[section->rigid ? 0 : i - i % 3]);
        }
    }
    return shells;
}

/// The size beyond which a shell on `node` is a held prop; infinite if the node is not a hand.
static float held_size(const Figure *figure, int node) {
    for (int i = 0; i < figure->limb_count; i++) {
        const Limb *limb = &figure->limbs[i];
        bool arm = limb->used && limb->zone != ZONE_LEG && limb->named != TAG_WING;
        if (!arm || !figure_descends(figure, node, limb->root)) continue;
        float length = 0;
        int depth = 0;
        for (int at = node; at != limb->root; at = figure->nodes[at].parent, depth++) {
            const Node *step = &figure->nodes[at];
            length += v3_distance(step->pivot, figure->nodes[step->parent].pivot);
        }
        // A clavicle and an upper arm are two steps too, but do not reach far.
        bool far = depth >= 2 && length > 0.12f * figure->size;
        return far && (depth > 2 || figure->nodes[node].hint.tag != TAG_FOREARM)
                   ? HELD_SIZE * length
                   : INFINITY;
    }
    return INFINITY;
}

/// Whether any hand's flesh is large enough to hide a prop, which spares most models the search.
static bool may_hold_props(const Figure *figure) {
    for (int k = 0; k < figure->order_count; k++) {
        const Bounds *bounds = &figure->nodes[figure->order[k]].own.bounds;
        if (v3_distance(bounds->low, bounds->high) > held_size(figure, figure->order[k]))
            return true;
    }
    return false;
}

static bool carry_held_shells(Figure *figure) {
    if (!may_hold_props(figure)) return false;
    Shell *shells = find_shells(figure);
    figure->out_of_memory |= !shells;
    bool marked = false;
    int reported = NO_NODE;
    for (uint32_t i = 0; shells && i < figure->anatomy->mesh.vertex_count; i++) {
        Shell *shell = &shells[find_leader(shells, i)];
        if (shell->leader == i && shell->node != NO_NODE) {
            float size = v3_distance(shell->bounds.low, shell->bounds.high);
            if (size <= held_size(figure, shell->node)) {
                shell->node = NO_NODE;
            } else if (shell->node != reported) {
                reported = shell->node;
                const char *bone = figure_bone_label(figure, shell->node);
                figure_guess(figure, "carried", FIGURE_PRINT(figure, "a prop on %s", bone),
                             "it is a separate piece, too large for a hand");
            }
        }
        if (shell->node == NO_NODE) continue;
        figure->vertex_nodes[i] = NO_NODE;
        marked = true;
    }
    return marked;
}

/// Whether a chain that is no limb hangs down as hair does, or as a cape or a skirt does.
static bool dangles(const Figure *figure, int index) {
    const Node *node = &figure->nodes[index];
    if (node->heir == NO_NODE || node->reach < LEAST_DRAPE * figure->size ||
        node->pivot.y - node->branch.center.y < 0.3f * node->reach || node->hint.tag > TAG_CLOTH) {
        return false;
    }
    bool above_arms = false;
    for (int i = 0; i < figure->limb_count; i++) {
        const Limb *limb = &figure->limbs[i];
        if (!limb->used) continue;
        if (figure_descends(figure, limb->root, index) ||
            figure_descends(figure, index, limb->root)) {
            return false;
        }
        above_arms |= limb->zone == ZONE_ARM && node->pivot.y > figure->nodes[limb->root].pivot.y;
    }
    return above_arms || node->branch.flatness > SHEET_FLATNESS;
}

static bool carry_dangling_chains(Figure *figure) {
    bool *carried = ARENA_NEW(&figure->scratch, bool, figure->node_count);
    figure->out_of_memory |= !carried;
    if (!carried || figure->anatomy->kind != BODY_HUMANOID) return false;
    int chains = 0;
    for (int k = 1; k < figure->order_count; k++) {
        int node = figure->order[k];
        bool inherited = carried[figure->nodes[node].parent];
        carried[node] = inherited || dangles(figure, node);
        chains += carried[node] && !inherited;
    }
    if (chains == 0) return false;
    for (uint32_t i = 0; i < figure->anatomy->mesh.vertex_count; i++) {
        int *node = &figure->vertex_nodes[i];
        if (*node != NO_NODE && carried[*node]) *node = NO_NODE;
    }
    figure_guess(figure, "carried", FIGURE_PRINT(figure, "hanging chains: %d", chains),
                 "these bones dangle like hair or cloth");
    return true;
}

bool carried_mark_by_shape(Figure *figure) {
    bool held = carry_held_shells(figure);
    return carry_dangling_chains(figure) || held;
}
