// Queries on a measured loft, interpolated between two stations and two spokes.
#include "anatomy/inner/loft/loft.h"

/// Squeezing starts this share of the way to the limit.
static const float SQUEEZE_START = 0.86f;

Vec3 loft_to_body(const Loft *loft, Vec3 local) {
    Vec3 point = v3_add_scaled(loft->origin, loft->across, local.x);
    return v3_add_scaled(v3_add_scaled(point, loft->axis, local.y), loft->front, local.z);
}

Vec3 loft_from_body(const Loft *loft, Vec3 point) {
    Vec3 offset = v3_sub(point, loft->origin);
    return v3(v3_dot(offset, loft->across), v3_dot(offset, loft->axis),
              v3_dot(offset, loft->front));
}

float loft_station_y(const Loft *loft, int station) {
    return loft->length * (float)station / (float)(loft->station_count - 1);
}

int loft_locate(const Loft *loft, float y, float *fraction) {
    float last = (float)(loft->station_count - 1);
    float place = fminf(fmaxf(y / loft->length * last, 0), last);
    int station = (int)fminf(place, last - 1);
    *fraction = place - (float)station;
    return station;
}

Extent station_extent(const Station *station) {
    const float *radii = station->radii;
    float left = radii[0], front = radii[FRONT_SPOKE];
    float right = radii[LOFT_SPOKES / 2], back = radii[3 * LOFT_SPOKES / 4];
    return (Extent){station->center.x + (left - right) / 2, station->center.y + (front - back) / 2,
                    (left + right) / 2, (front + back) / 2};
}

Extent extent_lerp(Extent from, Extent to, float t) {
    return (Extent){glm_lerp(from.x, to.x, t), glm_lerp(from.z, to.z, t),
                    glm_lerp(from.half_width, to.half_width, t),
                    glm_lerp(from.half_depth, to.half_depth, t)};
}

float station_clearance(const Station *station) {
    float least = INFINITY;
    for (int i = 0; i < LOFT_SPOKES; i++) least = fminf(least, station->radii[i]);
    return least;
}

/// A point among the two stations and the two spokes that surround it.
typedef struct Cell {
    const Station *stations[2];
    float station_shares[2];
    int spokes[2];
    float along_spokes[2]; ///< The point is the centre plus this much of each spoke's direction.
    vec2s center;
    float reach;
} Cell;

static Cell find_cell(const Loft *loft, Vec3 local) {
    float t;
    const Station *station = &loft->stations[loft_locate(loft, local.y, &t)];
    Cell cell = {.stations = {station, station + 1}, .station_shares = {1 - t, t}};
    cell.center = glms_vec2_lerp(station[0].center, station[1].center, t);
    vec2s offset = {{local.x - cell.center.x, local.z - cell.center.y}};
    float turns = fmaxf(atan2f(offset.y, offset.x) / (2 * PI) + 1, 0);
    cell.spokes[0] = (int)(turns * LOFT_SPOKES) % LOFT_SPOKES;
    cell.spokes[1] = (cell.spokes[0] + 1) % LOFT_SPOKES;
    vec2s first = loft->spokes[cell.spokes[0]], second = loft->spokes[cell.spokes[1]];
    float area = glms_vec2_cross(first, second);
    cell.along_spokes[0] = fmaxf(glms_vec2_cross(offset, second) / area, 0);
    cell.along_spokes[1] = fmaxf(glms_vec2_cross(first, offset) / area, 0);
    for (int i = 0; i < 2; i++)
        cell.reach += cell.along_spokes[i] / glm_lerp(station[0].safe_radii[cell.spokes[i]],
                                                      station[1].safe_radii[cell.spokes[i]], t);
    return cell;
}

float loft_radial_fraction(const Loft *loft, Vec3 local) {
    return find_cell(loft, local).reach;
}

/// A soft clamp of the radial fraction r: beyond `start` it becomes
/// start + room * e / (room + e), with e = r - start, which rises steadily towards `limit`.
Vec3 loft_confine(const Loft *loft, Vec3 local, float limit) {
    Cell cell = find_cell(loft, local);
    float start = SQUEEZE_START * limit, room = limit - start, excess = cell.reach - start;
    if (excess <= 0) return local;
    float scale = (start + room * excess / (room + excess)) / cell.reach;
    return v3(glm_lerp(cell.center.x, local.x, scale), local.y,
              glm_lerp(cell.center.y, local.z, scale));
}

Influences loft_influences(const Loft *loft, Vec3 local) {
    Cell cell = find_cell(loft, local);
    float outward = fminf(cell.reach, 1), total = cell.along_spokes[0] + cell.along_spokes[1];
    Influences sum = {0};
    for (int i = 0; i < 2; i++) {
        float share = cell.station_shares[i];
        influences_mix(&sum, &cell.stations[i]->core, share * (1 - outward));
        for (int j = 0; j < 2 && total > 0; j++)
            influences_mix(&sum, &cell.stations[i]->skins[cell.spokes[j]],
                           share * outward * cell.along_spokes[j] / total);
    }
    return influences_normalize(&sum) ? sum : cell.stations[0]->core;
}
