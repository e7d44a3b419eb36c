#include "anatomy/inner/fitting.h"

#include <string.h>

bool fitting_begin(Fitting *fitting, const char *name, const Tissue *tissue, int part) {
    const float *color = tissue->material.color;
    Draft draft = {.name = name,
                   .tissue = tissue,
                   .color = v3(color[0], color[1], color[2]),
                   .part = part,
                   .first_vertex = fitting->sculpt.vertices.count,
                   .first_index = fitting->sculpt.indices.count};
    sculpt_reset_style(&fitting->sculpt);
    return name && ARRAY_PUSH(fitting->scratch.allocator, &fitting->drafts, draft);
}

Draft *fitting_end(Fitting *fitting) {
    Draft *draft = &fitting->drafts.items[fitting->drafts.count - 1];
    draft->vertex_count = fitting->sculpt.vertices.count - draft->first_vertex;
    draft->index_count = fitting->sculpt.indices.count - draft->first_index;
    return fitting->sculpt.failed ? NULL : draft;
}

Draft *fitting_add(Fitting *fitting, const Stock *stock, int part) {
    if (!fitting_begin(fitting, stock->name, stock->tissue, part)) return NULL;
    fitting->sculpt.mirrored = stock->mirrored;
    stock->shape(&fitting->sculpt);
    return fitting_end(fitting);
}

int fitting_find_part(const Fitting *fitting, const char *name) {
    for (int i = 0; i < fitting->anatomy->part_count; i++)
        if (!strcmp(fitting->anatomy->parts[i].name, name)) return i;
    return NO_PART;
}
