// Streaks that sliding bodies wipe along the level. Lengths are in metres.
#include "effects/surface/actor_blood.h"
#include "effects/surface/puddles.h"
#include "effects/surface/stain_brush.h"

static const float least_speed = 0.25f, longest_stroke = 0.3f;
/// A link this near to the level counts as touching it.
static const float touching_gap = 0.025f;
/// A body that holds this much leaves a solid smear; one with less, fewer and thinner streaks.
static const float full_soak = 20 * MILLILITRE, least_soak = 0.3f * MILLILITRE;
static const float smear_film = 0.00005f, widest_smear = 0.11f;
enum { BRISTLES = 7 };
/// Once a step has had this many, the other actors leave a gap in their streaks.
enum { MOST_WIPES_IN_A_STEP = 8, MOST_FEELS_IN_A_STEP = 120 };

typedef struct Contact {
    Spot spot;
    Vec3 move; ///< During the last step, in the space of the level's body.
    float half_width;
    int link;
} Contact;

static bool find_contact(LevelBlood *level, const Actor *actor, int link, Contact *contact) {
    const Physics *physics = level->sim->physics;
    RigidBodyState state;
    if (!physics_state(physics, (Target){actor->ragdoll, link}, &state)) return false;
    Vec3 middle = state.pose.position, move = v3_sub(middle, state.previous_pose.position);
    if (v3_length(move) < least_speed * PHYSICS_STEP_SECONDS || v3_length(move) > longest_stroke)
        return false;
    Shape shape = actor_link_shape(actor, link);
    float radius = shape.kind == SHAPE_BOX ? glms_vec3_min(shape.half_extents) : shape.radius;
    float upright = fabsf(v3_dot(quat_rotate(state.pose.rotation, v3(0, 1, 0)), level->up));
    float reach = radius + upright * shape.half_length + touching_gap;
    CastHit hit;
    if (!physics_cast_ray(physics, middle, v3_add_scaled(middle, level->up, -reach), &hit) ||
        !stain_map_spot(&level->map, &hit, &contact->spot))
        return false;
    contact->move = spot_direction(&level->map, &contact->spot, v3_without(move, hit.normal));
    const float touching_share = 0.8f; // Of the link's width.
    contact->half_width = fminf(touching_share * radius, widest_smear);
    contact->link = link;
    return v3_length(contact->move) >= least_speed * PHYSICS_STEP_SECONDS;
}

/// A bristle's weight is at least the first, and varies along its streak by the second, with noise
/// of this wavelength. One that is lighter than `faintest_weight` paints nothing.
static const float least_weight = 0.3f, weight_noise = 0.3f, weight_noise_size = 0.15f;
static const float faintest_weight = 0.2f;
/// A streak's radius is the least plus, at full weight, this share of the smear's half width.
static const float least_streak_radius = 0.003f, streak_width_share = 0.22f;

/// Each bristle keeps its place and its weight from step to step, so that it draws one long streak.
static void wipe(ActorBlood *blood, LevelBlood *level, const Contact *contact) {
    const Spot *spot = &contact->spot;
    Vec3 side = v3_direction(v3_cross(spot->normal, contact->move), v3(0, 0, 0));
    Vec3 onward = v3_cross(side, spot->normal);
    Random bristles = random_stream(blood->actor.index, (uint64_t)contact->link);
    float load = sqrtf(fminf(blood->soaked / full_soak, 1));
    for (int i = 0; i < BRISTLES; i++) {
        float aside = random_between(&bristles, -1, 1) * contact->half_width;
        // They are staggered, or a short smear would be a rectangle.
        float ahead = (i % 2 ? 1 : -1) * (contact->half_width - fabsf(aside));
        Vec3 to = v3_add_scaled(v3_add_scaled(spot->point, side, aside), onward, ahead);
        float weight = load * (random_between(&bristles, least_weight, 1) +
                               weight_noise * surface_noise(to, weight_noise_size));
        if (weight < faintest_weight) continue;
        float radius = least_streak_radius + streak_width_share * weight * contact->half_width;
        stain_stroke(&level->map, spot,
                     (Stroke){v3_sub(to, contact->move), to, radius, radius, 0.5f * weight},
                     blood->worn.color);
    }
    float left = fminf(2 * contact->half_width * v3_length(contact->move) * smear_film * load,
                       blood->soaked);
    blood->soaked -= left;
    level->settled += left;
}

static void soak_up(ActorBlood *blood, LevelBlood *level, const Contact *contact) {
    float taken = puddle_take(level, &contact->spot, fmaxf(full_soak - blood->soaked, 0));
    StainSample sample = stain_sample(&level->map, &contact->spot);
    blood->soaked += taken;
    if (taken > 0 && sample.thickness > 0) blood->worn.color = sample.color;
}

typedef struct RunBudget {
    int feels, wipes;
} RunBudget;

static void smear(ActorBloods *all, LevelBlood *level, Actor *actor, RunBudget *left) {
    ActorBlood *blood = actor_blood_find(all, actor->id);
    bool wet = blood && blood->soaked >= least_soak;
    if (!actor->limp || (!wet && level->flooded.count == 0) ||
        physics_ragdoll_is_asleep(level->sim->physics, actor->ragdoll))
        return;
    left->feels -= actor->flesh->part_count;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        Contact contact;
        if (!find_contact(level, actor, link, &contact)) continue;
        if (!blood && puddle_depth(level, &contact.spot) > 0)
            blood = actor_blood_claim(all, level, actor);
        if (!blood) continue;
        soak_up(blood, level, &contact);
        if (blood->soaked < least_soak) continue;
        wipe(blood, level, &contact);
        left->wipes--;
    }
}

void smears_step(ActorBloods *all, LevelBlood *level) {
    const Pool *actors = &level->sim->actors;
    RunBudget left = {MOST_FEELS_IN_A_STEP, MOST_WIPES_IN_A_STEP};
    // The same few keep their turn for a while, so that they draw streaks and not dashes.
    const int steps_in_a_turn = 20;
    uint64_t first = hash_bytes(&(int64_t){level->sim->step / steps_in_a_turn}, sizeof(int64_t), 0);
    for (uint32_t i = 0; i < actors->end && left.feels > 0 && left.wipes > 0; i++) {
        Actor *actor = pool_at(actors, (uint32_t)((first % actors->end + i) % actors->end));
        if (actor) smear(all, level, actor, &left);
    }
}
