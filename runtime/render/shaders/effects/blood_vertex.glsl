// Places the triangles of blood patches just clear of the surfaces that they copy.

#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 across;
layout(location = 3) in vec3 along;
layout(location = 4) in vec4 places;
layout(location = 5) in vec2 on_face;

out vec3 world_position;
out vec3 world_normal;
flat out vec3 world_across;
flat out vec3 world_along;
out vec4 atlas_places;    // the shape's, then the colours'
flat out vec2 atlas_cell; // any place in the patch's own cell
out vec2 face_place;      // metres

const float LIFT = 0.001;  // metres
const float NEARER = 0.002; // a share of the way to the eye

void main() {
    world_position = position;
    world_normal = normal;
    world_across = across;
    world_along = along;
    atlas_places = places;
    atlas_cell = places.xy;
    face_place = on_face;
    gl_Position = view_projection * vec4(mix(position + LIFT * normal, eye.xyz, NEARER), 1.0);
}
