#include "body/props/props.h"

#include "assets/level_mesh.h"
#include "assets/prop_model.h"
#include "base/math.h"
#include "body/props/primitives.h"

/// The look of boxes and spheres: painted metal, or else matte.
static const float painted_metallic = 0.3f, painted_roughness = 0.5f, matte_roughness = 0.85f;

static const float dropped_friction = 0.5f, dropped_restitution = 0.35f; ///< As of hard plastic.
static const float least_half_extent = 0.003f; ///< Metres from a fitted box's middle to a face.

/// Gives it a model's mesh, and `body` the shape that was fitted to that. `boxes` is room for it.
static void take_fitted(Prop *prop, const PropModel *model, float scale, ChildBox *boxes,
                        BodyDef *body) {
    const FittedShape *fitted = &model->shape;
    prop->prop_model = model;
    prop->scale = scale;
    prop->mesh = model->mesh;
    prop->ranges = model->ranges;
    prop->range_count = model->range_count;
    prop->bounds =
        (Bounds){v3_scale(model->bounds.low, scale), v3_scale(model->bounds.high, scale)};
    prop->radius = v3_length(v3_max(prop->bounds.high, v3_negate(prop->bounds.low)));
    prop->center = (Rigid){fitted->center.rotation, v3_scale(fitted->center.position, scale)};
    for (int i = 0; i < fitted->box_count; i++) {
        const ChildBox *box = &fitted->boxes[i];
        boxes[i] = (ChildBox){
            {box->pose.rotation, v3_scale(box->pose.position, scale)},
            v3_max(v3_scale(box->half_extents, scale), glms_vec3_broadcast(least_half_extent))};
    }
    body->pose = rigid_multiply(prop->pose, prop->center);
    body->shape = fitted->ball_radius > 0
                      ? (Shape){SHAPE_SPHERE, .radius = fitted->ball_radius * scale}
                      : (Shape){SHAPE_COMPOUND, .boxes = boxes, .box_count = fitted->box_count};
}

static bool take_model(Simulation *sim, Prop *prop, const GoreBodyDef *def, ChildBox *boxes,
                       BodyDef *body, Error *error) {
    if (!def->model) return FAIL(error, GORE_INVALID_ARGUMENT, "\"model\" is missing");
    prop->model = assets_model(&sim->assets, def->model, error);
    if (!prop->model) return false;
    if (def->mass > 0 || (def->mesh && def->mesh[0])) {
        const PropModel *model = assets_prop_model(&sim->assets, prop->model, def->mesh, error);
        if (model) take_fitted(prop, model, def->scale, boxes, body);
        return model != NULL;
    }
    prop->level = assets_level_mesh(&sim->assets, prop->model, def->scale, def->solid, error);
    if (!prop->level) return false;
    prop->mesh = prop->level->mesh;
    prop->ranges = prop->level->ranges;
    prop->range_count = prop->model->model->section_count;
    prop->bounds = prop->level->bounds;
    prop->radius = prop->level->radius;
    body->shape = prop->level->shape;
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
    ChildBox boxes[COMPOUND_MAX_BOXES];
    if (!(def->shape == GORE_SHAPE_MODEL ? take_model(sim, prop, def, boxes, &body, error)
                                         : take_primitive(prop, def, &body.shape, error))) {
        return false;
    }
    prop->weapon = def->weapon ? arena_print(&prop->arena, "%s", def->weapon) : "";
    if (!prop->weapon) return FAIL_MEMORY(error);
    return !def->solid || physics_body_create(sim->physics, &body, &prop->body, error);
}

static Prop *acquire(Simulation *sim, Rigid pose, Error *error) {
    Handle id;
    Prop *prop = pool_acquire(&sim->props, &id);
    if (!prop) {
        error_format(error, GORE_LIMIT_REACHED, "the world already holds its limit of %u bodies",
                     sim->props.capacity);
        return NULL;
    }
    *prop = (Prop){.id = id,
                   .pose = pose,
                   .previous_pose = pose,
                   .goal = pose,
                   .arena = {.allocator = sim->allocator},
                   .scale = 1,
                   .center = rigid_identity()};
    return prop;
}

Prop *prop_create_dropped(Simulation *sim, ModelAsset *asset, const PropModel *model, Rigid pose,
                          float scale, float mass, Error *error) {
    Prop *prop = acquire(sim, pose, error);
    if (!prop) return NULL;
    asset->ref_count++;
    prop->model = asset;
    prop->visible = prop->loose = true;
    // It starts where it was worn, and must neither go on shielding its wearer nor block its way.
    BodyDef body = {.motion = MOTION_DYNAMIC,
                    .mass = mass > 0 ? mass : prop_model_mass(model, scale),
                    .friction = dropped_friction,
                    .restitution = dropped_restitution,
                    .ignored_layers = GORE_LAYER_SHOTS | GORE_LAYER_ENEMIES};
    ChildBox boxes[COMPOUND_MAX_BOXES];
    take_fitted(prop, model, scale, boxes, &body);
    if (physics_body_create(sim->physics, &body, &prop->body, error)) return prop;
    prop_remove(sim, prop);
    return NULL;
}

Prop *prop_create(Simulation *sim, const GoreBodyDef *def, Error *error) {
    Prop *prop = acquire(
        sim, (Rigid){quat_from_public(def->rotation), v3_from_public(def->position)}, error);
    if (!prop) return NULL;
    prop->def = *def;
    prop->visible = def->visible;
    prop->loose = def->solid && def->mass > 0;
    prop->moving = def->moving && !prop->loose;
    prop->damage = def->damage;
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
    fresh.def.mesh = prop->prop_model ? prop->prop_model->mesh_name : NULL;
    fresh.def.weapon = prop->weapon;
    if (prop->loose) {
        RigidBodyState state = prop_state(sim, prop);
        fresh.pose = state.pose;
        fresh.def.velocity = v3_to_public(state.velocity);
    }
    bool built = build(sim, &fresh, &fresh.def, error);
    release(sim, built ? prop : &fresh);
    if (built) *prop = fresh;
    return built;
}

void prop_remove(Simulation *sim, Prop *prop) {
    sim->level_changes += prop->def.solid && !prop->loose;
    if (prop->moving) ARRAY_REMOVE_VALUE(&sim->movers, prop);
    if (prop->mirrored) ARRAY_REMOVE_VALUE(&sim->mirrors, prop);
    release(sim, prop);
    pool_release(&sim->props, prop->id);
}

void prop_move(Simulation *sim, Prop *prop, Rigid pose) {
    prop->goal = pose;
    if (!prop->moving) prop->previous_pose = prop->pose = pose;
    physics_body_move(sim->physics, prop->body,
                      prop->prop_model ? rigid_multiply(pose, prop->center) : pose);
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
    RigidBodyState state = {0};
    physics_state(sim->physics, (Target){prop->body, NO_LINK}, &state);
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

bool prop_mirror(Simulation *sim, Prop *prop, Rigid pose, Vec3 velocity, Vec3 spin, Error *error) {
    if (!prop->loose || prop->def.size == 0)
        return FAIL(error, GORE_INVALID_ARGUMENT,
                    "only a solid body that was made with a mass can be a mirror");
    if (!prop->mirrored && !ARRAY_PUSH(sim->allocator, &sim->mirrors, prop))
        return FAIL_MEMORY(error);
    prop->mirrored = true;
    Rigid center = rigid_multiply(pose, prop->center);
    velocity = v3_add(velocity, v3_cross(spin, v3_sub(center.position, pose.position)));
    physics_body_mirror(sim->physics, prop->body, center, velocity, spin);
    return true;
}

void prop_predict(const Simulation *sim, Prop *prop) {
    RigidBodyState state = prop_state(sim, prop);
    prop->goal = prop->pose = state.pose;
    float angle = v3_length(state.spin) * PHYSICS_STEP_SECONDS;
    if (angle == 0 && v3_length(state.velocity) == 0) return;
    Rigid center = rigid_multiply(state.pose, prop->center);
    Quat turn = quat_about(angle, v3_direction(state.spin, v3(0, 1, 0)));
    center = (Rigid){quat_multiply(turn, center.rotation),
                     v3_add_scaled(center.position, state.velocity, PHYSICS_STEP_SECONDS)};
    prop->goal = rigid_multiply(center, rigid_inverse(prop->center));
}

Impulse prop_take_impulse(Simulation *sim, const Prop *prop) {
    Impulse taken = physics_body_received(sim->physics, prop->body);
    physics_body_set_received(sim->physics, prop->body, (Impulse){0});
    Vec3 arm = quat_rotate(prop_state(sim, prop).pose.rotation, prop->center.position);
    taken.angular = v3_add(taken.angular, v3_cross(arm, taken.linear));
    return taken;
}

RigidBodyState prop_state(const Simulation *sim, const Prop *prop) {
    RigidBodyState state = {.pose = prop->pose, .previous_pose = prop->previous_pose};
    if (handle_is_null(prop->body)) return state;
    physics_state(sim->physics, (Target){prop->body, NO_LINK}, &state);
    if (!prop->prop_model) return state;
    Rigid origin = rigid_inverse(prop->center);
    state.pose = rigid_multiply(state.pose, origin);
    state.previous_pose = rigid_multiply(state.previous_pose, origin);
    return state;
}

Vec3 prop_center(const Simulation *sim, const Prop *prop) {
    return rigid_point(prop_state(sim, prop).pose, prop->center.position);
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
