// Places an item's vertices, for every pass.

#include "frame.glsl"
#define VARYING out
#include "varyings.glsl"
#include "item_placement.glsl"

#if LEVEL_SURFACE
uniform vec3 mesh_low;
uniform vec3 mesh_high;

void map_level_surface(mat3 axes) {
    vec3 scale = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
    level_position = position * scale;
    vec3 facing = abs(normal) * vec3(1.0, 1.04, 1.02); // no ties on faces at 45 degrees
    level_axis = step(facing.yzx, facing) * step(facing.zxy, facing);
    level_bounds = vec4(along_face(mesh_low * scale), along_face(mesh_high * scale));
    level_across = direction_of(level_axis.x > 0.0 ? axes[2] : axes[0], vec3(0.0));
    level_up = direction_of(level_axis.y > 0.0 ? axes[2] : axes[1], vec3(0.0));
}
#endif

#if BLOODIED || DISTANT_WOUNDS
uniform uvec2 missing_slices;

float mask_if_missing(float mask, uint slice) {
    uint bits = slice < 32u ? missing_slices.x : slice < 64u ? missing_slices.y : 0u;
    return mask * float((bits >> (slice & 31u)) & 1u);
}
#endif

#if MELTING
#include "melt_vertex.glsl"
#endif
#if COATED
#include "coat_vertex.glsl"
#endif

void main() {
    mat4x3 skin = skin_matrix();
    vec3 placed = skin * vec4(position, 1.0);
    vec3 facing = turn_normal(mat3(skin));
#if MELTING
    sag(position * bind_scale, placed, facing);
#endif
#if COATED
    share_coats();
    placed = seen_through_skin(placed);
#endif
    gl_Position = to_clip * vec4(placed, 1.0);

#if LIT
    world_position = placed;
    world_normal = facing;
#endif
#if LIT || ALPHA_CUTOFF
    vertex_color = color;
#endif
#if COLOR_TEXTURE || NORMAL_TEXTURE || ORM_TEXTURE || EMISSIVE_TEXTURE || TISSUE
    uv = texture_place;
#endif
#if LEVEL_SURFACE
    map_level_surface(mat3(skin));
#endif
#if GORY || DISTANT_WOUNDS
    bind_position = position * bind_scale;
#if LIT
    bind_to_world = mat3(skin) / bind_scale;
#elif CAVITIES
    bind_sun_direction = sun_direction.xyz * mat3(skin);
#endif
#endif
#if BLOODIED || DISTANT_WOUNDS
    blood_mask = 0.0;
    for (int i = 0; i < 4; i++)
        blood_mask = max(blood_mask, mask_if_missing(blood_masks[i], blood_slices[i]));
#endif
}
