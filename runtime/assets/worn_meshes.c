#include "assets/worn_meshes.h"

#include "assets/enemy_type.h"
#include "assets/sockets.h"
#include "base/math.h"

#include <string.h>

/// A part has skin of its own if other meshes have this share of its capsule's area.
static const float least_bare_share = 0.3f;

static int part_of_corner(const Anatomy *anatomy, uint32_t index) {
    return anatomy->bone_parts[anatomy->mesh.vertices[anatomy->mesh.indices[index]].bones[0]];
}

static Vec3 corner_at(const GoreMesh *mesh, uint32_t index) {
    return v3_from_public(mesh->vertices[mesh->indices[index]].position);
}

/// Adds the area in each part, of the sections that are among `names`; or else of the
/// others, less those that can be shed, since a cape is no flesh.
static void measure_areas(const Anatomy *anatomy, const char *const *names, int count, bool among,
                          float areas[ANATOMY_MAX_PARTS]) {
    for (int i = 0; i < anatomy->section_count; i++) {
        const Section *section = &anatomy->sections[i];
        bool is_named = false;
        for (int k = 0; k < count; k++) is_named |= strcmp(section->name, names[k]) == 0;
        if (!among && section_own_bone(anatomy, section) >= 0) continue;
        for (uint32_t k = 0; is_named == among && k < section->range.index_count; k += 3) {
            uint32_t first = section->range.first_index + k;
            Vec3 corner = corner_at(&anatomy->mesh, first);
            Vec3 across = v3_cross(v3_sub(corner_at(&anatomy->mesh, first + 1), corner),
                                   v3_sub(corner_at(&anatomy->mesh, first + 2), corner));
            areas[part_of_corner(anatomy, first)] += v3_length(across) / 2;
        }
    }
}

static int largest_of(const float *areas, int count) {
    int largest = 0;
    for (int i = 1; i < count; i++) largest = areas[i] > areas[largest] ? i : largest;
    return largest;
}

static bool has_flesh_beneath(const Anatomy *dressed, const char *const *worn, int count,
                              const char *mesh) {
    float own[ANATOMY_MAX_PARTS] = {0}, bare[ANATOMY_MAX_PARTS] = {0};
    measure_areas(dressed, &mesh, 1, true, own);
    measure_areas(dressed, worn, count, false, bare);
    int index = largest_of(own, dressed->part_count);
    const Part *part = &dressed->parts[index];
    float capsule = 4 * PI * part->radius * (part->radius + part->half_length);
    return own[index] == 0 || bare[index] > least_bare_share * capsule;
}

static bool has_mesh(const Model *model, const char *mesh) {
    for (int i = 0; i < model->section_count; i++) {
        if (strcmp(model->sections[i].name, mesh) == 0) return true;
    }
    return false;
}

/// Whether it is a rigid mesh on a skinned model, which plainly has flesh beneath it.
static bool is_loose(const Model *model, const char *mesh) {
    bool is_rigid = true, has_skin = false;
    for (int i = 0; i < model->section_count; i++) {
        has_skin |= !model->sections[i].rigid;
        if (strcmp(model->sections[i].name, mesh) == 0) is_rigid &= model->sections[i].rigid;
    }
    return is_rigid && has_skin;
}

static Anatomy *build_without(const GoreAllocator *allocator, const Model *model,
                              AnatomyOverrides overrides, const char *const *meshes, int count,
                              Error *error) {
    const char **hidden =
        MEMORY_NEW(allocator, const char *, overrides.hidden_mesh_count + count + 1);
    if (!hidden) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    for (int i = 0; i < overrides.hidden_mesh_count; i++) hidden[i] = overrides.hidden_meshes[i];
    for (int i = 0; i < count; i++) hidden[overrides.hidden_mesh_count++] = meshes[i];
    overrides.hidden_meshes = hidden;
    Anatomy *anatomy = anatomy_build(allocator, model, &overrides, error);
    memory_free(allocator, (void *)hidden);
    return anatomy;
}

Anatomy *anatomy_build_undressed(const GoreAllocator *allocator, const Model *model,
                                 const CharacterDef *def, Error *error) {
    const char *worn[ENEMY_MAX_ARMOR] = {0}, *removed[ENEMY_MAX_ARMOR] = {0};
    int count = 0, loose_count = 0;
    for (int i = 0; i < def->worn_count; i++) {
        // A name that the model lacks is reported when its armour is made.
        const char *mesh = own_worn_mesh(def, i);
        if (!mesh || !has_mesh(model, mesh)) continue;
        worn[count++] = mesh;
        if (is_loose(model, mesh)) removed[loose_count++] = mesh;
    }
    Anatomy *dressed = build_without(allocator, model, def->anatomy, removed, loose_count, error);
    int removed_count = loose_count;
    for (int i = 0; dressed && i < count; i++) {
        if (!is_loose(model, worn[i]) && has_flesh_beneath(dressed, worn, count, worn[i]))
            removed[removed_count++] = worn[i];
    }
    if (removed_count == loose_count) return dressed;
    // Areas can mislead, so the meshes stay in the body if it would lose a part with them.
    Anatomy *bare = build_without(allocator, model, def->anatomy, removed, removed_count, error);
    bool is_whole = bare && bare->part_count == dressed->part_count;
    if (bare) anatomy_destroy(is_whole ? dressed : bare);
    if (bare || error->code != GORE_OUT_OF_MEMORY) return is_whole ? bare : dressed;
    anatomy_destroy(dressed);
    return NULL;
}

uint64_t worn_mesh_parts(const Anatomy *anatomy, const char *mesh) {
    float own[ANATOMY_MAX_PARTS] = {0}, others[ANATOMY_MAX_PARTS] = {0};
    measure_areas(anatomy, &mesh, 1, true, own);
    measure_areas(anatomy, &mesh, 1, false, others);
    uint64_t parts = 0;
    for (int i = 0; i < anatomy->part_count; i++) parts |= own[i] > others[i] ? bit(i) : 0;
    int largest = largest_of(own, anatomy->part_count);
    return parts || own[largest] == 0 ? parts : bit(largest);
}

/// The corners of the triangles that touch the part and cannot be shed.
static int gather_bare_points(const Anatomy *anatomy, int part, Vec3 *points) {
    int count = 0;
    for (int i = 0; i < anatomy->section_count; i++) {
        GoreMeshRange range = anatomy->sections[i].range;
        if (section_own_bone(anatomy, &anatomy->sections[i]) >= 0) continue;
        for (uint32_t first = range.first_index; first < range.first_index + range.index_count;
             first += 3) {
            bool touches = false;
            for (uint32_t k = 0; k < 3; k++) touches |= part_of_corner(anatomy, first + k) == part;
            for (uint32_t k = 0; touches && k < 3; k++)
                points[count++] = corner_at(&anatomy->mesh, first + k);
        }
    }
    return count;
}

bool character_wrap_bare_parts(Character *character) {
    const Anatomy *anatomy = character->anatomy;
    uint64_t parts = 0;
    for (int i = 0; i < anatomy->section_count; i++) {
        int bone = section_own_bone(anatomy, &anatomy->sections[i]);
        if (bone >= 0) parts |= bit(anatomy->bone_parts[bone]);
    }
    if (!parts) return true;
    Vec3 *points = MEMORY_NEW(character->arena.allocator, Vec3, anatomy->mesh.index_count);
    character->bare_hulls = ARENA_NEW(&character->arena, Hull, anatomy->part_count);
    bool has_memory = points && character->bare_hulls;
    for (int part = 0; has_memory && part < anatomy->part_count; part++) {
        int count = parts & bit(part) ? gather_bare_points(anatomy, part, points) : 0;
        has_memory = count == 0 ||
                     hull_build(&character->arena, points, count, &character->bare_hulls[part]);
    }
    memory_free(character->arena.allocator, points);
    return has_memory;
}
