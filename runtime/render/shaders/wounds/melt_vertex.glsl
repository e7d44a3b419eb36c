// A melting body slumps unevenly towards the floor, and spreads where it lands.

uniform sampler3D lump_noise;
uniform int surface_kind;
uniform float melt;
uniform float melt_floor;

const float PUDDLE_DEPTH = 0.012; // metres
const float SPREAD = 0.12;        // metres; frame_items.c allows for it
const float DRIP = 0.1;           // metres that soft tissue slides down the bones

// Only `place` decides how far a vertex moves, so seams in the mesh stay closed.
void sag(vec3 place, inout vec3 position, inout vec3 normal) {
    vec4 lumps = textureLod(lump_noise, place * vec3(1.3, 0.5, 1.3), 0.0);
    float softness = surface_kind == SURFACE_BONE || surface_kind == SURFACE_MARROW ? 0.0 : 1.0;
    float height = max(position.y - melt_floor - PUDDLE_DEPTH, 0.0);
    float kept = 1.0 - 0.92 * smoothstep(0.35, 0.97, melt);
    float drip = softness * DRIP * smoothstep(0.05, 0.7, melt) * 2.0 * square(lumps.w);
    float sunk = max(height * kept - drip, 0.1 * height * kept);
    position.y -= height - sunk;
    float landed = softness * melt * ramp(0.3, 0.0, sunk);
    position.xz += clamp((lumps.xz - 0.5) * 4.0, -0.7, 0.7) * SPREAD * landed;
    normal = direction_of(normal * vec3(kept, 1.0, kept), vec3(0.0, 1.0, 0.0));
}
