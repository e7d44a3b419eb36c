#include "tests/support/physics/physics_scene.h"

#include <stdio.h>

GorePhysics scene_back_end = GORE_PHYSICS_WIDE;

int scene_test_on_both(const struct CMUnitTest *tests, int count) {
    enum { MOST_TESTS = 64, NAME_CAPACITY = 160 };
    static char names[MOST_TESTS][NAME_CAPACITY];
    struct CMUnitTest named[MOST_TESTS];
    int failed = count > MOST_TESTS;
    for (int back_end = 0; count <= MOST_TESTS && physics_names[back_end]; back_end++) {
        scene_back_end = (GorePhysics)back_end;
        for (int i = 0; i < count; i++) {
            snprintf(names[i], NAME_CAPACITY, "%s_on_%s", tests[i].name, physics_names[back_end]);
            named[i] = tests[i];
            named[i].name = names[i];
        }
        failed +=
            _cmocka_run_group_tests(physics_names[back_end], named, (size_t)count, NULL, NULL);
    }
    return failed;
}

Physics *scene_create(void) {
    Physics *physics = physics_create(&(PhysicsDef){&test_allocator, v3(0, -TEST_GRAVITY, 0), 64,
                                                    512, 8, NULL, 0, scene_back_end});
    assert_non_null(physics);
    return physics;
}

Physics *scene_with_ground(void) {
    Physics *physics = scene_create();
    scene_add(physics, scene_box_shape(1000, 0.5f, 1000), MOTION_STATIC, scene_at(0, -0.5f, 0));
    return physics;
}

void scene_run(Physics *physics, int steps) {
    for (int i = 0; i < steps; i++) physics_step(physics);
}

Rigid scene_at(float x, float y, float z) {
    return (Rigid){quat_identity(), v3(x, y, z)};
}

Shape scene_box_shape(float half_x, float half_y, float half_z) {
    return (Shape){.kind = SHAPE_BOX, .half_extents = v3(half_x, half_y, half_z)};
}

Handle scene_add(Physics *physics, Shape shape, Motion motion, Rigid pose) {
    BodyDef def = {.shape = shape, .motion = motion, .pose = pose, .mass = 10, .friction = 0.8f};
    Handle body;
    Error error;
    EXPECT(physics_body_create(physics, &def, &body, &error), "%s", error.message);
    return body;
}

Shape scene_grid_shape(float half_size, int cells) {
    uint32_t side = (uint32_t)cells + 1, count = 0;
    Vec3 *vertices = MEMORY_NEW(&test_allocator, Vec3, side * side);
    uint32_t *indices = MEMORY_NEW(&test_allocator, uint32_t, 6 * cells * cells);
    EXPECT(vertices && indices, "out of memory");
    for (uint32_t z = 0; z < side; z++) {
        for (uint32_t x = 0; x < side; x++) {
            uint32_t i = z * side + x;
            vertices[i] = v3_scale(v3(2.0f * x / cells - 1, 0, 2.0f * z / cells - 1), half_size);
            const uint32_t quad[] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
            for (int k = 0; k < 6 && x + 1 < side && z + 1 < side; k++) indices[count++] = quad[k];
        }
    }
    return (Shape){.kind = SHAPE_MESH,
                   .vertices = vertices,
                   .indices = indices,
                   .vertex_count = side * side,
                   .index_count = count};
}

void scene_free_shape(const Shape *shape) {
    memory_free(&test_allocator, (void *)shape->vertices);
    memory_free(&test_allocator, (void *)shape->indices);
}

Handle scene_add_grid(Physics *physics, float half_size, int cells, Motion motion, Rigid pose) {
    Shape shape = scene_grid_shape(half_size, cells);
    Handle body = scene_add(physics, shape, motion, pose);
    scene_free_shape(&shape);
    return body;
}

RigidBodyState scene_state(const Physics *physics, Handle handle, int link) {
    RigidBodyState state;
    assert_true(physics_state(physics, (Target){handle, link}, &state));
    return state;
}

static JointLimits cone(float swing_y, float swing_z, float twist) {
    return (JointLimits){
        .kind = JOINT_CONE, .swing_y = swing_y, .swing_z = swing_z, .twist = twist};
}

static JointLimits hinge(float low, float high) {
    return (JointLimits){.kind = JOINT_HINGE, .low = low, .high = high};
}

/// Adds a capsule that reaches from its pivot to `tip`. A hinge bends it towards `bend`.
static int limb(Creature *creature, int parent, Vec3 pivot, Vec3 tip, float radius, float mass,
                JointLimits limits, Vec3 bend) {
    Vec3 along = v3_direction(v3_sub(tip, pivot), v3(0, 1, 0));
    Quat frame = quat_from_axes(along, bend), rotation = quat_between(v3(0, 1, 0), along);
    Quat above = parent < 0 ? rotation : creature->links[parent].pose.rotation;
    creature->links[creature->link_count] = (LinkDef){
        .parent = parent,
        .shape = {.kind = SHAPE_CAPSULE,
                  .radius = radius,
                  .half_length = fmaxf(v3_distance(pivot, tip) / 2 - radius / 2, 0)},
        .mass = mass,
        .pose = {rotation, v3_lerp(pivot, tip, 0.5f)},
        .pivot = pivot,
        .frame_in_parent = quat_multiply(quat_inverse(above), frame),
        .frame_in_child = quat_multiply(quat_inverse(rotation), frame),
        .limits = limits,
    };
    return creature->link_count++;
}

static const Vec3 FORWARD = {{0, 0, 1}}, BACK = {{0, 0, -1}}, UP = {{0, 1, 0}}, DOWN = {{0, -1, 0}};

static void build_biped(Creature *c, float head_radius, float head_mass) {
    limb(c, -1, v3(0, 0.92f, 0), v3(0, 1.15f, 0), 0.13f, 15, cone(0, 0, 0), FORWARD);
    limb(c, 0, v3(0, 1.15f, 0), v3(0, 1.5f, 0), 0.14f, 22, cone(0.4f, 0.6f, 0.5f), FORWARD);
    limb(c, 1, v3(0, 1.56f, 0), v3(0, 1.56f + 1.8f * head_radius, 0), head_radius, head_mass,
         cone(0.6f, 0.8f, 0.9f), FORWARD);
    for (int side = -1; side <= 1; side += 2) {
        float x = 0.1f * side;
        int part =
            limb(c, 0, v3(x, 0.92f, 0), v3(x, 0.5f, 0), 0.075f, 8, cone(0.6f, 1.2f, 0.5f), FORWARD);
        part = limb(c, part, v3(x, 0.5f, 0), v3(x, 0.08f, 0), 0.055f, 3.5f, hinge(0, 2.4f), BACK);
        limb(c, part, v3(x, 0.045f, -0.03f), v3(x, 0.045f, 0.18f), 0.045f, 1,
             cone(0.3f, 0.6f, 0.2f), UP);
        x = 0.22f * side;
        part = limb(c, 1, v3(x, 1.45f, 0), v3(1.4f * x, 1.17f, 0), 0.05f, 2.2f,
                    cone(1.4f, 1.4f, 0.9f), FORWARD);
        part = limb(c, part, v3(1.4f * x, 1.17f, 0), v3(1.7f * x, 0.92f, 0), 0.04f, 1.3f,
                    hinge(0, 2.5f), FORWARD);
        limb(c, part, v3(1.7f * x, 0.92f, 0), v3(1.9f * x, 0.76f, 0), 0.035f, 0.5f,
             cone(0.6f, 0.9f, 0.4f), FORWARD);
    }
}

static void build_quadruped(Creature *c) {
    limb(c, -1, v3(0, 0.65f, -0.45f), v3(0, 0.65f, 0), 0.15f, 15, cone(0, 0, 0), UP);
    limb(c, 0, v3(0, 0.65f, 0), v3(0, 0.65f, 0.4f), 0.17f, 18, cone(0.4f, 0.4f, 0.3f), UP);
    limb(c, 1, v3(0, 0.75f, 0.45f), v3(0, 0.9f, 0.75f), 0.09f, 4, cone(0.8f, 0.8f, 0.5f), UP);
    limb(c, 0, v3(0, 0.7f, -0.5f), v3(0, 0.6f, -0.9f), 0.025f, 0.3f, cone(1, 1, 0.3f), UP);
    for (int leg = 0; leg < 4; leg++) {
        float x = leg % 2 ? 0.13f : -0.13f, z = leg < 2 ? -0.35f : 0.3f;
        int thigh = limb(c, leg / 2, v3(x, 0.6f, z), v3(x, 0.32f, z), 0.05f, 2, cone(0.4f, 1, 0.3f),
                         FORWARD);
        limb(c, thigh, v3(x, 0.32f, z), v3(x, 0.02f, z), 0.035f, 1, hinge(0, 2.2f),
             leg < 2 ? FORWARD : BACK);
    }
}

static void build_spider(Creature *c) {
    limb(c, -1, v3(0, 0.4f, -0.15f), v3(0, 0.4f, 0.15f), 0.15f, 10, cone(0, 0, 0), UP);
    limb(c, 0, v3(0, 0.42f, -0.2f), v3(0, 0.5f, -0.65f), 0.22f, 25, cone(0.4f, 0.4f, 0.2f), UP);
    limb(c, 0, v3(0, 0.4f, 0.2f), v3(0, 0.4f, 0.36f), 0.08f, 2, cone(0.4f, 0.4f, 0.2f), UP);
    const float out[] = {0.13f, 0.45f, 0.8f, 1}, height[] = {0.4f, 0.65f, 0.4f, 0.01f};
    for (int leg = 0; leg < 8; leg++) {
        float angle = 0.5f * (float)(leg % 4) - 0.6f;
        Vec3 away = v3((leg < 4 ? 1 : -1) * cosf(angle), 0, sinf(angle));
        for (int i = 0, part = 0; i < 3; i++)
            part = limb(c, part, v3_add_scaled(v3(0, height[i], 0), away, out[i]),
                        v3_add_scaled(v3(0, height[i + 1], 0), away, out[i + 1]), 0.012f, 0.08f,
                        i == 0 ? cone(0.6f, 0.8f, 0.3f) : hinge(-0.6f, 1.2f), DOWN);
    }
}

static void build_snake(Creature *c) {
    Vec3 from = v3(0, 0.06f, -1.5f);
    for (int i = 0; i < 20; i++) {
        Vec3 to = v3_add_scaled(from, v3(0.3f * sinf(0.6f * i), 0.04f * i, 1), 0.14f);
        limb(c, i - 1, from, to, 0.06f - 0.002f * i, 1.5f - 0.06f * i, cone(0.5f, 0.5f, 0.2f), UP);
        from = to;
    }
}

Creature creature_make(CreatureKind kind, float scale, Rigid pose) {
    Creature c = {0};
    if (kind == CREATURE_HUMAN) build_biped(&c, 0.11f, 5);
    if (kind == CREATURE_CHIBI) build_biped(&c, 0.55f, 300);
    if (kind == CREATURE_QUADRUPED) build_quadruped(&c);
    if (kind == CREATURE_SPIDER) build_spider(&c);
    if (kind == CREATURE_SNAKE) build_snake(&c);
    if (kind == CREATURE_HEAD)
        limb(&c, -1, v3(0, 0.1f, -0.06f), v3(0, 0.1f, 0.06f), 0.1f, 5, cone(0, 0, 0), UP);
    if (kind >= CREATURE_BOX_GIB)
        limb(&c, -1, v3(0, 0.02f, 0), v3(0.002f, 0.023f, 0.004f), 0.01f, 0.008f, cone(0, 0, 0), UP);
    if (kind == CREATURE_BOX_GIB) c.links[0].shape = scene_box_shape(0.01f, 0.012f, 0.008f);
    for (LinkDef *link = c.links; link < c.links + c.link_count; link++) {
        link->shape.radius *= scale;
        link->shape.half_length *= scale;
        link->shape.half_extents = v3_scale(link->shape.half_extents, scale);
        link->mass *= scale * scale * scale;
        link->pivot = rigid_point(pose, v3_scale(link->pivot, scale));
        link->pose.position = v3_scale(link->pose.position, scale);
        link->pose = rigid_multiply(pose, link->pose);
    }
    return c;
}

void creature_set_velocity(Creature *creature, Vec3 velocity) {
    for (int i = 0; i < creature->link_count; i++) creature->links[i].velocity = velocity;
}

void creature_spawn(Physics *physics, Creature *creature) {
    Error error;
    EXPECT(physics_ragdoll_create(physics, creature->links, creature->link_count, &creature->handle,
                                  &error),
           "%s", error.message);
}

void creature_push(Physics *physics, const Creature *creature, int link, Vec3 impulse) {
    physics_apply_impulse(physics, (Target){creature->handle, link}, impulse,
                          scene_state(physics, creature->handle, link).pose.position);
}

float creature_settle(Physics *physics, const Creature *creature, float most) {
    for (int step = 0; step <= most * STEPS_PER_SECOND; step++) {
        if (physics_ragdoll_is_asleep(physics, creature->handle))
            return (float)step / STEPS_PER_SECOND;
        physics_step(physics);
    }
    return INFINITY;
}

Quat link_joint_turn(const LinkDef *link, Quat child, Quat parent) {
    return quat_multiply(quat_inverse(quat_multiply(parent, link->frame_in_parent)),
                         quat_multiply(child, link->frame_in_child));
}

float link_limit_excess(const LinkDef *link, Quat child, Quat parent) {
    Quat turn = link_joint_turn(link, child, parent);
    Vec3 limb_axis = quat_rotate(turn, v3(1, 0, 0));
    const JointLimits *limits = &link->limits;
    if (limits->kind == JOINT_CONE)
        return acosf(glm_clamp(limb_axis.x, -1, 1)) - fmaxf(limits->swing_y, limits->swing_z);
    float half = (limits->high - limits->low) / 2;
    float bend = remainderf(atan2f(limb_axis.y, limb_axis.x) - limits->low - half, 2 * PI);
    return fmaxf(fabsf(bend) - half, acosf(glm_clamp(quat_rotate(turn, FORWARD).z, -1, 1)));
}

float creature_joint_gap(const Creature *creature, int link, Rigid child, Rigid parent) {
    const LinkDef *def = &creature->links[link];
    Vec3 in_child = rigid_point(rigid_inverse(def->pose), def->pivot);
    Vec3 in_parent = rigid_point(rigid_inverse(creature->links[def->parent].pose), def->pivot);
    return v3_distance(rigid_point(child, in_child), rigid_point(parent, in_parent));
}

CreatureReport creature_report(const Physics *physics, const Creature *creature) {
    CreatureReport report = {.bounds = bounds_empty()};
    for (int i = 0; i < creature->link_count; i++) {
        const LinkDef *link = &creature->links[i];
        RigidBodyState state = scene_state(physics, creature->handle, i);
        report.mass += state.mass;
        report.center = v3_add_scaled(report.center, state.pose.position, state.mass);
        report.momentum = v3_add_scaled(report.momentum, state.velocity, state.mass);
        report.speed = fmaxf(report.speed, v3_length(state.velocity));
        float radius = link->shape.kind == SHAPE_BOX ? glms_vec3_min(link->shape.half_extents)
                                                     : link->shape.radius;
        for (int k = 0; k < 4; k++) {
            Vec3 end =
                rigid_point(state.pose, v3(0, (k % 2 ? 1 : -1) * link->shape.half_length, 0));
            report.bounds =
                bounds_include(report.bounds, glms_vec3_adds(end, k < 2 ? radius : -radius));
        }
        if (i == 0) continue;
        Rigid parent = scene_state(physics, creature->handle, link->parent).pose;
        report.joint_gap =
            fmaxf(report.joint_gap, creature_joint_gap(creature, i, state.pose, parent));
        report.excess =
            fmaxf(report.excess, link_limit_excess(link, state.pose.rotation, parent.rotation));
    }
    report.center = v3_scale(report.center, 1 / report.mass);
    return report;
}
