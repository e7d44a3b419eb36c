// Questions put to a measured sleeve.
#include "anatomy/inner/loft/loft.h"

/// Squeezing starts this share of the way to the limit.
static const float SQUEEZE_START = 0.86f;

Vec3 sleeve_to_body(const Sleeve *sleeve, Vec3 local) {
    Vec3 point = v3_add_scaled(sleeve->origin, sleeve->across, local.x);
    return v3_add_scaled(v3_add_scaled(point, sleeve->axis, local.y), sleeve->front, local.z);
}

Vec3 sleeve_from_body(const Sleeve *sleeve, Vec3 point) {
    Vec3 offset = v3_sub(point, sleeve->origin);
    return v3(v3_dot(offset, sleeve->across), v3_dot(offset, sleeve->axis),
              v3_dot(offset, sleeve->front));
}

float sleeve_station_y(const Sleeve *sleeve, int station) {
    return sleeve->length * (float)station / (float)(sleeve->station_count - 1);
}

int sleeve_locate(const Sleeve *sleeve, float y, float *fraction) {
    float last = (float)(sleeve->station_count - 1);
    float place = fminf(fmaxf(y / sleeve->length * last, 0), last);
    int station = (int)fminf(place, last - 1);
    *fraction = place - (float)station;
    return station;
}

Girth station_girth(const Station *station) {
    const float *radii = station->radii;
    float left = radii[0], front = radii[FRONT_SPOKE];
    float right = radii[SLEEVE_SPOKES / 2], back = radii[3 * SLEEVE_SPOKES / 4];
    return (Girth){station->center.x + (left - right) / 2, station->center.y + (front - back) / 2,
                   (left + right) / 2, (front + back) / 2};
}

Girth girth_lerp(Girth from, Girth to, float t) {
    return (Girth){glm_lerp(from.x, to.x, t), glm_lerp(from.z, to.z, t),
                   glm_lerp(from.half_width, to.half_width, t),
                   glm_lerp(from.half_depth, to.half_depth, t)};
}

float station_clearance(const Station *station) {
    float least = INFINITY;
    for (int i = 0; i < SLEEVE_SPOKES; i++) least = fminf(least, station->radii[i]);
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

static Cell find_cell(const Sleeve *sleeve, Vec3 local) {
    float t;
    const Station *station = &sleeve->stations[sleeve_locate(sleeve, local.y, &t)];
    Cell cell = {.stations = {station, station + 1}, .station_shares = {1 - t, t}};
    cell.center = glms_vec2_lerp(station[0].center, station[1].center, t);
    vec2s offset = {{local.x - cell.center.x, local.z - cell.center.y}};
    float turns = fmaxf(atan2f(offset.y, offset.x) / (2 * PI) + 1, 0);
    cell.spokes[0] = (int)(turns * SLEEVE_SPOKES) % SLEEVE_SPOKES;
    cell.spokes[1] = (cell.spokes[0] + 1) % SLEEVE_SPOKES;
    vec2s first = sleeve->spokes[cell.spokes[0]], second = sleeve->spokes[cell.spokes[1]];
    float area = glms_vec2_cross(first, second);
    cell.along_spokes[0] = fmaxf(glms_vec2_cross(offset, second) / area, 0);
    cell.along_spokes[1] = fmaxf(glms_vec2_cross(first, offset) / area, 0);
    for (int i = 0; i < 2; i++)
        cell.reach += cell.along_spokes[i] / glm_lerp(station[0].rooms[cell.spokes[i]],
                                                      station[1].rooms[cell.spokes[i]], t);
    return cell;
}

float sleeve_reach(const Sleeve *sleeve, Vec3 local) {
    return find_cell(sleeve, local).reach;
}

Vec3 sleeve_confine(const Sleeve *sleeve, Vec3 local, float limit) {
    Cell cell = find_cell(sleeve, local);
    float start = SQUEEZE_START * limit, room = limit - start, excess = cell.reach - start;
    if (excess <= 0) return local;
    float scale = (start + room * excess / (room + excess)) / cell.reach;
    return v3(glm_lerp(cell.center.x, local.x, scale), local.y,
              glm_lerp(cell.center.y, local.z, scale));
}

Influences sleeve_influences(const Sleeve *sleeve, Vec3 local) {
    Cell cell = find_cell(sleeve, local);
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
