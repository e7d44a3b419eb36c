#include "render/render_context.h"

#include <stdarg.h>
#include <stdio.h>

bool render_fail(RenderContext *context, GoreResult result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->message, sizeof context->message, format, arguments);
    va_end(arguments);
    context->result = result;
    return false;
}

void *render_reserve(RenderContext *context, HeapBuffer *buffer, size_t size) {
    void *memory = heap_buffer_reserve(&context->allocator, buffer, size);
    if (!memory) render_fail(context, GORE_OUT_OF_MEMORY, "out of memory");
    return memory;
}

GLenum texture_unit_target(TextureUnit unit) {
    switch (unit) {
    case UNIT_BONES:
        return GL_TEXTURE_BUFFER;
    case UNIT_SHADOW:
    case UNIT_SHADOW_DEPTH:
        return GL_TEXTURE_2D_ARRAY;
    case UNIT_LUMPS:
    case UNIT_CELLS:
    case UNIT_WOUND_CELLS:
    case UNIT_WOUND_BRICKS:
        return GL_TEXTURE_3D;
    default:
        return GL_TEXTURE_2D;
    }
}

void texture_bind(TextureUnit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(texture_unit_target(unit), texture);
}

static GLint wrap_mode(GoreWrap wrap) {
    return wrap == GORE_WRAP_CLAMP    ? GL_CLAMP_TO_EDGE
           : wrap == GORE_WRAP_MIRROR ? GL_MIRRORED_REPEAT
                                      : GL_REPEAT;
}

void texture_make_mipmaps(const RenderContext *context, GLenum target, GoreSampler sampler) {
    static const GLint minifying[2][2] = {{GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR},
                                          {GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR}};
    glGenerateMipmap(target);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
                    minifying[sampler.nearest][context->quality.high]);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, sampler.nearest ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap_mode(sampler.wrap_u));
    glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap_mode(sampler.wrap_v));
    // Some drivers filter linearly whenever they filter anisotropically.
    if (context->anisotropy > 1 && target == GL_TEXTURE_2D && !sampler.nearest)
        glTexParameterf(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, context->anisotropy);
}
