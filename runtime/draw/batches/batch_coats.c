// Coats, worked out at each vertex. What darkens the skin multiplies its colour; what lightens it
// is a copy of its triangles, blended or added. The numbers are artwork.
#include "body/wounds/coats.h"
#include "draw/batches/batcher.h"
#include "effects/surface/blood_drop.h"

#include <string.h>

/// The sum of an item's coats at one vertex.
typedef struct Coating {
    float amounts[COAT_KIND_COUNT];
    Vec3 paints[COAT_KIND_COUNT]; ///< Colours, premultiplied by the amounts.
    float patches;                ///< Noise from 0 to 1.
} Coating;

/// What the coats make of a vertex.
typedef struct CoatLook {
    Vec3 multiplier;
    float alpha;
    Vec3 ice, light;
    float frozen;
} CoatLook;

typedef struct VertexColor {
    uint8_t color[4];
} VertexColor;

static const float patch_size = 0.08f; ///< Metres.

static Coating coating_at(const GoreDrawItem *item, const GoreVertex *vertex) {
    Vec3 place = v3_from_public(vertex->position);
    Coating sum = {.patches =
                       glm_clamp(0.5f + 0.6f * surface_noise(place, patch_size), 0.02f, 0.98f)};
    for (uint32_t i = 0; i < item->coat_count; i++) {
        const GoreCoat *coat = &item->coats[i];
        bool is_rigid = item->bone_count == 1;
        float share = is_rigid ? (float)(item->bone_coats[0] >> i & 1U) : 0;
        for (int k = 0; !is_rigid && k < GORE_MAX_INFLUENCES && vertex->weights[k] > 0; k++)
            share += vertex->weights[k] * (float)(item->bone_coats[vertex->bones[k]] >> i & 1U);
        float cover = fminf(share, 1) * coat_cover(coat, place);
        sum.amounts[coat->kind] = glm_lerp(sum.amounts[coat->kind], coat->amount, cover);
        sum.paints[coat->kind] =
            v3_lerp(sum.paints[coat->kind], v3_scale(color_of(coat->color), coat->amount), cover);
    }
    return sum;
}

static Vec3 multiplier_of(const Coating *sum, GoreCoatKind kind) {
    return glms_vec3_adds(sum->paints[kind], 1 - sum->amounts[kind]);
}

static CoatLook look_of(const Coating *sum, bool is_tissue) {
    const float *amounts = sum->amounts;
    float burnt = amounts[GORE_COAT_CHAR], solid = 1 - amounts[GORE_COAT_XRAY];
    float left = sum->patches - amounts[GORE_COAT_DISSOLVE];
    CoatLook look = {.multiplier = glms_vec3_fill(solid * glm_lerp(1, 0.03f, sqrtf(burnt))),
                     .alpha = amounts[GORE_COAT_DISSOLVE] > 0 ? glm_clamp_zo(0.5f + 4 * left) : 1,
                     .frozen = amounts[GORE_COAT_FROST] * solid * (is_tissue ? 0.97f : 0.75f)};
    if (!is_tissue) {
        look.multiplier = glms_vec3_mul(look.multiplier, multiplier_of(sum, GORE_COAT_TINT));
        look.multiplier = glms_vec3_mul(look.multiplier, multiplier_of(sum, GORE_COAT_WET));
    }
    Vec3 hue = v3_scale(sum->paints[GORE_COAT_FROST], 1 / fmaxf(amounts[GORE_COAT_FROST], 1e-4f));
    look.ice = v3_lerp(hue, glms_vec3_fill(0.85f), sum->patches * sum->patches);
    float embers = 0.4f * (1 - burnt) + 0.1f * glm_smoothstep(0.65f, 0.95f, sum->patches);
    look.light = v3_scale(sum->paints[GORE_COAT_GLOW], 0.4f);
    look.light = v3_add_scaled(look.light, sum->paints[GORE_COAT_CHAR], embers);
    look.light = v3_add_scaled(look.light, sum->paints[GORE_COAT_DISSOLVE],
                               glm_smoothstep(-0.15f, 0, -left));
    look.light = v3_add_scaled(v3_scale(look.light, solid), sum->paints[GORE_COAT_XRAY], 0.02f);
    return look;
}

/// Adds a copy of the solid batch's triangles that show anything of `colors`, just off its surface.
static void add_film(Batcher *batcher, const Batch *solid, GoreBatchKind kind,
                     const VertexColor *colors) {
    const BindMesh *bind = solid->bind;
    Batch *film = NULL;
    for (const uint32_t *at = bind->indices; at < bind->indices + bind->index_count; at += 3) {
        if (!(colors[at[0]].color[3] | colors[at[1]].color[3] | colors[at[2]].color[3])) continue;
        if (!film) {
            film = batch_begin(batcher, solid->entry.key, kind, art_white(batcher));
            if (!film || !batch_reserve(batcher, film, bind->vertex_count, bind->index_count))
                return;
        }
        for (int k = 0; k < 3; k++) film->indices[film->shown.index_count++] = at[k];
    }
    if (!film) return;
    film->shown.actor = solid->shown.actor;
    film->shown.double_sided = false;
    for (uint32_t i = 0; i < bind->vertex_count; i++) {
        GoreBatchVertex vertex = solid->vertices[i];
        vertex.position = v3_to_public(v3_add_scaled(v3_from_public(vertex.position),
                                                     v3_from_public(vertex.normal), 2 * MARK_LIFT));
        memcpy(vertex.color, colors[i].color, sizeof vertex.color);
        film->vertices[film->shown.vertex_count++] = vertex;
    }
}

/// Encodes light as its hue, with its strength in alpha.
static void encode_light(Vec3 light, float alpha, uint8_t bytes[4]) {
    float strength = fmaxf(glms_vec3_max(light), 1e-6f);
    art_encode(v3_scale(light, 1 / strength), alpha * sqrtf(fminf(strength, 1)), bytes);
}

/// Bones and organs glow, in front of the skin.
static void show_through_skin(const Batcher *batcher, const GoreDrawItem *item, Batch *batch) {
    const float nearest_share = 0.6f, brightness = 0.6f;
    const float *own = batch->shown.material->color;
    batch->shown.kind = GORE_BATCH_GLOW;
    batch->shown.double_sided = false;
    for (uint32_t i = 0; i < batch->shown.vertex_count; i++) {
        GoreBatchVertex *vertex = &batch->vertices[i];
        Coating sum = coating_at(item, &item->mesh->vertices[batch->bind->sources[i]]);
        Vec3 place = v3_from_public(vertex->position);
        float share = item->xray_depth / fmaxf(v3_distance(place, batcher->eye), 1e-4f);
        vertex->position = v3_to_public(v3_lerp(place, batcher->eye, fminf(share, nearest_share)));
        encode_light(glms_vec3_mul(sum.paints[GORE_COAT_XRAY], color_of(own)), brightness * own[3],
                     vertex->color);
    }
}

void item_add_coats(Batcher *batcher, const GoreDrawItem *item, Batch *solid) {
    if (item->xray_depth > 0) {
        show_through_skin(batcher, item, solid);
        return;
    }
    uint32_t count = solid->bind->vertex_count;
    VertexColor *ice = ARENA_RAW(&batcher->item_scratch, VertexColor, 2 * count + 1);
    batcher->failed |= !ice;
    if (!ice) return;
    VertexColor *light = ice + count;
    const GoreMaterial *material = solid->shown.material;
    for (uint32_t i = 0; i < count; i++) {
        Coating sum = coating_at(item, &item->mesh->vertices[solid->bind->sources[i]]);
        CoatLook look = look_of(&sum, surface_is_tissue(material->surface));
        uint8_t *color = solid->vertices[i].color;
        for (int k = 0; k < 3; k++)
            color[k] = (uint8_t)fminf((float)color[k] * sqrtf(look.multiplier.raw[k]), UINT8_MAX);
        color[3] = (uint8_t)((float)color[3] * look.alpha);
        if (look.alpha < 1 && solid->shown.alpha_cutoff == 0) solid->shown.alpha_cutoff = 0.5f;
        float shown = look.alpha >= 0.5f;
        art_encode(look.ice, look.frozen * shown, ice[i].color);
        encode_light(look.light, shown * (glms_vec3_max(look.light) > 1e-3f), light[i].color);
    }
    // Copies of hair and leaves would show the whole cards that they are cut out of.
    if (material->alpha_cutoff > 0 || material->blended) return;
    add_film(batcher, solid, GORE_BATCH_DECAL, ice);
    add_film(batcher, solid, GORE_BATCH_GLOW, light);
}
