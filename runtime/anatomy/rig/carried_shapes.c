// What looks carried, whatever it is called.
#include "anatomy/rig/carried.h"

#include <string.h>

/// Of the distance from shoulder to grip. No hand is that large.
static const float HELD_SIZE = 0.9f;

static const float LEAST_DRAPE = 0.15f; ///< Of the body's size; a jaw or an ear is shorter.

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
