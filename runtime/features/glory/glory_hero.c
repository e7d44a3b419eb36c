// A glory kill that a hero performs: the script's eye and limbs become its goals.
#include "features/glory/glory_weapon.h"
#include "world/world_state.h"

/// Metres. It steps down no further than the first, and starts in the air from above the second.
static const float deepest_step = 0.6f, least_leap = 0.6f;
static const float head_following = 0.8f;  ///< The share of the way that the view goes in a tick.
static const float head_clearance = 0.07f; ///< Of that view from the victim. Metres.

void glory_begin_hero(GoreWorld *world, const Actor *victim, Vec3 eye, Vec3 aim) {
    const float same_eye = 0.5f, deepest_floor = 6;
    Glory *glory = world_glory(world);
    Hero *hero = world_hero(world);
    const GoreAttackerDef *attacker = gore_world_attacker(world);
    glory->attacker = attacker ? *attacker : gore_attacker_def();
    glory->highest_eye = glory->highest_hold = INFINITY;
    glory->event.point = glory->attacker.position;
    glory->event.direction = glory->attacker.forward;
    if (!hero) return;

    // A kill `from` somewhere else than the attacker starts with the hero under that eye.
    Vec3 feet = v3_from_public(glory->attacker.position);
    if (!attacker || v3_distance(v3_from_public(attacker->eye), eye) > same_eye) {
        float floor = -INFINITY;
        hero_find_floor(&world->sim, eye, deepest_floor, &floor);
        feet = v3(eye.x, fmaxf(floor, eye.y - hero_eye_height(&hero->body)), eye.z);
    }
    if (!hero->placed || v3_distance(feet, hero->actor.position) > same_eye)
        hero_place(world, feet, atan2f(aim.x - eye.x, aim.z - eye.z));
    float victim_floor = victim->position.y;
    glory->lowest_floor = fminf(feet.y, victim_floor) - deepest_step;
    glory->highest_floor = feet.y > victim_floor + least_leap ? feet.y : -INFINITY;
    float floor = fmaxf(feet.y, victim_floor);
    glory->highest_eye = floor + hero_eye_height(&hero->body);
    glory->highest_hold = floor + hero_highest_reach(&hero->body);
}

/// The victim's head, trunk and thighs.
static void find_obstacles(Simulation *sim, Actor *victim, HeroGoals *goals) {
    for (int link = 0;
         link < victim->flesh->part_count && goals->obstacle_count < HERO_MOST_OBSTACLES; link++) {
        const Part *part = &actor_anatomy(victim)->parts[victim->flesh->parts[link].part];
        bool is_thigh = part->zone == ZONE_LEG && part->parent != NO_PART &&
                        actor_anatomy(victim)->parts[part->parent].zone == ZONE_TORSO &&
                        actor_anatomy(victim)->kind == BODY_HUMANOID;
        if (part->zone != ZONE_HEAD && part->zone != ZONE_TORSO && !is_thigh) continue;
        goals->obstacles[goals->obstacle_count++] =
            (Sphere){actor_link_center(sim, victim, link), part->radius * actor_size(victim)};
    }
}

static HeroGoals find_goals(GoreWorld *world, const Hero *hero, Actor *victim) {
    const Glory *glory = world_glory(world);
    Moment now = glory_now(world);
    HeroGoals goals = {.eye = glory->view_key.eye,
                       .focus = glory->view_key.focus,
                       .travel = v3_sub(glory->eye.to.pose.position, glory->view_key.eye),
                       .fights = true,
                       .is_watched = !glory_is_first_person(world),
                       .lowest_floor = glory->lowest_floor,
                       .highest_floor = glory->highest_floor};
    bool is_armed = ((const HeldWeapon *)SYSTEM_STATE(world, held_weapon))->hold != NULL;
    for (int i = 0; i < ATTACKER_LIMB_COUNT; i++) {
        const GloryLimb *limb = &glory->limbs[i];
        bool on_flesh = limb->tween.to.space == WAYPOINT_FLESH;
        goals.limbs[i] = (LimbGoal){glory_limb_pose(world, (AttackerLimb)i, &now),
                                    glory_limb_effort(limb, now.time), on_flesh,
                                    is_armed && limb->tween.to.space == WAYPOINT_WORLD,
                                    on_flesh ? limb->tween.to.flesh.girth : 0};
    }
    if (glory->performance.playing) goals.fit = &glory->performance.fit;
    if (now.time >= glory->eye.start + glory->eye.timing.seconds) goals.travel = v3(0, 0, 0);
    if (!hero->model.rig.has_body) goals.limbs[ATTACKER_BOOT].effort = 0;
    if (victim) find_obstacles(&world->sim, victim, &goals);
    if (glory->return_ticks >= 0) {
        // It straightens up where it is, and comes down if it is in the air.
        goals.eye =
            v3(hero->eye.x, hero->actor.position.y + hero_eye_height(&hero->body), hero->eye.z);
        goals.highest_floor = -INFINITY;
        goals.stays_put = true;
    }
    return goals;
}

/// The attacker stands where the hero does, and looks the way that it faces, as far up as before.
static void bring_attacker(GoreWorld *world, const Actor *hero) {
    Glory *glory = world_glory(world);
    GoreAttackerDef moved = glory->attacker;
    Vec3 eye = v3_sub(v3_from_public(moved.eye), v3_from_public(moved.position));
    float level = hypotf(moved.forward.x, moved.forward.z);
    glory->event.point = moved.position = v3_to_public(hero->position);
    moved.eye = v3_to_public(v3_add(hero->position, eye));
    glory->event.direction = moved.forward =
        (GoreVec3){level * sinf(hero->facing), moved.forward.y, level * cosf(hero->facing)};
    if (world->scenery.has_attacker) world->scenery.attacker = moved;
}

void glory_drive_hero(GoreWorld *world) {
    Glory *glory = world_glory(world);
    Hero *hero = world_hero(world);
    if (!hero) return;
    Actor *victim = glory_victim(world);
    // One that has been summoned since the kill began starts under the eye.
    if (isinf(glory->highest_eye) && victim)
        glory_begin_hero(world, victim, glory->view_key.eye, glory->view_key.focus);
    HeroGoals goals = find_goals(world, hero, victim);
    hero_perform(world, &goals);
    hero->seen_from_within = glory_is_first_person(world);
    bring_attacker(world, &hero->actor);

    ViewKey *key = &glory->view_key;
    Vec3 head = hero_viewpoint(hero, key->focus);
    if (victim) head = actor_keep_clear(&world->sim, victim, head, head_clearance);
    Vec3 wanted = v3_sub(glory_short_of_level(&world->sim, key->eye, head), key->eye);
    if (glory->performance.playing) wanted = v3_add(wanted, glory->performance.eye_lead);
    key->head_offset = v3_lerp(key->head_offset, wanted, head_following);
}
