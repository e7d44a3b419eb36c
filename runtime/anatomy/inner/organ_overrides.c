// Adds, moves, resizes and removes organs as a script asks.
#include "anatomy/inner/fitting.h"
#include "base/text.h"

#include <string.h>

/// Metres. Beyond these an organ is surely a mistake of units.
static const float SMALLEST_ORGAN = 1e-4f, LARGEST_ORGAN = 1000;

/// An organ that is given no size is at least this share of its part's radius across.
static const float LEAST_DEFAULT_SIZE = 0.1f;

OrganOverride organ_override_default(void) {
    Vec3 unset = v3(NAN, NAN, NAN);
    return (OrganOverride){.offset = unset, .size = unset, .color = unset};
}

static bool is_set(Vec3 v) {
    return !isnan(v.x) || !isnan(v.y) || !isnan(v.z);
}

/// `v`, with what it leaves unset taken from `fallback`.
static Vec3 or_else(Vec3 v, Vec3 fallback) {
    for (int i = 0; i < 3; i++)
        if (isnan(v.raw[i])) v.raw[i] = fallback.raw[i];
    return v;
}

static bool check_range(const OrganOverride *organ, const char *field, Vec3 v, float low,
                        float high, Error *error) {
    for (int i = 0; i < 3; i++)
        if (v.raw[i] < low || v.raw[i] > high)
            return FAIL(error, GORE_INVALID_ARGUMENT,
                        "organ \"%s\": %s must be from %g to %g, not %g", organ->name, field, low,
                        high, v.raw[i]);
    return true;
}

static int find_instance(const Fitting *fitting, const char *name, Suggestion *suggestion) {
    for (int i = 0; i < fitting->instances.count; i++) {
        if (!strcmp(fitting->instances.items[i].name, name)) return i;
        suggestion_consider(suggestion, fitting->instances.items[i].name);
    }
    return -1;
}

static void remove_instance(Fitting *fitting, int index) {
    InnerInstance *instance = &fitting->instances.items[index];
    memmove(instance, instance + 1,
            (size_t)(--fitting->instances.count - index) * sizeof *instance);
}

static bool find_part(const Anatomy *anatomy, const OrganOverride *organ, int *part, Error *error) {
    *part = anatomy_find_part(anatomy, organ->part);
    if (*part != NO_PART) return true;
    Suggestion suggestion = {.word = organ->part};
    for (int i = 0; i < anatomy->part_count; i++) {
        suggestion_consider(&suggestion, anatomy->parts[i].name);
        suggestion_consider(&suggestion, zone_names[anatomy->parts[i].zone]);
    }
    return FAIL(error, GORE_INVALID_ARGUMENT, "organ \"%s\": unknown part \"%s\"%s", organ->name,
                organ->part, suggestion_phrase(&suggestion));
}

static bool find_shape(const OrganOverride *organ, StockShape *stock, Error *error) {
    const StockShape *found = stock_find_organ(organ->shape ? organ->shape : organ->name);
    if (!found && !organ->shape) found = stock_find_organ("lump");
    if (found) {
        *stock = *found;
        stock->name = organ->name;
        return true;
    }
    Suggestion suggestion = {.word = organ->shape};
    for (const StockShape *known = stock_organs; known->name; known++) {
        suggestion_consider(&suggestion, name_without_side(known->name));
        suggestion_consider(&suggestion, known->name);
    }
    return FAIL(error, GORE_INVALID_ARGUMENT, "organ \"%s\": unknown shape \"%s\"%s", organ->name,
                organ->shape, suggestion_phrase(&suggestion));
}

typedef struct Box {
    Vec3 center, size;
} Box;

static Box instance_box(const Fitting *fitting, const InnerInstance *instance) {
    Bounds bounds = bounds_empty();
    const ShellVertex *vertices = instance_vertices(fitting, instance);
    for (int i = 0; i < instance->vertex_count; i++)
        bounds = bounds_include(bounds, vertices[i].position);
    Vec3 size = v3_max(v3_sub(bounds.high, bounds.low), glms_vec3_broadcast(SMALLEST_ORGAN));
    return (Box){bounds_center(bounds), size};
}

/// The bone of the part's hull in which `point` lies deepest, or to which it lies nearest.
static int bone_at(const Anatomy *anatomy, int part, Vec3 point) {
    int bone = anatomy->parts[part].bone;
    float least = INFINITY;
    for (int i = 0; i < anatomy->hull_count; i++) {
        const BoneHull *hull = &anatomy->hulls[i];
        if (hull->part != part) continue;
        float distance = -INFINITY;
        for (int j = 0; j < hull->hull.plane_count; j++)
            distance = fmaxf(distance, plane_distance(hull->hull.planes[j], point));
        if (distance >= least) continue;
        least = distance;
        bone = hull->bone;
    }
    return bone;
}

/// The shape's own proportions, at a size that leaves flesh round it.
static Vec3 default_size(const Fitting *fitting, int index, Vec3 center, Vec3 shape_size) {
    const Part *part = &fitting->anatomy->parts[index];
    float room = part->radius;
    for (int i = 0; i < 6; i++) {
        Vec3 direction = v3(0, 0, 0);
        direction.raw[i / 2] = i % 2 ? 1 : -1;
        room = fminf(room, body_surface_exit_distance(&fitting->skin, part_mask(index), center,
                                                      direction, 0));
    }
    return v3_scale(shape_size,
                    fmaxf(room, LEAST_DEFAULT_SIZE * part->radius) / glms_vec3_max(shape_size));
}

/// A model keeps its proportions. It takes the volume of `room`, unless it would then stick far
/// out.
static Vec3 size_within(Vec3 room, Vec3 shape_size) {
    const float most_overhang = 1.15f;
    Vec3 ratios = glms_vec3_div(room, shape_size);
    return v3_scale(shape_size, fminf(cbrtf(ratios.x * ratios.y * ratios.z),
                                      most_overhang * glms_vec3_min(ratios)));
}

/// `fitted` is the box of the organ that this one changes, or null for a new one.
static void place_organ(Fitting *fitting, const InnerInstance *instance, const OrganOverride *organ,
                        const Box *fitted, bool keeps_place, bool keeps_weights) {
    Vec3 origin = fitting->anatomy->parts[instance->part].center;
    Box from = instance_box(fitting, instance), to;
    to.center = or_else(v3_add(origin, organ->offset), keeps_place ? fitted->center : origin);
    to.size =
        or_else(organ->size, fitted ? fitted->size
                                    : default_size(fitting, instance->part, to.center, from.size));
    if (organ->model && fitted)
        to.size = or_else(organ->size, size_within(fitted->size, from.size));
    Vec3 scale = glms_vec3_div(to.size, from.size);
    Influences rigid = influences_of_bone(bone_at(fitting->anatomy, instance->part, to.center));
    ShellVertex *vertices = instance_vertices(fitting, instance);
    for (int i = 0; i < instance->vertex_count; i++) {
        vertices[i].position =
            v3_add(to.center, glms_vec3_mul(v3_sub(vertices[i].position, from.center), scale));
        if (!keeps_weights) vertices[i].skin = rigid;
    }
}

/// `index` is the instance of that name, or -1.
static bool change_organ(Fitting *fitting, const OrganOverride *organ, int index, Error *error) {
    bool exists = index >= 0, reshaped = !exists || organ->shape || organ->model;
    int old_part = exists ? fitting->instances.items[index].part : NO_PART, part = old_part;
    StockShape stock;
    if (organ->part && !find_part(fitting->anatomy, organ, &part, error)) return false;
    if (!find_shape(organ, &stock, error)) return false;

    Box fitted = exists ? instance_box(fitting, &fitting->instances.items[index]) : (Box){0};
    if (reshaped && exists) remove_instance(fitting, index);
    InnerInstance *instance = organ->model ? fitting_add_model(fitting, organ, part, error)
                              : reshaped   ? fitting_add(fitting, &stock, part)
                                           : &fitting->instances.items[index];
    if (!instance) return organ->model ? false : FAIL_MEMORY(error);
    instance->settled = organ->model || organ->of_substance;
    instance->part = part;
    instance->color = or_else(organ->color, instance->color);
    bool keeps_weights = !reshaped && part == old_part && !is_set(organ->offset);
    if (!keeps_weights || is_set(organ->size))
        place_organ(fitting, instance, organ, exists ? &fitted : NULL, part == old_part,
                    keeps_weights);
    return true;
}

static bool apply_override(Fitting *fitting, const OrganOverride *organ, Error *error) {
    if (!check_range(organ, "offset", organ->offset, -LARGEST_ORGAN, LARGEST_ORGAN, error) ||
        !check_range(organ, "color", organ->color, 0, 1, error))
        return false;
    Suggestion suggestion = {.word = organ->name};
    int index = find_instance(fitting, organ->name, &suggestion);
    if (index < 0 && organ->remove)
        return FAIL(error, GORE_INVALID_ARGUMENT, "there is no organ \"%s\" to remove%s",
                    organ->name, suggestion_phrase(&suggestion));
    if (organ->remove) {
        remove_instance(fitting, index);
        return true;
    }
    if (index < 0 && !organ->part)
        return FAIL(error, GORE_INVALID_ARGUMENT, "organ \"%s\" is new, so it needs a part%s",
                    organ->name, suggestion_phrase(&suggestion));
    return check_range(organ, "size", organ->size, SMALLEST_ORGAN, LARGEST_ORGAN, error) &&
           change_organ(fitting, organ, index, error);
}

static bool answers_to(const InnerInstance *instance, const char *name) {
    return !strcmp(name, instance->name) || !strcmp(name, name_without_side(instance->name)) ||
           !strcmp(name, instance->tissue->kind == INNER_BONE ? "bones" : "other");
}

/// See OrganOverride.of_substance. It adds an organ only if it names a part that is its own.
static bool apply_substance(Fitting *fitting, const OrganOverride *organ, Error *error) {
    bool found = false;
    // Changing one may move it to the end, where it is not met again.
    for (int i = fitting->instances.count - 1; i >= 0; i--) {
        const InnerInstance *instance = &fitting->instances.items[i];
        if (!answers_to(instance, organ->name)) continue;
        found = true;
        if (instance->settled || !(organ->parts & part_mask(instance->part))) continue;
        OrganOverride one = *organ;
        one.name = instance->name;
        if (!apply_override(fitting, &one, error)) return false;
    }
    int part = !found && organ->part ? anatomy_find_part(fitting->anatomy, organ->part) : NO_PART;
    return part == NO_PART || !(organ->parts & part_mask(part)) ||
           apply_override(fitting, organ, error);
}

bool fitting_apply_overrides(Fitting *fitting, const OrganOverride *organs, int count,
                             Error *error) {
    for (int i = 0; i < count; i++) {
        if (!organs[i].name || !organs[i].name[0])
            return FAIL(error, GORE_INVALID_ARGUMENT, "organ %d has no name", i + 1);
        if (!(organs[i].of_substance ? apply_substance : apply_override)(fitting, &organs[i],
                                                                         error))
            return false;
    }
    if (fitting->instances.count <= INNER_MAX_COUNT) return true;
    return FAIL(error, GORE_LIMIT_REACHED, "a body holds at most %d bones and organs, not %d",
                INNER_MAX_COUNT, fitting->instances.count);
}
