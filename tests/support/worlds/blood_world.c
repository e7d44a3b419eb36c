#include "tests/support/worlds/blood_world.h"

#include "world/world_state.h"

#include <string.h>

GoreWorld *blood_world_open(const GoreAllocator *allocator) {
    GoreWorldDef def = gore_world_def();
    def.allocator = *allocator;
    def.search_paths = (const char *[]){"content/models"};
    def.search_path_count = 1;
    GoreWorld *world = NULL;
    assert_int_equal(gore_world_create(&def, &world), GORE_OK);
    world->scenery.camera = camera_looking(v3(0, 1.6f, 2), v3(0, -0.6f, -1), 1);
    world->scenery.has_camera = true;
    return world;
}

GoreBodyId blood_world_add_box(GoreWorld *world, Vec3 center, Vec3 size, Quat rotation) {
    GoreBodyDef def = gore_body_def();
    def.position = v3_to_public(center);
    def.extents = v3_to_public(size);
    def.rotation = quat_to_public(rotation);
    GoreBodyId body;
    assert_int_equal(gore_body_create(world, &def, &body), GORE_OK);
    return body;
}

void blood_world_run(GoreWorld *world, float seconds) {
    for (long i = lroundf(seconds * TICKS_IN_A_SECOND); i > 0; i--) gore_world_tick(world);
}

void blood_world_spill(GoreWorld *world, Vec3 position, Vec3 velocity, float litres) {
    GoreBleedDef def = gore_bleed_def();
    def.position = v3_to_public(position);
    def.velocity = v3_to_public(velocity);
    def.volume = litres;
    assert_int_equal(gore_world_bleed(world, &def), GORE_OK);
}

void blood_world_pour(GoreWorld *world, Vec3 position, float litres, float seconds) {
    long ticks = lroundf(seconds * TICKS_IN_A_SECOND);
    for (long i = 0; i < ticks; i++) {
        blood_world_spill(world, position, v3(0, 0, 0), litres / (float)ticks);
        gore_world_tick(world);
    }
}

double blood_world_total(GoreWorld *world) {
    const GoreBloodTotals *totals = gore_world_blood_totals(world);
    return totals->airborne + totals->running + totals->pooled + totals->on_actors +
           totals->settled + totals->lost;
}

/// Finds the point of the patch's triangles that is at `x` and `y` metres from its corner.
static bool find_on_patch(const GoreBloodPatch *patch, float x, float y, Vec3 *point) {
    for (const GoreBloodVertex *v = patch->vertices; v < patch->vertices + patch->vertex_count;
         v += 3) {
        float across[3], along[3], weights[3], sum = 0;
        for (int i = 0; i < 3; i++) {
            Vec3 offset = v3_sub(v3_from_public(v[i].position), v3_from_public(patch->corner));
            across[i] = v3_dot(offset, v3_from_public(patch->across)) - x;
            along[i] = v3_dot(offset, v3_from_public(patch->along)) - y;
        }
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3, k = (i + 2) % 3;
            sum += weights[i] = across[j] * along[k] - across[k] * along[j];
        }
        if (sum == 0 || weights[0] / sum < 0 || weights[1] / sum < 0 || weights[2] / sum < 0)
            continue;
        *point = v3(0, 0, 0);
        for (int i = 0; i < 3; i++)
            *point = v3_add_scaled(*point, v3_from_public(v[i].position), weights[i] / sum);
        Mat4 placement;
        memcpy(&placement, patch->placement, sizeof placement);
        *point = m4_point(&placement, *point);
        return true;
    }
    return false;
}

static void measure_patch(const GoreBloodPatch *patch, Vec3 low, Vec3 high, ShownBlood *shown) {
    enum { MARGIN = GORE_BLOOD_SHAPE_MARGIN, SPAN = GORE_BLOOD_SHAPE_SIZE - 2 * MARGIN };
    const size_t last_node = GORE_BLOOD_COLOR_SIZE - 1;
    float texel = patch->size / SPAN;
    for (size_t y = 0; y < SPAN; y++)
        for (size_t x = 0; x < SPAN; x++) {
            Vec3 point;
            if (patch->shape[4 * ((y + MARGIN) * GORE_BLOOD_SHAPE_SIZE + x + MARGIN)] < 128 ||
                !find_on_patch(patch, ((float)x + 0.5f) * texel, ((float)y + 0.5f) * texel,
                               &point) ||
                !glms_vec3_eqv(point, v3_max(v3_min(point, high), low)))
                continue;
            size_t node = y * last_node / SPAN * GORE_BLOOD_COLOR_SIZE + x * last_node / SPAN;
            shown->area += texel * texel;
            shown->wetness += texel * texel * (float)patch->colors[4 * node + 3] / 255;
            shown->bounds = bounds_include(shown->bounds, point);
        }
}

ShownBlood blood_world_shown(GoreWorld *world, Vec3 low, Vec3 high) {
    ShownBlood shown = {.bounds = bounds_empty()};
    const GoreBloodList *blood = gore_world_draw_list(world)->blood;
    for (uint32_t i = 0; blood && i < blood->patch_count; i++)
        measure_patch(blood->patches[i], low, high, &shown);
    if (shown.area > 0) shown.wetness /= shown.area;
    return shown;
}
