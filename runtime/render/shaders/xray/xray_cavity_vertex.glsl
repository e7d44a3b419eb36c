// The cavity behind the bullet: a lumpy tube made from the vertex's number alone.

#include "xray_common.glsl"

const int SIDES = 24, RINGS = 40; // see cinematic_pass.c

out vec3 world_position, world_normal, bind_position, vertex_color;
out vec4 track_offset;

vec3 surface_point(float around, float along) {
    vec3 other = abs(xray_axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 side = direction_of(cross(xray_axis.xyz, other), other);
    vec3 outward = side * cos(around) + cross(xray_axis.xyz, side) * sin(around);
    float z = along / xray_state.y, seed = dot(xray_entry.xyz, vec3(31.0));
    float lumps = sin(3.0 * around + 60.0 * z + seed) * sin(2.0 * around - 95.0 * z) +
                  0.5 * sin(7.0 * around + seed) * sin(170.0 * z);
    return xray_entry.xyz + xray_axis.xyz * along + outward * cavity_radius(along) * (0.85 + 0.16 * lumps);
}

void main() {
    float around = float(gl_VertexID >> 1) / float(SIDES) * 6.2831853;
    float ring = float(gl_InstanceID + 1 - (gl_VertexID & 1)) / float(RINGS);
    float along = ring * clamp(xray_axis.w, 0.0, xray_entry.w);
    world_position = surface_point(around, along);
    world_normal = cross(surface_point(around + 0.05, along) - world_position,
                         surface_point(around, along + 0.002) - world_position) * 1e6;
    bind_position = (world_position - xray_entry.xyz) / xray_state.y;
    vertex_color = vec3(1.0);
    track_offset = from_track(world_position);
    gl_Position = pulled_forward(world_position);
}
