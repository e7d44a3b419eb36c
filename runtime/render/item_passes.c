#include "render/renderer.h"

#include "render/gl_state.h"
#include "render/item_uniforms.h"
#include "render/level_patterns.h"

typedef struct ItemPass {
    ProgramKind kind;
    mat4s to_clip;
    const GoreDrawList *list;
} ItemPass;

static bool is_innard(GoreSurface surface) {
    return surface == GORE_SURFACE_BONE || surface == GORE_SURFACE_MARROW ||
           surface == GORE_SURFACE_ORGAN;
}

static uint32_t skinning_features(const FrameItem *entry) {
    if (entry->item->bone_count == 1) return 0;
    return FEATURE_SKINNED | (entry->mesh.eight_influences ? FEATURE_EIGHT_INFLUENCES : 0);
}

/// The features that decide where a run is and which of its pixels exist.
static uint32_t shape_features(const FrameItem *entry, const Run *run) {
    const GoreMaterial *material = run->range.material;
    uint32_t features = skinning_features(entry);
    if (material->alpha_cutoff > 0)
        features |= FEATURE_ALPHA_CUTOFF | (material->color_texture ? FEATURE_COLOR_TEXTURE : 0);
    if (run->damage == DAMAGE_CAVITY && !is_innard(material->surface)) features |= FEATURE_CAVITIES;
    if (entry->item->melt > 0) features |= FEATURE_MELTING;
    return features;
}

static uint32_t shading_features(const GoreDrawItem *item, const Run *run) {
    const GoreMaterial *material = run->range.material;
    uint32_t features = material->color_texture ? FEATURE_COLOR_TEXTURE : 0;
    if (material->surface == GORE_SURFACE_FLESH || is_innard(material->surface))
        return features | FEATURE_TISSUE;
    if (level_pattern(material->surface))
        features |= FEATURE_LEVEL_SURFACE;
    else if (material->normal_texture)
        features |= FEATURE_NORMAL_TEXTURE;
    if (run->damage != DAMAGE_NONE) features |= FEATURE_BLOODIED;
    if (item->stain_count) features |= FEATURE_STAINED;
    return features;
}

/// Changes `color` to what lies between the accents, so that the surface's mean stays as asked.
static bool set_level_surface(GoreRenderer *renderer, const Program *program, GoreSurface surface,
                              float color[3]) {
    const LevelTexture *texture =
        detail_textures_bind_level(&renderer->context, &renderer->details, surface);
    if (!texture) return false;
    const LevelPattern *pattern = level_pattern(surface);
    float luminance = glm_luminance(color), share = texture->accent_share, accent[3];
    for (int i = 0; i < 3; i++) {
        accent[i] = fminf(pattern->accent_color[i] * luminance, color[i] / share);
        color[i] = (color[i] - share * accent[i]) / (1 - share);
    }
    glUniform4f(program->level_accent, accent[0], accent[1], accent[2], pattern->accent_roughness);
    glUniform2f(program->level_pattern, 1 / pattern->repeat, pattern->grime);
    return true;
}

static bool set_material(GoreRenderer *renderer, const Program *program,
                         const GoreMaterial *material, const float tint[3]) {
    RenderContext *context = &renderer->context;
    float color[4] = {material->color[0] * tint[0], material->color[1] * tint[1],
                      material->color[2] * tint[2], material->color[3]};
    if (program->features & FEATURE_COLOR_TEXTURE &&
        !resource_cache_bind_texture(context, &renderer->cache, material->color_texture,
                                     UNIT_COLOR))
        return false;
    if (program->features & FEATURE_NORMAL_TEXTURE &&
        !resource_cache_bind_texture(context, &renderer->cache, material->normal_texture,
                                     UNIT_NORMAL))
        return false;
    if (program->features & FEATURE_LEVEL_SURFACE &&
        !set_level_surface(renderer, program, material->surface, color))
        return false;
    if (program->features & FEATURES_OF_GORE &&
        !detail_textures_bind_volumes(context, &renderer->details))
        return false;
    glUniform4fv(program->base_color, 1, color);
    glUniform3fv(program->emissive, 1, material->emissive);
    glUniform1f(program->metallic, material->metallic);
    glUniform1f(program->roughness, material->roughness);
    glUniform1f(program->alpha_cutoff, material->alpha_cutoff);
    glUniform1i(program->surface_kind, material->surface);
    return true;
}

/// Behind a cavity, it is the body's far side that stops the sun.
static bool needs_back_faces(ProgramKind kind, const FrameItem *entry,
                             const GoreMaterial *material) {
    if (material->double_sided || entry->item->melt > 0) return true;
    return kind != PROGRAM_ITEM && entry->cavity_count && !is_innard(material->surface);
}

static void item_draw_range(const GoreMeshRange *range) {
    glDrawElements(GL_TRIANGLES, (GLsizei)range->index_count, GL_UNSIGNED_INT,
                   (const void *)(range->first_index * sizeof(uint32_t)));
}

static bool draw_item(GoreRenderer *renderer, const ItemPass *pass, const FrameItem *entry) {
    RenderContext *context = &renderer->context;
    const GoreDrawItem *item = entry->item;
    ItemUniforms uniforms;
    uniforms.light_count = 0;
    item_uniforms_pack_wounds(&uniforms, entry);
    if (pass->kind == PROGRAM_ITEM)
        item_uniforms_choose_lights(&uniforms, item, pass->list, &renderer->view,
                                    context->quality.item_lights);
    glBindVertexArray(entry->mesh.vertex_array);
    glFrontFace(entry->mirrored ? GL_CW : GL_CCW);

    const Run *runs = &renderer->items.runs[entry->first_run], *prepared = NULL;
    GLuint informed_program = 0;
    for (const Run *run = runs; run < runs + entry->run_count; run++) {
        const GoreMaterial *material = run->range.material;
        uint32_t features = shape_features(entry, run);
        if (pass->kind == PROGRAM_CROSSINGS && !(features & FEATURE_CAVITIES)) continue;
        if (pass->kind == PROGRAM_ITEM) features |= shading_features(item, run);
        if (pass->kind == PROGRAM_ITEM && item->glow[0] + item->glow[1] + item->glow[2] > 0)
            features |= FEATURE_GLOWING;
        if (uniforms.light_count) features |= FEATURE_POINT_LIGHTS;
        if (!prepared || prepared->range.material != material || prepared->damage != run->damage) {
            prepared = run;
            const Program *program =
                programs_use(context, &renderer->programs, pass->kind, features);
            if (!program || !set_material(renderer, program, material, item->tint)) return false;
            if (program->name != informed_program) {
                glUniformMatrix4fv(program->to_clip, 1, GL_FALSE, &pass->to_clip.m00);
                item_uniforms_send(&uniforms, entry, program);
                informed_program = program->name;
            }
            gl_switch(GL_CULL_FACE, !needs_back_faces(pass->kind, entry, material));
        }
        item_draw_range(&run->range);
    }
    return true;
}

bool pass_shadows(GoreRenderer *renderer, const GoreDrawList *list) {
    const QualitySettings *quality = &renderer->context.quality;
    const float farthest = 1;
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    glViewport(0, 0, quality->shadow_size, quality->shadow_size);
    for (int cascade = 0; cascade < quality->cascade_count; cascade++) {
        glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadows.framebuffers[cascade]);
        glClearBufferfv(GL_DEPTH, 0, &farthest);
        ItemPass pass = {PROGRAM_SHADOW, frame_view_cascade_matrix(&renderer->view, cascade), list};
        for (int i = 0; i < renderer->items.count; i++) {
            const FrameItem *entry = &renderer->items.items[i];
            if (entry->item->shadowless) continue;
            if (entry->cascades >> cascade & 1 && !draw_item(renderer, &pass, entry)) return false;
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
    return true;
}

bool pass_crossings(GoreRenderer *renderer, const GoreDrawList *list) {
    if (!renderer->items.cavities_visible) return true;
    ViewTargets *targets = &renderer->targets;
    if (!view_targets_bind_extra(&renderer->context, targets, &targets->crossings, GL_RGBA32F))
        return false;
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    ItemPass pass = {PROGRAM_CROSSINGS, renderer->view.view_projection, list};
    for (int i = 0; i < renderer->items.count; i++) {
        const FrameItem *entry = &renderer->items.items[i];
        if (entry->visible && entry->cavity_count && !draw_item(renderer, &pass, entry))
            return false;
    }
    glDisable(GL_BLEND);
    texture_bind(UNIT_CROSSINGS, targets->crossings.color);
    return true;
}

bool pass_items(GoreRenderer *renderer, const GoreDrawList *list) {
    const ViewTargets *targets = &renderer->targets;
    const float farthest = 1;
    target_bind(&targets->scene);
    if (targets->sampled_framebuffer)
        glBindFramebuffer(GL_FRAMEBUFFER, targets->sampled_framebuffer);
    glClearBufferfv(GL_DEPTH, 0, &farthest);
    texture_bind(UNIT_SHADOW, renderer->shadows.depths);
    glBindSampler(UNIT_SHADOW, renderer->shadows.comparing_sampler);
    texture_bind(UNIT_SHADOW_DEPTH, renderer->shadows.depths);
    ItemPass pass = {PROGRAM_ITEM, renderer->view.view_projection, list};
    for (int i = 0; i < renderer->items.count; i++) {
        const FrameItem *entry = &renderer->items.items[i];
        if (entry->visible && !draw_item(renderer, &pass, entry)) return false;
    }
    glDisable(GL_CULL_FACE);
    return true;
}
