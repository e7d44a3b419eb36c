#include "render/renderer.h"

bool pass_cinematic(GoreRenderer *renderer, const GoreDrawList *list) {
    return renderer && list;
}

void cinematic_pass_destroy(GoreRenderer *renderer) {
    (void)renderer;
}
