#include "render/frame_view.h"

static const float near_distance = 0.04f; ///< Metres. There is no far plane.
/// Metres along the sun's rays, centred on the eye. Casters nearer the sun are flattened onto it.
static const float shadow_depth_range = 400;
/// How far ahead of the eye a cascade's middle lies, in radii.
static const float cascade_offset = 0.7f;
/// Inside this share of a cascade, sun_shadow.glsl never reads the next one.
static const float cascade_core = 0.8f;

/// Fails for a vector that is zero or not finite.
static bool normalize(vec3s vector, vec3s *unit) {
    float length = glms_vec3_norm(vector);
    if (!(length > 1e-6f && length < INFINITY)) return false;
    *unit = glms_vec3_scale(vector, 1 / length);
    return true;
}

/// A unit vector at right angles to the unit vector `axis`, and if possible to `hint`.
static vec3s perpendicular(vec3s axis, vec3s hint) {
    vec3s result;
    if (normalize(glms_vec3_cross(axis, hint), &result)) return result;
    vec3s other = fabsf(axis.x) < 0.5f ? (vec3s){{1, 0, 0}} : (vec3s){{0, 0, 1}};
    return glms_vec3_normalize(glms_vec3_cross(axis, other));
}

/// The matrix row that gives a point's distance along `axis` from `origin`, times `scale`.
static vec4s plane_row(vec3s axis, vec3s origin, float scale) {
    return glms_vec4_scale(glms_vec4(axis, -glms_vec3_dot(axis, origin)), scale);
}

static mat4s from_rows(vec4s x, vec4s y, vec4s z, vec4s w) {
    return glms_mat4_transpose((mat4s){.col = {x, y, z, w}});
}

static bool set_camera(RenderContext *context, const GoreViewDef *view, FrameView *frame) {
    const GoreCamera *camera = &view->camera;
    vec3s eye = vec3_from_public(camera->position), forward;
    if (!isfinite(glms_vec3_norm2(eye)))
        return render_fail(context, GORE_INVALID_ARGUMENT, "view.camera.position is not finite");
    if (!normalize(vec3_from_public(camera->forward), &forward))
        return render_fail(context, GORE_INVALID_ARGUMENT, "view.camera.forward has no direction");
    if (!(camera->field_of_view > 0 && camera->field_of_view < GLM_PIf))
        return render_fail(context, GORE_INVALID_ARGUMENT,
                           "view.camera.field_of_view is %g, not between 0 and pi radians",
                           camera->field_of_view);
    vec3s right = perpendicular(forward, vec3_from_public(camera->up));
    vec3s up = glms_vec3_cross(right, forward);
    float half_height = tanf(camera->field_of_view / 2);
    float half_width = half_height * (float)view->width / (float)view->height;
    frame->eye = glms_vec4(eye, 1);
    frame->right = glms_vec4(right, half_width);
    frame->up = glms_vec4(up, half_height);
    frame->forward = glms_vec4(forward, 0);
    frame->near_distance = near_distance;
    // An infinite perspective projection: clip z = distance - 2 * near, and clip w = distance.
    vec4s ahead = plane_row(forward, eye, 1), depth = ahead;
    depth.w -= 2 * near_distance;
    frame->view_projection = from_rows(plane_row(right, eye, 1 / half_width),
                                       plane_row(up, eye, 1 / half_height), depth, ahead);
    return true;
}

static vec4s color_of(const float color[3]) {
    return (vec4s){{color[0], color[1], color[2], 0}};
}

static void set_environment(const GoreEnvironment *environment, FrameView *frame) {
    vec3s sun = {{0, 1, 0}};
    normalize(vec3_from_public(environment->sun_direction), &sun);
    vec3s across = perpendicular(sun, (vec3s){{0, 1, 0}});
    frame->sun_direction = glms_vec4(sun, 0);
    frame->sun_across = glms_vec4(across, 0);
    frame->sun_along = glms_vec4(glms_vec3_cross(sun, across), 0);
    frame->sun_color = color_of(environment->sun_color);
    frame->sky_color = color_of(environment->sky_color);
    frame->horizon_color = color_of(environment->horizon_color);
    frame->ground_color = color_of(environment->ground_color);
    frame->fog_density = environment->fog_density;
    frame->exposure = environment->exposure;
}

/// Stabilised cascaded shadow maps: cascades have fixed sizes and move by whole texels, so shadows
/// do not crawl as the camera moves.
static void set_cascades(const QualitySettings *quality, FrameView *frame) {
    frame->shadow_depth_scale = 1 / shadow_depth_range;
    for (int i = 0; i < quality->cascade_count; i++) {
        float radius = quality->cascade_radii[i], texel = 2 * radius / (float)quality->shadow_size;
        vec4s middle =
            glms_vec4_add(frame->eye, glms_vec4_scale(frame->forward, cascade_offset * radius));
        float x = roundf(glms_vec4_dot(middle, frame->sun_across) / texel) * texel;
        float y = roundf(glms_vec4_dot(middle, frame->sun_along) / texel) * texel;
        frame->cascades[i] = (vec4s){{x, y, 1 / radius, (float)i}};
    }
}

bool frame_view_build(RenderContext *context, const GoreEnvironment *environment,
                      const GoreViewDef *view, FrameView *frame) {
    *frame = (FrameView){0};
    if (!set_camera(context, view, frame)) return false;
    set_environment(environment, frame);
    set_cascades(&context->quality, frame);
    return true;
}

bool frame_view_sees(const FrameView *frame, vec3s center, float radius) {
    vec3s offset = glms_vec3_sub(center, glms_vec3(frame->eye));
    float ahead = glms_vec3_dot(offset, glms_vec3(frame->forward));
    const vec4s sides[] = {frame->right, frame->up};
    for (int i = 0; i < LENGTH_OF(sides); i++) {
        float slope = sides[i].w, aside = fabsf(glms_vec3_dot(offset, glms_vec3(sides[i])));
        if (aside - slope * ahead > radius * sqrtf(1 + slope * slope)) return false;
    }
    return ahead > -radius;
}

unsigned frame_view_cascades(const FrameView *frame, int cascade_count, vec3s center,
                             float radius) {
    float x = glms_vec3_dot(center, glms_vec3(frame->sun_across));
    float y = glms_vec3_dot(center, glms_vec3(frame->sun_along));
    unsigned mask = 0;
    for (int i = 0; i < cascade_count; i++) {
        vec4s cascade = frame->cascades[i];
        float from_middle = fmaxf(fabsf(x - cascade.x), fabsf(y - cascade.y));
        if ((from_middle - radius) * cascade.z < 1) mask |= 1u << i;
        if ((from_middle + radius) * cascade.z < cascade_core) break;
    }
    return mask;
}

mat4s frame_view_cascade_matrix(const FrameView *frame, int cascade) {
    vec4s area = frame->cascades[cascade];
    return from_rows(
        glms_vec4_scale(glms_vec4(glms_vec3(frame->sun_across), -area.x), area.z),
        glms_vec4_scale(glms_vec4(glms_vec3(frame->sun_along), -area.y), area.z),
        plane_row(glms_vec3(frame->sun_direction), glms_vec3(frame->eye), -2 / shadow_depth_range),
        (vec4s){{0, 0, 0, 1}});
}
