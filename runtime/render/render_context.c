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
        return GL_TEXTURE_3D;
    default:
        return GL_TEXTURE_2D;
    }
}

void texture_bind(TextureUnit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(texture_unit_target(unit), texture);
}

void texture_make_mipmaps(const RenderContext *context, GLenum target) {
    glGenerateMipmap(target);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
                    context->quality.high ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    if (context->anisotropy > 1 && target == GL_TEXTURE_2D)
        glTexParameterf(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, context->anisotropy);
}
