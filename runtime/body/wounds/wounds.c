#include "body/wounds/wounds.h"

#include "anatomy/grid/carving.h"

#include <stdlib.h>
#include <string.h>

/// A hole of at least this radius is a cavity. Metres, as are the default radii.
static const float smallest_cavity_radius = 0.04f;
static const float default_radius[] = {[GORE_WOUND_HOLE] = 0.015f,
                                       [GORE_WOUND_GASH] = 0.12f,
                                       [GORE_WOUND_CAVITY] = 0.07f,
                                       [GORE_WOUND_BRUISE] = 0.08f,
                                       [GORE_WOUND_BURN] = 0.06f};
/// Each kind's radii, as multiples of the radius asked for.
static const Vec3 proportions[] = {[GORE_WOUND_HOLE] = {{1, 1, 1.5f}},
                                   [GORE_WOUND_GASH] = {{1, 0.075f, 0.22f}},
                                   [GORE_WOUND_CAVITY] = {{1, 1, 1}},
                                   [GORE_WOUND_BRUISE] = {{1, 0.75f, 0.7f}},
                                   [GORE_WOUND_BURN] = {{1, 1, 0.6f}}};
/// A blow splits sound skin, and crushes away flesh that is fully bruised. As `proportions`.
static const Vec3 split_proportions = {{0.3f, 0.07f, 0.08f}};
static const Vec3 crush_proportions = {{0.72f, 0.52f, 0.17f}};
/// Less flesh than this, in m³, leaves no chunk.
static const float smallest_chunk = 1e-5f;
/// The cavity that stands in for a cap is shallow.
static const Vec3 joint_proportions = {{1, 1, 0.5f}};
/// Blood spreads this far beyond a wound, so a piece keeps those that are this near to it.
static const float blood_margin = 0.05f;

/// The cavity that an organ leaves is this many times its radius.
static const float organ_clearance = 1.2f;

static void remove_wound(Actor *actor, int index) {
    actor->wound_count--;
    memmove(actor->wounds + index, actor->wounds + index + 1,
            (size_t)(actor->wound_count - index) * sizeof(GoreWound));
}

/// With no room, the oldest of the smallest gives way.
static void list_wound(Simulation *sim, Actor *actor, GoreWound wound) {
    if (!actor->wounds)
        actor->wounds = MEMORY_NEW(&sim->blocks.allocator, GoreWound, GORE_MAX_WOUNDS);
    if (!actor->wounds) return;
    if (actor->wound_count == GORE_MAX_WOUNDS) {
        int smallest = 0;
        for (int i = 1; i < actor->wound_count; i++) {
            if (actor->wounds[i].radii.x < actor->wounds[smallest].radii.x) smallest = i;
        }
        remove_wound(actor, smallest);
    }
    actor->wounds[actor->wound_count++] = wound;
}

/// Returns the volume of flesh that it took, in body space.
static float carve(Simulation *sim, Actor *actor, GoreWound wound, uint64_t owners) {
    float taken = 0;
    wound_volume_carve(&actor->volume, actor_character(actor)->grid, &(Carving){wound, owners},
                       &sim->blocks.allocator, &taken);
    actor->damaged = true;
    return taken;
}

static void keep_wound(Simulation *sim, Actor *actor, GoreWound wound) {
    carve(sim, actor, wound, ~bit(OWNER_CARRIED));
    list_wound(sim, actor, wound);
}

/// A wound keeps to its part and those joined to it, since others lie beside it only in the bind
/// pose. It harms something carried only if it starts there.
static uint64_t owners_near(const Actor *actor, const SkinPoint *at) {
    const Anatomy *anatomy = actor_anatomy(actor);
    int part = anatomy->bone_parts[at->bone];
    int owner = flesh_grid_owner(actor_character(actor)->grid, at->body_position);
    uint64_t owners = bit(part) | bit(owner) | bit(OWNER_NONE);
    for (int other = 0; other < anatomy->part_count; other++) {
        if (anatomy->parts[other].parent == part || anatomy->parts[part].parent == other)
            owners |= bit(other);
    }
    return owners;
}

/// How far it is from a point of the skin to where the flesh now begins, along a unit vector in
/// body space. It is 0 if the flesh there is sound, or if there is none that way.
static float distance_to_floor(const Actor *actor, const SkinPoint *at, Vec3 way) {
    const Anatomy *anatomy = actor_anatomy(actor);
    float near = 0, far = 2 * anatomy->parts[anatomy->bone_parts[at->bone]].radius;
    bool has_floor = wound_volume_is_gone(actor->volume, at->body_position) &&
                     wound_volume_trim(actor->volume, at->body_position, way, &near, &far);
    return has_floor ? near : 0;
}

static void report_chunk(Simulation *sim, const Actor *actor, const SkinPoint *at, float volume) {
    float size = actor_size(actor);
    if (volume * size * size * size < smallest_chunk) return;
    GoreEvent event = actor_event(actor, GORE_EVENT_SLIVER);
    event.cause = "wound";
    event.point = v3_to_public(at->position);
    event.direction = v3_to_public(at->normal);
    event.size = cbrtf(volume * 3 / (4 * PI)) * size;
    events_push(&sim->events, event);
}

static GoreWound shape_wound(GoreWoundKind kind, Vec3 center, Vec3 normal, Vec3 along, Vec3 radii) {
    Vec3 across = v3_direction(v3_cross(normal, along), v3_perpendicular(normal));
    Quat turn = quat_from_axes(v3_cross(across, normal), across);
    return (GoreWound){v3_to_public(center), quat_to_public(turn), v3_to_public(radii), kind};
}

/// A direction in the world, as the bind pose has it at `bone`.
static Vec3 body_direction(Simulation *sim, Actor *actor, int bone, Vec3 direction) {
    Quat into_body = quat_inverse(m4_to_rigid(&actor_skin(sim, actor)[bone]).rotation);
    return quat_rotate(into_body, direction);
}

/// Bruises the flesh, and gives the wound that this opens, which grows with the earlier bruising.
static GoreWound bruise(Simulation *sim, Actor *actor, GoreWound wound, uint64_t owners) {
    float earlier = fmaxf(wound_volume_mark(actor->volume, v3_from_public(wound.center)), 0);
    carve(sim, actor, wound, owners);
    wound.kind = GORE_WOUND_HOLE;
    wound.radii = v3_to_public(
        v3_scale(v3_lerp(split_proportions, crush_proportions, earlier * earlier), wound.radii.x));
    return wound;
}

void actor_add_wound(Simulation *sim, Actor *actor, const SkinPoint *at, GoreWoundKind kind,
                     float radius, Vec3 along) {
    Vec3 inward = v3_negate(at->body_normal);
    Vec3 center = v3_add_scaled(at->body_position, inward, distance_to_floor(actor, at, inward));
    GoreWound wound =
        shape_wound(kind, center, at->body_normal, body_direction(sim, actor, at->bone, along),
                    v3_scale(proportions[kind], radius / actor_size(actor)));
    uint64_t owners = owners_near(actor, at);
    if (kind == GORE_WOUND_BRUISE) wound = bruise(sim, actor, wound, owners);
    float taken = carve(sim, actor, wound, owners);
    if (kind == GORE_WOUND_BURN) {
        wound.kind = weapon_wound_kind(&(GoreWeapon){0}, radius);
    } else {
        report_chunk(sim, actor, at, taken);
    }
    wound.center = v3_to_public(at->body_position);
    list_wound(sim, actor, wound);
}

GoreWoundKind weapon_wound_kind(const GoreWeapon *weapon, float radius) {
    bool is_cavity = weapon->wound == GORE_WOUND_HOLE && radius >= smallest_cavity_radius;
    return is_cavity ? GORE_WOUND_CAVITY : (GoreWoundKind)weapon->wound;
}

bool actor_wound_wall(Simulation *sim, Actor *actor, int bone, Vec3 position, Vec3 outward,
                      SkinPoint *wall) {
    if (!actor->volume) return false;
    Mat4 into_body = m4_inverse(actor_skin(sim, actor)[bone]);
    Vec3 point = m4_point(&into_body, position);
    Vec3 normal = v3_direction(m4_direction(&into_body, outward), v3(0, 0, 1));
    Vec3 before = v3_add_scaled(point, normal, actor->volume->grid->cell_size / 2);
    if (!wound_volume_is_gone(actor->volume, before)) return false;
    *wall = (SkinPoint){position, outward, point, normal, .bone = bone};
    return true;
}

void actor_follow_wound(Simulation *sim, Actor *actor, Vec3 way, SkinPoint *at) {
    if (!actor->volume) return;
    Vec3 body_way = body_direction(sim, actor, at->bone, way);
    float distance = distance_to_floor(actor, at, body_way);
    if (distance == 0) return;
    at->position = v3_add_scaled(at->position, way, distance * actor_size(actor));
    at->normal = v3_negate(way);
    at->body_position = v3_add_scaled(at->body_position, body_way, distance);
    at->body_normal = v3_negate(body_way);
}

bool actor_wound(Simulation *sim, Actor *actor, const GoreWoundDef *def, Error *error) {
    SkinSurface surface;
    SkinPoint at;
    if (!skin_surface_pose(sim, actor, &surface)) return FAIL_MEMORY(error);
    if (!skin_surface_nearest(&surface, v3_from_public(def->point), &at)) return true;
    actor_add_wound(sim, actor, &at, (GoreWoundKind)def->kind,
                    def->has_radius ? def->radius : default_radius[def->kind],
                    v3_from_public(def->along));
    return true;
}

void actor_wound_for_organ(Simulation *sim, Actor *actor, const Flesh *organ) {
    // It leaves through the front, and the cavity reaches from the skin back to where it lay.
    const FleshPart *link = &organ->parts[0];
    const Mat4 *skin = &actor_skin(sim, actor)[link->center_bone];
    float radius = cbrtf(organ->volume * 3 / (4 * PI)) * organ_clearance;
    const Part *part = &actor_anatomy(actor)->parts[link->part];
    SkinSurface surface;
    SkinPoint inner, outer;
    if (!skin_surface_pose(sim, actor, &surface) ||
        !skin_surface_cross(&surface, m4_point(skin, link->center),
                            v3_direction(m4_column(skin, 2), v3(0, 0, 1)), 0,
                            2 * part->radius * actor_size(actor), &inner, &outer)) {
        return;
    }
    Vec3 radii = v3(radius, radius, fmaxf(radius, inner.distance / actor_size(actor) + radius / 2));
    keep_wound(
        sim, actor,
        shape_wound(GORE_WOUND_CAVITY, inner.body_position, v3(0, 0, 1), v3(1, 0, 0), radii));
}

void actor_wound_at_joints(Simulation *sim, Actor *actor) {
    for (int i = 0; i < actor->flesh->stump_count; i++) {
        const Stump *stump = &actor->flesh->stumps[i];
        if (!stump->fresh || stump->wound_radius == 0) continue;
        keep_wound(sim, actor,
                   shape_wound(GORE_WOUND_CAVITY, stump->wound_center, stump->normal, v3(0, 0, 0),
                               v3_scale(joint_proportions, stump->wound_radius)));
    }
}

static uint64_t parts_held(const Flesh *flesh) {
    uint64_t parts = 0;
    for (int link = 0; flesh->slices && link < flesh->part_count; link++)
        parts |= bit(flesh->parts[link].part);
    return parts;
}

/// Burns a crater at the first cell of skin that it finds, from the brick `first` on.
static void burn_crater(Simulation *sim, Actor *actor, int first, float radius) {
    const FleshGrid *grid = actor_character(actor)->grid;
    uint64_t parts = parts_held(actor->flesh);
    for (int i = 0; i < grid->brick_count * GORE_BRICK_CELLS; i++) {
        int brick = (first + i / GORE_BRICK_CELLS) % grid->brick_count, cell = i % GORE_BRICK_CELLS;
        if (abs(grid->bricks[brick].depths[cell]) > GORE_DEPTH_STEPS / 2 ||
            !(parts & bit(grid->contents[brick].owners[cell])))
            continue;
        Vec3 center = grid_point(grid, brick_cell(grid->bricks[brick].place, cell));
        carve(
            sim, actor,
            shape_wound(GORE_WOUND_BURN, center, v3(0, 0, 1), v3(1, 0, 0), glms_vec3_fill(radius)),
            ~bit(OWNER_CARRIED));
        return;
    }
}

void actor_wound_by_melting(Simulation *sim, Actor *actor, float before) {
    const float craters_in_a_melt = 32, last_crater = 0.5f; // After that, it dissolves as a whole.
    const float golden_ratio = 0.618f, radius = 0.09f;      // Metres, on a man.
    int crater = (int)(actor->melt * craters_in_a_melt);
    if (actor->melt > last_crater || crater == (int)(before * craters_in_a_melt)) return;
    const Character *character = actor_character(actor);
    float share = fmodf((float)crater * golden_ratio, 1);
    burn_crater(sim, actor, (int)(share * (float)character->grid->brick_count),
                radius * character_size(character));
}

void actor_carve_listed_wounds(Simulation *sim, Actor *actor) {
    for (int i = 0; i < actor->wound_count; i++)
        carve(sim, actor, actor->wounds[i], ~bit(OWNER_CARRIED));
}

bool actor_import_wounds(Simulation *sim, WoundVolume **volume, const Character *character,
                         ForeignBrick brick, float scale) {
    brick.origin = v3_scale(brick.origin, scale);
    brick.cell_size *= scale;
    return wound_volume_import(volume, character->grid, &brick, &sim->blocks.allocator);
}

static float mass_held(const Flesh *flesh, int part) {
    int link = flesh_link_of(flesh, part);
    return link == NO_LINK || !flesh->slices ? 0 : flesh->parts[link].mass;
}

float actor_flesh_left(const Actor *actor, uint64_t parts) {
    const Flesh *whole = actor_character(actor)->sliced->whole;
    float left = 0, total = 0;
    for (int link = 0; link < whole->part_count; link++) {
        const FleshPart *part = &whole->parts[link];
        if (!(parts & bit(part->part))) continue;
        total += part->mass;
        left += fminf(mass_held(actor->flesh, part->part), part->mass) *
                (1 - wound_volume_lost_share(actor->volume, part->part));
    }
    return total > 0 ? left / total * fmaxf(1 - actor->melt, 0) : 0;
}

static bool hull_is_within(const Hull *hull, Vec3 point, float reach) {
    if (v3_distance(hull->center, point) > hull->radius + reach) return false;
    for (int i = 0; i < hull->plane_count; i++) {
        if (plane_distance(hull->planes[i], point) > reach) return false;
    }
    return true;
}

void actor_drop_distant_wounds(Actor *actor) {
    if (actor->volume && !(actor->volume->owners & parts_held(actor->flesh))) {
        wound_volume_release(actor->volume);
        actor->volume = NULL;
    }
    for (int i = actor->wound_count - 1; i >= 0; i--) {
        const GoreWound *wound = &actor->wounds[i];
        float reach = fmaxf(wound->radii.x, wound->radii.z) + blood_margin;
        bool near = false;
        for (int h = 0; !near && actor->flesh->slices && h < actor->flesh->hull_count; h++) {
            near =
                hull_is_within(actor->flesh->hulls[h].hull, v3_from_public(wound->center), reach);
        }
        if (!near) remove_wound(actor, i);
    }
}
