// Draws the blood that lies on the level, over the scene, in one call.
#include "render/passes/item_uniforms.h"
#include "render/renderer.h"
#include "render/resources/blood_atlas.h"

/// In the order of the locations in blood_vertex.glsl.
typedef struct BloodVertex {
    vec3s position, normal, across, along;
    float shape_place[2], color_place[2], face_place[2];
} BloodVertex;

typedef struct BloodPass {
    BloodAtlas atlas;
    GLuint vertex_array, buffer;
    HeapBuffer vertices;
    int vertex_count;
    vec3s low, high; ///< Round what is in view.
} BloodPass;

static const ProgramFiles blood_files = {"blood_vertex.glsl", "blood_fragment.glsl"};
/// A patch that spans fewer pixels is not drawn.
static const float fewest_pixels = 1.5f;
/// In patch sizes: no vertex of a patch is farther from its first one, even on a steep surface.
static const float patch_bound_scale = 2.5f;

static bool create_pass(GoreRenderer *renderer) {
    static const GLint sizes[] = {3, 3, 3, 3, 4, 2};
    BloodPass *pass = render_reallocate(&renderer->context.allocator, NULL, sizeof *pass);
    if (!pass) return render_fail(&renderer->context, GORE_OUT_OF_MEMORY, "out of memory");
    *pass = (BloodPass){0};
    renderer->blood = pass;
    glGenVertexArrays(1, &pass->vertex_array);
    glGenBuffers(1, &pass->buffer);
    glBindVertexArray(pass->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    size_t offset = 0;
    for (int i = 0; i < LENGTH_OF(sizes); offset += sizes[i++] * sizeof(float)) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, sizes[i], GL_FLOAT, GL_FALSE, sizeof(BloodVertex),
                              (const void *)offset);
    }
    return true;
}

/// `w` is 1 for a point and 0 for a direction.
static vec3s to_world(const GoreBloodPatch *patch, GoreVec3 v, float w) {
    const float *m = patch->placement->m;
    return (vec3s){{m[0] * v.x + m[4] * v.y + m[8] * v.z + m[12] * w,
                    m[1] * v.x + m[5] * v.y + m[9] * v.z + m[13] * w,
                    m[2] * v.x + m[6] * v.y + m[10] * v.z + m[14] * w}};
}

static bool is_in_view(const FrameView *view, const GoreBloodPatch *patch) {
    vec3s point = to_world(patch, patch->vertices[0].position, 1);
    float pixel = glms_vec3_distance(point, glms_vec3(view->eye)) * view->forward.w;
    return patch->size > fewest_pixels * pixel &&
           frame_view_sees(view, point, patch_bound_scale * patch->size);
}

static void write_vertices(BloodPass *pass, const GoreBloodPatch *patch, BloodVertex *vertices) {
    const float margin = (float)GORE_BLOOD_SHAPE_MARGIN / GORE_BLOOD_SHAPE_SIZE;
    const float half_node = 0.5f / GORE_BLOOD_COLOR_SIZE;
    const uint32_t cell[2] = {patch->slot % ATLAS_COLUMNS, patch->slot / ATLAS_COLUMNS};
    const float cells[2] = {ATLAS_COLUMNS, (float)pass->atlas.rows};
    const vec3s axes[2] = {vec3_from_public(patch->across), vec3_from_public(patch->along)};
    BloodVertex vertex = {.across = to_world(patch, patch->across, 0),
                          .along = to_world(patch, patch->along, 0)};
    for (uint32_t v = 0; v < patch->vertex_count; v++) {
        const GoreBloodVertex *source = &patch->vertices[v];
        vertex.position = to_world(patch, source->position, 1);
        vertex.normal = to_world(patch, source->normal, 0);
        for (int i = 0; i < 2; i++) {
            float metres = glms_vec3_dot(vec3_from_public(source->position), axes[i]);
            float start = glms_vec3_dot(vec3_from_public(patch->corner), axes[i]);
            float share = (metres - start) / patch->size;
            vertex.face_place[i] = metres;
            vertex.shape_place[i] =
                ((float)cell[i] + glm_lerp(margin, 1 - margin, share)) / cells[i];
            vertex.color_place[i] =
                ((float)cell[i] + glm_lerp(half_node, 1 - half_node, share)) / cells[i];
        }
        vertices[v] = vertex;
    }
    pass->low = glms_vec3_minv(pass->low, vertex.position);
    pass->high = glms_vec3_maxv(pass->high, vertex.position);
}

static bool check_patches(RenderContext *context, const GoreBloodList *blood,
                          uint32_t *slot_count) {
    for (uint32_t i = 0; i < blood->patch_count; i++) {
        const GoreBloodPatch *patch = blood->patches ? blood->patches[i] : NULL;
        if (!patch || !patch->shape || !patch->colors || !patch->placement || !patch->vertices)
            return render_fail(context, GORE_INVALID_ARGUMENT,
                               "blood.patches[%u] is null, or has a null array", i);
        if (patch->slot >= GORE_MAX_BLOOD_PATCHES || !patch->vertex_count ||
            patch->vertex_count % 3)
            return render_fail(context, GORE_INVALID_ARGUMENT,
                               "blood.patches[%u] has a bad slot or vertex_count", i);
        if (patch->slot >= *slot_count) *slot_count = patch->slot + 1;
    }
    return true;
}

bool pass_blood_maps(GoreRenderer *renderer, const GoreDrawList *list) {
    RenderContext *context = &renderer->context;
    if (!list->blood) return true;
    uint32_t slot_count = 0;
    if (!check_patches(context, list->blood, &slot_count) ||
        (!renderer->blood && !create_pass(renderer)) ||
        !blood_atlas_fit(context, &renderer->blood->atlas, slot_count))
        return false;
    BloodPass *pass = renderer->blood;
    pass->vertex_count = 0;
    pass->low = glms_vec3_fill(INFINITY);
    pass->high = glms_vec3_fill(-INFINITY);
    for (uint32_t i = 0; i < list->blood->patch_count; i++) {
        const GoreBloodPatch *patch = list->blood->patches[i];
        if (!is_in_view(&renderer->view, patch)) continue;
        size_t count = (size_t)pass->vertex_count + patch->vertex_count;
        BloodVertex *vertices = render_reserve(context, &pass->vertices, count * sizeof *vertices);
        if (!vertices) return false;
        blood_atlas_update(&pass->atlas, patch);
        write_vertices(pass, patch, vertices + pass->vertex_count);
        pass->vertex_count = (int)count;
    }
    return true;
}

static bool use_program(GoreRenderer *renderer, const GoreDrawList *list) {
    const BloodPass *pass = renderer->blood;
    vec3s middle = glms_vec3_center(pass->low, pass->high);
    GoreDrawItem extent = {.center = {middle.x, middle.y, middle.z},
                           .radius = glms_vec3_distance(middle, pass->high)};
    ItemUniforms uniforms;
    item_uniforms_choose_lights(&uniforms, &extent, list, &renderer->view,
                                renderer->context.quality.item_lights);
    const Program *program =
        programs_use_files(&renderer->context, &renderer->programs, &blood_files, 0);
    if (program) item_uniforms_send_lights(&uniforms, program);
    return program != NULL;
}

/// Pools mirror the scene. A multisampled one is resolved early, which gives a copy to read.
static void bind_reflected_scene(const ViewTargets *targets) {
    if (!targets->multisample_framebuffer) return;
    view_targets_resolve(targets);
    glBindFramebuffer(GL_FRAMEBUFFER, targets->multisample_framebuffer);
    texture_bind(UNIT_COLOR, targets->scene.color);
    texture_bind(UNIT_SCENE_DEPTH, targets->scene_depth);
}

bool pass_blood(GoreRenderer *renderer, const GoreDrawList *list) {
    const BloodPass *pass = renderer->blood;
    if (!list->blood || !pass->vertex_count) return true;
    if (!use_program(renderer, list)) return false;
    bind_reflected_scene(&renderer->targets);
    glBindVertexArray(pass->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(pass->vertex_count * sizeof(BloodVertex)),
                 pass->vertices.memory, GL_STREAM_DRAW);
    // The second colour is what the blood lets through of the surface under it.
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_SRC1_COLOR, GL_ZERO, GL_ONE);
    glDrawArrays(GL_TRIANGLES, 0, pass->vertex_count);
    glBlendFunc(GL_ONE, GL_ZERO);
    glDisable(GL_BLEND);
    texture_bind(UNIT_COLOR, 0);
    texture_bind(UNIT_SCENE_DEPTH, 0);
    return true;
}

void blood_pass_destroy(GoreRenderer *renderer) {
    BloodPass *pass = renderer->blood;
    if (!pass) return;
    blood_atlas_destroy(&renderer->context, &pass->atlas);
    glDeleteBuffers(1, &pass->buffer);
    glDeleteVertexArrays(1, &pass->vertex_array);
    heap_buffer_free(&renderer->context.allocator, &pass->vertices);
    render_reallocate(&renderer->context.allocator, pass, 0);
}
