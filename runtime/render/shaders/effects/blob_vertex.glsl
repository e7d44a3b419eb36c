// A quad round each blob, drawn out along its motion.

#include "particle_vertex.glsl"

out vec3 blob_place;       // along it and across it in radii, and metres ahead of the eye
flat out vec4 blob_shape;  // the way that it lies, half its length in radii, and its radius
flat out vec4 blob_tint;
flat out vec4 blob_extras; // its wobble's phase and depth, sunlight, and how far it is frayed
flat out float blob_oncoming;

const float QUAD_REACH = 1.75;     // radii; a little short of the density's own reach
const float SMALLEST_PIXELS = 0.75; // a smaller blob is drawn this large, and fainter

void main() {
    int first = gl_VertexID / 6 * 3;
    vec4 body = texelFetch(records, first), motion = texelFetch(records, first + 1);
    Billboard board = billboard(body.xyz, motion.xyz);
    // One that is about to hit the eye shrinks away, instead of filling the view.
    float true_radius = body.w * ramp(0.1, 0.35, board.ahead);
    float radius = max(true_radius, SMALLEST_PIXELS * camera_forward.w * max(board.ahead, near_distance));
    vec2 corner = quad_corner() * 2.0 - 1.0;
    vec2 place = corner * (vec2(board.half_length, 0.0) + QUAD_REACH * radius);

    blob_place = vec3(place / radius, board.ahead + corner.x * dot(motion.xyz, camera_forward.xyz));
    blob_shape = vec4(board.along, board.half_length / radius, radius);
    blob_tint = texelFetch(records, first + 2);
    blob_tint.a *= true_radius / radius;
    // Only what is in flight frays, and only once it is large enough to show it.
    float pixels = true_radius / (camera_forward.w * max(board.ahead, near_distance));
    float frayed = ramp(1.5, 4.0, pixels) * ramp(0.002, 0.006, true_radius) *
                   ramp(0.2, 1.2, length(motion.xyz) / radius);
    float lumpy = float(motion.w != 0.0);
    blob_extras = vec4(motion.w, lumpy, sunlight_at(body.xyz), frayed * lumpy);
    blob_oncoming = oncoming_at(body.xyz, motion.xyz);
    gl_Position =
        true_radius > 0.0 ? billboard_vertex(board, body.xyz, place) : vec4(2.0, 2.0, 2.0, 1.0);
}
