// Leaves out of the shadow whatever is missing from the item.

#include "item_common.glsl"

#if CAVITIES
// An opening on the far side still casts a shadow if there is flesh between it and the sun.
bool lets_sun_through(float ragged) {
    Harm harm = harm_at(bind_position);
    bool is_open = distance_to_opening(harm, ragged) < 0.0;
    Crater crater = find_crater(harm, is_open && !gl_FrontFacing, bind_sun_direction);
    return is_open && (gl_FrontFacing || crater.goes_through);
}
#endif

void main() {
#if ALPHA_CUTOFF || CAVITIES || MELTING || COATED
    bool absent = is_cut_out();
#if CAVITIES || MELTING
    float ragged = raggedness(bind_position);
#endif
#if CAVITIES
    absent = absent || lets_sun_through(ragged);
#endif
#if MELTING
    float left = left_after_melting(ragged);
    absent = absent || left < 0.0;
#endif
#if COATED
    absent = absent || is_dissolved(coating_here());
#endif
    if (absent) discard;
#endif
}
