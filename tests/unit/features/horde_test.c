// Crowds: a truck at full speed, budgets, level of detail, threads, and the cost of standing still.
#include "tests/support/worlds/horde_world.h"

#include "anatomy/limb_fractures.h"
#include "bindings/vm/vm.h"
#include "body/crowds/despawning.h"
#include "body/posing/actor_pose.h"
#include "body/posing/drawn_pose.h"
#include "body/props/props.h"
#include "world/world_state.h"

#include <string.h>

/// A truck at 30 m/s along -Z through 60 walkers, that then brakes short of a thin wall.
static const char truck_scene[] =
    "local Truck = require('vehicles.truck')\n"
    "gore.scene(function()\n"
    "  gore.budget({ awake_ragdolls = 30, corpses = 50 })\n"
    "  gore.box({ position = { 0, 100, -45 }, size = { 400, 200, 0.1 } })\n"
    "  gore.attacker({ position = { 3, 0, 12 }, forward = { 0, 0, -1 } })\n"
    "  for index = 0, 59 do\n"
    "    local x = index % 3 * 0.7 - 0.7\n"
    "    gore.spawn('zombie', { position = { x, 0, -index / 3 } }):walk({ to = { x, 0, 99 } })\n"
    "  end\n"
    "  local truck = Truck.new({ position = { 0, 0, 8 }, facing = 180, speed = 30 })\n"
    "  while true do\n"
    "    truck.throttle = truck.position.z > -18 and 1 or truck.speed > 0.5 and -1 or 0\n"
    "    truck.steering = math.max(-1, math.min(-truck.position.x - 8 * truck:forward().x, 1))\n"
    "    truck:update()\n"
    "    gore.wait()\n"
    "  end\n"
    "end)\n";

static Vec3 bone_head(const Skeleton *skeleton, const Mat4 *skin, int bone) {
    return m4_point(&skin[bone], m4_column(&skeleton->bones[bone].bind, 3));
}

/// The fractured part whose bone this is, or null.
static const Part *broken_part(const Actor *actor, int bone) {
    for (int link = 0; link < actor->flesh->part_count; link++) {
        const FleshPart *held = &actor->flesh->parts[link];
        const Part *part = &actor_anatomy(actor)->parts[held->part];
        if (held->is_fractured && part->bone == bone) return part;
    }
    return NULL;
}

/// The most that any of its bones is drawn longer than it was modelled, as a share.
static float worst_stretch(Simulation *sim, Actor *actor, float steps_ago) {
    static Mat4 skin[MODEL_MAX_BONES], bound[MODEL_MAX_BONES];
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    actor_drawn_pose(sim, actor, steps_ago, skin);
    float worst = 0;
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        int parent = skeleton->bones[bone].parent;
        bound[bone] = glms_mat4_identity();
        // The hips move against the root, which is no bone of the body's.
        if (parent < 0 || skeleton->bones[parent].parent < 0 || !skeleton->bones[parent].is_joint)
            continue;
        float length =
            v3_distance(bone_head(skeleton, bound, bone), bone_head(skeleton, bound, parent));
        float drawn =
            v3_distance(bone_head(skeleton, skin, bone), bone_head(skeleton, skin, parent));
        // A broken bone's matrix is that of its far half. The near half runs from the parent to the
        // break.
        const Part *broken = broken_part(actor, bone);
        if (broken) {
            Vec3 head = bone_head(skeleton, bound, bone), at = fracture_frame(broken).position;
            length = v3_distance(head, at);
            drawn = v3_distance(m4_point(&skin[parent], head), m4_point(&skin[bone], at));
        }
        worst = fmaxf(worst, drawn / length - 1);
    }
    return worst;
}

static bool is_deep_in_a_mover(const Simulation *sim, Vec3 point) {
    const float depth = 0.3f;
    for (int i = 0; i < sim->movers.count; i++) {
        const Prop *prop = sim->movers.items[i];
        Vec3 local = glms_vec3_abs(rigid_point(rigid_inverse(prop->pose), point));
        if (!handle_is_null(prop->body) && glms_vec3_min(v3_sub(prop->bounds.high, local)) > depth)
            return true;
    }
    return false;
}

static void expect_a_sound_crash(GorePhysics physics) {
    GoreWorldDef def = gore_world_def();
    def.physics = physics;
    GoreWorld *world = horde_world_from(&def, truck_scene);
    Simulation *sim = &world->sim;
    // A bounce off the truck at most doubles its speed.
    const float fastest = 2 * 30;
    for (int tick = 0; tick < 150; tick++) {
        horde_world_run(world, 1);
        FOR_EACH_ACTOR(sim, actor) {
            float stretch = fmaxf(worst_stretch(sim, actor, 0), worst_stretch(sim, actor, 0.5f));
            EXPECT(stretch <= 0.02f, "tick %d: a bone is %.1f%% too long", tick, stretch * 100);
            RigidBodyState root;
            if (!physics_state(sim->physics, (Target){actor->ragdoll, 0}, &root)) continue;
            Vec3 at = root.pose.position;
            EXPECT(v3_length(root.velocity) < fastest, "tick %d: %g m/s", tick,
                   v3_length(root.velocity));
            EXPECT(at.y > -0.05f && at.z > -45 && !is_deep_in_a_mover(sim, at),
                   "tick %d: actor %u is at %g, %g, %g", tick, actor->number, at.x, at.y, at.z);
        }
    }
    const GoreCounts *counts = gore_world_counts(world);
    EXPECT(counts->living == 0 && counts->pieces >= 20, "%u live, and %u pieces came off",
           counts->living, counts->pieces);
    gore_world_destroy(world);
}

TEST(at_30_metres_a_second_nothing_stretches_explodes_or_tunnels) {
    expect_a_sound_crash(GORE_PHYSICS_WIDE);
    expect_a_sound_crash(GORE_PHYSICS_BULLET);
}

TEST(the_stock_truck_obeys_the_hosts_controls) {
    GoreWorld *world = horde_world_open(NULL, "scripts/scenes/truck.lua");
    assert_int_equal(gore_world_set_input(world, "", 1), GORE_INVALID_ARGUMENT);
    assert_int_equal(gore_world_set_input(world, "right", NAN), GORE_INVALID_ARGUMENT);
    assert_true(gore_world_counts(world)->living >= 500);
    // It starts along -Z, so that its right is +X.
    assert_int_equal(gore_world_set_input(world, "right", 1), GORE_OK);
    horde_world_run(world, 45);
    assert_true(gore_world_attacker(world)->forward.x > 0.5f);
    gore_world_set_input(world, "right", 0);
    gore_world_set_input(world, "ahead", -1);
    horde_world_run(world, 60);
    GoreAttackerDef before = *gore_world_attacker(world);
    horde_world_run(world, 1);
    Vec3 travel = v3_sub(v3_from_public(gore_world_attacker(world)->position),
                         v3_from_public(before.position));
    assert_true(v3_dot(travel, v3_from_public(before.forward)) < 0);
    gore_world_destroy(world);
}

static uint64_t hash_of_run(uint32_t threads, bool draws) {
    GoreWorldDef def = gore_world_def();
    def.threads = threads;
    GoreWorld *world = horde_world_from(&def, truck_scene);
    // Enough walkers that their thinking is shared out.
    GorePlaceDef place = gore_place_def();
    for (int i = 0; i < 540; i++) {
        GoreActorId walker;
        place.position = (GoreVec3){(float)(10 + i % 40), 0, (float)(i - i % 40) / 40};
        assert_int_equal(gore_actor_spawn(world, "zombie", &place, &walker), GORE_OK);
        assert_int_equal(gore_actor_walk(world, walker, NULL), GORE_OK);
    }
    uint64_t hash = 0;
    for (int tick = 0; tick < 45; tick++) {
        gore_world_tick(world);
        for (const GoreEvent *event; (event = gore_world_next_event(world));) {
            const char *json = gore_event_json(world, event);
            hash = hash_bytes(json, strlen(json), hash);
        }
        if (draws && tick % 4 == 0) gore_world_draw_list(world);
    }
    FOR_EACH_ACTOR(&world->sim, actor) {
        size_t size = (size_t)actor_anatomy(actor)->skeleton.bone_count * sizeof(Mat4);
        hash = hash_bytes(actor_skin(&world->sim, actor), size, hash);
    }
    assert_true(gore_world_counts(world)->corpses > 20);
    gore_world_destroy(world);
    return hash;
}

TEST(neither_threads_nor_drawing_change_what_happens) {
    assert_true(hash_of_run(1, false) == hash_of_run(3, true));
}

TEST(living_enemies_cost_no_lua_call_whether_they_stand_or_walk) {
    GoreWorld *world = horde_world_crowd(NULL, 10, true);
    assert_int_equal(gore_actor_spawn(world, "zombie", NULL, NULL), GORE_OK);
    horde_world_run(world, 1);
    // Every entry into Lua sets a fresh allowance of instructions.
    const int64_t untouched = 12345;
    world->scripts->budget.instructions = untouched;
    horde_world_run(world, 120);
    gore_world_draw_list(world);
    assert_int_equal(world->scripts->budget.instructions, untouched);
    horde_world_shoot_all(world);
    horde_world_run(world, 1);
    assert_true(world->scripts->budget.instructions != untouched);
    gore_world_destroy(world);
}

TEST(a_distant_enemy_is_drawn_from_baked_frames_within_a_centimetre) {
    GoreWorld *world = horde_world_crowd(NULL, 4, true);
    Simulation *sim = &world->sim;
    horde_world_run(world, 45);
    static Mat4 shown[MODEL_MAX_BONES], exact[MODEL_MAX_BONES];
    sim->viewer.eye.z = 40;
    float worst = 0;
    FOR_EACH_ACTOR(sim, actor) {
        const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
        actor_drawn_pose(sim, actor, 0.3f, shown);
        actor_past_skin(sim, actor, 0.3f, exact);
        assert_non_null(actor->type->character->baked_clips);
        for (int bone = 0; bone < skeleton->bone_count; bone++)
            worst = fmaxf(worst, v3_distance(bone_head(skeleton, shown, bone),
                                             bone_head(skeleton, exact, bone)));
    }
    EXPECT(worst > 0 && worst < 0.01f, "%g m", worst);
    gore_world_destroy(world);
}

static void set_budget(GoreWorld *world, uint32_t corpses, uint32_t awake) {
    GoreBudgetDef budget = gore_budget_def();
    budget.corpses = corpses;
    budget.awake_ragdolls = awake;
    assert_int_equal(gore_world_set_budget(world, &budget), GORE_OK);
}

static void throw_all(GoreWorld *world, float upward_speed) {
    GorePushDef push = gore_push_def();
    push.velocity.y = upward_speed;
    FOR_EACH_ACTOR(&world->sim, actor) {
        assert_int_equal(gore_actor_ragdoll(world, ID_OF(GoreActorId, actor->id), &push), GORE_OK);
    }
}

TEST(five_hundred_can_be_shot_at_once_without_passing_a_limit_on_handlers) {
    GoreWorld *world = horde_world_crowd(NULL, 500, true);
    horde_world_run(world, 10);
    horde_world_shoot_all(world);
    horde_world_run(world, 2);                               // It fails on a script error.
    assert_in_range(gore_world_counts(world)->living, 0, 5); // A neighbour may be in the way.
    gore_world_destroy(world);
}

TEST(over_the_awake_budget_every_body_still_flies_and_lands) {
    GoreWorld *world = horde_world_crowd(NULL, 12, false);
    set_budget(world, 128, 4);
    throw_all(world, 8);
    horde_world_run(world, 48);
    assert_true(world->sim.budget_state.any_low_detail);
    // The top of a throw at 8 m/s is 3.3 m up, after 0.8 s.
    FOR_EACH_ACTOR(&world->sim, actor) {
        assert_true(actor_center_of_mass(&world->sim, actor).y > 3.5f);
    }
    horde_world_run(world, 150);
    assert_int_equal(gore_world_counts(world)->corpses, 12);
    FOR_EACH_ACTOR(&world->sim, actor) {
        EXPECT_NEAR(actor_center_of_mass(&world->sim, actor).y, 0.25, 0.25);
    }
    gore_world_destroy(world);
}

/// The height of the hips of the one body that is drawn; NAN if there is none.
static float drawn_height(GoreWorld *world) {
    const GoreDrawList *list = gore_world_draw_list(world);
    return list->items[0]->bone_count > 1 ? list->items[0]->center.y : NAN;
}

TEST(an_evicted_body_finishes_its_fall_and_then_sinks) {
    static const struct {
        float speed;
        int ticks_first;
        bool needs_physics;
    } cases[] = {{0, 0, false}, {6, 10, true}, {0, 480, false}}; // Standing, in the air, asleep.
    GoreWorld *world = horde_world_crowd(NULL, 1, false);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        set_budget(world, 1, 1);
        assert_int_equal(gore_world_start_scene(world), GORE_OK);
        throw_all(world, cases[i].speed);
        horde_world_run(world, cases[i].ticks_first);
        float height = drawn_height(world), last = height;
        set_budget(world, 0, 100);
        assert_int_equal(gore_world_counts(world)->corpses, 0);
        assert_int_equal(physics_counts(world->sim.physics).ragdolls, cases[i].needs_physics);
        for (int tick = 0; !isnan(height); tick++) {
            EXPECT(tick < 400 && fabsf(height - last) < 0.15f, "case %d, tick %d: from %g to %g", i,
                   tick, last, height);
            last = height;
            horde_world_run(world, 1);
            height = drawn_height(world);
        }
        EXPECT(last < -0.1f, "case %d: it vanished at a height of %g", i, last);
    }
    gore_world_destroy(world);
}

TEST(of_corpses_as_old_those_behind_the_viewer_go_first) {
    GoreWorld *world = horde_world_crowd(NULL, 16, false);
    GoreAttackerDef viewer = gore_attacker_def();
    viewer.eye = (GoreVec3){0, 1.6f, -1.4f};
    viewer.forward = (GoreVec3){0, 0, 1};
    gore_world_set_attacker(world, &viewer);
    throw_all(world, 0);
    horde_world_run(world, 1);
    set_budget(world, 12, 100);
    FOR_EACH_ACTOR(&world->sim, actor) assert_true(actor->position.z > -2);
    assert_int_equal(world->sim.despawns.count, 0);
    gore_world_destroy(world);
}

TEST(a_blast_that_would_gib_a_whole_crowd_tears_only_a_budgets_worth) {
    GoreWorldDef def = gore_world_def();
    def.max_actors = 500;
    GoreWorld *world = horde_world_crowd(&def, 40, false);
    GoreExplosionDef blast = gore_explosion_def();
    blast.position.y = 1;
    blast.radius = 40;
    blast.damage = 2000;
    EXPECT(gore_world_explode(world, &blast) == GORE_OK, "%s", gore_world_error(world));
    const GoreCounts *counts = gore_world_counts(world);
    assert_true(counts->living == 0 && counts->corpses == 40 && counts->pieces >= 256);
    gore_world_destroy(world);
}

TEST(a_blast_that_reaches_the_limit_of_actors_finishes_and_leaves_bodies_whole) {
    GoreWorldDef def = gore_world_def();
    def.max_actors = 70; // Room for one gib, and for the organs of another.
    GoreWorld *world = horde_world_crowd(&def, 20, false);
    GoreExplosionDef blast = gore_explosion_def();
    blast.position.y = 1;
    blast.radius = 40;
    blast.damage = 2000;
    EXPECT(gore_world_explode(world, &blast) == GORE_OK, "%s", gore_world_error(world));
    assert_int_equal(gore_world_counts(world)->corpses, 20);
    int whole = 0;
    FOR_EACH_ACTOR(&world->sim, actor)
    whole += actor->flesh == actor_character(actor)->sliced->whole;
    assert_int_equal(whole, 19);
    gore_world_destroy(world);
}

TEST(a_ragdoll_that_is_not_posed_has_the_same_bones_and_is_within_its_bounds) {
    GoreWorld *world =
        horde_world_from(NULL, "gore.enemy('giant', { extends = 'zombie', height = 6 })\n"
                               "gore.scene(function()\n"
                               "  for x, name in ipairs({ 'zombie', 'demon', 'giant' }) do\n"
                               "    local body = gore.spawn(name, { position = { 9 * x, 1, 0 } })\n"
                               "    body:ragdoll({ part = 'chest', impulse = { 0, 0, 200 } })\n"
                               "    gore.wait(0.1)\n"
                               "    body:sever('left_thigh')\n"
                               "    body:sever('head')\n"
                               "  end\n"
                               "end)\n");
    Simulation *sim = &world->sim;
    for (int tick = 0; tick < 60; tick++) {
        horde_world_run(world, 1);
        FOR_EACH_ACTOR(sim, actor) {
            if (!actor->limp) continue;
            for (int i = 0; i < actor->flesh->hull_count; i++) {
                const FleshHull *hull = &actor->flesh->hulls[i];
                actor->skin_is_current = false;
                Mat4 alone = actor_bone_skin(sim, actor, hull->bone, 0);
                assert_memory_equal(&alone, &actor_skin(sim, actor)[hull->bone], sizeof alone);
                Vec3 edge = m4_point(
                    &alone, v3_add_scaled(hull->hull->center, v3(0, 1, 0), hull->hull->radius));
                float reach = actor_link_reach(actor) + 0.001f;
                Vec3 far = v3(0, 50, 0);
                assert_true(
                    physics_ragdoll_is_near(sim->physics, actor->ragdoll, edge, edge, reach));
                assert_true(physics_ragdoll_is_near(sim->physics, actor->ragdoll, far,
                                                    v3_lerp(far, edge, 2), reach));
            }
        }
    }
    assert_true(sim->actors.count >= 9);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_30_metres_a_second_nothing_stretches_explodes_or_tunnels),
        cmocka_unit_test(the_stock_truck_obeys_the_hosts_controls),
        cmocka_unit_test(neither_threads_nor_drawing_change_what_happens),
        cmocka_unit_test(living_enemies_cost_no_lua_call_whether_they_stand_or_walk),
        cmocka_unit_test(a_distant_enemy_is_drawn_from_baked_frames_within_a_centimetre),
        cmocka_unit_test(five_hundred_can_be_shot_at_once_without_passing_a_limit_on_handlers),
        cmocka_unit_test(over_the_awake_budget_every_body_still_flies_and_lands),
        cmocka_unit_test(an_evicted_body_finishes_its_fall_and_then_sinks),
        cmocka_unit_test(of_corpses_as_old_those_behind_the_viewer_go_first),
        cmocka_unit_test(a_blast_that_would_gib_a_whole_crowd_tears_only_a_budgets_worth),
        cmocka_unit_test(a_blast_that_reaches_the_limit_of_actors_finishes_and_leaves_bodies_whole),
        cmocka_unit_test(a_ragdoll_that_is_not_posed_has_the_same_bones_and_is_within_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
