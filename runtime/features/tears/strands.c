// Strands are chains of particles, moved by Verlet integration. Their lengths are kept by "follow
// the leader": each joint in turn is put at its link's length from the one before.
#include "features/tears/strands.h"

#include "animation/skinning.h"
#include "body/wounds/coats.h"

static const float speed_kept = 0.94f, floor_speed_kept = 0.4f; ///< In each step.
/// How much of the way that its root points the first link keeps, in each step.
static const float root_stiffness = 0.2f;
/// A root that moves this share of the body's height in one step has been teleported.
static const float teleport_share = 0.5f;

/// A strand's root and its stump, in the world.
typedef struct PosedRoot {
    uint64_t key;
    const Stump *stump;
    Vec3 place, normal, stump_center;
    float link, radius, stump_radius;
} PosedRoot;

bool stump_is_soft(const Simulation *sim, const Actor *actor, const Stump *stump) {
    BodySpot spot = {(Actor *)actor, stump->part, stump->center};
    return spot_substance(spot)->tatters && !coats_freeze(sim, spot);
}

static int pose_roots(const Simulation *sim, const Actor *actor, const Mat4 *skin,
                      PosedRoot roots[MOST_STRANDS]) {
    const Flesh *flesh = actor->flesh;
    float size = actor_size(actor);
    int count = 0;
    // Every stump gets its first strand before any gets a second.
    for (int i = 0; i < TEAR_MAX_STRANDS; i++) {
        for (int s = 0; s < flesh->stump_count && count < MOST_STRANDS; s++) {
            const Stump *stump = &flesh->stumps[s];
            const Tear *tear = stump_tear(stump);
            if (!tear || i >= tear->strand_count || !stump_is_soft(sim, actor, stump)) continue;
            const StrandRoot *root = &tear->strands[i];
            Mat4 blend = skin_blend(&root->vertex, skin);
            roots[count++] =
                (PosedRoot){hash_bytes(&root->vertex.position, sizeof(GoreVec3), 0),
                            stump,
                            m4_point(&blend, v3_from_public(root->vertex.position)),
                            v3_direction(m4_direction(&blend, stump->normal), v3(0, 1, 0)),
                            m4_point(&blend, stump->center),
                            root->length * size / (STRAND_JOINTS - 1),
                            root->radius * size,
                            stump->radius * size};
        }
    }
    return count;
}

/// Takes a point out of the cylinder of flesh behind a stump, by the shortest way.
static Vec3 clear_of_stump(const PosedRoot *root, Vec3 point) {
    Vec3 offset = v3_sub(point, root->stump_center), aside = v3_without(offset, root->normal);
    float under = 2 * root->radius - v3_dot(offset, root->normal);
    float within = root->stump_radius + root->radius - v3_length(aside);
    if (under <= 0 || within <= 0) return point;
    if (under < within) return v3_add_scaled(point, root->normal, under);
    return v3_add_scaled(point, v3_direction(aside, v3_perpendicular(root->normal)), within);
}

static StrandPath droop(const PosedRoot *root, Vec3 gravity) {
    StrandPath path = {{root->place}, root->radius};
    Vec3 down = v3_direction(gravity, root->normal);
    Vec3 out = v3_direction(v3_sub(root->place, root->stump_center), root->normal);
    Vec3 way = v3_add_scaled(root->normal, out, 0.5f);
    for (int i = 1; i < STRAND_JOINTS; i++) {
        way = v3_direction(v3_add_scaled(way, down, 0.35f * (float)i), down);
        path.joints[i] = clear_of_stump(root, v3_add_scaled(path.joints[i - 1], way, root->link));
    }
    return path;
}

static const Strand *find_strand(const Strands *strands, uint64_t key) {
    for (int i = 0; strands && i < strands->count; i++) {
        if (strands->items[i].key == key) return &strands->items[i];
    }
    return NULL;
}

/// A plane with no normal if there is no floor within the strand's reach.
static Plane find_floor(const Simulation *sim, const PosedRoot *root) {
    Vec3 down = v3_direction(sim->gravity, v3(0, -1, 0));
    float reach = root->stump_radius + root->link * STRAND_JOINTS;
    CastHit hit;
    if (!physics_cast_ray(sim->physics,
                          v3_add_scaled(root->stump_center, down, -root->stump_radius),
                          v3_add_scaled(root->stump_center, down, reach), &hit))
        return (Plane){0};
    return (Plane){hit.normal, v3_dot(hit.normal, hit.point) + root->radius};
}

static float advance(Strand *strand, const PosedRoot *root, Plane floor, Vec3 gravity) {
    const float dt = PHYSICS_STEP_SECONDS;
    StrandPath next = {{root->place}, root->radius};
    float furthest = 0;
    for (int i = 1; i < STRAND_JOINTS; i++) {
        Vec3 at = strand->now.joints[i], leader = next.joints[i - 1];
        bool lies = plane_distance(floor, at) < root->radius && v3_length(floor.normal) > 0;
        Vec3 point = v3_add_scaled(at, v3_sub(at, strand->before.joints[i]),
                                   lies ? floor_speed_kept : speed_kept);
        point = v3_add_scaled(point, gravity, dt * dt);
        if (i == 1)
            point = v3_lerp(point, v3_add_scaled(leader, root->normal, root->link), root_stiffness);
        point = v3_add(leader, v3_limit(v3_sub(clear_of_stump(root, point), leader), root->link));
        next.joints[i] =
            v3_add_scaled(point, floor.normal, fmaxf(-plane_distance(floor, point), 0));
        furthest = fmaxf(furthest, v3_distance(next.joints[i], at));
    }
    strand->before = strand->now;
    strand->now = next;
    return furthest;
}

float strands_step(Strands *strands, const Simulation *sim, const Actor *actor, const Mat4 *skin) {
    PosedRoot roots[MOST_STRANDS];
    Plane floors[MOST_STRANDS];
    Strands next = {.count = pose_roots(sim, actor, skin, roots)};
    float furthest = 0;
    for (int i = 0; i < next.count; i++) {
        const Strand *old = find_strand(strands, roots[i].key);
        if (old && v3_distance(old->now.joints[0], roots[i].place) <
                       teleport_share * actor_height(actor)) {
            next.items[i] = *old;
        } else {
            StrandPath path = droop(&roots[i], sim->gravity);
            next.items[i] = (Strand){roots[i].key, path, path};
        }
        int first = 0;
        while (roots[first].stump != roots[i].stump) first++;
        floors[i] = first < i ? floors[first] : find_floor(sim, &roots[i]);
        furthest = fmaxf(furthest, advance(&next.items[i], &roots[i], floors[i], sim->gravity));
    }
    *strands = next;
    return furthest;
}

int strands_pose(const Strands *strands, const Simulation *sim, const Actor *actor,
                 const Mat4 *skin, float steps_ago, StrandPath paths[MOST_STRANDS]) {
    PosedRoot roots[MOST_STRANDS];
    int count = pose_roots(sim, actor, skin, roots);
    for (int i = 0; i < count; i++) {
        const Strand *strand = find_strand(strands, roots[i].key);
        if (!strand) {
            paths[i] = droop(&roots[i], sim->gravity);
            continue;
        }
        const Vec3 *now = strand->now.joints, *before = strand->before.joints;
        Vec3 shift = v3_sub(roots[i].place, v3_lerp(now[0], before[0], steps_ago));
        paths[i].radius = roots[i].radius;
        for (int joint = 0; joint < STRAND_JOINTS; joint++)
            paths[i].joints[joint] = v3_add(v3_lerp(now[joint], before[joint], steps_ago), shift);
    }
    return count;
}

StrandPath strand_between(Vec3 from, Vec3 to, float length, float radius, Vec3 gravity) {
    // A parabola's length is about span + 8 sag² / (3 span).
    float span = v3_distance(from, to);
    float sag = sqrtf(3 * span * fmaxf(length - span, 0) / 8);
    StrandPath path = {.radius = radius};
    for (int i = 0; i < STRAND_JOINTS; i++) {
        float share = (float)i / (STRAND_JOINTS - 1);
        path.joints[i] = v3_add_scaled(v3_lerp(from, to, share), v3_direction(gravity, v3(0, 0, 0)),
                                       4 * sag * share * (1 - share));
    }
    return path;
}
