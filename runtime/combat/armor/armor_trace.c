#include "combat/armor/armor_trace.h"

/// Armour counts as outside a hull down to this share of its wearer's height.
static const float hull_slack = 0.035f;
/// Metres between the places in the order of crossings that were moved ahead of a hull.
static const float order_step = 1e-3f;
/// Skinning can take a vertex this many radii from where its run's main bone would.
static const float skinned_slack = 2;

typedef struct SurfaceHit {
    float distance;
    Vec3 normal; ///< In the world, against the ray.
    const uint32_t *corners;
    Vec3 shares; ///< Of each corner.
} SurfaceHit;

/// Where the ray enters a sphere, or 0 if it starts inside; INFINITY for a miss.
static float enter_sphere(Ray ray, Vec3 center, float radius) {
    Vec3 offset = v3_sub(center, ray.origin);
    float along = v3_dot(offset, ray.direction);
    float inside =
        radius * radius - v3_length_squared(v3_add_scaled(offset, ray.direction, -along));
    if (!(inside >= 0)) return INFINITY;
    float half = sqrtf(inside);
    return along + half < 0 || along - half > ray.length ? INFINITY : fmaxf(along - half, 0);
}

/// The model's vertices in the world.
typedef struct Placement {
    const Mat4 *skin; ///< Null if it is rigid,
    Mat4 matrix;      ///< and then this goes to the world, and otherwise to body space.
    float scale;
} Placement;

static Vec3 placed_point(const Placement *placement, Vec3 point, int bone) {
    point = m4_point(&placement->matrix, point);
    return placement->skin ? m4_point(&placement->skin[bone], point) : point;
}

static Vec3 placed_vertex(const Placement *placement, const GoreVertex *vertex) {
    Vec3 point = m4_point(&placement->matrix, v3_from_public(vertex->position)), sum = v3(0, 0, 0);
    if (!placement->skin) return point;
    for (int i = 0; i < GORE_MAX_INFLUENCES && vertex->weights[i] > 0; i++)
        sum = v3_add_scaled(sum, m4_point(&placement->skin[vertex->bones[i]], point),
                            vertex->weights[i]);
    return sum;
}

/// Plücker's test: the ray is inside if it passes all three edges on the same side. The volumes
/// that say so are the corners' shares, and neighbours compute theirs alike, so no ray slips
/// between.
static void cross_triangle(const Placement *placement, const GoreMesh *mesh, uint32_t first,
                           Ray ray, SurfaceHit *best) {
    Vec3 corners[3], shares;
    for (uint32_t i = 0; i < 3; i++)
        corners[i] =
            v3_sub(placed_vertex(placement, &mesh->vertices[mesh->indices[first + i]]), ray.origin);
    for (int i = 0; i < 3; i++)
        shares.raw[i] = v3_dot(ray.direction, v3_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]));
    float sum = shares.x + shares.y + shares.z;
    if (sum == 0 || (glms_vec3_min(shares) < 0 && glms_vec3_max(shares) > 0)) return;
    shares = v3_scale(shares, 1 / sum);
    float distance = 0;
    for (int i = 0; i < 3; i++) distance += shares.raw[i] * v3_dot(corners[i], ray.direction);
    if (!(distance >= 0 && distance <= ray.length && distance < best->distance)) return;
    Vec3 across = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
    *best = (SurfaceHit){
        distance, v3_direction(sum > 0 ? v3_negate(across) : across, v3_negate(ray.direction)),
        &mesh->indices[first], shares};
}

static SurfaceHit cross_model(const Attachment *attachment, const Mat4 *skin, Ray ray) {
    const PropModel *model = attachment->model;
    Mat4 matrix = attachment_matrix(attachment, skin);
    Placement placement = {NULL, matrix, v3_length(m4_column(&matrix, 0))};
    if (attachment->armor->is_skinned)
        placement =
            (Placement){skin, socket_matrix(&attachment->socket), skinned_slack * placement.scale};
    SurfaceHit hit = {.distance = INFINITY};
    Sphere whole = prop_model_sphere(model);
    float start =
        enter_sphere(ray, m4_point(&matrix, whole.center), whole.radius * placement.scale);
    if (start == INFINITY) return hit;
    // Starting near it keeps a far shot as precise as a close one.
    ray = (Ray){ray_point(ray, start), ray.direction, ray.length - start};
    for (const TriangleRun *run = model->runs; run < model->runs + model->run_count; run++) {
        Vec3 center = placed_point(&placement, run->bounds.center, run->bone);
        if (enter_sphere(ray, center, run->bounds.radius * placement.scale) >= hit.distance)
            continue;
        for (uint32_t i = 0; i < run->index_count; i += 3)
            cross_triangle(&placement, &model->mesh, run->first_index + i, ray, &hit);
    }
    hit.distance += start;
    return hit;
}

static SurfaceHit cross_volume(const Actor *actor, const Attachment *attachment, const Mat4 *skin,
                               Ray ray, const Crossing *flesh) {
    const Armor *armor = attachment->armor;
    SurfaceHit hit = {.distance = INFINITY};
    if (attachment->model) {
        hit = cross_model(attachment, skin, ray);
    } else if (armor->radius > 0) {
        Vec3 center = m4_point(&skin[attachment->socket.bone], attachment->anchor);
        hit.distance = enter_sphere(ray, center, armor->radius * actor_size(actor));
        hit.normal =
            v3_direction(v3_sub(ray_point(ray, hit.distance), center), v3_negate(ray.direction));
    }
    if (flesh && (armor->covers & bit(flesh->hull->part)) && flesh->enter < hit.distance)
        hit = (SurfaceHit){.distance = flesh->enter, .normal = flesh->normal};
    return hit;
}

const FleshHull *hull_beneath(const Actor *actor, const Attachment *attachment) {
    const Flesh *flesh = actor->flesh;
    int part = actor_anatomy(actor)->bone_parts[attachment->socket.bone];
    const FleshHull *best = &flesh->hulls[0];
    float least = INFINITY;
    for (const FleshHull *hull = flesh->hulls; hull < flesh->hulls + flesh->hull_count; hull++) {
        float distance = v3_distance(hull->hull->center, attachment->anchor);
        if (hull->part == part && hull->inner == NO_INNER && distance < least)
            least = distance, best = hull;
    }
    return best;
}

int armor_crossings(Actor *actor, const Mat4 *skin, Ray ray, const Crossing *flesh,
                    const char *damage_type, Crossing crossings[ENEMY_MAX_ARMOR]) {
    int count = 0;
    FOR_EACH_ATTACHMENT(actor, each) {
        if (!each->is_on || !each->armor || count == ENEMY_MAX_ARMOR) continue;
        if (damage_type && !armor_meets(each, damage_type)) continue;
        SurfaceHit hit = cross_volume(actor, each, skin, ray, flesh);
        if (hit.distance == INFINITY) continue;
        bool covers = flesh && (each->armor->covers & bit(flesh->hull->part));
        int place = count++;
        for (; place > 0 && crossings[place - 1].enter > hit.distance; place--)
            crossings[place] = crossings[place - 1];
        crossings[place] = (Crossing){.actor = actor,
                                      .hull = covers ? flesh->hull : hull_beneath(actor, each),
                                      .enter = hit.distance,
                                      .exit = hit.distance,
                                      .normal = hit.normal,
                                      .worn = each};
    }
    for (int i = 0; flesh && i < count; i++) {
        float deepest = flesh->enter + hull_slack * actor_height(actor);
        // Past the middle of a limb, and facing into it, it is on the far side.
        bool is_beyond =
            crossings[i].exit > (flesh->enter + flesh->exit) / 2 &&
            v3_dot(v3_sub(ray_point(ray, crossings[i].exit),
                          m4_point(&skin[flesh->hull->bone], flesh->hull->hull->center)),
                   crossings[i].normal) < 0;
        if (crossings[i].exit <= deepest && !is_beyond)
            crossings[i].enter =
                fminf(crossings[i].enter, flesh->enter - order_step * (float)(count - i));
    }
    return count;
}

bool trim_to_unshed(const Mat4 *skin, Ray ray, Crossing *crossing) {
    const Actor *actor = crossing->actor;
    const Character *character = actor_character(actor);
    int part = crossing->hull->part;
    bool is_bare = false;
    for (int i = 0; i < actor->shed_count; i++)
        is_bare |= character->anatomy->bone_parts[actor->shed[i].bone] == part;
    if (!is_bare || !character->bare_hulls || character->bare_hulls[part].plane_count == 0)
        return true;
    Mat4 into_body = m4_inverse(skin[crossing->hull->bone]);
    HullInterval span;
    if (!hull_clip_line(&character->bare_hulls[part], m4_point(&into_body, ray.origin),
                        m4_direction(&into_body, ray.direction), &span))
        return false;
    crossing->enter = fmaxf(crossing->enter, span.enter);
    crossing->exit = fminf(crossing->exit, span.exit);
    return crossing->enter <= crossing->exit;
}

void armor_dent(Attachment *attachment, const Mat4 *skin, Ray ray, float radius, Vec3 along) {
    if (!attachment->model) return;
    SurfaceHit hit = cross_model(attachment, skin, ray);
    if (!hit.corners) return;
    Dent dent = {.bone = attachment->socket.bone};
    for (int i = 0; i < 3; i++) {
        const GoreVertex *vertex = &attachment->model->mesh.vertices[hit.corners[i]];
        dent.point = v3_add_scaled(dent.point, v3_from_public(vertex->position), hit.shares.raw[i]);
        if (attachment->armor->is_skinned && hit.shares.raw[i] == glms_vec3_max(hit.shares))
            dent.bone = vertex->bones[0];
    }
    Mat4 inward = m4_inverse(m4_multiply(skin[dent.bone], socket_matrix(&attachment->socket)));
    dent.normal = v3_direction(m4_direction(&inward, hit.normal), v3(0, 0, 1));
    dent.along = v3_without(m4_direction(&inward, along), dent.normal);
    dent.radius = radius * v3_length(m4_column(&inward, 0));
    if (isfinite(dent.radius) && v3_is_finite(dent.along)) dents_add(&attachment->dents, dent);
}
