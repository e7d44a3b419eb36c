// The renderer's parts, and the passes that make a frame, in the order that they run.
#pragma once

#include "render/frame_items.h"
#include "render/resources/detail_textures.h"
#include "render/resources/programs.h"
#include "render/resources/render_targets.h"

struct GoreRenderer {
    RenderContext context;
    bool has_gl_objects;
    bool ready; ///< False if creation failed.
    Programs programs;
    ResourceCache cache;
    DetailTextures details;
    ViewTargets targets;
    ShadowTargets shadows;
    FrameItems items;
    FrameView view;
    bool over_host;
    GoreDrawCounts counts;
    GLuint view_buffer;
    GLuint empty_vertex_array;
    GLuint streak_vertex_array, streak_buffer;
    HeapBuffer streak_copies;
    // Each of these is made by its pass when first needed.
    struct BloodPass *blood;
    struct LiquidPass *liquid;
    struct CinematicPass *cinematic;
};

/// Runs every pass. The list and the view have been checked, and GL's state reset.
bool renderer_draw_frame(GoreRenderer *renderer, const GoreDrawList *list, const GoreViewDef *view);
bool renderer_preload(GoreRenderer *renderer, const GoreRendererPreloadDef *def,
                      const GoreViewDef *view);

/// This pass and the other two for a host do nothing unless the view is `over_host`.
bool pass_copy_host(GoreRenderer *renderer, const GoreViewDef *view);
bool pass_shadows(GoreRenderer *renderer, const GoreDrawList *list);
/// Uploads the textures and vertices of the blood that lies on the level.
bool pass_blood_maps(GoreRenderer *renderer, const GoreDrawList *list);
/// Starts the scene, which the passes up to post-processing add to.
bool pass_clear(GoreRenderer *renderer);
bool pass_host_backdrop(GoreRenderer *renderer, const GoreViewDef *view);
bool pass_items(GoreRenderer *renderer, const GoreDrawList *list);
bool pass_sky(GoreRenderer *renderer);
bool pass_decals(GoreRenderer *renderer, const GoreDrawList *list);
/// Blood that lies on surfaces.
bool pass_blood(GoreRenderer *renderer, const GoreDrawList *list);
/// The translucent parts of hair and glass, farthest item first.
bool pass_blended_items(GoreRenderer *renderer, const GoreDrawList *list);
/// X-rays, and the grading that post-processing applies.
bool pass_cinematic(GoreRenderer *renderer, const GoreDrawList *list);
/// Particles, and blood in the air.
bool pass_liquid(GoreRenderer *renderer, const GoreDrawList *list);
bool pass_streaks(GoreRenderer *renderer, const GoreDrawList *list);
/// Adds ambient occlusion and anti-aliasing, and delivers the picture.
bool pass_post_process(GoreRenderer *renderer, const GoreViewDef *view);
bool pass_host_depth(GoreRenderer *renderer, const GoreViewDef *view);

static inline const Program *use_post_process(GoreRenderer *renderer) {
    return programs_use(&renderer->context, &renderer->programs, PROGRAM_POST_PROCESS,
                        renderer->over_host ? FEATURE_OVER_HOST : 0);
}

void blood_pass_destroy(GoreRenderer *renderer);
void liquid_pass_destroy(GoreRenderer *renderer);
void cinematic_pass_destroy(GoreRenderer *renderer);
