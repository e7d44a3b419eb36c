// Counts the skin that the eye's rays cross inside each cavity; see cavities.glsl.

#include "item_common.glsl"

layout(location = 0) out vec4 result;

void main() {
    if (is_cut_out() || !is_blown_away(bind_position, raggedness(bind_position))) discard;
    result = crossing_digit(find_crater().cavity) * (gl_FrontFacing ? ENTRY_WEIGHT : EXIT_WEIGHT);
}
