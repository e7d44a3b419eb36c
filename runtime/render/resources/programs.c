#include "render/resources/programs.h"

#include <gore/draw_list.h>

#include <stdio.h>
#include <string.h>

static const ProgramFiles program_files[] = {
    [PROGRAM_ITEM] = {"item_vertex.glsl", "item_fragment.glsl"},
    [PROGRAM_SHADOW] = {"item_vertex.glsl", "shadow_fragment.glsl"},
    [PROGRAM_SKY] = {"screen_vertex.glsl", "sky_fragment.glsl"},
    [PROGRAM_STREAK] = {"streak_vertex.glsl", "streak_fragment.glsl"},
    [PROGRAM_OCCLUSION] = {"screen_vertex.glsl", "occlusion_fragment.glsl"},
    [PROGRAM_OCCLUSION_BLUR] = {"screen_vertex.glsl", "occlusion_blur_fragment.glsl"},
    [PROGRAM_POST_PROCESS] = {"screen_vertex.glsl", "finish_fragment.glsl"},
    [PROGRAM_UPSCALE] = {"screen_vertex.glsl", "stretch_fragment.glsl"},
};

static const char *const sampler_names[UNIT_COUNT] = {
    [UNIT_COLOR] = "color_texture",
    [UNIT_NORMAL] = "normal_texture",
    [UNIT_ORM] = "orm_texture",
    [UNIT_EMISSIVE] = "emissive_texture",
    [UNIT_BONES] = "bone_rows",
    [UNIT_SHADOW] = "shadow_map",
    [UNIT_SHADOW_DEPTH] = "shadow_depths",
    [UNIT_CLOUDS] = "cloud_noise",
    [UNIT_LUMPS] = "lump_noise",
    [UNIT_CELLS] = "cell_noise",
    [UNIT_WOUND_CELLS] = "wound_cells",
    [UNIT_WOUND_BRICKS] = "wound_bricks",
    [UNIT_LAYER_0] = "layer_texture_0",
    [UNIT_LAYER_0 + 1] = "layer_texture_1",
    [UNIT_LAYER_0 + 2] = "layer_texture_2",
    [UNIT_LAYER_3] = "layer_texture_3",
    [UNIT_SCENE_DEPTH] = "scene_depth",
    [UNIT_OCCLUSION] = "occlusion",
    [UNIT_BLOOD] = "blood_map",
    [UNIT_BLOOD_COLOR] = "blood_color_map",
    [UNIT_HOST_COLOR] = "host_color",
    [UNIT_HOST_DEPTH] = "host_depth",
};

enum { PREAMBLE_CAPACITY = 2048 };

static void write_preamble(const QualitySettings *quality, const Program *program,
                           char preamble[PREAMBLE_CAPACITY]) {
#define FEATURE_NAME(name) #name,
    static const char *const feature_names[] = {FEATURES(FEATURE_NAME)};
    int length = snprintf(
        preamble, PREAMBLE_CAPACITY,
        "#version 330 core\n#define HIGH_QUALITY %d\n#define LIT %d\n"
        // Features that make no programs of their own, which a host's shaders may test.
        "#define EIGHT_INFLUENCES 1\n#define GLOWING 0\n"
        "#define STAINED BLOODIED\n#define POINT_LIGHTS (SUN_ONLY == 0)\n"
        "#define CASCADE_COUNT %d\n#define SHADOW_SIZE %d.0\n"
        "#define MAX_LIGHTS %d\n#define MAX_STUMPS %d\n#define MAX_STAINS %d\n"
        "#define MAX_COATS %d\n#define MAX_LAYERS %d\n"
        "#define SURFACE_FLESH %d\n#define SURFACE_BONE %d\n"
        "#define SURFACE_MARROW %d\n#define SURFACE_ORGAN %d\n"
        "#define GAP_STEPS %d.0\n#define DEPTH_STEPS %d.0\n#define MAX_INSTANCES %d\n",
        quality->high, program->files == &program_files[PROGRAM_ITEM], quality->cascade_count,
        quality->shadow_size, quality->item_lights, GORE_MAX_STUMPS, GORE_MAX_STAINS,
        GORE_MAX_COATS, GORE_MAX_SUBSTANCE_LAYERS, GORE_SURFACE_FLESH, GORE_SURFACE_BONE,
        GORE_SURFACE_MARROW, GORE_SURFACE_ORGAN, GORE_GAP_STEPS, GORE_DEPTH_STEPS, MAX_INSTANCES);
    for (int i = 0; i < FEATURE_COUNT; i++)
        length += snprintf(preamble + length, (size_t)(PREAMBLE_CAPACITY - length),
                           "#define %s %u\n", feature_names[i], program->features >> i & 1);
}

static bool attach_shader(RenderContext *context, GLuint program, GLenum stage,
                          const ShaderSource *source) {
    HeapBuffer joined = {0};
    const char *text = source_join(context, source, &joined);
    if (!text) return false;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    heap_buffer_free(&context->allocator, &joined);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[4 * sizeof context->message] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || source_fail(context, source, log);
}

static bool link_stages(RenderContext *context, const Program *program, const ShaderSource *vertex,
                        const ShaderSource *fragment) {
    if (!attach_shader(context, program->name, GL_VERTEX_SHADER, vertex) ||
        !attach_shader(context, program->name, GL_FRAGMENT_SHADER, fragment))
        return false;
    glLinkProgram(program->name);
    GLint linked = GL_FALSE;
    glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
    char log[sizeof context->message / 2] = "";
    glGetProgramInfoLog(program->name, sizeof log, NULL, log);
    return linked ||
           render_fail(context, GORE_GRAPHICS_ERROR, "%s: %s", program->files->fragment, log);
}

static void locate_uniforms(Program *program) {
#define LOCATE_UNIFORM(uniform) program->uniform = glGetUniformLocation(program->name, #uniform);
    UNIFORMS(LOCATE_UNIFORM)
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program->name, sampler_names[unit]), unit);
    GLuint block = glGetUniformBlockIndex(program->name, "Frame");
    if (block != GL_INVALID_INDEX) glUniformBlockBinding(program->name, block, FRAME_BLOCK_BINDING);
}

static void make_current(Programs *programs, GLuint name) {
    if (programs->in_use != name) glUseProgram(name);
    programs->in_use = name;
}

/// Gives it a new GL program, unless its text is the same as before. Its old one is not deleted.
static bool build(RenderContext *context, Programs *programs, const ShaderFiles *files,
                  Program *program) {
    char preamble[PREAMBLE_CAPACITY];
    ShaderSource vertex, fragment;
    write_preamble(&context->quality, program, preamble);
    if (!source_gather(context, files, preamble, program->files->vertex, &vertex) ||
        !source_gather(context, files, preamble, program->files->fragment, &fragment))
        return false;
    Program built = *program;
    built.source_hash = source_hash(&fragment, source_hash(&vertex, 1));
    if (program->name && built.source_hash == program->source_hash) return true;
    built.name = glCreateProgram();
    if (!link_stages(context, &built, &vertex, &fragment)) {
        glDeleteProgram(built.name);
        return false;
    }
    make_current(programs, built.name);
    locate_uniforms(&built);
    *program = built;
    return true;
}

const Program *programs_use(RenderContext *context, Programs *programs, ProgramKind kind,
                            uint32_t features) {
    return programs_use_files(context, programs, &program_files[kind], features);
}

const Program *programs_use_files(RenderContext *context, Programs *programs,
                                  const ProgramFiles *files, uint32_t features) {
    Program *list = programs->list.memory;
    for (int i = 0; i < programs->count; i++) {
        if (list[i].files != files || list[i].features != features) continue;
        make_current(programs, list[i].name);
        return &list[i];
    }
    list = render_reserve(context, &programs->list, (programs->count + 1) * sizeof *list);
    if (!list) return NULL;
    Program *program = &list[programs->count];
    *program = (Program){.files = files, .features = features};
    if (!build(context, programs, &programs->edited, program)) {
        if (!programs->edited.size || !build(context, programs, &(ShaderFiles){0}, program))
            return NULL;
        memcpy(programs->late_error, context->message, sizeof programs->late_error);
    }
    context->programs_compiled++;
    programs->count++;
    return program;
}

bool programs_are_stale(Programs *programs, uint64_t folder_stamp) {
    bool stale = folder_stamp == programs->seen_stamp && folder_stamp != programs->tried_stamp;
    programs->seen_stamp = folder_stamp;
    if (stale) programs->tried_stamp = folder_stamp;
    return stale;
}

bool programs_reload(RenderContext *context, Programs *programs, const char *folder,
                     bool *changed) {
    ShaderFiles files = {0};
    HeapBuffer trial = {0};
    Program *old = programs->list.memory;
    Program *fresh = render_reserve(context, &trial, (size_t)programs->count * sizeof *old);
    bool built = fresh && shader_files_read(context, folder, &files);
    int tried = 0;
    for (; built && tried < programs->count; tried++) {
        fresh[tried] = old[tried];
        built = build(context, programs, &files, &fresh[tried]);
    }
    *changed = built && programs->failed_last;
    for (int i = 0; i < tried; i++) {
        if (fresh[i].name == old[i].name) continue;
        glDeleteProgram(built ? old[i].name : fresh[i].name);
        if (built) old[i] = fresh[i];
        *changed |= built;
    }
    programs->failed_last = !built;
    heap_buffer_free(&context->allocator, built ? &programs->edited.text : &files.text);
    if (built) programs->edited = files;
    heap_buffer_free(&context->allocator, &trial);
    return built;
}

void programs_destroy(RenderContext *context, Programs *programs) {
    const Program *list = programs->list.memory;
    for (int i = 0; i < programs->count; i++) glDeleteProgram(list[i].name);
    heap_buffer_free(&context->allocator, &programs->list);
    heap_buffer_free(&context->allocator, &programs->edited.text);
}
