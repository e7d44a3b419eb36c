// Places skin, bones and organs for the X-ray. The cavity pushes organs aside.

#include "xray_common.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 3) in vec4 color;
layout(location = 6) in uvec4 heavy_bones;
layout(location = 7) in vec4 heavy_weights;
layout(location = 8) in uvec4 light_bones;
layout(location = 9) in vec4 light_weights;

uniform samplerBuffer bone_rows; // whole matrices, by columns
uniform ivec2 bone_span;         // y is the highest index

out vec3 world_position, world_normal, bind_position, vertex_color;
out vec4 track_offset; // before the cavity moved it

mat4 bone_matrix(uint bone) {
    int first = 4 * min(int(bone), bone_span.y);
    return mat4(texelFetch(bone_rows, first), texelFetch(bone_rows, first + 1),
                texelFetch(bone_rows, first + 2), texelFetch(bone_rows, first + 3));
}

mat4 blend_bones(uvec4 bones, vec4 weights) {
    return bone_matrix(bones.x) * weights.x + bone_matrix(bones.y) * weights.y +
           bone_matrix(bones.z) * weights.z + bone_matrix(bones.w) * weights.w;
}

void main() {
    mat4 skin = blend_bones(heavy_bones, heavy_weights);
    skin += blend_bones(light_bones, light_weights);
    if (bone_span.y == 0) skin = bone_matrix(0u);
    world_position = (skin * vec4(position, 1.0)).xyz;
    world_normal = mat3(skin) * normal;
    bind_position = position / xray_state.y;
    vertex_color = color.rgb;
    track_offset = from_track(world_position);
    if (layer() == LAYER_ORGAN || layer() == LAYER_BRAIN) {
        // Flesh keeps its volume: a ring round the track keeps its area as the cavity opens.
        float gap = max(length(track_offset.xyz), 1e-4);
        float moved = sqrt(gap * gap + square(cavity_radius(track_offset.w))) - gap;
        world_position += track_offset.xyz / gap * moved;
    }
    gl_Position = pulled_forward(world_position);
}
