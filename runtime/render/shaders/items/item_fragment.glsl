// Shades an item.

#include "item_common.glsl"
#include "lighting.glsl"

uniform vec3 emissive;
uniform vec3 glow;
uniform float metallic;
uniform float roughness;
uniform sampler2D normal_texture;
uniform sampler2D orm_texture;
uniform sampler2D emissive_texture;

layout(location = 0) out vec4 result;

#if LEVEL_SURFACE
#include "level_surface.glsl"
#endif
#if FLAT_SHADING
#include "flat_shading.glsl"
#endif
#if GORY
#include "gore_surface.glsl"
#endif
#if DISTANT_WOUNDS
#include "distant_wounds.glsl"
#endif
#if COATED
#include "coat_surface.glsl"
#endif

#if NORMAL_TEXTURE
// Meshes have no tangents, so this builds a cotangent frame from the screen-space derivatives.
vec3 mapped_normal(vec3 normal) {
    vec3 across = cross(dFdy(world_position), normal), up = cross(normal, dFdx(world_position));
    vec2 uv_across = dFdx(uv), uv_up = dFdy(uv);
    vec3 tangent = across * uv_across.x + up * uv_up.x;
    vec3 bitangent = -(across * uv_across.y + up * uv_up.y); // green is up, and v runs down
    vec3 mapped = texture(normal_texture, uv).xyz * 2.0 - 1.0;
    return normalize(tangent * (mapped.x * inversesqrt(max(dot(tangent, tangent), 1e-36))) +
                     bitangent * (mapped.y * inversesqrt(max(dot(bitangent, bitangent), 1e-36))) +
                     normal * max(mapped.z, 0.05));
}
#endif

void main() {
    vec3 normal = direction_of(world_normal, vec3(0.0, 1.0, 0.0));
    normal = gl_FrontFacing ? normal : -normal;
    vec4 color = material_color();
    Surface surface = Surface(world_position, normal, normal, color.rgb, metallic, roughness, 1.0, 0.0);
    bool absent = is_cut_out();
#if NORMAL_TEXTURE
    surface.normal = mapped_normal(normal);
#endif
#if ORM_TEXTURE
    vec3 orm = texture(orm_texture, uv).rgb;
    ambient_occlusion = orm.r;
    surface.roughness *= orm.g;
    surface.metallic *= orm.b;
#endif
    vec3 emitted = emissive;
#if EMISSIVE_TEXTURE
    emitted *= srgb_texture(emissive_texture, uv).rgb;
#endif
#if LEVEL_SURFACE
    add_level_detail(surface);
#endif
#if SUBSTANCE
    cover_skin(surface, emitted);
#endif
#if GORY
    add_gore(surface, absent);
#elif DISTANT_WOUNDS
    add_distant_wounds(surface, absent);
#endif
    emitted *= 1.0 - surface.wetness;
#if SUBSTANCE
    finish_substance(surface, emitted, absent);
#endif
#if COATED
    Coating coating = coating_here();
    vec3 coat_light = add_coats(surface, emitted, coating);
    emitted += coat_light;
    absent = absent || is_dissolved(coating);
#endif
#if ALPHA_CUTOFF || CAVITIES || DISTANT_WOUNDS || MELTING || COATED || (SUBSTANCE && TISSUE)
    // Only now, as textures need their neighbouring pixels to be running.
    if (absent) discard;
#endif
    float edge_on = 1.0 - saturate(dot(normal, normalize(eye.xyz - world_position)));
    // The rim takes the place of the skin's own colour, or a pale body would wash out to white.
    float rim = square(edge_on);
    surface.albedo *= 1.0 - 0.9 * saturate(2.0 * edge_on - 0.5) * float(glow != vec3(0.0));
    emitted += glow * (0.02 + 1.5 * rim);
#if FLAT_SHADING && GORY
    // Blood and wounds are lit as on any other body.
    result = mix(shade_flat(surface, emitted), shade(surface, emitted), surface.wetness);
#elif FLAT_SHADING
    result = shade_flat(surface, emitted);
#else
    result = shade(surface, emitted);
#endif
#if BLENDED
    // Blood makes glass opaque, but does not fill the gaps in hair.
    result.a = mix(color.a, 1.0, surface.wetness * ramp(0.0, 0.1, color.a));
#if COATED
    if (xray_depth > 0.0) result = shade_xray(coating, color, normal);
#endif
#endif
}
