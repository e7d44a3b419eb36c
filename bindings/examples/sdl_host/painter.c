#include "painter.h"

#include <epoxy/gl.h>
#include <math.h>
#include <stdlib.h>

static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 uv;\n"
    "layout(location = 3) in vec4 color;\n"
    "uniform vec3 eye, forward, up;\n"
    "uniform vec2 lens;\n"
    "uniform bool lit;\n"
    "out vec2 place;\n"
    "out vec4 tint;\n"
    "void main() {\n"
    "    float light = 0.72 + 0.4 * dot(normal, vec3(0.4, 0.75, 0.53));\n"
    "    tint = vec4(color.rgb * (lit ? light : 1.0), color.a);\n"
    "    place = uv;\n"
    "    vec3 seen = (position - eye) * mat3(cross(forward, up), up, forward);\n"
    "    gl_Position = vec4(seen.xy * lens, seen.z - 0.1, seen.z);\n"
    "}\n";

static const char fragment_shader[] = "#version 330 core\n"
                                      "uniform sampler2D picture;\n"
                                      "uniform float cutoff;\n"
                                      "in vec2 place;\n"
                                      "in vec4 tint;\n"
                                      "out vec4 pixel;\n"
                                      "void main() {\n"
                                      "    pixel = texture(picture, place) * tint;\n"
                                      "    if (pixel.a < cutoff) discard;\n"
                                      "}\n";

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

Painter painter_create(void) {
    Painter painter = {.program = glCreateProgram()};
    attach_shader(painter.program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(painter.program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(painter.program);
    return painter;
}

void painter_free(Painter *painter) {
    free(painter->meshes.items);
    free(painter->textures.items);
}

static Slot *find_slot(Slots *slots, uint32_t number) {
    if (number < slots->count) return &slots->items[number];
    Slot *items = realloc(slots->items, (number + 1) * sizeof *items);
    if (!items) abort();
    for (uint32_t i = slots->count; i <= number; i++) items[i] = (Slot){{0}, 0};
    *slots = (Slots){items, number + 1};
    return &items[number];
}

static void bind_texture(Painter *painter, const GoreBatchTexture *texture) {
    Slot *slot = find_slot(&painter->textures, texture->slot);
    if (!slot->names[0]) glGenTextures(1, slot->names);
    glBindTexture(GL_TEXTURE_2D, slot->names[0]);
    if (slot->changes == texture->changes) return;
    slot->changes = texture->changes;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture->width, texture->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texture->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT}; // By GoreWrap.
    GoreSampler sampler = texture->sampler;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampler.nearest ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[sampler.wrap_u]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[sampler.wrap_v]);
}

static void point_at(GLuint attribute, int count, GLenum type, size_t offset) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, count, type, type != GL_FLOAT, sizeof(GoreBatchVertex),
                          (const void *)offset); // NOLINT(performance-no-int-to-ptr): GL's way.
}

static void bind_mesh(Painter *painter, const GoreBatch *batch) {
    Slot *slot = find_slot(&painter->meshes, batch->slot);
    if (!slot->names[0]) {
        glGenVertexArrays(1, slot->names);
        glGenBuffers(2, slot->names + 1);
    }
    glBindVertexArray(slot->names[0]);
    if (slot->changes == batch->changes) return;
    slot->changes = batch->changes;
    glBindBuffer(GL_ARRAY_BUFFER, slot->names[1]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->vertex_count * sizeof(GoreBatchVertex)),
                 batch->vertices, GL_STREAM_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, slot->names[2]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(batch->index_count * sizeof(uint32_t)),
                 batch->indices, GL_STREAM_DRAW);
    point_at(0, 3, GL_FLOAT, offsetof(GoreBatchVertex, position));
    point_at(1, 3, GL_FLOAT, offsetof(GoreBatchVertex, normal));
    point_at(2, 2, GL_FLOAT, offsetof(GoreBatchVertex, uv));
    point_at(3, 4, GL_UNSIGNED_BYTE, offsetof(GoreBatchVertex, color));
}

static void draw_batch(Painter *painter, const GoreBatch *batch) {
    bool solid = batch->kind == GORE_BATCH_SOLID, glows = batch->kind == GORE_BATCH_GLOW;
    glDepthMask(solid);
    (solid ? glDisable : glEnable)(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, glows ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    (batch->double_sided ? glDisable : glEnable)(GL_CULL_FACE);
    glUniform1i(glGetUniformLocation(painter->program, "lit"), !glows);
    glUniform1f(glGetUniformLocation(painter->program, "cutoff"), batch->alpha_cutoff);
    bind_texture(painter, batch->texture);
    bind_mesh(painter, batch);
    glDrawElements(GL_TRIANGLES, (GLsizei)batch->index_count, GL_UNSIGNED_INT, NULL);
}

static void set_vector(const Painter *painter, const char *name, GoreVec3 value) {
    glUniform3f(glGetUniformLocation(painter->program, name), value.x, value.y, value.z);
}

void painter_draw(Painter *painter, const GoreBatchList *list, GoreCamera camera, int width,
                  int height) {
    glViewport(0, 0, width, height);
    glDepthMask(GL_TRUE);
    glClearColor(0.1f, 0.11f, 0.14f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(painter->program);
    set_vector(painter, "eye", camera.position);
    set_vector(painter, "forward", camera.forward);
    set_vector(painter, "up", camera.up);
    float zoom = 1 / tanf(camera.field_of_view / 2);
    glUniform2f(glGetUniformLocation(painter->program, "lens"), zoom * (float)height / (float)width,
                zoom);
    for (uint32_t i = 0; i < list->count; i++) draw_batch(painter, list->batches[i]);
}

GoreVec3 painter_far_point(GoreCamera camera, float x, float y, float aspect) {
    const float far = 100;
    GoreVec3 from = camera.position, ahead = camera.forward, up = camera.up;
    GoreVec3 right = {ahead.y * up.z - ahead.z * up.y, ahead.z * up.x - ahead.x * up.z,
                      ahead.x * up.y - ahead.y * up.x};
    float reach = far * tanf(camera.field_of_view / 2);
    float across = (2 * x - 1) * aspect * reach, above = (1 - 2 * y) * reach;
    return (GoreVec3){from.x + ahead.x * far + right.x * across + up.x * above,
                      from.y + ahead.y * far + right.y * across + up.y * above,
                      from.z + ahead.z * far + right.z * across + up.z * above};
}
