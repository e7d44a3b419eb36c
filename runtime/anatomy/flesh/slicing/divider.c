// The distance field of a seam, and fitting one to the skin's weights.
//
// With d the distance from a plane and s the share of a point's weight on the bones in front,
//   field = clamp(d, slope * (s - firm_share) / s, slope * (s - (1 - firm_share)) / (1 - s)).
// So skin that plainly follows one side goes there, and the plane decides for the rest. The
// divisors leave d as it is wherever the weights agree with it, so that long edges are cut on the
// plane.
#include "anatomy/flesh/slicing/slicer.h"

/// Skin with this share of its weight on one side's bones goes to that side.
static const float firm_share = 0.88f;
/// Skin with equal shares follows the plane twice this many of the limb's radii either way.
static const float plane_reach = 1.3f;
/// A joint's contour lies within this many of its part's radii from the pivot. Weights that stray
/// further, onto a coat or another limb, must not tilt the plane.
static const float joint_contour_reach = 2.5f;
/// A contour is too ragged to give a normal if it encloses less than this share of a disc's area.
static const float least_roundness = 0.15f;

static float vertex_front_share(const GoreVertex *vertex, const float *bone_shares) {
    float share = 0;
    for (int i = 0; i < GORE_MAX_INFLUENCES && vertex->weights[i] > 0; i++) {
        share += vertex->weights[i] * bone_shares[vertex->bones[i]];
    }
    return share;
}

bool divider_side_is_firm(const Divider *divider, const Wedge *wedge, bool front) {
    if (!divider->bone_shares) return false;
    float share = vertex_front_share(wedge->vertex, divider->bone_shares);
    return (front ? share : 1 - share) > firm_share;
}

float divider_distance(const Divider *divider, const Wedge *wedge) {
    float distance = plane_distance(divider->plane, wedge->posed);
    if (!divider->bone_shares) return distance;
    float share = vertex_front_share(wedge->vertex, divider->bone_shares);
    if (!divider_has_plane(divider)) return share - 0.5f;
    float slope = plane_reach * divider->blend_radius / (firm_share - 0.5f);
    float least = (share - firm_share) * slope / fmaxf(share, FLT_EPSILON);
    float greatest = (share - 1 + firm_share) * slope / fmaxf(1 - share, FLT_EPSILON);
    return glm_clamp(distance, least, greatest) + divider->setback;
}

float divider_bone_distance(const Divider *divider, const Wedge *wedge) {
    // Bones follow the plane within this many radii of the section's centre, and weights beyond.
    const float bone_reach = 1.25f;
    if (!divider->bone_shares || !divider_has_plane(divider))
        return divider_distance(divider, wedge);
    Vec3 offset = v3_sub(wedge->posed, divider->center);
    float distance = plane_distance(divider->plane, wedge->posed);
    // A seam can lie well down a limb, whose bone then runs on behind it along the axis.
    if (distance < 0) offset = v3_without(offset, divider->plane.normal);
    if (v3_length(offset) < bone_reach * divider->radius) return distance + divider->setback;
    float share = vertex_front_share(wedge->vertex, divider->bone_shares);
    // A neck's bones have half shares, and only the plane can tell their sides apart.
    if (divider->kind != SEAM_JOINT) return divider_distance(divider, wedge);
    return (share - 0.5f) * plane_reach * divider->blend_radius / (firm_share - 0.5f);
}

bool triangle_crossing(const Vec3 positions[3], const float distances[3], Vec3 ends[2]) {
    bool crossed = false;
    for (int from = 2, to = 0; to < 3; from = to++) {
        float a = distances[from], b = distances[to];
        if ((a > 0) == (b > 0)) continue;
        ends[b > 0] = v3_lerp(positions[from], positions[to], a / (a - b));
        crossed = true;
    }
    return crossed;
}

void contour_add(Contour *contour, const Vec3 ends[2]) {
    if (contour->length == 0) contour->origin = ends[0], contour->top = ends[0].y;
    Vec3 a = v3_sub(ends[0], contour->origin), b = v3_sub(ends[1], contour->origin);
    Vec3 middle = v3_lerp(a, b, 0.5f);
    float length = v3_distance(a, b);
    contour->area = v3_add_scaled(contour->area, v3_cross(a, b), 0.5f);
    contour->moment = v3_add_scaled(contour->moment, middle, length);
    contour->spread += v3_length_squared(middle) * length;
    contour->length += length;
    contour->top = fmaxf(contour->top, fmaxf(ends[0].y, ends[1].y));
}

Vec3 contour_center(const Contour *contour) {
    return v3_add_scaled(contour->origin, contour->moment, 1 / contour->length);
}

float contour_radius(const Contour *contour) {
    Vec3 mean = v3_scale(contour->moment, 1 / contour->length);
    return sqrtf(fmaxf(contour->spread / contour->length - v3_length_squared(mean), 0));
}

static bool is_round(const Contour *contour) {
    float radius = contour->length > 0 ? contour_radius(contour) : 0;
    return radius > 0 && v3_length(contour->area) > least_roundness * PI * radius * radius;
}

/// The plane's normal is the contour's area vector (Newell's method).
Divider slicer_fit_divider(const Slicer *slicer, int chunk, const float *bone_shares,
                           const Part *joint) {
    const ChunkEditor *editor = &slicer->editor;
    Contour whole = {0}, near = {0};
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (!submesh_is_of(submesh, chunk) || submesh->kind == SUBMESH_PLUG) continue;
        for (uint32_t j = 0; j < submesh->range.index_count; j += 3) {
            Vec3 positions[3], ends[2];
            float shares[3];
            for (uint32_t k = 0; k < 3; k++) {
                const Wedge *wedge = &editor->wedges.items[submesh->wedges[j + k]];
                positions[k] = wedge->posed;
                shares[k] = vertex_front_share(wedge->vertex, bone_shares) - 0.5f;
            }
            if (!triangle_crossing(positions, shares, ends)) continue;
            contour_add(&whole, ends);
            if (joint && v3_distance(ends[0], joint->pivot) < joint_contour_reach * joint->radius)
                contour_add(&near, ends);
        }
    }
    Divider divider = {.bone_shares = bone_shares};
    const Contour *contour = is_round(&near) ? &near : &whole;
    if (!is_round(contour)) {
        if (joint) divider.center = joint->pivot, divider.radius = joint->radius;
        return divider;
    }
    divider.center = contour_center(contour);
    divider.radius = divider.blend_radius = contour_radius(contour);
    divider.plane.normal = v3_direction(contour->area, v3(0, 1, 0));
    divider.plane.offset = v3_dot(divider.plane.normal, divider.center);
    return divider;
}
