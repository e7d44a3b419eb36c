// The start of every fragment shader for items: the material, and what decides if a pixel exists.

#include "frame.glsl"
#define VARYING in
#include "varyings.glsl"

uniform vec4 base_color;
uniform float alpha_cutoff;
uniform sampler2D color_texture;

#if LIT || ALPHA_CUTOFF
// At high quality it is the sampler that decodes sRGB.
vec4 srgb_texture(sampler2D picture, vec2 place) {
    vec4 texel = texture(picture, place);
#if !HIGH_QUALITY
    texel.rgb *= texel.rgb * (0.3 * texel.rgb + 0.7); // close to sRGB's curve
#endif
    return texel;
}

vec4 material_color() {
    vec4 color = base_color * vertex_color;
#if COLOR_TEXTURE
    color *= srgb_texture(color_texture, uv);
#endif
    return color;
}
#endif

bool is_cut_out() {
#if BLENDED
    return material_color().a >= alpha_cutoff; // the opaque pass has drawn it
#elif ALPHA_CUTOFF
    return material_color().a < alpha_cutoff;
#else
    return false;
#endif
}

#if GORY
#include "gore_common.glsl"
#endif
#if BLOODIED || CAVITIES || DISTANT_WOUNDS
#include "wound_volume.glsl"
#endif
#if MELTING
#include "melt_fragment.glsl"
#endif
#if COATED
#include "coating.glsl"
#endif
