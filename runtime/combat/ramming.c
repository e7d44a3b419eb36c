#include "combat/ramming.h"

#include "body/posing/drawn_pose.h"
#include "body/props/props.h"
#include "body/ragdolls/push.h"
#include "body/ragdolls/ragdoll.h"

static const float slowest_blow = 2; ///< m/s. Anything slower only shoves.
enum { STEPS_BETWEEN_BLOWS = 30, PARTS_MAULED = 2 };
static const float steepest_floor = 0.8f; ///< The least upward part of a floor's normal.
/// A blow takes in the parts that lie this far behind the first, as a share of the body's height.
static const float crush_depth = 0.4f;
/// A blow on less than this share of the body's mass is a glancing one, and does less.
static const float square_share = 0.2f;
/// The least and the most of a blow that goes towards tearing off each struck part.
static const float min_sever_share = 0.05f, max_sever_share = 0.18f;
static const float bounce = 0.15f;
static const float gyration_share = 0.3f; ///< A body's radius of gyration, against its height.
/// How far a throw is bent towards the sky: for a blow at the centre of mass, and at the feet.
static const float middle_lift = 0.14f, foot_lift = 0.6f;
static const float stray_share = 0.1f;    ///< Of the speed of a throw, in any direction.
static const float fastest_tumble = 13;   ///< rad/s
static const float fastest_flinch = 1.5f; ///< m/s: how hard a survivor is rocked.
static const float shoving_drag = 6;      ///< Newtons for each kilogram that is shoved along.

/// A `moving` body or a mirror, in the coming step.
typedef struct Ram {
    const Prop *prop;
    Rigid carry;  ///< Takes its points from where they are to where they will be.
    Rigid seen;   ///< Takes them from where they will be to where casts see them.
    float travel; ///< No point of it goes further.
    float mass;   ///< Infinite for a `moving` body.
} Ram;

/// How a moving body meets an actor.
typedef struct Collision {
    int links[ANATOMY_MAX_PARTS], link_count; ///< Those that it strikes.
    int heaviest;                             ///< One of them, which it meets at `wound`.
    Vec3 wound;
    Vec3 point, normal; ///< Means by mass. The normal points at the actor.
    float mass;         ///< Of the links.
    float speed;        ///< At which the two close along the normal.
    float fraction;     ///< Of the step, at which they first touch.
} Collision;

/// The link is swept as the ram would see it: from where it would be if the ram took it along, to
/// where it will be, and then `beyond` metres on. The hit's point is on the link as it stands, and
/// its fraction is over 1 in the part beyond.
static bool sweep_link(Simulation *sim, const Ram *ram, Actor *actor, int link, float beyond,
                       CastHit *hit) {
    const FleshPart *part = &actor->flesh->parts[link];
    Rigid pose = link_pose(actor_anatomy(actor), part, actor_skin(sim, actor));
    Rigid from = rigid_multiply(ram->carry, pose);
    Vec3 travel = v3_sub(v3_add_scaled(pose.position, actor_velocity(actor), PHYSICS_STEP_SECONDS),
                         from.position);
    float length = v3_length(travel);
    if (!(length > 0)) return false;
    travel = v3_scale(travel, 1 + beyond / length);
    Shape shape = actor_link_shape(actor, link);
    if (!physics_cast_shape_at(sim->physics, ram->prop->body, &shape,
                               rigid_multiply(ram->seen, from),
                               rigid_point(ram->seen, v3_add(from.position, travel)), hit) ||
        hit->normal.y > steepest_floor)
        return false;
    Vec3 met = rigid_point(rigid_inverse(ram->seen), hit->point);
    hit->point = rigid_point(rigid_inverse(ram->carry), v3_add_scaled(met, travel, -hit->fraction));
    hit->fraction *= 1 + beyond / length;
    return true;
}

/// False unless they touch in the coming step.
static bool find_collision(Simulation *sim, const Ram *ram, Actor *actor, Collision *collision) {
    *collision = (Collision){.fraction = INFINITY};
    const FleshPart *parts = actor->flesh->parts;
    float depth = crush_depth * actor_height(actor);
    for (int link = 0; link < actor->flesh->part_count; link++) {
        CastHit hit;
        if (!sweep_link(sim, ram, actor, link, depth, &hit)) continue;
        if (collision->link_count == 0 || parts[link].mass > parts[collision->heaviest].mass) {
            collision->heaviest = link;
            collision->wound = hit.point;
        }
        collision->links[collision->link_count++] = link;
        collision->point = v3_add_scaled(collision->point, hit.point, parts[link].mass);
        collision->normal = v3_add_scaled(collision->normal, hit.normal, parts[link].mass);
        collision->mass += parts[link].mass;
        collision->fraction = fminf(collision->fraction, hit.fraction);
    }
    if (collision->fraction > 1) return false;
    collision->point = v3_scale(collision->point, 1 / collision->mass);
    collision->normal = v3_direction(collision->normal, v3(0, 0, 0));
    Vec3 travel = v3_sub(rigid_point(ram->carry, collision->point), collision->point);
    float own_speed = v3_dot(travel, collision->normal) / PHYSICS_STEP_SECONDS;
    collision->speed = own_speed - v3_dot(actor_velocity(actor), collision->normal);
    // One that runs into a body, and not the other way round, is no concern of that body's.
    return own_speed > 0 && collision->speed > 0;
}

static float squareness(const Actor *actor, const Collision *collision) {
    return fminf(collision->mass / (square_share * actor->flesh->mass), 1);
}

/// The share of their closing speed that the actor takes up. The ram gives way by the rest.
static float share_taken(const Ram *ram, const Actor *actor) {
    return 1 / (1 + actor_mass(actor) / ram->mass);
}

/// The motion of a rigid body that bounces off at the collision's point. The further that is from
/// its centre, the more of the blow becomes spin: legs are swept up, and a head is knocked down.
static RigidVelocity rebound(Simulation *sim, const Ram *ram, Actor *actor,
                             const Collision *collision) {
    float height = actor_height(actor), gyration = gyration_share * height;
    Vec3 center = actor_center_of_mass(sim, actor), arm = v3_sub(collision->point, center);
    Vec3 turning = v3_scale(v3_cross(arm, collision->normal), 1 / gyration);
    float speed = (1 + bounce) * collision->speed * squareness(actor, collision) /
                  (1 + v3_length_squared(turning) + actor_mass(actor) / ram->mass);
    float lift = fmaxf(glm_lerp(middle_lift, foot_lift, -2 * arm.y / height), 0);
    Vec3 way = v3_add_scaled(collision->normal, v3(0, 1, 0), lift);
    return (RigidVelocity){center, v3_scale(way, speed),
                           v3_limit(v3_scale(turning, speed / gyration), fastest_tumble)};
}

static bool hurt(Simulation *sim, const DamageRules *rules, const Ram *ram, Actor *actor,
                 const Collision *collision, Vec3 impulse, Error *error) {
    const FleshPart *parts = actor->flesh->parts, *part = &parts[collision->heaviest];
    GoreHit hit =
        hit_on(actor, &(FleshHull){NULL, part->center_bone, part->part, NO_SLICE, NO_INNER});
    hit.weapon = ram->prop->weapon;
    hit.damage_type = "blunt";
    hit.point = v3_to_public(collision->wound);
    hit.normal = v3_to_public(v3_negate(collision->normal));
    hit.direction = v3_to_public(collision->normal);
    hit.impulse = v3_to_public(impulse);
    hit.speed = collision->speed;
    hit.base_damage = ram->prop->damage * collision->speed * squareness(actor, collision) *
                      share_taken(ram, actor);
    float part_damage[ANATOMY_MAX_PARTS] = {0};
    for (int i = 0; i < PARTS_MAULED; i++) {
        int link = collision->links[random_next(&sim->random) % (uint64_t)collision->link_count];
        part_damage[parts[link].part] =
            hit.base_damage * random_between(&sim->random, min_sever_share, max_sever_share);
    }
    arena_reset(&sim->scratch);
    return damage_apply(sim, rules, actor, &hit, part_damage, error);
}

/// Returns the momentum that it gave the body.
static Vec3 throw_body(Simulation *sim, const Actor *body, RigidVelocity twist) {
    Vec3 stray = v3_scale(random_direction(&sim->random), stray_share * v3_length(twist.velocity));
    Vec3 twirl = v3_scale(random_direction(&sim->random), v3_length(stray));
    actor_add_motion(sim, body, v3_add(twist.velocity, stray),
                     v3_limit(v3_add(twist.spin, twirl), fastest_tumble));
    return v3_scale(v3_add(twist.velocity, stray), actor_mass(body));
}

/// The ram takes the opposite of the momentum that it has `given`.
static void recoil(Simulation *sim, const Ram *ram, const Collision *collision, Vec3 given) {
    physics_apply_impulse(sim->physics, (Target){ram->prop->body, NO_LINK}, v3_negate(given),
                          collision->point);
}

/// Without the memory for a piece or a ragdoll, the actor stays as it is, and is shoved.
static void strike(Simulation *sim, const DamageRules *rules, const Ram *ram, Actor *actor,
                   const Collision *collision) {
    RigidVelocity twist = rebound(sim, ram, actor, collision);
    uint32_t newest = sim->actors_made;
    Error ignored;
    actor->next_ram_step = sim->step + STEPS_BETWEEN_BLOWS;
    hurt(sim, rules, ram, actor, collision, v3_scale(twist.velocity, actor_mass(actor)), &ignored);
    Vec3 given = v3(0, 0, 0);
    FOR_EACH_IN_FAMILY(actor, piece) {
        if (piece->number > newest) given = v3_add(given, throw_body(sim, piece, twist));
    }
    if (actor->alive) {
        GorePushDef rock = {.velocity = v3_to_public(v3_limit(twist.velocity, fastest_flinch))};
        actor_push(sim, actor, &rock, &ignored);
        // Its feet take the rest of the blow.
        given = v3_add_scaled(given, twist.velocity, actor_mass(actor));
    } else if (actor_go_limp(sim, actor, &ignored)) {
        given = v3_add(given, throw_body(sim, actor, twist));
    }
    recoil(sim, ram, collision, given);
}

static void shove(Simulation *sim, const Ram *ram, Actor *actor, const Collision *collision) {
    Vec3 way = v3(collision->normal.x, 0, collision->normal.z);
    way = v3_direction(way, way);
    float speed = collision->speed * share_taken(ram, actor);
    float depth = speed * PHYSICS_STEP_SECONDS * (1 - collision->fraction);
    actor->position = v3_add_scaled(actor->position, way, depth);
    actor->skin_is_current = false;
    // Its feet drag, but never so hard as to send the ram back.
    float drag = fminf(shoving_drag * PHYSICS_STEP_SECONDS, speed) * actor_mass(actor);
    recoil(sim, ram, collision, v3_scale(way, drag));
}

static void ram_with(Simulation *sim, const DamageRules *rules, const Crowd *crowd,
                     const Ram *ram) {
    const Prop *prop = ram->prop;
    CrowdSearch search =
        crowd_search(crowd, prop->goal.position, prop->radius + ram->travel + crowd->reach);
    for (const CrowdMember *member; (member = crowd_next(&search));) {
        Actor *actor = pool_get(&sim->actors, member->actor);
        if (!actor || actor->limp) continue;
        Sphere bounds = actor_bounds(sim, actor);
        actor_baked_bounds(actor, &bounds);
        bounds.radius += ram->travel + v3_length(actor_velocity(actor)) * PHYSICS_STEP_SECONDS;
        Collision collision;
        if (!prop_goal_is_near(prop, bounds) || !find_collision(sim, ram, actor, &collision))
            continue;
        bool strikes = prop->damage > 0 && collision.speed >= slowest_blow &&
                       (sim->step >= actor->next_ram_step || !actor->alive);
        if (strikes) strike(sim, rules, ram, actor, &collision);
        if (!actor->limp) shove(sim, ram, actor, &collision);
    }
}

void ramming_step(Simulation *sim, const DamageRules *rules, const Crowd *crowd) {
    for (int i = 0; i < sim->movers.count + sim->mirrors.count; i++) {
        bool is_mirror = i >= sim->movers.count;
        Prop *prop = is_mirror ? sim->mirrors.items[i - sim->movers.count] : sim->movers.items[i];
        if (is_mirror) prop_predict(sim, prop);
        if (!prop_will_move(prop) || !(prop->def.layers & GORE_LAYER_ENEMIES)) continue;
        // Casts see a `moving` body at its goal already, and a mirror where it is.
        Rigid carry = prop_motion(prop), seen = is_mirror ? rigid_inverse(carry) : rigid_identity();
        Ram ram = {prop, carry, seen, prop_travel(prop), is_mirror ? prop->def.mass : INFINITY};
        ram_with(sim, rules, crowd, &ram);
    }
}
