// What item_vertex.glsl hands to the fragment shaders. VARYING is `out` or `in`.

#define GORY (TISSUE != 0 || BLOODIED != 0 || CAVITIES != 0 || MELTING != 0 || COATED != 0 || SUBSTANCE != 0)

#if LIT
VARYING vec3 world_position;
VARYING vec3 world_normal;
#endif
#if LIT || ALPHA_CUTOFF
VARYING vec4 vertex_color;
#endif
#if COLOR_TEXTURE || NORMAL_TEXTURE || ORM_TEXTURE || EMISSIVE_TEXTURE || TISSUE
VARYING vec2 uv;
#endif
#if LEVEL_SURFACE
VARYING vec3 level_position;   // in metres, along the mesh's axes
flat VARYING vec4 level_bounds; // the mesh's, along the face's two axes: low, then high
flat VARYING vec3 level_axis; // one of X, Y and Z: whichever the face looks along most
flat VARYING vec3 level_across;
flat VARYING vec3 level_up;

vec2 along_face(vec3 v) {
    return vec2(level_axis.x > 0.0 ? v.z : v.x, level_axis.y > 0.0 ? v.z : v.y);
}
#endif
#if GORY || DISTANT_WOUNDS
VARYING vec3 bind_position; // in metres
#if LIT
VARYING mat3 bind_to_world; // for directions
#elif CAVITIES
VARYING vec3 bind_sun_direction;
#endif
#endif
#if BLOODIED || DISTANT_WOUNDS
VARYING float blood_mask;
#endif
#if COATED
VARYING mat3x4 coat_shares; // for each coat, the weight of the bones that have it
#endif
