#include "render/resources/host_framebuffer.h"

#include <string.h>

/// A colour format, by what GL tells of an attachment.
typedef struct ColorFormat {
    GLint format;
    GLint bits[4];
    GLint type, encoding;
} ColorFormat;

#define NORMALIZED GL_UNSIGNED_NORMALIZED
static const ColorFormat color_formats[] = {
    {GL_RGBA8, {8, 8, 8, 8}, NORMALIZED, GL_LINEAR},
    {GL_RGB8, {8, 8, 8, 0}, NORMALIZED, GL_LINEAR},
    {GL_SRGB8_ALPHA8, {8, 8, 8, 8}, NORMALIZED, GL_SRGB},
    {GL_SRGB8, {8, 8, 8, 0}, NORMALIZED, GL_SRGB},
    {GL_RGB10_A2, {10, 10, 10, 2}, NORMALIZED, GL_LINEAR},
    {GL_RGB10, {10, 10, 10, 0}, NORMALIZED, GL_LINEAR},
    {GL_RGBA16, {16, 16, 16, 16}, NORMALIZED, GL_LINEAR},
    {GL_RGB16, {16, 16, 16, 0}, NORMALIZED, GL_LINEAR},
    {GL_RGB565, {5, 6, 5, 0}, NORMALIZED, GL_LINEAR},
    {GL_RGB5_A1, {5, 5, 5, 1}, NORMALIZED, GL_LINEAR},
    {GL_RGBA4, {4, 4, 4, 4}, NORMALIZED, GL_LINEAR},
    {GL_R11F_G11F_B10F, {11, 11, 10, 0}, GL_FLOAT, GL_LINEAR},
    {GL_RGBA16F, {16, 16, 16, 16}, GL_FLOAT, GL_LINEAR},
    {GL_RGB16F, {16, 16, 16, 0}, GL_FLOAT, GL_LINEAR},
    {GL_RGBA32F, {32, 32, 32, 32}, GL_FLOAT, GL_LINEAR},
    {GL_RGB32F, {32, 32, 32, 0}, GL_FLOAT, GL_LINEAR},
};

static GLint query_attachment(GLenum attachment, GLenum parameter) {
    GLint kind = GL_NONE, value = 0;
    glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &kind);
    if (kind != GL_NONE)
        glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, parameter, &value);
    return value;
}

/// Depths can be copied only between buffers of one format. 0 if the framebuffer has none.
static GLint find_depth_format(GLuint framebuffer) {
    GLenum depth = framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    GLint bits = query_attachment(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    if (bits == 0) return 0;
    bool stencil = query_attachment(framebuffer ? depth : GL_STENCIL,
                                    GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (query_attachment(depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    if (bits == 24) return stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    return bits < 24 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32;
}

/// The first draw buffer of the bound framebuffer, by a name that can also be read from; or
/// GL_NONE.
static GLenum find_picture(void) {
    GLint buffer = GL_NONE;
    glGetIntegerv(GL_DRAW_BUFFER0, &buffer);
    return buffer == GL_FRONT_AND_BACK ? GL_FRONT : (GLenum)buffer;
}

/// A window's buffers have names that stand for several, which attachment queries do not take. All
/// of its colour buffers have one format.
static GLenum attachment_of(GLenum picture) {
    if (picture >= GL_COLOR_ATTACHMENT0) return picture;
    bool has_back = query_attachment(GL_BACK_LEFT, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE) > 0;
    return has_back ? GL_BACK_LEFT : GL_FRONT_LEFT;
}

/// 0 if it is none that is known.
static GLint find_color_format(GLenum attachment) {
    static const GLenum sizes[] = {
        GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE, GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE,
        GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE};
    GLint bits[4], type = query_attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    GLint encoding = query_attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING);
    for (int i = 0; i < 4; i++) bits[i] = query_attachment(attachment, sizes[i]);
    for (int i = 0; i < LENGTH_OF(color_formats); i++) {
        const ColorFormat *known = &color_formats[i];
        if (known->type == type && known->encoding == encoding &&
            memcmp(known->bits, bits, sizeof bits) == 0)
            return known->format;
    }
    return 0;
}

bool host_framebuffer_check(RenderContext *context, const GoreViewDef *view) {
    glBindFramebuffer(GL_FRAMEBUFFER, view->framebuffer);
    GLenum status = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE)
        return render_fail(context, GORE_INVALID_ARGUMENT,
                           "view.framebuffer is not complete: status 0x%X", status);
    GLenum picture = find_picture();
    if (picture == GL_NONE)
        return render_fail(context, GORE_INVALID_ARGUMENT,
                           "view.framebuffer's first draw buffer is GL_NONE");
    GLint type = query_attachment(attachment_of(picture), GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    return (type != GL_INT && type != GL_UNSIGNED_INT) ||
           render_fail(context, GORE_INVALID_ARGUMENT,
                       "view.framebuffer's first draw buffer holds integers, not colours");
}

/// Sets GL's error flag as the host had left it. GL has no call for that but a wrong one.
static void raise_again(GLenum error) {
    if (error == GL_INVALID_ENUM) glDepthFunc(GL_NONE);
    if (error == GL_INVALID_VALUE) glLineWidth(-1);
    if (error == GL_INVALID_OPERATION) glReadBuffer(GL_BACK); // One of ours is bound.
}

static void blit(GLuint from, GLuint to, const GoreViewDef *view, GLbitfield buffers) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, view->width, view->height, 0, 0, view->width, view->height, buffers,
                      GL_NEAREST);
}

/// Returns GL's error, if any.
static GLenum copy_picture(const GoreViewDef *view, GLenum picture, const ViewTargets *targets) {
    GLuint copy = targets->host.framebuffer, resolved = targets->host_resolved.framebuffer;
    GLint read_buffer = GL_NONE; // It belongs to the framebuffer, so GlState does not hold it.
    glBindFramebuffer(GL_READ_FRAMEBUFFER, view->framebuffer);
    glGetIntegerv(GL_READ_BUFFER, &read_buffer);
    glReadBuffer(picture);
    blit(view->framebuffer, copy, view, GL_DEPTH_BUFFER_BIT);
    blit(view->framebuffer, resolved ? resolved : copy, view, GL_COLOR_BUFFER_BIT);
    glReadBuffer((GLenum)read_buffer);
    if (resolved) blit(resolved, copy, view, GL_COLOR_BUFFER_BIT);
    return glGetError();
}

bool host_framebuffer_copy(RenderContext *context, const GoreViewDef *view, ViewTargets *targets) {
    glBindFramebuffer(GL_FRAMEBUFFER, view->framebuffer);
    GLenum picture = find_picture();
    GLint depth_format = find_depth_format(view->framebuffer), sample_buffers = 0;
    if (!depth_format)
        return render_fail(context, GORE_INVALID_ARGUMENT,
                           "view.over_host needs a framebuffer with a depth buffer");
    // Samples can be resolved only into the same format, which a second blit then converts.
    glGetIntegerv(GL_SAMPLE_BUFFERS, &sample_buffers);
    GLint color_format = sample_buffers ? find_color_format(attachment_of(picture)) : GL_RGBA8;
    if (!color_format)
        return render_fail(
            context, GORE_INVALID_ARGUMENT,
            "view.framebuffer is multisampled, in a colour format that is not known");
    if (!view_targets_add_host(context, targets, color_format, depth_format)) return false;

    GLenum pending = glGetError(); // The host's own. A driver may keep one of each kind.
    for (int kinds = GL_INVALID_FRAMEBUFFER_OPERATION - GL_INVALID_ENUM;
         pending && kinds > 0 && glGetError(); kinds--)
        continue;
    GLenum error = copy_picture(view, picture, targets);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, targets->host.framebuffer);
    raise_again(pending);
    return error == GL_NO_ERROR ||
           render_fail(context, GORE_GRAPHICS_ERROR,
                       "cannot copy view.framebuffer: glBlitFramebuffer gave error 0x%X", error);
}

void host_framebuffer_bind(const RenderContext *context, const GoreViewDef *view) {
    target_bind(&(Target){view->framebuffer, 0, view->width, view->height});
    for (int i = 1; i < context->gl.draw_buffers; i++)
        glColorMaski(i, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
}
