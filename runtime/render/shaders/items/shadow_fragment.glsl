// Leaves out of the shadow whatever is missing from the item.

#include "item_common.glsl"

void main() {
#if ALPHA_CUTOFF || CAVITIES || DISTANT_WOUNDS || MELTING || COATED
    bool absent = is_cut_out();
#if CAVITIES || MELTING
    float ragged = raggedness(bind_position);
#endif
#if CAVITIES
    absent = absent || distance_to_opening(harm_at(bind_position), ragged) < 0.0;
#elif DISTANT_WOUNDS
    absent = absent || distance_to_opening(harm_at(bind_position), 0.5) < 0.0;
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
