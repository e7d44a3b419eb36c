#include "render/passes/item_uniforms.h"

static const float smallest_stain_radius = 0.001f; ///< Metres.

/// 0 for a light that does nothing to the item.
static float light_importance(const GoreLight *light, const GoreDrawItem *item,
                              const FrameView *view) {
    vec3s position = vec3_from_public(light->position);
    float gap = glms_vec3_distance(position, vec3_from_public(item->center)) - item->radius;
    if (!(gap < light->range && light->range > 0) || !frame_view_sees(view, position, light->range))
        return 0;
    gap = fmaxf(gap, 0);
    float from_eye = glms_vec3_distance(position, glms_vec3(view->eye));
    return (light->color[0] + light->color[1] + light->color[2]) / (1 + gap * gap) / (1 + from_eye);
}

void item_uniforms_choose_lights(ItemUniforms *uniforms, const GoreDrawItem *item,
                                 const GoreDrawList *list, const FrameView *view, int most) {
    float importances[MAX_ITEM_LIGHTS] = {0};
    uniforms->light_count = 0;
    for (uint32_t i = 0; i < list->light_count; i++) {
        const GoreLight *light = list->lights[i];
        int weakest = 0;
        for (int slot = 1; slot < most; slot++)
            if (importances[slot] < importances[weakest]) weakest = slot;
        float importance = light_importance(light, item, view);
        if (!(importance > importances[weakest])) continue;
        importances[weakest] = importance;
        uniforms->light_count += weakest == uniforms->light_count;
        vec4s *packed = &uniforms->lights[weakest * VECTORS_PER_LIGHT];
        packed[0] = glms_vec4(vec3_from_public(light->position), 1 / (light->range * light->range));
        packed[1] = (vec4s){{light->color[0], light->color[1], light->color[2], 0}};
    }
}

/// In the layout of wound_volume.glsl.
static void send_wounds(const FrameItem *entry, const Program *program) {
    const WoundTextures *wounds = &entry->wounds;
    float scale = entry->bind_scale, cell = wounds->cell_size * scale;
    texture_bind(UNIT_WOUND_CELLS, wounds->cells);
    texture_bind(UNIT_WOUND_BRICKS, wounds->bricks);
    glUniform4fv(program->wound_origin, 1,
                 glms_vec4(glms_vec3_scale(wounds->origin, scale), cell).raw);
    float inverse_extent[3];
    for (int axis = 0; axis < 3; axis++)
        inverse_extent[axis] = 1 / (cell * GORE_BRICK_SIDE * (float)wounds->size[axis]);
    glUniform3fv(program->wound_scale, 1, inverse_extent);

    const GoreWoundVolume *volume = entry->item->wound_volume;
    glUniform3fv(program->skin_color, 1, volume ? volume->skin_color : GLM_VEC3_ZERO);
    vec4s packed[GORE_MAX_STUMPS][VECTORS_PER_STUMP];
    int count = 0;
    for (; volume && count < GORE_MAX_STUMPS && (uint32_t)count < volume->stump_count; count++) {
        const GoreVolumeStump *stump = &volume->stumps[count];
        packed[count][0] =
            glms_vec4_scale(glms_vec4(vec3_from_public(stump->center), stump->radius), scale);
        packed[count][1] = glms_vec4(vec3_from_public(stump->normal), 0);
    }
    glUniform1i(program->stump_count, count);
    if (count > 0) glUniform4fv(program->stumps, count * VECTORS_PER_STUMP, packed[0][0].raw);
}

static void item_uniforms_send_placement(const FrameItem *entry, const Program *program) {
    const GoreDrawItem *item = entry->item;
    glUniformMatrix4fv(program->placement, 1, GL_FALSE, item->bones[0].m);
    glUniform2i(program->bone_span, entry->first_bone, (GLint)item->bone_count - 1);
    glUniform1f(program->bind_scale, entry->bind_scale);
}

void item_uniforms_send_lights(const ItemUniforms *uniforms, const Program *program) {
    glUniform1i(program->light_count, uniforms->light_count);
    glUniform4fv(program->lights, uniforms->light_count * VECTORS_PER_LIGHT,
                 uniforms->lights[0].raw);
}

/// In the layout of skin_stains.glsl.
static void send_stains(const FrameItem *entry, const Program *program) {
    const GoreDrawItem *item = entry->item;
    int count = item->stain_count < GORE_MAX_STAINS ? (int)item->stain_count : GORE_MAX_STAINS;
    vec4s packed[GORE_MAX_STAINS][VECTORS_PER_STAIN];
    for (int i = 0; i < count; i++) {
        const GoreStain *stain = &item->stains[i];
        vec3s start = glms_vec3_scale(vec3_from_public(stain->start), entry->bind_scale);
        vec3s end = glms_vec3_scale(vec3_from_public(stain->end), entry->bind_scale);
        packed[i][0] =
            glms_vec4(start, fmaxf(stain->radius * entry->bind_scale, smallest_stain_radius));
        packed[i][1] = glms_vec4(glms_vec3_sub(end, start), stain->wetness);
        packed[i][2] = glms_vec4(vec3_from_public(stain->normal), 0);
    }
    glUniform1i(program->stain_count, count);
    glUniform4fv(program->stains, count * VECTORS_PER_STAIN, packed[0][0].raw);
    glUniform3fv(program->stain_color, 1, item->stain_color);
}

/// In the layout of coating.glsl.
static void send_coats(const FrameItem *entry, const Program *program) {
    const GoreDrawItem *item = entry->item;
    int count = item->coat_count < GORE_MAX_COATS ? (int)item->coat_count : GORE_MAX_COATS;
    float scale = entry->bind_scale;
    vec4s packed[GORE_MAX_COATS][VECTORS_PER_COAT];
    for (int i = 0; i < count; i++) {
        const GoreCoat *coat = &item->coats[i];
        packed[i][0] =
            glms_vec4(glms_vec3_scale(vec3_from_public(coat->center), scale), coat->radius * scale);
        packed[i][1] = (vec4s){{coat->color[0], coat->color[1], coat->color[2], coat->amount}};
        packed[i][2] = (vec4s){{coat->kind, coat->opacity, fmaxf(coat->edge * scale, 1e-6f), 0}};
    }
    glUniform1i(program->coat_count, count);
    glUniform4fv(program->coats, count * VECTORS_PER_COAT, packed[0][0].raw);
    glUniform1f(program->xray_depth, item->xray_depth);
}

void item_uniforms_send(const ItemUniforms *uniforms, const FrameItem *entry,
                        const Program *program) {
    const GoreDrawItem *item = entry->item;
    item_uniforms_send_placement(entry, program);
    if (program->features & FEATURE_LEVEL_SURFACE) {
        glUniform3fv(program->mesh_low, 1, entry->mesh.whole.low.raw);
        glUniform3fv(program->mesh_high, 1, entry->mesh.whole.high.raw);
    }
    item_uniforms_send_lights(uniforms, program);
    if (program->features & (FEATURE_BLOODIED | FEATURE_DISTANT_WOUNDS))
        send_stains(entry, program);
    if (program->features & (FEATURE_BLOODIED | FEATURE_CAVITIES | FEATURE_DISTANT_WOUNDS))
        send_wounds(entry, program);
    if (program->features & FEATURE_COATED) send_coats(entry, program);
    glUniform3fv(program->glow, 1, item->glow);
    if (!(program->features & (FEATURES_OF_GORE | FEATURE_DISTANT_WOUNDS))) return;
    glUniform2ui(program->missing_slices, (GLuint)item->missing_slices,
                 (GLuint)(item->missing_slices >> 32));
    glUniform3fv(program->blood_color, 1, item->blood_color);
    glUniform1f(program->melt, item->melt);
    glUniform1f(program->melt_floor, item->melt_floor);
}
