// The face and the hands are the likeliest to be bare. Each gets the median colour of its
// triangles, by area, which ignores eyes, lips and nails.
#include "anatomy/grid/skin_color.h"

#include "base/math.h"
#include "model/materials/texture_baking.h"

enum { LEVELS = 64 };
/// For a body that is masked and gloved.
static const Vec3 usual_skin = {{0.42f, 0.25f, 0.17f}};

/// The area that has each level of each channel. Levels go as the square root of the light.
typedef struct Histogram {
    float areas[3][LEVELS];
    float total;
} Histogram;

static int texel_at(float place, int size) {
    float share = place - floorf(place);
    return share >= 0 && share < 1 ? (int)(share * (float)size) % size : 0;
}

static void count_color(Histogram *histogram, const GoreMaterial *material,
                        const GoreVertex *corners[3], float area) {
    const GoreTexture *texture = material->color_texture;
    const uint8_t *texel = NULL;
    if (texture) {
        int x = texel_at((corners[0]->uv[0] + corners[1]->uv[0] + corners[2]->uv[0]) / 3,
                         texture->width);
        int y = texel_at((corners[0]->uv[1] + corners[1]->uv[1] + corners[2]->uv[1]) / 3,
                         texture->height);
        texel = texture->pixels + 4 * ((size_t)y * (size_t)texture->width + (size_t)x);
    }
    for (int channel = 0; channel < 3; channel++) {
        float value = material->color[channel] * (float)corners[0]->color[channel] / UINT8_MAX;
        if (texel) value *= srgb_to_linear((float)texel[channel] / UINT8_MAX);
        histogram->areas[channel][(int)(sqrtf(fminf(fmaxf(value, 0), 1)) * (LEVELS - 1) + 0.5f)] +=
            area;
    }
    histogram->total += area;
}

static Vec3 median(const Histogram *histogram) {
    Vec3 color;
    for (int channel = 0; channel < 3; channel++) {
        int level = 0;
        float below = histogram->areas[channel][0];
        while (below < histogram->total / 2 && level < LEVELS - 1)
            below += histogram->areas[channel][++level];
        color.raw[channel] = (float)(level * level) / ((LEVELS - 1) * (LEVELS - 1));
    }
    return color;
}

/// Human skin of any shade is redder than it is green, and no bluer.
static bool is_human_skin(Vec3 color) {
    return color.x > 0.04f && color.y < 0.85f * color.x && color.y > 0.3f * color.x &&
           color.z < 1.05f * color.y && color.z > 0.12f * color.x;
}

Vec3 skin_color_guess(const Anatomy *anatomy) {
    if (anatomy->kind != BODY_HUMANOID) return v3(0, 0, 0);
    const float least_forwardness = 0.6f; // The cosine, for a triangle of the face.
    const GoreMesh *mesh = &anatomy->mesh;
    int head = anatomy_part_named(anatomy, "head");
    int left = anatomy_part_named(anatomy, "left_hand");
    int right = anatomy_part_named(anatomy, "right_hand");
    Histogram face = {0}, hands = {0};
    for (int section = 0; section < anatomy->section_count; section++) {
        GoreMeshRange range = anatomy->sections[section].range;
        const uint32_t *indices = mesh->indices + range.first_index;
        for (uint32_t i = 0; i + 2 < range.index_count; i += 3) {
            const GoreVertex *corners[3];
            for (uint32_t k = 0; k < 3; k++) corners[k] = &mesh->vertices[indices[i + k]];
            int part = anatomy->bone_parts[corners[0]->bones[0]];
            if (part != head && part != left && part != right) continue;
            Vec3 first = v3_from_public(corners[0]->position);
            Vec3 normal = v3_cross(v3_sub(v3_from_public(corners[1]->position), first),
                                   v3_sub(v3_from_public(corners[2]->position), first));
            float area = v3_length(normal);
            if (part != head && !anatomy->sections[section].rigid) {
                count_color(&hands, range.material, corners, area);
            } else if (part == head && normal.z > least_forwardness * area &&
                       first.y < anatomy->parts[head].center.y) {
                count_color(&face, range.material, corners, area);
            }
        }
    }
    Vec3 of_face = median(&face), of_hands = median(&hands);
    if (is_human_skin(of_face)) return of_face;
    // Where the two agree, it is the creature's own colour.
    const float most_difference = 0.45f;
    if (v3_distance(of_face, of_hands) < most_difference * v3_length(of_face)) return of_face;
    return is_human_skin(of_hands) ? of_hands : usual_skin;
}
