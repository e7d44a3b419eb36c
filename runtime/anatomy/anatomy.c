// Derives an anatomy from a model, in three stages with a folder each:
//   rig/       measures the skin of each bone, and builds the body tree and its plane of symmetry;
//   classify/  finds up and forward, the limbs and their joints, and the spine;
//   parts/     divides the tree into parts, and gives them hulls, capsules, masses and limits.
#include "anatomy/anatomy.h"

#include "anatomy/classify/facing.h"
#include "anatomy/classify/humanoid_shape.h"
#include "anatomy/classify/limbs.h"
#include "anatomy/parts/doubts.h"
#include "anatomy/parts/part_shapes.h"
#include "anatomy/rig/body_space.h"
#include "anatomy/rig/carried.h"
#include "anatomy/rig/clip_alignment.h"
#include "anatomy/rig/known_bones.h"
#include "anatomy/rig/stand_in_skin.h"

#include <string.h>

const char *const body_kind_names[] = {"humanoid", "quadruped", "creature", NULL};
const char *const zone_names[] = {"head", "neck", "torso", "arm", "leg", "tail", "wing", NULL};
const char *const side_names[] = {"center", "left", "right", NULL};

/// Beyond these, in metres or in the model's units, single precision cannot hold areas and volumes.
static const float LEAST_SIZE = 1e-6f, GREATEST_SIZE = 1e7f;
static const float LEAST_METRES = 0.005f, GREATEST_METRES = 1000;
static const float PARALLEL_COSINE = 0.99f; ///< Forward and up within 8 degrees are one line.
/// A part must be this much larger to beat an earlier one, so that rounding cannot decide a pair.
static const float LARGER_VOLUME = 1.05f;

PartOverride part_override_default(void) {
    return (PartOverride){.zone = -1,
                          .side = -1,
                          .joint = -1,
                          .mass = NAN,
                          .radius = NAN,
                          .length = NAN,
                          .low = NAN,
                          .high = NAN,
                          .swing = NAN,
                          .twist = NAN};
}

AnatomyOverrides anatomy_overrides_default(void) {
    return (AnatomyOverrides){.height = NAN, .scale = NAN, .kind = -1, .mass = NAN};
}

static bool check_positive(const char *field, float value, Error *error) {
    if (isnan(value) || (value > 0 && value < INFINITY)) return true;
    return FAIL(error, GORE_INVALID_ARGUMENT, "%s must be above 0, not %g", field, value);
}

static bool check_angle(const char *field, float value, float least, Error *error) {
    if (isnan(value) || (value >= least && value <= PI)) return true;
    return FAIL(error, GORE_INVALID_ARGUMENT, "%s must be from %.0f to 180 degrees, not %g", field,
                glm_deg(least), glm_deg(value));
}

static bool check_part_fields(const PartOverride *part, Error *error) {
    if (part->zone >= ZONE_COUNT || part->side >= SIDE_COUNT || part->joint > JOINT_HINGE) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "zone, side or joint is out of range");
    }
    if (!v3_is_finite(part->bend)) return FAIL(error, GORE_INVALID_ARGUMENT, "bend must be finite");
    if (part->low > part->high) return FAIL(error, GORE_INVALID_ARGUMENT, "low is above high");
    return check_positive("mass", part->mass, error) &&
           check_positive("radius", part->radius, error) &&
           check_positive("length", part->length, error) &&
           check_angle("low", part->low, -PI, error) &&
           check_angle("high", part->high, -PI, error) &&
           check_angle("swing", part->swing, 0, error) &&
           check_angle("twist", part->twist, 0, error);
}

static bool check_overrides(const AnatomyOverrides *overrides, Error *error) {
    Vec3 zero = v3(0, 0, 0), forward = overrides->forward, up = overrides->up;
    if (!v3_is_finite(forward) || !v3_is_finite(up)) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "forward and up must be finite");
    }
    if (fabsf(v3_dot(v3_direction(forward, zero), v3_direction(up, zero))) > PARALLEL_COSINE) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "forward and up must not lie along one line");
    }
    if (overrides->kind >= BODY_KIND_COUNT) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "kind is out of range");
    }
    if (overrides->bone_count > 0 && overrides->kind >= 0 && overrides->kind != BODY_HUMANOID) {
        return FAIL(error, GORE_INVALID_ARGUMENT,
                    "bones maps a humanoid, so the kind cannot be \"%s\"",
                    body_kind_names[overrides->kind]);
    }
    for (int i = 0; i < overrides->bone_count; i++) {
        HumanBone human = overrides->bones[i].human;
        if (human < 0 || human >= HUMAN_BONE_COUNT)
            return FAIL(error, GORE_INVALID_ARGUMENT, "bones: entry %d is out of range", i + 1);
    }
    for (int i = 0; i < overrides->part_count; i++) {
        const PartOverride *part = &overrides->parts[i];
        if (!part->name || !*part->name) {
            return FAIL(error, GORE_INVALID_ARGUMENT, "parts: entry %d has no name", i + 1);
        }
        if (check_part_fields(part, error)) continue;
        return FAIL(error, error->code, "parts.%s: %s", part->name, error->message);
    }
    return check_positive("height", overrides->height, error) &&
           check_positive("scale", overrides->scale, error) &&
           check_positive("mass", overrides->mass, error);
}

/// A rig is a skin, or rigid meshes on nodes that clips move or that are named as limbs.
static bool check_rigged(const Model *model, Error *error) {
    if (model->mesh.index_count == 0) {
        return FAIL(error, GORE_BAD_FILE, "%s has no mesh; a character needs a rigged one",
                    model->path);
    }
    for (int i = 0; i < model->skeleton.bone_count; i++) {
        if (model->skeleton.bones[i].is_joint) return true;
    }
    bool articulated = model->clip_count > 0;
    for (int i = 0; i < model->skeleton.bone_count; i++) {
        // A limb whose node lies at the origin has no pivot to turn about.
        const Bone *bone = &model->skeleton.bones[i];
        articulated |=
            name_hint(bone->name).tag >= TAG_CLAVICLE && v3_length(m4_column(&bone->bind, 3)) > 0;
    }
    for (uint32_t i = 0; i < model->mesh.vertex_count && articulated; i++) {
        if (model->mesh.vertices[i].bones[0] != model->mesh.vertices[0].bones[0]) return true;
    }
    return FAIL(error, GORE_BAD_FILE,
                "%s is not rigged: its mesh has no skeleton; export it with its armature and skin",
                model->path);
}

static bool start_analysis(RigAnalysis *rig, Error *error) {
    if (!body_space_copy_model(rig, error)) return false;
    Arena *scratch = &rig->scratch;
    int count = rig->node_count = rig->anatomy->skeleton.bone_count;
    rig->vertex_nodes = ARENA_NEW(scratch, int, rig->anatomy->mesh.vertex_count);
    rig->nodes = ARENA_NEW(scratch, Node, count);
    rig->shared_areas = ARENA_NEW(scratch, float, count *count);
    rig->normal_tensors = ARENA_NEW(scratch, mat3s, count);
    rig->order = ARENA_NEW(scratch, int, count);
    if (!rig->vertex_nodes || !rig->nodes || !rig->shared_areas || !rig->normal_tensors ||
        !rig->order) {
        return FAIL_MEMORY(error);
    }
    return carried_mark_named(rig, error);
}

static bool measure(RigAnalysis *rig, Error *error) {
    const char *path = rig->anatomy->model->path;
    rig_measure(rig);
    if (!(rig->body.area > 0)) {
        return FAIL(error, GORE_BAD_FILE,
                    "%s has no body: its triangles are all hidden, ignored or without area", path);
    }
    if (!(rig->size > LEAST_SIZE && rig->size < GREATEST_SIZE && isfinite(rig->body.area))) {
        return FAIL(error, GORE_BAD_FILE, "%s is %g units across, which is out of range", path,
                    rig->size);
    }
    return true;
}

static void find_structure(RigAnalysis *rig) {
    rig_find_symmetry(rig);
    known_bones_correct_symmetry(rig);
    rig_build_body_tree(rig);
    known_bones_correct_tree(rig);
    limbs_find(rig);
}

static bool analyse(RigAnalysis *rig, Error *error) {
    if (!measure(rig, error)) return false;
    find_structure(rig);
    return true;
}

static bool turn(RigAnalysis *rig, Mat4 rotation, Error *error) {
    if (rotation.m11 == 1 && rotation.m22 == 1) return true;
    body_space_move(rig, rotation);
    return analyse(rig, error);
}

/// Stands the rig up, facing +Z, and classifies its limbs. If that does not give a humanoid the
/// file's way up, or one is required, this looks for a humanoid in the tree alone and starts again.
static bool orient(RigAnalysis *rig, Error *error) {
    Anatomy *anatomy = rig->anatomy;
    int guesses = anatomy->guess_count, warnings = anatomy->warning_count,
        kind = rig->overrides->kind;
    Mat4 rotation = facing_find_rotation(rig);
    if (!turn(rig, rotation, error)) return false;
    limbs_classify(rig);
    bool settled = rig->known.humanoid || (kind >= 0 && kind != BODY_HUMANOID) ||
                   (limbs_are_a_humanoids(rig) && !rig->known.required && rotation.m11 == 1);
    if (settled) return true;

    if (!turn(rig, glms_mat4_transpose(rotation), error)) return false;
    if (humanoid_shape_find_limbs(rig)) {
        anatomy->guess_count = guesses, anatomy->warning_count = warnings;
        find_structure(rig);
        rotation = facing_find_rotation(rig);
    }
    if (!turn(rig, rotation, error) || !analyse(rig, error)) return false;
    limbs_classify(rig);
    return true;
}

/// Turns, scales and grounds the rig. Each move is followed by a fresh analysis, so that the result
/// does not depend on how the file lay.
static bool enter_body_space(RigAnalysis *rig, Error *error) {
    if (!measure(rig, error) || !known_bones_find(rig, error)) return false;
    find_structure(rig);
    if (!orient(rig, error)) return false;
    if (carried_mark_by_shape(rig)) {
        if (!analyse(rig, error)) return false;
        limbs_classify(rig);
    }
    if (!clip_alignment_turn(rig, error)) return false;
    Mat4 placement = body_space_find_placement(rig);
    float metres = rig->size * rig->anatomy->scale;
    if (!(metres >= LEAST_METRES && metres <= GREATEST_METRES)) {
        return FAIL(error, GORE_INVALID_ARGUMENT,
                    "height or scale makes %s %g m across; it must be from %g to %g m",
                    rig->anatomy->model->path, metres, LEAST_METRES, GREATEST_METRES);
    }
    body_space_move(rig, placement);
    if (!analyse(rig, error)) return false;
    limbs_classify(rig);
    return true;
}

static void guess_kind(RigAnalysis *rig) {
    const char *reason =
        RIG_PRINT(rig, "%s body; pairs of legs: %d, arms: %d, wings: %d",
                  rig->upright ? "an upright" : "a level", limbs_count_pairs(rig, ZONE_LEG),
                  limbs_count_pairs(rig, ZONE_ARM), limbs_count_pairs(rig, ZONE_WING));
    rig_record_guess(
        rig, "kind", body_kind_names[rig->anatomy->kind],
        rig->overrides->kind >= 0 || rig->overrides->bone_count > 0 ? "set by the script" : reason);
}

static bool derive(RigAnalysis *rig, Error *error) {
    if (!start_analysis(rig, error) || !enter_body_space(rig, error)) return false;
    guess_kind(rig);
    PartPlan plan;
    part_plan_make(rig, &plan);
    if (!part_plan_override(rig, &plan, error) || !part_plan_commit(rig, &plan, error) ||
        !clip_alignment_shift(rig, rig->order[0], error) || !bone_hulls_build(rig, error)) {
        return false;
    }
    part_capsules_fit(rig, &plan);
    mesh_compute_key(&rig->anatomy->mesh);
    doubts_report(rig);
    return joint_limits_derive(rig, &plan, error);
}

/// With `stand_in`, the model's skeleton is given a skin first.
static Anatomy *build(const GoreAllocator *allocator, const Model *model, bool stand_in,
                      const AnatomyOverrides *overrides, Error *error) {
    Anatomy *anatomy = MEMORY_NEW(allocator, Anatomy, 1);
    if (!anatomy) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *anatomy = (Anatomy){.arena = {.allocator = allocator}};
    anatomy->model = stand_in ? stand_in_skin_make(model, &anatomy->arena) : model;
    RigAnalysis rig = {.anatomy = anatomy,
                       .overrides = overrides,
                       .scratch = {.allocator = allocator},
                       .out_of_memory = !anatomy->model};
    bool derived = anatomy->model &&
                   (anatomy->model->mesh.index_count > 0 ||
                    FAIL(error, GORE_BAD_FILE, "%s has no skeleton with limbs", model->path)) &&
                   derive(&rig, error);
    if (rig.out_of_memory) derived = FAIL_MEMORY(error);
    arena_free(&rig.scratch);
    if (derived) return anatomy;
    anatomy_destroy(anatomy);
    return NULL;
}

Anatomy *anatomy_build(const GoreAllocator *allocator, const Model *model,
                       const AnatomyOverrides *overrides, Error *error) {
    AnatomyOverrides none = anatomy_overrides_default();
    if (!overrides) overrides = &none;
    if (!check_rigged(model, error) || !check_overrides(overrides, error)) return NULL;
    return build(allocator, model, false, overrides, error);
}

Anatomy *anatomy_build_from_skeleton(const GoreAllocator *allocator, const Model *model,
                                     Error *error) {
    AnatomyOverrides none = anatomy_overrides_default();
    return build(allocator, model, true, &none, error);
}

void anatomy_destroy(Anatomy *anatomy) {
    if (!anatomy) return;
    const GoreAllocator *allocator = anatomy->arena.allocator;
    arena_free(&anatomy->arena);
    memory_free(allocator, anatomy);
}

int anatomy_part_named(const Anatomy *anatomy, const char *name) {
    for (int i = 0; i < anatomy->part_count; i++) {
        if (!strcmp(anatomy->parts[i].name, name)) return i;
    }
    return NO_PART;
}

int anatomy_find_part(const Anatomy *anatomy, const char *name) {
    int named = anatomy_part_named(anatomy, name);
    if (named != NO_PART) return named;
    int largest = NO_PART;
    for (int i = 0; i < anatomy->part_count; i++) {
        const Part *part = &anatomy->parts[i];
        if (strcmp(zone_names[part->zone], name) != 0) continue;
        if (largest == NO_PART || part->volume > LARGER_VOLUME * anatomy->parts[largest].volume)
            largest = i;
    }
    return largest;
}
