// The bullet-cam's X-ray, and the settings of its post-processing.
#include "render/gl_state.h"
#include "render/renderer.h"

#include <gore/bulletcam.h>

#include <string.h>

typedef struct CinematicPass {
    GLuint bone_buffer, bone_texture;
} CinematicPass;

/// As in xray_common.glsl.
typedef enum Layer {
    LAYER_SKIN,
    LAYER_ORGAN,
    LAYER_BRAIN,
    LAYER_BONE,
    LAYER_BULLET,
    LAYER_CAVITY
} Layer;

enum { CAVITY_SIDES = 24, CAVITY_RINGS = 40, BLUR_TAPS = 20, LOW_QUALITY_BLUR_TAPS = 6 };

static const ProgramFiles item_files = {"xray_vertex.glsl", "xray_fragment.glsl"};
static const ProgramFiles dimming_files = {"screen_vertex.glsl", "xray_dusk_fragment.glsl"};
static const ProgramFiles cavity_files = {"xray_cavity_vertex.glsl", "xray_fragment.glsl"};

/// What is in a body is drawn this much nearer, to clear the skin and limbs before it. Metres.
static const float pull_forward = 0.45f;
/// The shares of their distance from the eye at which skin is drawn, and at least what is in it.
static const float skin_pull = 0.995f, strongest_pull = 0.45f;

static void send_vector(const Program *program, const char *name, GoreVec3 xyz, float w) {
    glUniform4f(glGetUniformLocation(program->name, name), xyz.x, xyz.y, xyz.z, w);
}

static const Program *use_layer(GoreRenderer *renderer, const GoreCinematic *cinematic,
                                Layer layer) {
    const GoreXray *xray = cinematic->xray;
    const Program *program =
        programs_use_files(&renderer->context, &renderer->programs,
                           layer == LAYER_CAVITY ? &cavity_files : &item_files, 0);
    if (!program) return NULL;
    float distance =
        glms_vec3_distance(vec3_from_public(xray->center), glms_vec3(renderer->view.eye));
    float pull = fmaxf(1 - pull_forward * xray->size / fmaxf(distance, 1e-3f), strongest_pull);
    send_vector(program, "xray_window", xray->center, xray->radius);
    send_vector(program, "xray_entry", xray->entry, fmaxf(xray->length, 1e-3f));
    send_vector(program, "xray_axis", cinematic->bullet_direction, xray->depth);
    send_vector(program, "xray_state",
                (GoreVec3){xray->strength, fmaxf(xray->size, 1e-3f),
                           layer == LAYER_SKIN ? skin_pull : pull},
                (float)layer);
    static const GoreXray usual = {.body_color = {0.002f, 0.006f, 0.013f},
                                   .rim_color = {0.16f, 0.42f, 0.7f},
                                   .bone_color = {0.6f, 0.53f, 0.4f}};
    const GoreXray *colors = xray->has_colors ? xray : &usual;
    glUniform3fv(glGetUniformLocation(program->name, "body_color"), 1, colors->body_color);
    glUniform3fv(glGetUniformLocation(program->name, "rim_color"), 1, colors->rim_color);
    glUniform3fv(glGetUniformLocation(program->name, "bone_color"), 1, colors->bone_color);
    if (xray->skin_count + xray->content_count > 0)
        glUniform3fv(program->blood_color, 1,
                     (xray->content_count ? xray->contents : xray->skins)[0]->blood_color);
    return program;
}

/// Whether a range belongs to the layer `wanted`, and if so how exactly it is shaded.
static bool choose_layer(const GoreMaterial *material, Layer wanted, Layer *layer) {
    *layer = wanted;
    if (wanted == LAYER_SKIN) return material->alpha_cutoff <= 0;
    if (wanted == LAYER_BULLET) return true;
    if (material->surface != GORE_SURFACE_ORGAN) return wanted == LAYER_BONE;
    if (material->name && strstr(material->name, "brain")) *layer = LAYER_BRAIN;
    return wanted == LAYER_ORGAN;
}

static bool draw_item(GoreRenderer *renderer, const GoreCinematic *cinematic,
                      const GoreDrawItem *item, Layer wanted) {
    GpuMesh mesh;
    if (!resource_cache_mesh(&renderer->context, &renderer->cache, item->mesh, &mesh)) return false;
    glBindBuffer(GL_ARRAY_BUFFER, renderer->cinematic->bone_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(item->bone_count * sizeof *item->bones), item->bones,
                 GL_STREAM_DRAW);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, renderer->cinematic->bone_buffer);
    glBindVertexArray(mesh.vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.index_buffer);
    for (uint32_t i = 0; i < item->range_count; i++) {
        const GoreMeshRange *range = &item->ranges[i];
        Layer layer;
        if (!choose_layer(range->material, wanted, &layer)) continue;
        const Program *program = use_layer(renderer, cinematic, layer);
        if (!program) return false;
        glUniform2i(program->bone_span, 0, (GLint)item->bone_count - 1);
        glUniform4fv(program->base_color, 1, range->material->color);
        glDrawElements(GL_TRIANGLES, (GLsizei)range->index_count, GL_UNSIGNED_INT,
                       (const void *)(range->first_index * sizeof(uint32_t)));
    }
    return true;
}

/// A depth pre-pass and then colour, so that only a layer's nearest surface is blended in.
static bool draw_layer(GoreRenderer *renderer, const GoreCinematic *cinematic,
                       const GoreDrawItem *const *items, uint32_t count, Layer layer) {
    texture_bind(UNIT_BONES, renderer->cinematic->bone_texture);
    for (int colored = 0; colored < 2; colored++) {
        glColorMask(colored, colored, colored, colored);
        glDepthMask(!colored);
        for (uint32_t i = 0; i < count; i++) {
            if (!draw_item(renderer, cinematic, items[i], layer)) return false;
        }
    }
    return true;
}

/// The cavity and the bullet show through whatever is before them.
static bool draw_wound_channel(GoreRenderer *renderer, const GoreCinematic *cinematic) {
    const GoreXray *xray = cinematic->xray;
    if (!use_layer(renderer, cinematic, LAYER_CAVITY)) return false;
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glBindVertexArray(renderer->empty_vertex_array);
    if (xray->depth > 0)
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (CAVITY_SIDES + 1), CAVITY_RINGS);
    bool drawn = !xray->bullet || draw_item(renderer, cinematic, xray->bullet, LAYER_BULLET);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    return drawn;
}

/// Dims all that has been drawn, so that the body's inside stands out.
static bool dim_surroundings(GoreRenderer *renderer, const GoreXray *xray) {
    const Program *program =
        programs_use_files(&renderer->context, &renderer->programs, &dimming_files, 0);
    if (!program) return false;
    glUniform1f(glGetUniformLocation(program->name, "strength"), xray->strength);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(renderer->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
    return true;
}

static bool draw_xray(GoreRenderer *renderer, const GoreCinematic *cinematic) {
    RenderContext *context = &renderer->context;
    const GoreXray *xray = cinematic->xray;
    if (!renderer->cinematic) {
        renderer->cinematic = render_reallocate(&context->allocator, NULL, sizeof(CinematicPass));
        if (!renderer->cinematic) return render_fail(context, GORE_OUT_OF_MEMORY, "out of memory");
        glGenBuffers(1, &renderer->cinematic->bone_buffer);
        glGenTextures(1, &renderer->cinematic->bone_texture);
    }
    if (!detail_textures_bind_volumes(context, &renderer->details)) return false;
    glDepthFunc(GL_LEQUAL);
    glFrontFace(GL_CCW);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    bool drawn =
        dim_surroundings(renderer, xray) &&
        draw_layer(renderer, cinematic, xray->skins, xray->skin_count, LAYER_SKIN) &&
        draw_layer(renderer, cinematic, xray->contents, xray->content_count, LAYER_ORGAN) &&
        draw_layer(renderer, cinematic, xray->contents, xray->content_count, LAYER_BONE) &&
        draw_wound_channel(renderer, cinematic);
    glDisable(GL_BLEND);
    texture_bind(UNIT_BONES, renderer->items.bone_texture);
    return drawn;
}

static bool set_lens(GoreRenderer *renderer, const GoreCinematic *cinematic) {
    const Program *program = use_post_process(renderer);
    if (!program) return false;
    GLint passes = glGetUniformLocation(program->name, "lens_passes");
    glUniform4i(passes, 0, 0, 0, 0);
    if (!cinematic) return true;
    int taps = renderer->context.quality.high ? BLUR_TAPS : LOW_QUALITY_BLUR_TAPS;
    glUniform4i(passes, cinematic->wake > 0 && cinematic->wake_length > 0,
                cinematic->blur > 0 ? taps : 0, 1, cinematic->scope);
    vec3s tip = glms_vec3_sub(vec3_from_public(cinematic->bullet), glms_vec3(renderer->view.eye));
    GoreVec3 ahead = cinematic->bullet_direction;
    const float *tint = cinematic->tint;
    send_vector(program, "lens_grade",
                (GoreVec3){cinematic->vignette, cinematic->saturation, cinematic->contrast},
                cinematic->blur);
    send_vector(program, "lens_tint", (GoreVec3){tint[0], tint[1], tint[2]},
                cinematic->focus_distance);
    send_vector(program, "wake_tip", (GoreVec3){tip.x, tip.y, tip.z}, cinematic->wake);
    send_vector(program, "wake_axis", (GoreVec3){-ahead.x, -ahead.y, -ahead.z},
                cinematic->wake_length);
    return true;
}

bool pass_cinematic(GoreRenderer *renderer, const GoreDrawList *list) {
    const GoreCinematic *cinematic = list->cinematic;
    return (!cinematic || !cinematic->xray || draw_xray(renderer, cinematic)) &&
           set_lens(renderer, cinematic);
}

void cinematic_pass_destroy(GoreRenderer *renderer) {
    if (!renderer->cinematic) return;
    glDeleteTextures(1, &renderer->cinematic->bone_texture);
    glDeleteBuffers(1, &renderer->cinematic->bone_buffer);
    render_reallocate(&renderer->context.allocator, renderer->cinematic, 0);
}
