#include "tests/support/physics/ragdoll_layout.h"

#include "base/random.h"

enum { PILE_SIZE = 10, CORE_SAMPLES = 9 };
static const float field_spacing = 2, pile_spacing = 5, heap_width = 0.9f, border = 10,
                   cell_size = 0.5f;
/// Humans whose pelvises are further apart than this cannot touch.
static const float touching_range = 2.6f;
static const Vec3 X = {{1, 0, 0}}, Y = {{0, 1, 0}}, Z = {{0, 0, 1}};

static float hill_height(float x, float z) {
    return 0.6f * sinf(0.35f * x) * cosf(0.3f * z) + 0.06f * sinf(2.1f * x + 1) * sinf(1.7f * z);
}

static void make_terrain(Layout *layout, float half_size) {
    layout->cells = (int)(2 * half_size / cell_size);
    Shape *shape = &layout->ground.shape;
    *shape = scene_grid_shape(half_size, layout->cells);
    Vec3 *vertices = (Vec3 *)shape->vertices;
    for (uint32_t i = 0; i < shape->vertex_count; i++)
        vertices[i].y = hill_height(vertices[i].x, vertices[i].z);
    layout->ground.pose = rigid_identity();
}

Layout layout_make(LayoutKind kind, int count) {
    Layout layout = {.kind = kind,
                     .count = count,
                     .humans = MEMORY_NEW(&test_allocator, Creature, count),
                     .kicks = MEMORY_NEW(&test_allocator, Vec3, count)};
    EXPECT(layout.humans && layout.kicks, "out of memory");
    bool dropped = kind == LAYOUT_PILE || kind == LAYOUT_HEAP;
    int per_spot = dropped ? PILE_SIZE : 1;
    int side = (int)ceilf(sqrtf((float)count / (float)per_spot));
    float spacing = kind == LAYOUT_PILE ? pile_spacing : field_spacing;
    float half = spacing * (float)side / 2;
    layout.ground = (BodyDef){.shape = scene_box_shape(half + border, 0.5f, half + border),
                              .pose = scene_at(0, -0.5f, 0),
                              .friction = 0.8f};
    if (kind == LAYOUT_TERRAIN) make_terrain(&layout, half + border);
    Random random = random_stream(1, 0);
    for (int i = 0; i < count; i++) {
        int column = i / per_spot % side, row = i / per_spot / side;
        Rigid pose = {quat_about(random_between(&random, 0, 2 * PI), Y),
                      v3(spacing * (float)column - half, 0, spacing * (float)row - half)};
        if (kind == LAYOUT_HEAP) {
            // Side by side, in layers that are staggered like bricks.
            float stagger = (float)(i % 2) / 2;
            pose = (Rigid){quat_about(random_between(&random, -0.1f, 0.1f), Y),
                           v3(heap_width * ((float)column + stagger), 0,
                              spacing * ((float)row + stagger) - half)};
        }
        if (dropped) {
            pose.position.y = 0.5f * (float)(1 + i % PILE_SIZE);
            pose = rigid_multiply(pose, (Rigid){quat_about(PI / 2, X), v3(0, 0, -1)});
        } else {
            float heading = random_between(&random, 0, 2 * PI);
            layout.kicks[i] =
                v3_scale(v3(cosf(heading), 0, sinf(heading)), random_between(&random, 100, 250));
        }
        if (kind == LAYOUT_TERRAIN)
            pose.position.y = hill_height(pose.position.x, pose.position.z) + 0.08f;
        layout.humans[i] = creature_make(CREATURE_HUMAN, 1, pose);
    }
    return layout;
}

void layout_free(Layout *layout) {
    memory_free(&test_allocator, layout->humans);
    memory_free(&test_allocator, layout->kicks);
    scene_free_shape(&layout->ground.shape);
}

Physics *layout_start(Layout *layout, const GoreAllocator *allocator, const Jobs *jobs) {
    Physics *physics = physics_create(&(PhysicsDef){.allocator = allocator,
                                                    .back_end = scene_back_end,
                                                    .gravity = v3(0, -TEST_GRAVITY, 0),
                                                    .max_bodies = 2,
                                                    .max_ragdolls = (uint32_t)layout->count,
                                                    .jobs = jobs});
    EXPECT(physics && physics_body_create(physics, &layout->ground, &(Handle){0}, &(Error){0}),
           "out of memory");
    for (int i = 0; i < layout->count; i++) {
        creature_spawn(physics, &layout->humans[i]);
        creature_push(physics, &layout->humans[i], HUMAN_CHEST, layout->kicks[i]);
    }
    return physics;
}

void layout_read_poses(const Layout *layout, const Physics *physics, Rigid *poses) {
    for (int i = 0; i < layout->count * HUMAN_LINKS; i++)
        poses[i] =
            scene_state(physics, layout->humans[i / HUMAN_LINKS].handle, i % HUMAN_LINKS).pose;
}

static float past_limits(const LinkDef *link, Quat child, Quat parent) {
    if (link->limits.kind == JOINT_HINGE) return link_limit_excess(link, child, parent);
    Quat turn = link_joint_turn(link, child, parent);
    Vec3 limb = quat_rotate(turn, X), about = v3_direction(v3_cross(X, limb), Z);
    float edge = 1 / hypotf(about.y / link->limits.swing_y, about.z / link->limits.swing_z);
    float twist = fabsf(remainderf(2 * atan2f(turn.x, turn.w), 2 * PI));
    return fmaxf(acosf(glm_clamp(limb.x, -1, 1)) - edge, twist - link->limits.twist);
}

/// How far a point is above the plane of the ground under it.
static float clearance(const Layout *layout, Vec3 point) {
    if (layout->kind != LAYOUT_TERRAIN) return point.y;
    const Vec3 *vertices = layout->ground.shape.vertices;
    float x = (point.x - vertices->x) / cell_size, z = (point.z - vertices->z) / cell_size;
    if (fminf(x, z) < 0 || fmaxf(x, z) >= (float)layout->cells) return INFINITY;
    int cell = (int)z * layout->cells + (int)x, half = x - floorf(x) + z - floorf(z) > 1;
    const uint32_t *corners = &layout->ground.shape.indices[6 * cell + 3 * half];
    Vec3 first = vertices[corners[0]];
    Vec3 up = v3_cross(v3_sub(vertices[corners[1]], first), v3_sub(vertices[corners[2]], first));
    return v3_dot(v3_direction(up, Y), v3_sub(point, first));
}

static Vec3 core_point(const LinkDef *link, Rigid pose, int sample) {
    float along = 2 * (float)sample / (CORE_SAMPLES - 1) - 1;
    return rigid_point(pose, v3(0, along * link->shape.half_length, 0));
}

static float overlap(const LinkDef *a, Rigid pose_a, const LinkDef *b, Rigid pose_b) {
    float radii = a->shape.radius + b->shape.radius, half = b->shape.half_length, deepest = 0;
    if (v3_distance(pose_a.position, pose_b.position) > radii + a->shape.half_length + half)
        return 0;
    Rigid a_in_b = rigid_multiply(rigid_inverse(pose_b), pose_a);
    for (int i = 0; i < CORE_SAMPLES; i++) {
        Vec3 point = core_point(a, a_in_b, i);
        point.y -= glm_clamp(point.y, -half, half);
        deepest = fmaxf(deepest, radii - v3_length(point));
    }
    return deepest;
}

static float penetration(const Layout *layout, const Rigid *poses, int human) {
    const LinkDef *links = layout->humans[human].links;
    const Rigid *own = &poses[human * HUMAN_LINKS];
    float deepest = 0;
    for (int i = 0; i < HUMAN_LINKS; i++)
        for (int k = 0; k < CORE_SAMPLES; k++)
            deepest = fmaxf(deepest, links[i].shape.radius -
                                         clearance(layout, core_point(&links[i], own[i], k)));
    for (int other = 0; other <= human; other++) {
        const Rigid *theirs = &poses[other * HUMAN_LINKS];
        if (v3_distance(own->position, theirs->position) > touching_range) continue;
        for (int i = 0; i < HUMAN_LINKS; i++)
            for (int j = 0; j < (other == human ? i : HUMAN_LINKS); j++)
                if (other != human || j != links[i].parent)
                    deepest = fmaxf(deepest, overlap(&links[i], own[i], &links[j], theirs[j]));
    }
    return deepest;
}

void layout_measure(const Layout *layout, const Rigid *poses, Flaws *flaws) {
    for (int human = 0; human < layout->count; human++) {
        const Creature *creature = &layout->humans[human];
        const Rigid *own = &poses[human * HUMAN_LINKS];
        float found[FLAW_COUNT] = {[FLAW_PENETRATION] = penetration(layout, poses, human)};
        for (int i = 1; i < HUMAN_LINKS; i++) {
            const LinkDef *link = &creature->links[i];
            Rigid parent = own[link->parent];
            found[FLAW_JOINT_GAP] =
                fmaxf(found[FLAW_JOINT_GAP], creature_joint_gap(creature, i, own[i], parent));
            found[FLAW_LIMIT] =
                fmaxf(found[FLAW_LIMIT], past_limits(link, own[i].rotation, parent.rotation));
        }
        for (int flaw = 0; flaw < FLAW_COUNT; flaw++) {
            flaws->worst[flaw] = fmax(flaws->worst[flaw], found[flaw]);
            flaws->sum[flaw] += found[flaw];
        }
        flaws->samples++;
    }
}
