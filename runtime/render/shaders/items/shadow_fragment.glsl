// Leaves out of the shadow whatever is missing from the item.

#include "item_common.glsl"

void main() {
#if ALPHA_CUTOFF || CAVITIES || MELTING || COATED
    bool absent = is_cut_out();
#if CAVITIES || MELTING
    float ragged = raggedness(bind_position);
#endif
#if CAVITIES
    absent = absent || is_blown_away(bind_position, ragged);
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
