#include "effects/particles/particle_styles.h"

#include "assets/pictures.h"
#include "base/math.h"
#include "base/text.h"

#include <string.h>

static int index_of(const ParticleStyles *styles, const char *name) {
    for (int i = 0; i < styles->styles.count; i++)
        if (strcmp(styles->styles.items[i].name, name) == 0) return i;
    return NO_STYLE;
}

int styles_find(const ParticleStyles *styles, const char *name, Error *error) {
    int index = index_of(styles, name);
    if (index != NO_STYLE && !styles->styles.items[index].withdrawn) return index;
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < styles->styles.count; i++) {
        const ParticleStyle *style = &styles->styles.items[i];
        if (!style->withdrawn) suggestion_consider(&suggestion, style->name);
    }
    error_format(error, GORE_NOT_FOUND, "unknown particles \"%s\"%s", name,
                 suggestion_phrase(&suggestion));
    return NO_STYLE;
}

static void release_files(ParticleStyle *style, Assets *assets) {
    assets_release_model(assets, style->texture);
    debris_clear(&style->debris, assets);
}

static bool take_files(ParticleStyle *style, Assets *assets, Error *error) {
    GoreParticleDef *def = &style->def;
    const char *texture = def->look == GORE_PARTICLE_SPRITE ? def->texture : NULL;
    const char *model = def->look == GORE_PARTICLE_MESH ? def->model : NULL;
    def->texture = def->model = NULL;
    if (texture) style->texture = assets_picture(assets, texture, error);
    if (texture) return style->texture != NULL;
    return !model || debris_load(&style->debris, assets, model, def->separate, error);
}

static void refresh_files(ParticleStyle *style, Assets *assets) {
    assets_refresh_picture(assets, &style->texture);
    const ModelAsset *model = style->debris.model;
    Debris fresh;
    Error ignored;
    if (!model || !model->outdated ||
        !debris_load(&fresh, assets, model->model->path, style->def.separate, &ignored))
        return;
    debris_clear(&style->debris, assets);
    style->debris = fresh;
}

/// Takes over its files. There must be room for one more.
static void put(ParticleStyles *styles, Assets *assets, const ParticleStyle *style) {
    int index = index_of(styles, style->name);
    if (index != NO_STYLE) release_files(&styles->styles.items[index], assets);
    styles->styles.items[index == NO_STYLE ? styles->styles.count++ : index] = *style;
}

bool styles_set(ParticleStyles *styles, Assets *assets, const char *name,
                const GoreParticleDef *def, Error *error) {
    size_t length = strlen(name);
    if (length == 0 || length >= NAME_CAPACITY) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "particles need a name of 1 to %d characters",
                    NAME_CAPACITY - 1);
    }
    if (!ARRAY_RESERVE(assets->allocator, &styles->styles, styles->styles.count + 1))
        return FAIL_MEMORY(error);
    ParticleStyle style = {.def = *def,
                           .shard_material = {"shard", .color = {1, 1, 1, 1},
                                              .metallic = def->metallic,
                                              .roughness = def->roughness}};
    if (!take_files(&style, assets, error)) return false;
    memcpy(style.name, name, length + 1);
    put(styles, assets, &style);
    return true;
}

bool styles_prepare(ParticleStyles *styles, const GoreAllocator *allocator,
                    const ParticleStyles *declared) {
    return ARRAY_RESERVE(allocator, &styles->styles, styles->styles.count + declared->styles.count);
}

void styles_adopt(ParticleStyles *styles, Assets *assets, ParticleStyles *declared) {
    for (int i = 0; i < styles->styles.count; i++) {
        ParticleStyle *style = &styles->styles.items[i];
        style->withdrawn = style->from_script;
        if (!style->from_script) refresh_files(style, assets);
    }
    for (int i = 0; i < declared->styles.count; i++) {
        declared->styles.items[i].from_script = true;
        put(styles, assets, &declared->styles.items[i]);
    }
    declared->styles.count = 0;
}

void styles_free(ParticleStyles *styles, Assets *assets) {
    for (int i = 0; i < styles->styles.count; i++) release_files(&styles->styles.items[i], assets);
    ARRAY_FREE(assets->allocator, &styles->styles);
}

float curve_at(const GoreCurve *curve, float share) {
    float place = glm_clamp_zo(share) * (float)(curve->count - 1);
    uint32_t before = (uint32_t)place, after = before + 1 < curve->count ? before + 1 : before;
    return glm_lerp(curve->values[before], curve->values[after], place - (float)before);
}
