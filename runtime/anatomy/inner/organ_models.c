// Organs whose shapes come from a designer's model.
//
// An organ has one material. A model with one keeps it, textures and all. Otherwise each of its
// materials becomes a texel of a palette, and its colour textures are baked into the vertices.
#include "anatomy/inner/fitting.h"
#include "base/random.h"
#include "base/text.h"

#include <string.h>

enum { MOST_TRIANGLES = 20000 };         // Every cut of the body goes through them.
static const float organ_density = 1050; ///< kg/m³

static bool is_chosen(const OrganOverride *organ, const Section *section) {
    return !organ->mesh || strcmp(section->name, organ->mesh) == 0;
}

static bool check_sections(const OrganOverride *organ, Error *error) {
    const Model *model = organ->model;
    Suggestion suggestion = {.word = organ->mesh ? organ->mesh : ""};
    uint32_t triangles = 0;
    for (const Section *each = model->sections; each < model->sections + model->section_count;
         each++) {
        if (is_chosen(organ, each)) triangles += each->range.index_count / 3;
        suggestion_consider(&suggestion, each->name);
    }
    if (triangles == 0 && organ->mesh)
        return FAIL(error, GORE_INVALID_ARGUMENT, "%s has no mesh \"%s\"%s", model->path,
                    organ->mesh, suggestion_phrase(&suggestion));
    return (triangles > 0 && triangles <= MOST_TRIANGLES) ||
           FAIL(error, GORE_INVALID_ARGUMENT,
                "organ \"%s\": %s has %u triangles, and needs from 1 to %d", organ->name,
                model->path, triangles, MOST_TRIANGLES);
}

/// Whether all the chosen sections have one material. `*material` receives the first's.
static bool share_material(const OrganOverride *organ, GoreMaterial *material) {
    const Section *first = organ->model->sections, *end = first + organ->model->section_count;
    while (!is_chosen(organ, first)) first++; // check_sections has found one.
    *material = *first->range.material;
    for (const Section *each = first; each < end; each++) {
        if (is_chosen(organ, each) && each->range.material != first->range.material) return false;
    }
    return true;
}

static uint8_t to_byte(float value, float gamma) {
    return (uint8_t)(UINT8_MAX * powf(glm_clamp_zo(value), 1 / gamma) + 0.5f);
}

/// Gives `material` three textures, with a texel for each of the model's sections.
static bool make_palette(Arena *arena, const Model *model, GoreMaterial *material) {
    const float gamma = 2.2f;
    size_t row = 4 * (size_t)model->section_count;
    GoreTexture *textures = ARENA_NEW(arena, GoreTexture, 3);
    uint8_t *colors = ARENA_NEW(arena, uint8_t, 3 * row);
    if (!textures || !colors) return false;
    uint8_t *finishes = colors + row, *glows = finishes + row;
    memset(colors, UINT8_MAX, 3 * row);
    for (int i = 0; i < model->section_count; i++) {
        const GoreMaterial *own = model->sections[i].range.material;
        for (int k = 0; k < 3; k++) {
            colors[4 * i + k] = to_byte(own->color[k], gamma);
            glows[4 * i + k] = to_byte(own->emissive[k], gamma);
        }
        finishes[4 * i + 1] = to_byte(own->roughness, 1);
        finishes[4 * i + 2] = to_byte(own->metallic, 1);
    }
    for (size_t i = 0; i < 3; i++) {
        textures[i] = (GoreTexture){hash_bytes(colors + i * row, row, i + 1),
                                    colors + i * row,
                                    model->section_count,
                                    1,
                                    {.nearest = true}};
    }
    *material = (GoreMaterial){.color = {1, 1, 1, 1},
                               .roughness = 0.5f,
                               .color_texture = &textures[0],
                               .orm_texture = &textures[1],
                               .emissive_texture = &textures[2],
                               .roughness_factor = 1,
                               .metallic_factor = 1,
                               .emissive_factor = {1, 1, 1}};
    return true;
}

static Vec3 texture_color(const GoreTexture *texture, const float uv[2]) {
    if (!texture) return v3(1, 1, 1);
    size_t x = (size_t)((uv[0] - floorf(uv[0])) * (float)(texture->width - 1)),
           y = (size_t)((uv[1] - floorf(uv[1])) * (float)(texture->height - 1));
    const uint8_t *texel = texture->pixels + 4 * (y * (size_t)texture->width + x);
    Vec3 encoded = v3_scale(v3(texel[0], texel[1], texel[2]), 1.0f / UINT8_MAX);
    return glms_vec3_mul(encoded, encoded);
}

/// `numbers` has a zero for each of the model's vertices, and is left so.
static void add_section(ShellBuilder *shells, const Model *model, int index, bool has_palette,
                        uint32_t *numbers) {
    const GoreMeshRange *range = &model->sections[index].range;
    const uint32_t *indices = model->mesh.indices + range->first_index;
    for (uint32_t i = 0; !shells->failed && i < range->index_count; i++) {
        const GoreVertex *source = &model->mesh.vertices[indices[i]];
        const uint8_t *own = source->color;
        ShellVertex vertex = {.position = v3_from_public(source->position),
                              .color = v3_scale(v3(own[0], own[1], own[2]), 1.0f / UINT8_MAX),
                              .uv = {source->uv[0], source->uv[1]}};
        if (has_palette) {
            vertex.color = glms_vec3_mul(vertex.color,
                                         texture_color(range->material->color_texture, source->uv));
            vertex.uv[0] = ((float)index + 0.5f) / (float)model->section_count;
            vertex.uv[1] = 0.5f;
        }
        if (!numbers[indices[i]]) {
            shells->failed |= !ARRAY_PUSH(shells->allocator, &shells->vertices, vertex);
            numbers[indices[i]] = (uint32_t)shells->vertices.count;
        }
        shells->failed |= !ARRAY_PUSH(shells->allocator, &shells->indices, numbers[indices[i]] - 1);
    }
    for (uint32_t i = 0; i < range->index_count; i++) numbers[indices[i]] = 0;
}

InnerInstance *fitting_add_model(Fitting *fitting, const OrganOverride *organ, int part,
                                 Error *error) {
    if (!check_sections(organ, error)) return NULL;
    const Model *model = organ->model;
    GoreMaterial shared;
    bool only = share_material(organ, &shared);
    ShellBuilder *shells = &fitting->shells;
    Tissue *tissue = ARENA_NEW(fitting->lasting, Tissue, 1);
    uint32_t *numbers = ARENA_NEW(&fitting->scratch, uint32_t, model->mesh.vertex_count);
    const char *name = arena_print(fitting->lasting, "gore_inner_%s", organ->name);
    InnerInstance *instance = NULL;
    if (tissue && numbers && name &&
        (only || make_palette(fitting->lasting, model, &tissue->material))) {
        *tissue = (Tissue){INNER_ORGAN, organ_density, only ? shared : tissue->material};
        tissue->material.name = name;
        shells->failed |= !fitting_begin(fitting, organ->name, tissue, part);
        for (int i = 0; i < model->section_count; i++) {
            if (is_chosen(organ, &model->sections[i]))
                add_section(shells, model, i, !only, numbers);
        }
        shells->failed |=
            !ARRAY_PUSH(shells->allocator, &shells->shell_ends, shells->indices.count);
        if (!shells->failed) instance = fitting_end(fitting);
    }
    if (!instance) (void)FAIL_MEMORY(error);
    return instance;
}
