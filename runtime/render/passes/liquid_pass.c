// Particles. Clouds are blended into a picture of their own, which is laid over the scene. Blobs
// and splashes are screen-space metaballs: they add up to a field of density, whose contour at 1 is
// then shaded as one wet surface. Sprites are blended straight over both.
#include "render/passes/tile_mask.h"
#include "render/renderer.h"

#include <gore/particle.h>

#include <stdlib.h>
#include <string.h>

static const ProgramFiles blob_files = {"blob_vertex.glsl", "blob_fragment.glsl"};
static const ProgramFiles splash_files = {"splash_vertex.glsl", "splash_fragment.glsl"};
static const ProgramFiles liquid_files = {"strip_vertex.glsl", "liquid_fragment.glsl"};
static const ProgramFiles cloud_files = {"cloud_vertex.glsl", "cloud_fragment.glsl"};
static const ProgramFiles sprite_files = {"sprite_vertex.glsl", "sprite_fragment.glsl"};
static const ProgramFiles cloud_layer_files = {"strip_vertex.glsl", "cloud_layer_fragment.glsl"};

enum {
    QUAD_VERTICES = 6,
    SPLASH_VERTICES = 30 * 5 * QUAD_VERTICES, ///< As splash_vertex.glsl divides it.
    PALETTE_SIZE = 64,
    MAX_RECORD_BYTES = 65536 * sizeof(vec4s), ///< What every GL can hold in a buffer texture.
};

/// In radii, and in pixels: how far the shaders draw beyond a particle.
static const float blob_reach = 2.1f, splash_reach = 1.6f, cloud_reach = 1.3f;
static const float blob_margin = 3, cloud_margin = 4;

typedef struct SortedParticle {
    float ahead;
    uint32_t index;
} SortedParticle;

/// A GoreSprite as sprite_vertex.glsl fetches it.
typedef struct SpriteRecord {
    GoreVec3 position;
    float half_width;
    GoreVec3 stretch;
    float half_height, uv[4], next_uv[2], blend, angle, color[3], opacity, glow[3], additive;
} SpriteRecord;

typedef struct LiquidPass {
    /// Shaders fetch their particles from this. A software rasteriser is slow to start instances.
    GLuint records, record_buffer;
    GLuint palette;
    HeapBuffer order, records_in_order;
    vec4s strips[MAX_TILE_STRIPS];
} LiquidPass;

/// From the liquid's outline to its thickest: red is a quarter of its brightness, green its gloss,
/// and alpha its opacity. The light that a layer passes follows Beer-Lambert: exp(-absorption *
/// thickness).
static GLuint create_palette(void) {
    const float absorption = 3.2f, thin_brightness = 0.85f, thick_brightness = 0.3f,
                thin_opacity = 0.88f;
    float texels[PALETTE_SIZE][4];
    for (int i = 0; i < PALETTE_SIZE; i++) {
        float thickness = (float)i / (PALETTE_SIZE - 1), passed = expf(-absorption * thickness);
        texels[i][0] = glm_lerp(thick_brightness, thin_brightness, passed) / 4;
        texels[i][1] = glm_smoothstep(0, 0.12f, thickness);
        texels[i][2] = 0;
        texels[i][3] = glm_lerp(1, thin_opacity, passed * passed);
    }
    GLuint name;
    glGenTextures(1, &name);
    texture_bind(UNIT_OCCLUSION, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, PALETTE_SIZE, 1, 0, GL_RGBA, GL_FLOAT, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    return name;
}

static bool prepare(GoreRenderer *renderer) {
    if (!renderer->liquid) {
        LiquidPass *pass = render_reallocate(&renderer->context.allocator, NULL, sizeof *pass);
        if (!pass) return render_fail(&renderer->context, GORE_OUT_OF_MEMORY, "out of memory");
        *pass = (LiquidPass){.palette = create_palette()};
        glGenTextures(1, &pass->records);
        glGenBuffers(1, &pass->record_buffer);
        renderer->liquid = pass;
    }
    return view_targets_add_particles(&renderer->context, &renderer->targets);
}

void liquid_pass_destroy(GoreRenderer *renderer) {
    LiquidPass *pass = renderer->liquid;
    if (!pass) return;
    glDeleteTextures(1, &pass->records);
    glDeleteTextures(1, &pass->palette);
    glDeleteBuffers(1, &pass->record_buffer);
    heap_buffer_free(&renderer->context.allocator, &pass->order);
    heap_buffer_free(&renderer->context.allocator, &pass->records_in_order);
    render_reallocate(&renderer->context.allocator, pass, 0);
}

/// Draws `vertices` for each of `count` records.
static bool draw_records(GoreRenderer *renderer, const ProgramFiles *files, const void *records,
                         size_t count, size_t size, int vertices) {
    if (count == 0) return true;
    const LiquidPass *pass = renderer->liquid;
    const Program *program = programs_use_files(&renderer->context, &renderer->programs, files, 0);
    if (!program) return false;
    glUniform1i(glGetUniformLocation(program->name, "records"), UNIT_BONES);
    glUniform1i(glGetUniformLocation(program->name, "field"), UNIT_NORMAL);
    glUniform1i(glGetUniformLocation(program->name, "palette"), UNIT_OCCLUSION);
    glBindBuffer(GL_ARRAY_BUFFER, pass->record_buffer);
    texture_bind(UNIT_BONES, pass->records);
    for (size_t first = 0, most = MAX_RECORD_BYTES / size; first < count; first += most) {
        size_t batch = count - first < most ? count - first : most;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch * size),
                     (const char *)records + first * size, GL_STREAM_DRAW);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, pass->record_buffer);
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)batch * vertices);
    }
    return true;
}

/// Blends premultiplied colour over the scene, and keeps ambient occlusion off what it covers.
static void blend_over_scene(GoreRenderer *renderer) {
    const ViewTargets *targets = &renderer->targets;
    target_bind(
        &(Target){targets->overlay_framebuffer, 0, targets->scene.width, targets->scene.height});
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
}

static bool composite_over_scene(GoreRenderer *renderer, const ProgramFiles *files,
                                 int strip_count) {
    blend_over_scene(renderer);
    bool drawn = draw_records(renderer, files, renderer->liquid->strips, (size_t)strip_count,
                              sizeof(vec4s), QUAD_VERTICES);
    texture_bind(UNIT_COLOR, 0);
    texture_bind(UNIT_NORMAL, 0);
    return drawn;
}

static int farthest_first(const void *left, const void *right) {
    const SortedParticle *a = left, *b = right;
    if (a->ahead != b->ahead) return a->ahead > b->ahead ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

/// The order in which to draw `count` particles, whose positions lie `stride` bytes apart. Null if
/// memory ran out.
static const SortedParticle *sort_by_depth(GoreRenderer *renderer, const GoreVec3 *positions,
                                           size_t stride, uint32_t count) {
    SortedParticle *order =
        render_reserve(&renderer->context, &renderer->liquid->order, count * sizeof *order);
    if (!order) return NULL;
    for (uint32_t i = 0; i < count; i++) {
        GoreVec3 position = *(const GoreVec3 *)((const char *)positions + i * stride);
        float ahead = glms_vec3_dot(vec3_from_public(position), glms_vec3(renderer->view.forward));
        order[i] = (SortedParticle){isnan(ahead) ? 0 : ahead, i};
    }
    qsort(order, count, sizeof *order, farthest_first);
    return order;
}

/// Null if memory ran out.
static const GoreCloud *sort_clouds(GoreRenderer *renderer, const GoreParticleList *list) {
    uint32_t count = list->cloud_count;
    const SortedParticle *order =
        sort_by_depth(renderer, &list->clouds->position, sizeof(GoreCloud), count);
    GoreCloud *sorted = render_reserve(&renderer->context, &renderer->liquid->records_in_order,
                                       count * sizeof *sorted);
    if (!order || !sorted) return NULL;
    for (size_t i = 0; i < count; i++) sorted[i] = list->clouds[order[i].index];
    return sorted;
}

static SpriteRecord record_of(const GoreSprite *sprite) {
    SpriteRecord record = {
        sprite->position,           sprite->half_width,          sprite->stretch,
        sprite->half_height,        .blend = sprite->blend,      .angle = sprite->angle,
        .opacity = sprite->opacity, .additive = sprite->additive};
    memcpy(record.uv, sprite->uv, sizeof record.uv);
    memcpy(record.next_uv, sprite->next_uv, sizeof record.next_uv);
    memcpy(record.color, sprite->color, sizeof record.color);
    memcpy(record.glow, sprite->glow, sizeof record.glow);
    return record;
}

/// Farthest first, with a call for each run of one texture.
static bool draw_sprites(GoreRenderer *renderer, const GoreParticleList *list) {
    uint32_t count = list->sprite_count;
    if (count == 0) return true;
    RenderContext *context = &renderer->context;
    const SortedParticle *order =
        sort_by_depth(renderer, &list->sprites->position, sizeof(GoreSprite), count);
    SpriteRecord *records =
        render_reserve(context, &renderer->liquid->records_in_order, count * sizeof *records);
    if (!order || !records) return false;
    blend_over_scene(renderer);
    for (uint32_t i = 0, run = 0; i < count; i++) {
        const GoreSprite *sprite = &list->sprites[order[i].index];
        if (!sprite->texture)
            return render_fail(context, GORE_INVALID_ARGUMENT, "a sprite's texture is null");
        records[run++] = record_of(sprite);
        if (i + 1 < count && list->sprites[order[i + 1].index].texture == sprite->texture) continue;
        if (!resource_cache_bind_texture(context, &renderer->cache, sprite->texture, UNIT_COLOR) ||
            !draw_records(renderer, &sprite_files, records, run, sizeof *records, QUAD_VERTICES))
            return false;
        run = 0;
    }
    return true;
}

static bool draw_clouds(GoreRenderer *renderer, const GoreParticleList *list) {
    TileMask tiles = {0};
    for (uint32_t i = 0; i < list->cloud_count; i++) {
        const GoreCloud *cloud = &list->clouds[i];
        tile_mask_add(&tiles, &renderer->view, cloud->position, cloud->stretch,
                      cloud->radius * cloud_reach, cloud_margin);
    }
    int strip_count = tile_mask_strips(&tiles, renderer->liquid->strips);
    if (strip_count == 0) return true;
    const GoreCloud *sorted = sort_clouds(renderer, list);
    target_bind(&renderer->targets.clouds);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (!sorted || !draw_records(renderer, &cloud_files, sorted, list->cloud_count, sizeof *sorted,
                                 QUAD_VERTICES))
        return false;
    texture_bind(UNIT_COLOR, renderer->targets.clouds.color);
    return composite_over_scene(renderer, &cloud_layer_files, strip_count);
}

static bool draw_liquid(GoreRenderer *renderer, const GoreParticleList *list) {
    TileMask tiles = {0};
    for (uint32_t i = 0; i < list->blob_count; i++) {
        const GoreBlob *blob = &list->blobs[i];
        tile_mask_add(&tiles, &renderer->view, blob->position, blob->stretch,
                      blob->radius * blob_reach, blob_margin);
    }
    for (uint32_t i = 0; i < list->splash_count; i++) {
        const GoreSplash *splash = &list->splashes[i];
        float length = hypotf(splash->radius, glms_vec3_norm(vec3_from_public(splash->axis)));
        tile_mask_add(&tiles, &renderer->view, splash->position, (GoreVec3){0},
                      length * splash_reach, 0);
    }
    int strip_count = tile_mask_strips(&tiles, renderer->liquid->strips);
    if (strip_count == 0) return true;
    target_bind(&renderer->targets.liquid);
    for (int i = 0; i < 2; i++) glClearBufferfv(GL_COLOR, i, (const float[4]){0});
    glBlendFunc(GL_ONE, GL_ONE);
    if (!draw_records(renderer, &blob_files, list->blobs, list->blob_count, sizeof(GoreBlob),
                      QUAD_VERTICES) ||
        !draw_records(renderer, &splash_files, list->splashes, list->splash_count,
                      sizeof(GoreSplash), SPLASH_VERTICES))
        return false;
    texture_bind(UNIT_NORMAL, renderer->targets.liquid.color);
    texture_bind(UNIT_COLOR, renderer->targets.liquid_tint);
    texture_bind(UNIT_OCCLUSION, renderer->liquid->palette);
    return composite_over_scene(renderer, &liquid_files, strip_count);
}

bool pass_liquid(GoreRenderer *renderer, const GoreDrawList *list) {
    view_targets_resolve(&renderer->targets);
    const GoreParticleList *particles = list->particles;
    if (!particles) return true;
    if ((particles->blob_count && !particles->blobs) ||
        (particles->splash_count && !particles->splashes) ||
        (particles->cloud_count && !particles->clouds) ||
        (particles->sprite_count && !particles->sprites))
        return render_fail(&renderer->context, GORE_INVALID_ARGUMENT,
                           "a list of particles is null");
    if (!prepare(renderer)) return false;
    glBindVertexArray(renderer->empty_vertex_array);
    texture_bind(UNIT_SCENE_DEPTH, renderer->targets.scene_depth);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    bool drawn = draw_clouds(renderer, particles) && draw_liquid(renderer, particles) &&
                 draw_sprites(renderer, particles);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    texture_bind(UNIT_SCENE_DEPTH, 0);
    target_bind(&renderer->targets.scene);
    return drawn;
}
