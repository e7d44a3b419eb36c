#include "render/programs.h"

#include <gore/draw_list.h>

#include <stdio.h>
#include <string.h>

/// The text of a file in shaders/, or null. The build generates this function.
const char *shader_source(const char *path);

static const ProgramFiles program_files[] = {
    [PROGRAM_ITEM] = {"item_vertex.glsl", "item_fragment.glsl"},
    [PROGRAM_SHADOW] = {"item_vertex.glsl", "shadow_fragment.glsl"},
    [PROGRAM_CROSSINGS] = {"item_vertex.glsl", "crossings_fragment.glsl"},
    [PROGRAM_SKY] = {"screen_vertex.glsl", "sky_fragment.glsl"},
    [PROGRAM_STREAK] = {"streak_vertex.glsl", "streak_fragment.glsl"},
    [PROGRAM_OCCLUSION] = {"screen_vertex.glsl", "occlusion_fragment.glsl"},
    [PROGRAM_OCCLUSION_BLUR] = {"screen_vertex.glsl", "occlusion_blur_fragment.glsl"},
    [PROGRAM_FINISH] = {"screen_vertex.glsl", "finish_fragment.glsl"},
    [PROGRAM_STRETCH] = {"screen_vertex.glsl", "stretch_fragment.glsl"},
};

static const char *const sampler_names[UNIT_COUNT] = {
    [UNIT_COLOR] = "color_texture",
    [UNIT_NORMAL] = "normal_texture",
    [UNIT_BONES] = "bone_rows",
    [UNIT_SHADOW] = "shadow_map",
    [UNIT_SHADOW_DEPTH] = "shadow_depths",
    [UNIT_CLOUDS] = "cloud_noise",
    [UNIT_LUMPS] = "lump_noise",
    [UNIT_CELLS] = "cell_noise",
    [UNIT_CROSSINGS] = "crossings",
    [UNIT_SCENE_DEPTH] = "scene_depth",
    [UNIT_OCCLUSION] = "occlusion",
    [UNIT_BLOOD] = "blood_map",
    [UNIT_BLOOD_COLOR] = "blood_color_map",
};

enum { MOST_SOURCE_PIECES = 64, PREAMBLE_CAPACITY = 1024 };

typedef struct Source {
    const char *pieces[MOST_SOURCE_PIECES];
    GLint lengths[MOST_SOURCE_PIECES];
    int count;
} Source;

static bool source_append(Source *source, const char *text, size_t length) {
    if (source->count == MOST_SOURCE_PIECES) return false;
    source->pieces[source->count] = text;
    source->lengths[source->count++] = (GLint)length;
    return true;
}

/// Appends a file, with each `#include "name"` replaced by that file, as GLSL has no includes.
static bool source_append_file(Source *source, const char *file) {
    static const char directive[] = "#include \"";
    const char *text = shader_source(file);
    if (!text) return false;
    for (const char *found; (found = strstr(text, directive));) {
        const char *name = found + strlen(directive);
        size_t length = strcspn(name, "\"");
        char included[64];
        snprintf(included, sizeof included, "%.*s", (int)length, name);
        if (!name[length] || !source_append(source, text, (size_t)(found - text)) ||
            !source_append_file(source, included))
            return false;
        text = name + length + 1;
    }
    return source_append(source, text, strlen(text));
}

static void write_preamble(const QualitySettings *quality, const Program *program,
                           char preamble[PREAMBLE_CAPACITY]) {
#define FEATURE_NAME(name) #name,
    static const char *const feature_names[] = {FEATURES(FEATURE_NAME)};
    int length =
        snprintf(preamble, PREAMBLE_CAPACITY,
                 "#version 330 core\n#define HIGH_QUALITY %d\n#define LIT %d\n"
                 "#define CASCADE_COUNT %d\n#define SHADOW_SIZE %d.0\n"
                 "#define MAX_LIGHTS %d\n#define MAX_WOUNDS %d\n#define MAX_STAINS %d\n"
                 "#define SURFACE_FLESH %d\n#define SURFACE_BONE %d\n"
                 "#define SURFACE_MARROW %d\n#define SURFACE_ORGAN %d\n"
                 "#define WOUND_HOLE %d\n#define WOUND_GASH %d\n",
                 quality->high, program->files == &program_files[PROGRAM_ITEM],
                 quality->cascade_count, quality->shadow_size, quality->item_lights,
                 GORE_MAX_WOUNDS, GORE_MAX_STAINS, GORE_SURFACE_FLESH, GORE_SURFACE_BONE,
                 GORE_SURFACE_MARROW, GORE_SURFACE_ORGAN, GORE_WOUND_HOLE, GORE_WOUND_GASH);
    for (int i = 0; i < FEATURE_COUNT; i++)
        length += snprintf(preamble + length, (size_t)(PREAMBLE_CAPACITY - length),
                           "#define %s %u\n", feature_names[i], program->features >> i & 1);
}

static bool attach_shader(RenderContext *context, GLuint program, GLenum stage,
                          const char *preamble, const char *file) {
    Source source = {0};
    source_append(&source, preamble, strlen(preamble));
    if (!source_append_file(&source, file))
        return render_fail(context, GORE_GRAPHICS_ERROR, "%s: cannot gather its source", file);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, source.count, source.pieces, source.lengths);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[sizeof context->message / 2] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || render_fail(context, GORE_GRAPHICS_ERROR, "%s: %s", file, log);
}

static bool link_program(RenderContext *context, const Program *program) {
    char preamble[PREAMBLE_CAPACITY];
    write_preamble(&context->quality, program, preamble);
    const char *vertex = program->files->vertex;
    const char *fragment = program->files->fragment;
    if (!attach_shader(context, program->name, GL_VERTEX_SHADER, preamble, vertex) ||
        !attach_shader(context, program->name, GL_FRAGMENT_SHADER, preamble, fragment))
        return false;
    glLinkProgram(program->name);
    GLint linked = GL_FALSE;
    glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
    char log[sizeof context->message / 2] = "";
    glGetProgramInfoLog(program->name, sizeof log, NULL, log);
    return linked || render_fail(context, GORE_GRAPHICS_ERROR, "%s: %s", fragment, log);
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
    *program = (Program){.files = files, .features = features, .name = glCreateProgram()};
    if (!link_program(context, program)) {
        glDeleteProgram(program->name);
        return NULL;
    }
    programs->count++;
    make_current(programs, program->name);
    locate_uniforms(program);
    return program;
}

void programs_destroy(RenderContext *context, Programs *programs) {
    const Program *list = programs->list.memory;
    for (int i = 0; i < programs->count; i++) glDeleteProgram(list[i].name);
    block_free(&context->allocator, &programs->list);
}
