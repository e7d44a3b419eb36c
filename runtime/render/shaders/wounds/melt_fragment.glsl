// How a melting body dissolves: skin first, then organs, and bone last.

uniform float melt;

// Below 0 where the surface is gone, and near 0 where it is about to go.
float left_after_melting(float ragged) {
    bool bony = surface_kind == SURFACE_BONE || surface_kind == SURFACE_MARROW;
    vec2 span = bony ? vec2(0.82, 1.0) : surface_kind == SURFACE_ORGAN ? vec2(0.5, 0.95)
                                                                      : vec2(0.22, 0.8);
    float patches = textureLod(lump_noise, bind_position * vec3(1.1, 0.6, 1.1) + 0.3, 0.0).w;
    float lasting = clamp(0.5 + 1.3 * (patches - 0.5) + 0.4 * (ragged - 0.5), 0.01, 0.99);
    return mix(span.x, span.y, lasting) - melt;
}
