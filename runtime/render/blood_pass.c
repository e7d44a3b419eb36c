#include "render/renderer.h"

bool pass_blood_maps(GoreRenderer *renderer, const GoreDrawList *list) {
    return renderer && list;
}

bool pass_blood(GoreRenderer *renderer, const GoreDrawList *list) {
    return renderer && list;
}

void blood_pass_destroy(GoreRenderer *renderer) {
    (void)renderer;
}
