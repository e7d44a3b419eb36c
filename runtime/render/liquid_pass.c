#include "render/renderer.h"

bool pass_liquid(GoreRenderer *renderer, const GoreDrawList *list) {
    return renderer && list;
}

void liquid_pass_destroy(GoreRenderer *renderer) {
    (void)renderer;
}
