// The passes that draw items: into the shadow maps, and the scene.
#include "render/renderer.h"

#include "render/gl_state.h"
#include "render/passes/item_material.h"
#include "render/passes/item_substance.h"
#include "render/passes/item_uniforms.h"
#include "render/resources/level_patterns.h"

/// The shadow maps' depth bias against acne: in depth slopes, and in least depth steps.
static const float shadow_slope_bias = 1, shadow_constant_bias = 2;
/// The same, to keep a decal in front of its surface.
static const float decal_slope_bias = -1, decal_constant_bias = -4;

typedef struct ItemPass {
    ProgramKind kind;
    mat4s to_clip;
    const GoreDrawList *list;
    int cascade; ///< For shadows.
    bool blends; ///< It draws only what is translucent.
} ItemPass;

/// Items that are drawn in one call for each range: the first, and where the others' bones lie.
typedef struct Instances {
    const FrameItem *first;
    GLint bone_offsets[MAX_INSTANCES];
    int count;
} Instances;

/// The features that decide where a range is and which of its pixels exist.
static uint32_t shape_features(const FrameItem *entry, const DrawRange *draw) {
    const GoreMaterial *material = draw->range.material;
    // A rigid item is skinned to its one bone, which saves a program; the level's has its own
    // anyway.
    bool is_level = entry->item->bone_count == 1 && level_pattern(material->surface);
    uint32_t features = is_level ? 0 : FEATURE_SKINNED;
    if (material->alpha_cutoff > 0 || material->blended)
        features |= FEATURE_ALPHA_CUTOFF | (material->color_texture ? FEATURE_COLOR_TEXTURE : 0);
    if (draw->shading == WOUND_SHADING_CAVITY && !is_inner_tissue(material->surface))
        features |= FEATURE_CAVITIES;
    if (entry->item->melt > 0) features |= FEATURE_MELTING;
    if (entry->dissolves) features |= FEATURE_COATED;
    return features;
}

static uint32_t shading_features(const GoreDrawItem *item, const DrawRange *draw) {
    uint32_t features = material_features(draw->range.material);
    bool is_distant = draw->shading == WOUND_SHADING_DISTANT;
    if (item->coat_count && !is_distant) features |= FEATURE_COATED;
    // A coated body is soon wounded too, so the two share a program.
    bool is_bloodied = draw->shading != WOUND_SHADING_NONE || item->stain_count ||
                       (item->coat_count && item->xray_depth == 0);
    if (!is_bloodied || features & FEATURE_TISSUE) return features;
    // Beside the cost of wounds a few more lookups are little, and most models then share one
    // program.
    if (!(features & FEATURE_LEVEL_SURFACE))
        features |= FEATURE_COLOR_TEXTURE | FEATURE_NORMAL_TEXTURE | FEATURE_EMISSIVE_TEXTURE;
    return features | (is_distant ? FEATURE_DISTANT_WOUNDS : FEATURE_BLOODIED);
}

/// Behind a cavity, it is the body's far side that stops the sun.
static bool needs_back_faces(ProgramKind kind, const FrameItem *entry,
                             const GoreMaterial *material) {
    if (material->double_sided || entry->item->melt > 0 || entry->dissolves ||
        (substance_is_open(entry->item) && material->surface == GORE_SURFACE_PLAIN))
        return true;
    return kind != PROGRAM_ITEM && entry->shading == WOUND_SHADING_CAVITY &&
           !is_inner_tissue(material->surface);
}

static void draw_triangles(GoreRenderer *renderer, const Instances *instances,
                           const DrawRange *draw, int level) {
    bool simpler = level > 0 && draw->lods.index_buffer;
    uint32_t first = simpler ? draw->lods.first_index[level] : draw->range.first_index;
    uint32_t count = simpler ? draw->lods.index_count[level] : draw->range.index_count;
    if (count == 0) return;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER,
                 simpler ? draw->lods.index_buffer : instances->first->mesh.index_buffer);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT,
                            (const void *)(first * sizeof(uint32_t)), instances->count);
    renderer->counts.draw_calls++;
    renderer->counts.triangles += count / 3 * (uint32_t)instances->count;
}

/// A shadow needs no more detail than its texels can show.
static int level_in_pass(const RenderContext *context, const ItemPass *pass,
                         const FrameItem *entry) {
    if (pass->kind != PROGRAM_SHADOW) return entry->level;
    const QualitySettings *quality = &context->quality;
    float texel = 2 * quality->cascade_radii[pass->cascade] / (float)quality->shadow_size;
    int level = frame_item_level(entry, texel);
    // A distant item takes one level coarser still: the self-shadowing errors are too small to see.
    int least =
        entry->level + (entry->level >= FIRST_DISTANT_LEVEL && entry->level + 1 < LOD_COUNT);
    return level > least ? level : least;
}

static bool is_range_in_pass(const ItemPass *pass, const GoreMaterial *material) {
    if (pass->blends) return material->blended;
    if (material->decal) return false;
    return pass->kind != PROGRAM_ITEM || !material->blended || material->color[3] >= OPAQUE_ALPHA;
}

static bool draw_instances(GoreRenderer *renderer, const ItemPass *pass,
                           const Instances *instances) {
    RenderContext *context = &renderer->context;
    const FrameItem *entry = instances->first;
    const GoreDrawItem *item = entry->item;
    ItemUniforms uniforms;
    uniforms.light_count = 0;
    if (pass->kind == PROGRAM_ITEM)
        item_uniforms_choose_lights(&uniforms, item, pass->list, &renderer->view,
                                    context->quality.item_lights);
    glBindVertexArray(entry->mesh.vertex_array);
    glFrontFace(entry->mirrored ? GL_CW : GL_CCW);

    const DrawRange *first = &renderer->items.draw_ranges[entry->first_draw_range], *bound = NULL;
    GLuint program_with_uniforms = 0;
    int level = level_in_pass(context, pass, entry);
    for (const DrawRange *draw = first; draw < first + entry->draw_range_count; draw++) {
        const GoreMaterial *material = draw->range.material;
        uint32_t features = shape_features(entry, draw);
        if (!is_range_in_pass(pass, material)) continue;
        if (pass->kind == PROGRAM_ITEM) features |= shading_features(item, draw);
        if (pass->kind == PROGRAM_ITEM && substance_is_drawn(item, material, features))
            features |= FEATURE_SUBSTANCE;
        // The level fills most of the picture, so even an empty loop over lights shows in its cost.
        if (features & FEATURE_LEVEL_SURFACE && !uniforms.light_count) features |= FEATURE_SUN_ONLY;
        if (pass->blends) features |= FEATURE_BLENDED;
        bool two_sided = needs_back_faces(pass->kind, entry, material);
        if (!bound || bound->range.material != material || bound->shading != draw->shading) {
            bound = draw;
            const Program *program =
                programs_use(context, &renderer->programs, pass->kind, features);
            if (!program || !material_bind(renderer, program, material, item->tint) ||
                (pass->kind == PROGRAM_ITEM && !substance_bind(renderer, program, entry, material)))
                return false;
            bool is_split = pass->kind == PROGRAM_ITEM && material->blended;
            float opaque_from = material->decal ? FLT_MAX : OPAQUE_ALPHA;
            glUniform1f(program->alpha_cutoff, is_split ? opaque_from : material->alpha_cutoff);
            if (program->name != program_with_uniforms) {
                glUniformMatrix4fv(program->to_clip, 1, GL_FALSE, &pass->to_clip.m00);
                item_uniforms_send(&uniforms, entry, program);
                glUniform1iv(program->bone_offsets, instances->count, instances->bone_offsets);
                program_with_uniforms = program->name;
            }
            gl_set_enabled(GL_CULL_FACE, !two_sided || pass->blends);
        }
        if (pass->blends &&
            two_sided) { // The back of a visor or a head of hair lies behind its front.
            glCullFace(GL_FRONT);
            draw_triangles(renderer, instances, draw, level);
            glCullFace(GL_BACK);
        }
        draw_triangles(renderer, instances, draw, level);
    }
    return true;
}

static bool is_in_pass(const ItemPass *pass, const FrameItem *entry) {
    if (pass->kind == PROGRAM_SHADOW)
        return !entry->item->shadowless && entry->cascades >> pass->cascade & 1;
    return entry->visible;
}

static bool is_near_a_light(const GoreRenderer *renderer, const ItemPass *pass,
                            const FrameItem *entry) {
    if (pass->kind != PROGRAM_ITEM) return false;
    ItemUniforms uniforms;
    item_uniforms_choose_lights(&uniforms, entry->item, pass->list, &renderer->view, 1);
    return uniforms.light_count > 0;
}

/// Draws `first` and those chained to it. One that a light reaches has uniforms of its own.
static bool draw_instance_group(GoreRenderer *renderer, const ItemPass *pass, int first) {
    const FrameItem *items = renderer->items.items;
    Instances group = {0};
    for (int i = first; i >= 0; i = items[i].next_instance) {
        if (!is_in_pass(pass, &items[i])) continue;
        renderer->counts.visible_items += pass->kind == PROGRAM_ITEM;
        if (is_near_a_light(renderer, pass, &items[i])) {
            if (!draw_instances(renderer, pass, &(Instances){&items[i], {0}, 1})) return false;
            continue;
        }
        if (group.count == 0) group.first = &items[i];
        group.bone_offsets[group.count++] = items[i].first_bone - group.first->first_bone;
        if (group.count < MAX_INSTANCES) continue;
        if (!draw_instances(renderer, pass, &group)) return false;
        group.count = 0;
    }
    return group.count == 0 || draw_instances(renderer, pass, &group);
}

static bool draw_items(GoreRenderer *renderer, const ItemPass *pass) {
    for (int i = 0; i < renderer->items.count; i++)
        if (!renderer->items.items[i].is_later_instance && !draw_instance_group(renderer, pass, i))
            return false;
    return true;
}

bool pass_shadows(GoreRenderer *renderer, const GoreDrawList *list) {
    const QualitySettings *quality = &renderer->context.quality;
    const float farthest = 1;
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(shadow_slope_bias, shadow_constant_bias);
    glViewport(0, 0, quality->shadow_size, quality->shadow_size);
    for (int cascade = 0; cascade < quality->cascade_count; cascade++) {
        glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadows.framebuffers[cascade]);
        glClearBufferfv(GL_DEPTH, 0, &farthest);
        ItemPass pass = {PROGRAM_SHADOW, frame_view_cascade_matrix(&renderer->view, cascade), list,
                         cascade, false};
        if (!draw_items(renderer, &pass)) return false;
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
    return true;
}

bool pass_clear(GoreRenderer *renderer) {
    const ViewTargets *targets = &renderer->targets;
    const float farthest = 1;
    target_bind(&targets->scene);
    if (targets->multisample_framebuffer)
        glBindFramebuffer(GL_FRAMEBUFFER, targets->multisample_framebuffer);
    glClearBufferfv(GL_DEPTH, 0, &farthest);
    texture_bind(UNIT_SHADOW, renderer->shadows.depths);
    glBindSampler(UNIT_SHADOW, renderer->shadows.comparison_sampler);
    texture_bind(UNIT_SHADOW_DEPTH, renderer->shadows.depths);
    return true;
}

bool pass_items(GoreRenderer *renderer, const GoreDrawList *list) {
    bool drawn = draw_items(
        renderer, &(ItemPass){PROGRAM_ITEM, renderer->view.view_projection, list, 0, false});
    glDisable(GL_CULL_FACE);
    return drawn;
}

bool pass_decals(GoreRenderer *renderer, const GoreDrawList *list) {
    const ItemPass pass = {PROGRAM_ITEM, renderer->view.view_projection, list, 0, true};
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(decal_slope_bias, decal_constant_bias);
    bool drawn = true;
    for (int i = 0; drawn && i < renderer->items.count; i++) {
        const FrameItem *entry = &renderer->items.items[i];
        if (entry->visible && entry->is_decal)
            drawn = draw_instances(renderer, &pass, &(Instances){entry, {0}, 1});
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    return drawn;
}

bool pass_blended_items(GoreRenderer *renderer, const GoreDrawList *list) {
    const ItemPass pass = {PROGRAM_ITEM, renderer->view.view_projection, list, 0, true};
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    bool drawn = true;
    for (int i = renderer->items.count - 1; drawn && i >= 0; i--) {
        const FrameItem *entry = &renderer->items.items[i];
        if (entry->visible && entry->has_blended && !entry->is_decal)
            drawn = draw_instances(renderer, &pass, &(Instances){entry, {0}, 1});
    }
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    return drawn;
}
