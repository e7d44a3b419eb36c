// Debug drawing of a body's hulls, and of its bones and organs.
#include "animation/skinning.h"
#include "api/workbench/debug_draw_actors.h"

#include <stdio.h>
#include <string.h>

static const uint32_t hull_opacity = 0x58, organ_name_color = 0xFFB3C1FF;

/// From a quarter of the usual weight up to four times it, doubling at each step.
static const Vec3 weight_colors[] = {
    {{72, 118, 255}}, {{64, 190, 240}}, {{96, 220, 130}}, {{255, 196, 64}}, {{255, 70, 60}}};
static const uint32_t no_weight_color = 0x8A8F9800;
static const uint32_t part_colors[] = {0xFF6B5E00, 0x4FC3F700, 0xFFD54F00, 0xB388FF00,
                                       0x69DB8A00, 0xFF8AC200, 0xFFA04D00};

static uint32_t pack_color(Vec3 color) {
    color = glms_vec3_clamp(color, 0, 255);
    return (uint32_t)color.x << 24U | (uint32_t)color.y << 16U | (uint32_t)color.z << 8U;
}

static uint32_t weight_color(float weight) {
    const int last = COUNT_OF(weight_colors) - 1;
    if (!(weight > 0)) return no_weight_color;
    float place = glm_clamp(log2f(weight) + (float)last / 2, 0, (float)last);
    int below = place < (float)last ? (int)place : last - 1;
    return pack_color(
        v3_lerp(weight_colors[below], weight_colors[below + 1], place - (float)below));
}

/// What a shot from the camera with the weapon in hand would be worth there. Asking leaves no
/// trace, even if the rule rolls dice, prints or fails.
static float weigh(const DrawnActor *drawn, const FleshHull *hull, const char *organ) {
    GoreWorld *world = drawn->world;
    Simulation *sim = &world->sim;
    Vec3 point = m4_point(&drawn->skin[hull->bone], hull->hull->center);
    Vec3 direction = v3_direction(v3_sub(point, drawn->eye), v3(0, 0, -1));
    const char *wielded = gore_world_wielded(world);
    Error ignored;
    const GoreWeapon *declared =
        wielded ? catalog_weapon(&world->catalog, wielded, &ignored) : NULL;
    GoreWeapon weapon = declared ? *declared : weapon_plain();
    GoreHit hit = hit_on(drawn->actor, hull);
    hit.weapon = wielded ? wielded : "";
    hit.damage_type = weapon.damage_type;
    hit.base_damage = weapon.damage;
    hit.point = v3_to_public(point);
    hit.direction = v3_to_public(direction);
    hit.normal = v3_to_public(v3_negate(direction));
    hit.distance = v3_distance(point, drawn->eye);
    hit.organ = organ;
    hit.through = &organ;
    hit.through_count = organ[0] != '\0';
    Random random = sim->random;
    int event_count = sim->events.events.count;
    float weight = world->rules.weigh(world->rules.context, drawn->actor, &hit);
    sim->random = random;
    sim->events.events.count = event_count;
    return weight;
}

static void draw_hull(const DrawnActor *drawn, const FleshHull *hull, uint32_t color) {
    GoreVec3 points[HULL_MAX_POINTS];
    int count =
        hull->hull->point_count < HULL_MAX_POINTS ? hull->hull->point_count : HULL_MAX_POINTS;
    for (int i = 0; i < count; i++)
        points[i] = v3_to_public(m4_point(&drawn->skin[hull->bone], hull->hull->points[i]));
    drawn->draw->solid(drawn->draw->context, points, count, color | hull_opacity);
}

static void name_with_weight(const DrawnActor *drawn, Vec3 point, const char *name, float weight) {
    char text[NAME_CAPACITY + 16];
    snprintf(text, sizeof text, "%s ×%.3g", name, weight);
    debug_draw_callout(drawn, point, weight_color(weight), text);
}

void debug_draw_hulls(const DrawnActor *drawn, bool by_weight) {
    const Flesh *flesh = drawn->actor->flesh;
    for (const FleshPart *held = flesh->parts; held < flesh->parts + flesh->part_count; held++) {
        const char *name = actor_anatomy(drawn->actor)->parts[held->part].name;
        uint32_t color = part_colors[held->part % COUNT_OF(part_colors)];
        float weight = 0, heaviest = 0;
        int slice = NO_SLICE - 1;
        for (const FleshHull *hull = flesh->hulls; hull < flesh->hulls + flesh->hull_count;
             hull++) {
            if (hull->part != held->part || hull->inner != NO_INNER) continue;
            if (by_weight && hull->slice != slice) weight = weigh(drawn, hull, "");
            slice = hull->slice;
            heaviest = fmaxf(heaviest, weight);
            draw_hull(drawn, hull, by_weight ? weight_color(weight) : color);
        }
        Vec3 center = m4_point(&drawn->skin[held->center_bone], held->center);
        if (drawn->has_labels && by_weight) name_with_weight(drawn, center, name, heaviest);
        if (drawn->has_labels && !by_weight) debug_draw_callout(drawn, center, color, name);
    }
}

static void draw_range(const DrawnActor *drawn, const GoreMesh *mesh, GoreMeshRange range) {
    const float gamma = 2.2f, lightening = 0.04f; // Dark organs would be lost against the scene.
    for (uint32_t i = 0; i + 2 < range.index_count; i += 3) {
        Vec3 corners[3], color;
        const GoreVertex *vertex = NULL;
        for (uint32_t corner = 0; corner < 3; corner++) {
            vertex = &mesh->vertices[mesh->indices[range.first_index + i + corner]];
            skin_vertices(SKINNING_PORTABLE, vertex, 1, drawn->skin, &corners[corner], NULL);
        }
        for (int channel = 0; channel < 3; channel++) {
            float linear = range.material->color[channel] * (float)vertex->color[channel] / 255;
            color.raw[channel] = 255 * powf(linear + lightening, 1 / gamma);
        }
        drawn->draw->facet(drawn->draw->context, (const GoreVec3 *)corners,
                           pack_color(color) | 0xFFU);
    }
}

static void name_organ(const DrawnActor *drawn, int index) {
    const Flesh *flesh = drawn->actor->flesh;
    const Inner *inner = &actor_character(drawn->actor)->innards->items[index];
    Vec3 center = m4_point(&drawn->skin[inner->bone], inner->center);
    const FleshHull *hull = flesh->hulls, *end = hull + flesh->hull_count;
    while (hull < end && hull->inner != index) hull++;
    if (hull < end && drawn->actor->type->name[0]) {
        name_with_weight(drawn, center, inner->name, weigh(drawn, hull, inner->name));
    } else {
        debug_draw_callout(drawn, center, organ_name_color, inner->name);
    }
}

void debug_draw_innards(const DrawnActor *drawn) {
    const Flesh *flesh = drawn->actor->flesh;
    const Innards *innards = actor_character(drawn->actor)->innards;
    for (int i = 0; i < flesh->batch_count; i++) {
        const FleshBatch *batch = &flesh->batches[i];
        for (int j = 0; batch->inner && j < batch->range_count; j++)
            draw_range(drawn, batch->mesh, batch->ranges[j]);
    }
    for (int i = 0; drawn->has_labels && i < innards->count; i++) {
        if (flesh->inners & bit(i) && innards->items[i].kind == INNER_ORGAN) name_organ(drawn, i);
    }
}
