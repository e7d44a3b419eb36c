#include "anatomy/rig/stand_in_skin.h"

#include "anatomy/rig/bone_names.h"
#include "base/math.h"

enum { ROD_SIDES = 4, ROD_VERTICES = 2 * ROD_SIDES, ROD_INDICES = 6 * ROD_SIDES };

static const float ROD_RADIUS = 0.15f; ///< Of the rod's length.
static const float LEAF_LENGTH = 0.7f; ///< Of the link that leads to a bone with no children.

static const char control_words[] = "ik pole target ctrl control mch footsteps camera light";
static const char marker_words[] = "end nub tip top site";
static const char root_words[] = "root armature reference master";

typedef struct Rods {
    GoreVertex *vertices;
    uint32_t *indices;
    uint32_t count;
} Rods;

static void add_rod(Rods *rods, int bone, Vec3 from, Vec3 to) {
    float length = v3_distance(from, to);
    if (!(length > 0)) return;
    Vec3 along = v3_direction(v3_sub(to, from), v3(0, 1, 0));
    Vec3 side = v3_perpendicular(along), other = v3_cross(along, side);
    const Vec3 normals[ROD_SIDES] = {side, other, v3_negate(side), v3_negate(other)};
    uint32_t first = rods->count * ROD_VERTICES;
    uint32_t *index = &rods->indices[(size_t)rods->count++ * ROD_INDICES];
    for (uint32_t i = 0; i < ROD_VERTICES; i++) {
        Vec3 normal = normals[i % ROD_SIDES];
        Vec3 point = v3_add_scaled(i < ROD_SIDES ? from : to, normal, ROD_RADIUS * length);
        rods->vertices[first + i] = (GoreVertex){v3_to_public(point), v3_to_public(normal),
                                                 .bones = {(uint16_t)bone}, .weights = {1}};
    }
    for (uint32_t i = 0; i < ROD_SIDES; i++) {
        uint32_t a = first + i, b = first + (i + 1) % ROD_SIDES;
        const uint32_t quad[] = {a, b, b + ROD_SIDES, a, b + ROD_SIDES, a + ROD_SIDES};
        for (int k = 0; k < COUNT_OF(quad); k++) *index++ = quad[k];
    }
}

const Model *stand_in_skin_make(const Model *model, Arena *arena) {
    static const GoreMaterial material = {.name = "stand-in", .color = {1, 1, 1, 1}};
    int count = model->skeleton.bone_count;
    Model *copy = ARENA_COPY(arena, Model, model, 1);
    Bone *bones = ARENA_COPY(arena, Bone, model->skeleton.bones, count);
    Section *section = ARENA_NEW(arena, Section, 1);
    int *children = ARENA_NEW(arena, int, count);
    Rods rods = {ARENA_NEW(arena, GoreVertex, 2 * count * ROD_VERTICES),
                 ARENA_NEW(arena, uint32_t, 2 * count * ROD_INDICES), 0};
    if (!copy || !bones || !section || !children || !rods.vertices || !rods.indices) return NULL;
    for (int i = 0; i < count; i++) {
        if (bones[i].parent >= 0) children[bones[i].parent]++;
    }
    // The body starts at the first bone that branches and is not called a root.
    for (int i = 0; i < count; i++) {
        int parent = bones[i].parent;
        bool on_body = parent >= 0 && bones[parent].is_joint;
        bool starts_body = parent >= 0 || children[i] > 2;
        starts_body &= (children[i] > 1 || name_hint(bones[i].name).tag != TAG_NONE) &&
                       !name_has_word(bones[i].name, root_words);
        bones[i].is_joint =
            (on_body || starts_body) && !name_has_word(bones[i].name, control_words);
        if (!on_body || !bones[i].is_joint) continue;
        Vec3 above = m4_column(&bones[parent].bind, 3), joint = m4_column(&bones[i].bind, 3);
        add_rod(&rods, parent, above, joint);
        if (children[i] == 0 && !name_has_word(bones[i].name, marker_words))
            add_rod(&rods, i, joint, v3_lerp(above, joint, 1 + LEAF_LENGTH));
    }
    *section = (Section){.name = "", .range = {&material, 0, rods.count * ROD_INDICES}};
    copy->skeleton.bones = bones;
    copy->sections = section;
    copy->section_count = 1;
    copy->mesh = (GoreMesh){.vertices = rods.vertices,
                            .vertex_count = rods.count * ROD_VERTICES,
                            .indices = rods.indices,
                            .index_count = rods.count * ROD_INDICES};
    return copy;
}
