// What looks carried, whatever it is called.
#include "anatomy/rig/carried.h"

#include <string.h>

/// Of the distance from shoulder to grip. No hand is that large.
static const float HELD_SIZE = 0.9f;

static const float LEAST_DRAPE = 0.15f;     ///< Of the body's size; a jaw or an ear is shorter.
static const float LEAST_DRAPE_DROP = 0.3f; ///< Of its reach, from its pivot down to its centre.
static const float LEAST_ARM = 0.12f;       ///< Of the body's size, from shoulder to grip.

/// A connected component: vertices joined by triangles, by lying at one place, or by belonging to
/// one rigid mesh.
typedef struct Shell {
    uint32_t root; ///< A union-find link; the other fields hold only at a root.
    int node;      ///< The one node that it follows, or NO_NODE.
    Bounds bounds;
} Shell;

static uint32_t find_root(Shell *shells, uint32_t vertex) {
    while (shells[vertex].root != vertex) {
        vertex = shells[vertex].root = shells[shells[vertex].root].root;
    }
    return vertex;
}

static void join(Shell *shells, uint32_t a, uint32_t b) {
    a = find_root(shells, a), b = find_root(shells, b);
    if (a == b) return;
    Shell *kept = &shells[a < b ? a : b], *gone = &shells[a < b ? b : a];
    gone->root = kept->root;
    if (kept->node != gone->node) kept->node = NO_NODE;
    kept->bounds =
        bounds_include(bounds_include(kept->bounds, gone->bounds.low), gone->bounds.high);
}

/// Welds the copies of a vertex that texture seams and hard edges make, through an open-addressed
/// spatial hash of exact positions.
static bool weld_vertices(RigAnalysis *rig, Shell *shells) {
    const GoreMesh *mesh = &rig->anatomy->mesh;
    size_t capacity = 2 * (size_t)mesh->vertex_count + 1;
    uint32_t *slots = ARENA_NEW(&rig->scratch, uint32_t, capacity); // A vertex, plus one.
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

static Shell *find_shells(RigAnalysis *rig) {
    const GoreMesh *mesh = &rig->anatomy->mesh;
    Shell *shells = ARENA_NEW(&rig->scratch, Shell, mesh->vertex_count);
    if (!shells) return NULL;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        Vec3 point = v3_from_public(mesh->vertices[i].position);
        shells[i] = (Shell){i, rig->vertex_nodes[i], {point, point}};
    }
    if (!weld_vertices(rig, shells)) return NULL;
    for (int s = 0; s < rig->anatomy->section_count; s++) {
        const Section *section = &rig->anatomy->sections[s];
        const uint32_t *indices = mesh->indices + section->range.first_index;
        for (uint32_t i = 0; i < section->range.index_count; i++) {
            join(shells, indices[i], indices[section->rigid ? 0 : i - i % 3]);
        }
    }
    return shells;
}

/// The size beyond which a shell on `node` is a held prop; infinite if the node is not a hand.
static float held_size(const RigAnalysis *rig, int node) {
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        bool arm = limb->used && limb->zone != ZONE_LEG && limb->named != TAG_WING;
        if (!arm || !rig_descends(rig, node, limb->root)) continue;
        float length = 0;
        int depth = 0;
        for (int at = node; at != limb->root; at = rig->nodes[at].parent, depth++) {
            const Node *step = &rig->nodes[at];
            length += v3_distance(step->pivot, rig->nodes[step->parent].pivot);
        }
        // A clavicle and an upper arm are two steps too, but do not reach far.
        bool far = depth >= 2 && length > LEAST_ARM * rig->size;
        return far && (depth > 2 || rig->nodes[node].hint.tag != TAG_FOREARM) ? HELD_SIZE * length
                                                                              : INFINITY;
    }
    return INFINITY;
}

/// Whether any hand's skin is large enough to hide a prop, which spares most models the search.
static bool may_hold_props(const RigAnalysis *rig) {
    for (int k = 0; k < rig->order_count; k++) {
        const Bounds *bounds = &rig->nodes[rig->order[k]].skin.bounds;
        if (v3_distance(bounds->low, bounds->high) > held_size(rig, rig->order[k])) return true;
    }
    return false;
}

static bool carry_held_shells(RigAnalysis *rig) {
    if (!may_hold_props(rig)) return false;
    Shell *shells = find_shells(rig);
    rig->out_of_memory |= !shells;
    bool marked = false;
    int reported = NO_NODE;
    for (uint32_t i = 0; shells && i < rig->anatomy->mesh.vertex_count; i++) {
        Shell *shell = &shells[find_root(shells, i)];
        if (shell->root == i && shell->node != NO_NODE) {
            float size = v3_distance(shell->bounds.low, shell->bounds.high);
            if (size <= held_size(rig, shell->node)) {
                shell->node = NO_NODE;
            } else if (shell->node != reported) {
                reported = shell->node;
                const char *bone = rig_bone_label(rig, shell->node);
                rig_record_guess(rig, "carried", RIG_PRINT(rig, "a prop on %s", bone),
                                 "it is a separate piece, too large for a hand");
            }
        }
        if (shell->node == NO_NODE) continue;
        rig->vertex_nodes[i] = NO_NODE;
        marked = true;
    }
    return marked;
}

/// Whether a chain that is no limb hangs down as hair does, or as a cape or a skirt does.
static bool dangles(const RigAnalysis *rig, int index) {
    const Node *node = &rig->nodes[index];
    if (node->main_child == NO_NODE || node->reach < LEAST_DRAPE * rig->size ||
        node->pivot.y - node->subtree.center.y < LEAST_DRAPE_DROP * node->reach || node->known ||
        node->hint.tag >= TAG_NECK) {
        return false;
    }
    bool above_arms = false;
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        if (!limb->used) continue;
        if (rig_descends(rig, limb->root, index) || rig_descends(rig, index, limb->root)) {
            return false;
        }
        above_arms |= limb->zone == ZONE_ARM && node->pivot.y > rig->nodes[limb->root].pivot.y;
    }
    return above_arms || node->subtree.flatness > SHEET_FLATNESS;
}

static bool carry_dangling_chains(RigAnalysis *rig) {
    bool *carried = ARENA_NEW(&rig->scratch, bool, rig->node_count);
    rig->out_of_memory |= !carried;
    if (!carried || rig->anatomy->kind != BODY_HUMANOID) return false;
    int chains = 0;
    for (int k = 1; k < rig->order_count; k++) {
        int node = rig->order[k];
        bool inherited = carried[rig->nodes[node].parent];
        carried[node] = inherited || dangles(rig, node);
        chains += carried[node] && !inherited;
    }
    if (chains == 0) return false;
    for (uint32_t i = 0; i < rig->anatomy->mesh.vertex_count; i++) {
        int *node = &rig->vertex_nodes[i];
        if (*node != NO_NODE && carried[*node]) *node = NO_NODE;
    }
    rig_record_guess(rig, "carried", RIG_PRINT(rig, "hanging chains: %d", chains),
                     "these bones dangle like hair or cloth");
    return true;
}

bool carried_mark_by_shape(RigAnalysis *rig) {
    bool held = carry_held_shells(rig);
    return carry_dangling_chains(rig) || held;
}
