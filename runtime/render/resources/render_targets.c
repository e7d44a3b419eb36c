#include "render/resources/render_targets.h"

#include <math.h>

static bool check_framebuffer(RenderContext *context) {
    GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    return status == GL_FRAMEBUFFER_COMPLETE ||
           render_fail(context, GORE_GRAPHICS_ERROR, "cannot make a framebuffer: status 0x%X",
                       status);
}

static void set_filter(GLenum target, GLint filter) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static GLuint attach_texture(GLenum attachment, GLint format, int width, int height) {
    GLuint name;
    glGenTextures(1, &name);
    texture_bind(UNIT_COLOR, name);
    GLenum layout = attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT : GL_RGBA;
    bool stencilled = attachment == GL_DEPTH_STENCIL_ATTACHMENT;
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, stencilled ? GL_DEPTH_STENCIL : layout,
                 stencilled ? GL_UNSIGNED_INT_24_8 : GL_FLOAT, NULL);
    set_filter(GL_TEXTURE_2D, format == GL_RGBA8 ? GL_LINEAR : GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name, 0);
    texture_bind(UNIT_COLOR, 0);
    return name;
}

static void target_destroy(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->color);
    *target = (Target){0};
}

static bool target_create(RenderContext *context, Target *target, GLint format, int width,
                          int height) {
    *target = (Target){.width = width, .height = height};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->color = attach_texture(GL_COLOR_ATTACHMENT0, format, width, height);
    if (check_framebuffer(context)) return true;
    target_destroy(target);
    return false;
}

void target_bind(const Target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

static bool create_multisample_target(RenderContext *context, ViewTargets *targets) {
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    glGenFramebuffers(1, &targets->multisample_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, targets->multisample_framebuffer);
    glGenRenderbuffers(2, targets->multisample_buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, targets->multisample_buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, context->quality.samples, formats[i],
                                         targets->scene.width, targets->scene.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  targets->multisample_buffers[i]);
    }
    return check_framebuffer(context);
}

static bool create_view_targets(RenderContext *context, ViewTargets *targets, int width,
                                int height) {
    if (!target_create(context, &targets->scene, GL_RGBA8, width, height)) return false;
    targets->scene_depth = attach_texture(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height);
    if (!check_framebuffer(context)) return false;
    if (context->quality.samples > 1 && !create_multisample_target(context, targets)) return false;
    int divisor = context->quality.occlusion_divisor;
    int columns = (width + divisor - 1) / divisor, rows = (height + divisor - 1) / divisor;
    return target_create(context, &targets->occlusion, GL_RGBA8, columns, rows) &&
           target_create(context, &targets->blurred_occlusion, GL_RGBA8, columns, rows);
}

bool view_targets_fit(RenderContext *context, ViewTargets *targets, int width, int height,
                      bool may_shrink) {
    double scale = sqrt(context->quality.max_scene_pixels / ((double)width * height));
    if (may_shrink && scale < 1) {
        width = (int)fmax(round(width * scale), 1);
        height = (int)fmax(round(height * scale), 1);
    }
    if (targets->scene.width == width && targets->scene.height == height) return true;
    view_targets_destroy(targets);
    if (create_view_targets(context, targets, width, height)) return true;
    view_targets_destroy(targets);
    return false;
}

bool view_targets_bind_extra(RenderContext *context, const ViewTargets *targets, Target *target,
                             GLint format) {
    if (!target->framebuffer &&
        !target_create(context, target, format, targets->scene.width, targets->scene.height))
        return false;
    target_bind(target);
    return true;
}

void view_targets_resolve(const ViewTargets *targets) {
    int width = targets->scene.width, height = targets->scene.height;
    if (targets->multisample_framebuffer) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, targets->multisample_framebuffer);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->scene.framebuffer);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                          GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    }
    target_bind(&targets->scene);
}

static void destroy_particle_targets(ViewTargets *targets) {
    target_destroy(&targets->liquid);
    target_destroy(&targets->clouds);
    glDeleteTextures(1, &targets->liquid_tint);
    glDeleteFramebuffers(1, &targets->overlay_framebuffer);
    targets->liquid_tint = targets->overlay_framebuffer = 0;
}

static bool create_particle_targets(RenderContext *context, ViewTargets *targets) {
    int width = targets->scene.width, height = targets->scene.height;
    if (!target_create(context, &targets->liquid, GL_RGBA16F, width, height)) return false;
    targets->liquid_tint = attach_texture(GL_COLOR_ATTACHMENT1, GL_RGBA16F, width, height);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    // Clouds are soft and overlap deeply, so they can do with as few pixels as the occlusion.
    if (!check_framebuffer(context) ||
        !target_create(context, &targets->clouds, GL_RGBA8, targets->occlusion.width,
                       targets->occlusion.height))
        return false;
    glGenFramebuffers(1, &targets->overlay_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, targets->overlay_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           targets->scene.color, 0);
    return check_framebuffer(context);
}

bool view_targets_add_particles(RenderContext *context, ViewTargets *targets) {
    if (targets->overlay_framebuffer || create_particle_targets(context, targets)) return true;
    destroy_particle_targets(targets);
    return false;
}

static void destroy_host_copy(ViewTargets *targets) {
    target_destroy(&targets->host);
    target_destroy(&targets->host_resolved);
    glDeleteTextures(1, &targets->host_depth);
    targets->host_depth = 0;
    targets->host_depth_format = 0;
}

bool view_targets_add_host(RenderContext *context, ViewTargets *targets, GLint color_format,
                           GLint depth_format) {
    if (targets->host_depth_format == depth_format && targets->host_color_format == color_format)
        return true;
    destroy_host_copy(targets);
    int width = targets->scene.width, height = targets->scene.height;
    if (color_format != GL_RGBA8 &&
        !target_create(context, &targets->host_resolved, color_format, width, height))
        return false;
    if (!target_create(context, &targets->host, GL_RGBA8, width, height)) return false;
    bool stencilled = depth_format == GL_DEPTH24_STENCIL8 || depth_format == GL_DEPTH32F_STENCIL8;
    targets->host_depth =
        attach_texture(stencilled ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, depth_format,
                       width, height);
    if (!check_framebuffer(context)) return false;
    targets->host_color_format = color_format;
    targets->host_depth_format = depth_format;
    return true;
}

void view_targets_destroy(ViewTargets *targets) {
    destroy_host_copy(targets);
    destroy_particle_targets(targets);
    target_destroy(&targets->scene);
    target_destroy(&targets->occlusion);
    target_destroy(&targets->blurred_occlusion);
    target_destroy(&targets->before_upscale);
    glDeleteTextures(1, &targets->scene_depth);
    glDeleteFramebuffers(1, &targets->multisample_framebuffer);
    glDeleteRenderbuffers(2, targets->multisample_buffers);
    *targets = (ViewTargets){0};
}

bool shadow_targets_create(RenderContext *context, ShadowTargets *targets) {
    int size = context->quality.shadow_size, count = context->quality.cascade_count;
    glGenTextures(1, &targets->depths);
    texture_bind(UNIT_SHADOW, targets->depths);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, size, size, count, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    set_filter(GL_TEXTURE_2D_ARRAY, GL_NEAREST);

    glGenSamplers(1, &targets->comparison_sampler);
    GLuint sampler = targets->comparison_sampler;
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

    glGenFramebuffers(count, targets->framebuffers);
    for (int i = 0; i < count; i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, targets->framebuffers[i]);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, targets->depths, 0, i);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        if (!check_framebuffer(context)) return false;
    }
    return true;
}

void shadow_targets_destroy(ShadowTargets *targets) {
    glDeleteFramebuffers(MAX_CASCADES, targets->framebuffers);
    glDeleteSamplers(1, &targets->comparison_sampler);
    glDeleteTextures(1, &targets->depths);
}
