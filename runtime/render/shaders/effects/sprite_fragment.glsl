// A picture that fades where it meets the scene. The result is premultiplied.

#include "frame.glsl"

uniform sampler2D color_texture;
uniform sampler2D scene_depth;

in vec4 picture_places;
in vec4 scene_place;
in vec4 sprite_light;
flat in vec3 sprite_style;
layout(location = 0) out vec4 result;

void main() {
    vec4 texel = mix(texture(color_texture, picture_places.xy),
                     texture(color_texture, picture_places.zw), sprite_style.x);
#if !HIGH_QUALITY
    texel.rgb *= texel.rgb * (0.3 * texel.rgb + 0.7); // close to sRGB's curve
#endif
    float scene =
        distance_ahead(textureLod(scene_depth, scene_place.xy / scene_place.w * 0.5 + 0.5, 0.0).r);
    float opacity = texel.a * sprite_light.a * saturate((scene - scene_place.w) / sprite_style.z + 0.5);
    bool is_additive = sprite_style.y > 0.0;
    vec3 color = tone_map(texel.rgb * sprite_light.rgb * (is_additive ? opacity : 1.0));
    // The scene is already tone mapped. Hiding as much as its least channel adds keeps it from passing white soon.
    result = is_additive ? vec4(color, min(color.r, min(color.g, color.b))) : vec4(color, 1.0) * opacity;
}
