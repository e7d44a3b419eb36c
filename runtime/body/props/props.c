#include "body/props/props.h"

#include "assets/level_mesh.h"
#include "base/math.h"
#include "body/props/primitives.h"

/// The look of boxes and spheres: painted metal, or else matte.
static const float painted_metallic = 0.3f, painted_roughness = 0.5f, matte_roughness = 0.85f;

static bool take_model(Simulation *sim, Prop *prop, const GoreBodyDef *def, Shape *shape,
                       Error *error) {
    if (def->mass > 0) return FAIL(error, GORE_INVALID_ARGUMENT, "a model cannot have a \"mass\"");
    if (!def->model) return FAIL(error, GORE_INVALID_ARGUMENT, "\"model\" is missing");
    prop->model = assets_model(&sim->assets, def->model, error);
    if (!prop->model) return false;
    prop->level = assets_level_mesh(&sim->assets, prop->model, def->scale, def->solid, error);
    if (!prop->level) return false;
    prop->mesh = prop->level->mesh;
    prop->ranges = prop->level->ranges;
    prop->range_count = prop->model->model->section_count;
    prop->bounds = prop->level->bounds;
    prop->radius = prop->level->radius;
    *shape = prop->level->shape;
    return true;
}

static bool take_primitive(Prop *prop, const GoreBodyDef *def, Shape *shape, Error *error) {
    bool box = def->shape == GORE_SHAPE_BOX;
    *shape = (Shape){.kind = box ? SHAPE_BOX : SHAPE_SPHERE,
                     .half_extents = v3_scale(v3_from_public(def->extents), 0.5f),
                     .radius = def->radius};
    prop->ranges = ARENA_NEW(&prop->arena, GoreMeshRange, 1);
    if (!prop->ranges || !(box ? primitive_box(&prop->arena, shape->half_extents, &prop->mesh)
                               : primitive_sphere(&prop->arena, def->radius, &prop->mesh))) {
        return FAIL_MEMORY(error);
    }
    bool metal = def->surface == GORE_SURFACE_METAL;
    prop->material = (GoreMaterial){.name = "level",
                                    .surface = (GoreSurface)def->surface,
                                    .color = {def->color.x, def->color.y, def->color.z, 1},
                                    .emissive = {def->glow.x, def->glow.y, def->glow.z},
                                    .metallic = metal ? painted_metallic : 0,
                                    .roughness = metal ? painted_roughness : matte_roughness};
    prop->ranges[0] = (GoreMeshRange){&prop->material, 0, prop->mesh.index_count};
    prop->range_count = 1;
    mesh_compute_key(&prop->mesh);
    prop->bounds = bounds_empty();
    for (uint32_t i = 0; i < prop->mesh.vertex_count; i++) {
        Vec3 position = v3_from_public(prop->mesh.vertices[i].position);
        prop->bounds = bounds_include(prop->bounds, position);
        prop->radius = fmaxf(prop->radius, v3_length(position));
    }
    return true;
}

static bool build(Simulation *sim, Prop *prop, const GoreBodyDef *def, Error *error) {
    if (def->shape < GORE_SHAPE_BOX || def->shape > GORE_SHAPE_MODEL)
        return FAIL(error, GORE_INVALID_ARGUMENT, "\"shape\" is not a GoreShape");
    BodyDef body = {.motion = def->mass > 0 ? MOTION_DYNAMIC
                              : def->moving ? MOTION_KINEMATIC
                                            : MOTION_STATIC,
                    .pose = prop->pose,
                    .velocity = v3_from_public(def->velocity),
                    .mass = def->mass,
                    .friction = def->friction,
                    .restitution = def->restitution,
                    .ignored_layers = ~def->layers};
    if (!(def->shape == GORE_SHAPE_MODEL ? take_model(sim, prop, def, &body.shape, error)
                                         : take_primitive(prop, def, &body.shape, error))) {
        return false;
    }
    prop->weapon = def->weapon ? arena_print(&prop->arena, "%s", def->weapon) : "";
    if (!prop->weapon) return FAIL_MEMORY(error);
    return !def->solid || physics_body_create(sim->physics, &body, &prop->body, error);
}

Prop *prop_create(Simulation *sim, const GoreBodyDef *def, Error *error) {
    Handle id;
    Prop *prop = pool_acquire(&sim->props, &id);
    if (!prop) {
        error_format(error, GORE_LIMIT_REACHED, "the world already holds its limit of %u bodies",
                     sim->props.capacity);
        return NULL;
    }
    *prop = (Prop){.id = id,
                   .pose = {quat_from_public(def->rotation), v3_from_public(def->position)},
                   .arena = {.allocator = sim->allocator},
                   .def = *def,
                   .visible = def->visible,
                   .loose = def->solid && def->mass > 0,
                   .moving = def->moving && !(def->solid && def->mass > 0),
                   .damage = def->damage};
    prop->previous_pose = prop->goal = prop->pose;
    sim->level_changes += def->solid && !prop->loose;
    if (build(sim, prop, def, error) &&
        (!prop->moving || ARRAY_PUSH(sim->allocator, &sim->movers, prop) || FAIL_MEMORY(error)))
        return prop;
    prop_remove(sim, prop);
    return NULL;
}

static void release(Simulation *sim, Prop *prop) {
    physics_body_destroy(sim->physics, prop->body);
    assets_release_level_mesh(&sim->assets, prop->model, prop->level);
    assets_release_model(&sim->assets, prop->model);
    arena_free(&prop->arena);
}

bool prop_rebuild(Simulation *sim, Prop *prop, Error *error) {
    Prop fresh = *prop;
    fresh.arena = (Arena){.allocator = sim->allocator};
    fresh.model = NULL;
    fresh.level = NULL;
    fresh.body = (Handle){0};
    fresh.radius = 0;
    fresh.def.model = prop->model->model->path;
    fresh.def.weapon = prop->weapon;
    bool built = build(sim, &fresh, &fresh.def, error);
    release(sim, built ? prop : &fresh);
    if (built) *prop = fresh;
    return built;
}

void prop_remove(Simulation *sim, Prop *prop) {
    sim->level_changes += prop->def.solid && !prop->loose;
    if (prop->moving) ARRAY_REMOVE_VALUE(&sim->movers, prop);
    release(sim, prop);
    pool_release(&sim->props, prop->id);
}

void prop_move(Simulation *sim, Prop *prop, Rigid pose) {
    prop->goal = pose;
    if (!prop->moving) prop->previous_pose = prop->pose = pose;
    physics_body_move(sim->physics, prop->body, pose);
}

void props_step(Simulation *sim) {
    for (int i = 0; i < sim->movers.count; i++) {
        Prop *prop = sim->movers.items[i];
        prop->previous_pose = prop->pose;
        prop->pose = prop->goal;
    }
}

bool prop_push(Simulation *sim, const Prop *prop, const GorePushDef *def, Error *error) {
    if (!prop->loose)
        return FAIL(error, GORE_INVALID_ARGUMENT, "only a body with a mass can be pushed");
    RigidBodyState state = prop_state(sim, prop);
    Vec3 point = def->has_point ? v3_from_public(def->point) : state.pose.position;
    point.y += def->height;
    Force force = {.body = prop->body,
                   .point = rigid_point(rigid_inverse(state.pose), point),
                   .newtons = v3_from_public(def->force),
                   .seconds_left = def->seconds};
    if (v3_length(force.newtons) > 0 && !ARRAY_PUSH(sim->allocator, &sim->forces, force))
        return FAIL_MEMORY(error);
    Vec3 impulse =
        v3_add_scaled(v3_from_public(def->impulse), v3_from_public(def->velocity), state.mass);
    physics_apply_impulse(sim->physics, (Target){prop->body, NO_LINK}, impulse, point);
    return true;
}

RigidBodyState prop_state(const Simulation *sim, const Prop *prop) {
    RigidBodyState state = {.pose = prop->pose, .previous_pose = prop->previous_pose};
    if (!handle_is_null(prop->body))
        physics_state(sim->physics, (Target){prop->body, NO_LINK}, &state);
    return state;
}

bool prop_will_move(const Prop *prop) {
    Rigid pose = prop->pose, goal = prop->goal;
    return !handle_is_null(prop->body) && !(glms_vec3_eqv(pose.position, goal.position) &&
                                            glm_vec4_eqv(pose.rotation.raw, goal.rotation.raw));
}

Rigid prop_motion(const Prop *prop) {
    return rigid_multiply(prop->goal, rigid_inverse(prop->pose));
}

float prop_travel(const Prop *prop) {
    float angle = v3_length(quat_to_rotation_vector(prop_motion(prop).rotation));
    return v3_distance(prop->goal.position, prop->pose.position) + angle * prop->radius;
}

bool prop_goal_is_near(const Prop *prop, Sphere sphere) {
    if (v3_distance(sphere.center, prop->goal.position) > sphere.radius + prop->radius)
        return false;
    Vec3 center = rigid_point(rigid_inverse(prop->goal), sphere.center);
    Vec3 nearest = v3_min(v3_max(center, prop->bounds.low), prop->bounds.high);
    return v3_distance(center, nearest) <= sphere.radius;
}

const Prop *mover_of_body(const Simulation *sim, Handle body) {
    for (int i = 0; i < sim->movers.count; i++)
        if (handle_equal(sim->movers.items[i]->body, body)) return sim->movers.items[i];
    return NULL;
}

Prop *prop_of_body(const Simulation *sim, Handle body) {
    for (uint32_t i = 0; i < sim->props.end; i++) {
        Prop *prop = pool_at(&sim->props, i);
        if (prop && handle_equal(prop->body, body)) return prop;
    }
    return NULL;
}

bool prop_make_endless(Simulation *sim, Prop *prop, Error *error) {
    const float world_radius = 1e5f; // Metres: nothing can be further out.
    const GoreBodyDef *def = &prop->def;
    Vec3 half_extents = v3(world_radius, def->extents.y / 2, world_radius);
    BodyDef body = {.shape = {.kind = SHAPE_BOX, .half_extents = half_extents},
                    .pose = prop->pose,
                    .friction = def->friction,
                    .restitution = def->restitution,
                    .ignored_layers = ~def->layers};
    prop->endless = true;
    prop->bounds = (Bounds){v3_negate(half_extents), half_extents};
    physics_body_destroy(sim->physics, prop->body);
    return !def->solid || physics_body_create(sim->physics, &body, &prop->body, error);
}

Rigid prop_pose_under(const Prop *prop, Vec3 point) {
    // The mesh stays small, since huge triangles shade badly. It jumps by a quarter of its width.
    float stride = prop->def.extents.x / 4;
    Vec3 local = rigid_point(rigid_inverse(prop->pose), point);
    Vec3 offset = v3(truncf(local.x / stride) * stride, 0, truncf(local.z / stride) * stride);
    return (Rigid){prop->pose.rotation, rigid_point(prop->pose, offset)};
}
