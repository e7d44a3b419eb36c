// A tyre has no state. What it carries is the thickness of the track where its last stretch ended,
// so each stretch reads that back from the stain map, and prints it on a little fainter. Lengths
// are in metres.
#include "effects/surface/tire_tracks.h"

#include "effects/surface/stain_brush.h"

enum { RIBS = 3, MOST_BLOCKS = 256 };
/// The most that a tyre holds, as a stain's thickness, and how far it rolls to lose all that.
static const float full_load = 0.6f, track_length = 16;
static const float least_load = 0.03f, least_wetness = 0.3f;
static const float floor_reach = 0.15f; ///< Above and below the points that are given.
// The tread, in tyre widths: ribs that run round it, and a slanted lug on each shoulder.
static const float rib_spacing = 0.17f, rib_radius = 0.06f, block_length = 0.27f;
static const float lug_start = 0.27f, lug_end = 0.44f, lug_radius = 0.075f;
/// A drying tyre prints in patches of this size, which vary its load by this share.
static const float patch_size = 0.35f, patchiness = 0.45f;

/// What a tyre holds, or what it could take from the floor.
typedef struct Load {
    float thickness;
    Vec3 color;
} Load;

static bool find_floor(LevelBlood *level, Vec3 point, Spot *spot) {
    CastHit hit;
    return physics_cast_ray(level->sim->physics, v3_add_scaled(point, level->up, floor_reach),
                            v3_add_scaled(point, level->up, -floor_reach), &hit) &&
           stain_map_spot(&level->map, &hit, spot);
}

static Vec3 rib_point(const Spot *spot, Vec3 across, int rib) {
    return v3_add_scaled(spot->point, across, rib_spacing * ((float)rib - (RIBS - 1) / 2.0f));
}

/// The median of what is under the ribs, so that one stray drop does not load a tyre.
static Load load_under(const StainMap *map, const Spot *spot, Vec3 across) {
    Load most = {0}, median = {0};
    for (int rib = 0; rib < RIBS; rib++) {
        Spot under = *spot;
        under.point = rib_point(spot, across, rib);
        StainSample sample = stain_sample(map, &under);
        Load load = {sample.wetness < least_wetness ? 0 : fminf(sample.thickness, full_load),
                     sample.color};
        if (load.thickness > median.thickness)
            median = load.thickness > most.thickness ? most : load;
        if (load.thickness > most.thickness) most = load;
    }
    return median;
}

/// Prints one block of the tread, from `spot` on by `run`. The ribs never break, since the next
/// stretch reads them.
static void print_block(StainMap *map, const Spot *spot, Vec3 run, Vec3 across, Load load) {
    float width = v3_length(across), share = load.thickness / full_load;
    share = glm_clamp_zo(share + patchiness * (1 - share) * surface_noise(spot->point, patch_size));
    float radius = fmaxf(rib_radius * width * sqrtf(share), 1.25f * TEXEL_SIZE);
    for (int rib = 0; rib < RIBS; rib++) {
        Vec3 from = rib_point(spot, across, rib);
        stain_stroke(map, spot, (Stroke){from, v3_add(from, run), radius, radius, load.thickness},
                     load.color);
    }
    radius = lug_radius * width * sqrtf(share);
    for (int side = -1; side <= 1 && radius > TEXEL_SIZE; side += 2) {
        Vec3 from = v3_add_scaled(spot->point, across, (float)side * lug_start);
        Vec3 to = v3_add_scaled(spot->point, across, (float)side * lug_end);
        Stroke lug = {from, v3_add_scaled(to, run, 0.5f), radius, radius, load.thickness};
        stain_stroke(map, spot, lug, load.color);
    }
}

void tire_track_roll(LevelBlood *level, Vec3 from, Vec3 to, float width, float blood, Vec3 color) {
    Vec3 travel = v3_sub(to, from);
    float length = v3_length(travel);
    if ((blood == 0 && level->map.patches.count == 0) || length < TEXEL_SIZE) return;
    int blocks = (int)glm_clamp(roundf(length / (block_length * width)), 1, MOST_BLOCKS);
    Vec3 stride = v3_scale(travel, 1 / (float)blocks);
    Load load = {blood * full_load, color};
    for (int block = 0; block < blocks; block++) {
        Spot spot;
        if (!find_floor(level, v3_add_scaled(from, stride, (float)block), &spot)) continue;
        Vec3 run = v3_without(spot_direction(&level->map, &spot, stride), spot.normal);
        Vec3 across = v3_scale(v3_direction(v3_cross(spot.normal, run), v3(0, 0, 0)), width);
        Load found = load_under(&level->map, &spot, across);
        // Later blocks start on the print of the one before, which must not undo its loss.
        float loss = full_load * v3_length(stride) / track_length;
        if (found.thickness > load.thickness + loss) load = found;
        load.thickness -= loss;
        if (load.thickness >= least_load) print_block(&level->map, &spot, run, across, load);
    }
}
