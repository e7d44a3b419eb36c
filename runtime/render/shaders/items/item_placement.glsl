// An item's vertex attributes, and the bones that carry them into the world.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_place;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 blood_masks;
layout(location = 5) in uvec4 blood_slices;
layout(location = 6) in uvec4 heavy_bones;
layout(location = 7) in vec4 heavy_weights;
layout(location = 8) in uvec4 light_bones;
layout(location = 9) in vec4 light_weights;

uniform mat4 to_clip;
uniform float bind_scale;

#if SKINNED
uniform samplerBuffer bone_rows;
uniform ivec2 bone_span; // the item's first bone in bone_rows, and its highest index
uniform int bone_offsets[MAX_INSTANCES]; // how far after those each instance's bones are

mat3x4 bone_matrix(uint bone) {
    int first = 3 * (bone_span.x + bone_offsets[gl_InstanceID] + min(int(bone), bone_span.y));
    return mat3x4(texelFetch(bone_rows, first), texelFetch(bone_rows, first + 1),
                  texelFetch(bone_rows, first + 2));
}

// Linear blend skinning. The weights come heaviest first, so the loop ends at the first that is 0.
mat4x3 skin_matrix() {
    bool rigid = bone_span.y == 0;
    uvec4 bones = heavy_bones, later_bones = light_bones;
    vec4 weights = rigid ? vec4(1.0, 0.0, 0.0, 0.0) : heavy_weights;
    vec4 later_weights = light_weights;
    mat3x4 rows = mat3x4(0.0);
    do {
        rows += bone_matrix(bones.x) * weights.x;
        bones = uvec4(bones.yzw, later_bones.x);
        weights = vec4(weights.yzw, later_weights.x);
        later_bones = later_bones.yzwx;
        later_weights = vec4(later_weights.yzw, 0.0);
    } while (weights.x > 0.0);
    return transpose(rows);
}
#else
uniform mat4 placement;

mat4x3 skin_matrix() {
    return mat4x3(placement);
}
#endif

vec3 turn_normal(mat3 axes) {
    // The cofactor matrix, which is right for uneven scales and mirrors too.
    mat3 duals = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vec3 turned = duals * normal * sign(dot(duals[0], axes[0]));
#if SKINNED
    if (bone_span.y > 0) turned = axes * normal; // as on the CPU
#endif
    return turned * inversesqrt(max(dot(turned, turned), 1e-36));
}
