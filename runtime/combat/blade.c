#include "combat/blade.h"

#include "body/pieces/dismember.h"
#include "body/props/props.h"
#include "body/ragdolls/push.h"
#include "body/wounds/wounds.h"
#include "combat/armor/armor_hits.h"
#include "combat/cover.h"
#include "combat/kept_hits.h"

/// A pose further back than this cannot be told from the present one and its motion.
static const float most_steps_ago = 4;
static const float gash_radius = 0.13f, stab_radius = 0.035f;
/// The sine of the angle between a blade and its movement, below which it stabs and cannot cut.
static const float steepest_stab = 0.3f;
/// A cut always reaches this far, which takes it from a hull to the skin beneath.
static const float least_cut_reach = 0.05f;
static const float parting_speed = 2.2f; ///< m/s
/// What comes off is dragged along at this share of the blade's speed, up to a limit in m/s.
static const float drag_share = 0.06f, fastest_drag = 2;

/// A slash is tested against the level at steps of this many metres, up to a limit.
static const float level_test_spacing = 0.1f;
enum { MOST_LEVEL_TESTS = 64 };
static const float arm_length = 1; ///< Metres from the attacker's eye within which it holds a hilt.

typedef struct Contact {
    Actor *actor;
    Touch touch;
} Contact;

/// The blade at a touch.
typedef struct Edge {
    Vec3 direction; ///< Towards the tip.
    Vec3 velocity;
    Vec3 normal; ///< Of the plane that it sweeps; zero if it stabs.
    float bite;
} Edge;

static Edge edge_at(const Slash *slash, Touch touch) {
    Blade blade = sweep_blade(&slash->sweep, touch.share);
    Vec3 span = v3_sub(blade.tip, blade.hilt), none = v3(0, 0, 0);
    Edge edge = {.direction = v3_direction(span, v3(0, 0, 1)),
                 .velocity = v3_scale(sweep_velocity(&slash->sweep, touch.share, touch.along),
                                      1 / slash->seconds),
                 .bite = v3_length(span) * (1 - touch.along)};
    Vec3 normal = v3_cross(edge.direction, v3_direction(edge.velocity, none));
    edge.normal = v3_length(normal) > steepest_stab ? v3_direction(normal, none) : none;
    return edge;
}

/// A weapon that bruises has no edge.
static bool is_blunt(const Slash *slash) {
    return slash->weapon.wound == GORE_WOUND_BRUISE;
}

static const char *damage_type_of(const Slash *slash) {
    return is_blunt(slash) ? "blunt" : "blade";
}

static void leave_mark(Simulation *sim, const Slash *slash, Actor *actor, const SkinPoint *skin,
                       Edge edge) {
    bool stabs = v3_length(edge.normal) == 0;
    if (slash->weapon.wound == GORE_WOUND_HOLE) { // It has named no wound of its own.
        actor_add_wound(sim, actor, skin, GORE_WOUND_GASH, stabs ? stab_radius : gash_radius,
                        v3_cross(stabs ? v3(1, 0, 0) : edge.normal, skin->normal));
    } else if (slash->weapon.wound_radius > 0) {
        actor_add_wound(sim, actor, skin, (GoreWoundKind)slash->weapon.wound,
                        slash->weapon.wound_radius,
                        stabs ? v3(1, 0, 0) : v3_cross(edge.normal, skin->normal));
    }
}

static GoreHit describe(const Slash *slash, Contact contact, Edge edge) {
    Vec3 direction = v3_direction(edge.velocity, edge.direction);
    GoreHit hit = hit_on(contact.actor, contact.touch.hull);
    hit.weapon = slash->weapon.name;
    hit.damage_type = damage_type_of(slash);
    hit.seed = slash->seed;
    hit.point = v3_to_public(contact.touch.point);
    hit.normal = v3_to_public(v3_negate(direction));
    hit.direction = v3_to_public(direction);
    hit.impulse = v3_to_public(
        impulse_for_mass(v3_scale(direction, slash->weapon.impulse), actor_mass(contact.actor)));
    hit.speed = v3_length(edge.velocity);
    hit.base_damage = slash->weapon.damage;
    return hit;
}

static GoreCutDef cut_at(Contact contact, Edge edge, float depth) {
    return (GoreCutDef){.point = v3_to_public(contact.touch.point),
                        .normal = v3_to_public(edge.normal),
                        .reach = fmaxf(fminf(depth, edge.bite), least_cut_reach),
                        .scatter = parting_speed};
}

static bool cut_through(Simulation *sim, Contact contact, GoreCutDef cut, const GoreHit *hit,
                        Error *error) {
    PieceList pieces = {0};
    // With no room for more actors, the blow leaves only its gash.
    bool succeeded =
        actor_cut(sim, contact.actor, &cut, &pieces, error) || error->code == GORE_LIMIT_REACHED;
    Vec3 drag =
        v3_scale(v3_from_public(hit->direction), fminf(hit->speed * drag_share, fastest_drag));
    // The blade drags on the cut face, which sets a piece turning.
    for (int i = 0; i < pieces.count; i++) {
        Actor *piece = pieces.actors[i];
        Vec3 lever = v3_sub(contact.touch.point, actor_center_of_mass(sim, piece));
        const float shortest_arm = 0.2f; // Metres. It bounds the spin of a small piece.
        float arm = fmaxf(v3_length(lever), shortest_arm);
        actor_add_motion(sim, piece, drag, v3_scale(v3_cross(lever, drag), 1 / (arm * arm)));
    }
    return succeeded;
}

static bool strike(Simulation *sim, const Slash *slash, Contact contact, Error *error) {
    Actor *actor = contact.actor;
    int part = contact.touch.hull->part;
    Edge edge = edge_at(slash, contact.touch);
    bool has_edge = v3_length(edge.normal) > 0 && !is_blunt(slash);
    GoreHit hit = describe(slash, contact, edge);
    const char *through = hit.part;
    hit.through = &through;
    hit.through_count = 1;
    if (!armor_intercept(sim, slash->rules, actor, &hit, contact.touch.worn, error)) return false;
    if (hit.armor[0]) return true;

    SkinSurface surface;
    SkinPoint skin;
    if (!skin_surface_pose(sim, actor, &surface)) return FAIL_MEMORY(error);
    if (skin_surface_nearest(&surface, contact.touch.point, &skin)) {
        hit.point = v3_to_public(skin.position);
        hit.normal = v3_to_public(skin.normal);
        leave_mark(sim, slash, actor, &skin, edge);
    }

    hit.weight = damage_weigh(slash->rules, actor, &hit);
    hit.damage = hit.base_damage * hit.weight;
    float depth =
        has_edge ? slash->rules->cut_depth(slash->rules->context, actor, &hit, edge.bite) : 0;
    // A clean cut takes the place of whatever the blow would have torn off.
    float part_damage[ANATOMY_MAX_PARTS] = {0};
    part_damage[part] = depth > 0 ? 0 : hit.base_damage;
    GorePushDef push = {.impulse = hit.impulse, .has_point = true, .point = hit.point};
    if (actor->limp && !actor_push(sim, actor, &push, error)) return false;
    uint64_t place = events_end(&sim->events);
    hit.severs = depth > 0 && host_keeps_health(actor);
    if (!damage_apply(sim, slash->rules, actor, &hit, part_damage, error)) return false;
    if (depth <= 0) return true;
    KeptHit *kept = kept_hits_find(actor, hit.id);
    if (kept) {
        kept->cut = cut_at(contact, edge, depth);
        return true;
    }
    bool succeeded = cut_through(sim, contact, cut_at(contact, edge, depth), &hit, error);
    damage_conclude_cut(sim, actor, &hit, place);
    return succeeded;
}

static Contact first_contact(Simulation *sim, const Slash *slash, const Swing *swing) {
    // Whatever the frame rate, the slashes of a swing between them cover each step once.
    float steps_ago = swing->slash_count > 0 ? (float)(sim->step - swing->step)
                                             : slash->seconds / PHYSICS_STEP_SECONDS;
    steps_ago = fminf(steps_ago, most_steps_ago);
    Contact first = {0};
    FOR_EACH_ACTOR(sim, actor) {
        Touch touch;
        if (swing_has_hit(swing, actor) ||
            !sweep_touches(sim, &slash->sweep, actor, steps_ago, damage_type_of(slash), &touch)) {
            continue;
        }
        if (!first.actor || touch.share < first.touch.share) first = (Contact){actor, touch};
    }
    return first;
}

/// Whether the hilt runs into the fixed level. A body that moves may be the blade's own mounting.
static bool stops_hilt(const Simulation *sim, Vec3 from, Vec3 to, CastHit *hit) {
    RigidBodyState body;
    return cover_find(sim->physics, from, to, hit) && !mover_of_body(sim, hit->body) &&
           physics_state(sim->physics, (Target){hit->body, NO_LINK}, &body) && body.mass == 0;
}

/// Whether the attacker is holding the hilt through a wall.
static bool is_held_through(const Simulation *sim, const Slash *slash, Vec3 hilt, CastHit *hit) {
    return slash->has_eye && v3_distance(slash->eye, hilt) < arm_length &&
           stops_hilt(sim, slash->eye, hilt, hit);
}

/// Raises an `impact` where the swing first meets the level, and returns the share of the slash
/// after which it is stopped; over 1 if it is not. A blade whose tip scrapes a wall carries on.
static float meet_level(Simulation *sim, const Slash *slash, Swing *swing) {
    const Sweep *sweep = &slash->sweep;
    int tests = (int)glm_clamp(ceilf(sweep->travel / level_test_spacing), 1, MOST_LEVEL_TESTS);
    Vec3 hilt = sweep->from.hilt;
    for (int i = 0; i <= tests; i++) {
        float share = (float)i / (float)tests;
        Blade blade = sweep_blade(sweep, share);
        CastHit hit;
        swing->is_stopped = swing->is_stopped || stops_hilt(sim, hilt, blade.hilt, &hit) ||
                            is_held_through(sim, slash, blade.hilt, &hit);
        if (!swing->has_met_level &&
            (swing->is_stopped || cover_find(sim->physics, blade.hilt, blade.tip, &hit))) {
            swing->has_met_level = true;
            Vec3 way = v3_direction(sweep_velocity(sweep, share, 1), v3_negate(hit.normal));
            events_push(&sim->events, (GoreEvent){.type = GORE_EVENT_IMPACT,
                                                  .weapon = slash->weapon.name,
                                                  .point = v3_to_public(hit.point),
                                                  .normal = v3_to_public(hit.normal),
                                                  .direction = v3_to_public(way)});
        }
        if (swing->is_stopped) return (float)(i - 1) / (float)tests;
        hilt = blade.hilt;
    }
    return INFINITY;
}

bool blade_slash(Simulation *sim, const Slash *slash, Swing *swing, Error *error) {
    if (swing->slash_count == 0) {
        Vec3 velocity = sweep_velocity(&slash->sweep, 0, 1);
        events_push(&sim->events,
                    (GoreEvent){.type = GORE_EVENT_SWING,
                                .weapon = slash->weapon.name,
                                .point = v3_to_public(slash->sweep.from.tip),
                                .direction = v3_to_public(v3_direction(velocity, v3(0, 0, 0))),
                                .speed = v3_length(velocity) / slash->seconds});
    }
    float last_share = meet_level(sim, slash, swing);
    // A hit can change other actors' hulls, so each is looked for anew.
    bool succeeded = true;
    for (Contact contact; succeeded && (contact = first_contact(sim, slash, swing)).actor &&
                          contact.touch.share <= last_share;) {
        succeeded = swing_add_victim(swing, sim, contact.actor) ? strike(sim, slash, contact, error)
                                                                : FAIL_MEMORY(error);
        arena_reset(&sim->scratch);
    }
    swing_advance(swing, sim, &slash->sweep);
    return succeeded;
}
