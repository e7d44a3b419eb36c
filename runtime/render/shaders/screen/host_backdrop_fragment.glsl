// Starts the scene as the host's picture, with our shadows on it.

#include "host_common.glsl"
#include "sun_shadow.glsl"

uniform sampler2D host_color;
in vec2 screen_place;
layout(location = 0) out vec4 result;

void main() {
    float depth = backdrop_depth();
    vec2 aside = (screen_place * 2.0 - 1.0) * vec2(camera_right.w, camera_up.w);
    vec3 offset = (camera_forward.xyz + camera_right.xyz * aside.x + camera_up.xyz * aside.y) *
                  distance_ahead(depth);
    vec3 normal = cross(dFdx(offset), dFdy(offset));
    normal *= inversesqrt(max(dot(normal, normal), 1e-30));
    float direct = luminance(sun_color.rgb) * saturate(dot(normal, sun_direction.xyz));
    float ambient = luminance(sky_color.rgb + horizon_color.rgb) / 2.0 + 1e-3;
    float shaded = depth < 1.0 ? 1.0 - sun_visibility(eye.xyz + offset, sun_direction.xyz) : 0.0;
    float light = 1.0 - shaded * direct / (ambient + direct);
    result = vec4(texelFetch(host_color, ivec2(gl_FragCoord.xy), 0).rgb * sqrt(saturate(light)), 0.0);
    gl_FragDepth = depth;
}
