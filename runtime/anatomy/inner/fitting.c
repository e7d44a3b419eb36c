#include "anatomy/inner/fitting.h"

#include <string.h>

bool fitting_begin(Fitting *fitting, const char *name, const Tissue *tissue, int part) {
    const float *color = tissue->material.color;
    InnerInstance instance = {.name = name,
                              .tissue = tissue,
                              .color = v3(color[0], color[1], color[2]),
                              .part = part,
                              .first_vertex = fitting->shells.vertices.count,
                              .first_index = fitting->shells.indices.count};
    shell_reset_style(&fitting->shells);
    return name && ARRAY_PUSH(fitting->scratch.allocator, &fitting->instances, instance);
}

InnerInstance *fitting_end(Fitting *fitting) {
    InnerInstance *instance = &fitting->instances.items[fitting->instances.count - 1];
    instance->vertex_count = fitting->shells.vertices.count - instance->first_vertex;
    instance->index_count = fitting->shells.indices.count - instance->first_index;
    return fitting->shells.failed ? NULL : instance;
}

InnerInstance *fitting_add(Fitting *fitting, const StockShape *stock, int part) {
    if (!fitting_begin(fitting, stock->name, stock->tissue, part)) return NULL;
    fitting->shells.mirrored = stock->mirrored;
    stock->shape(&fitting->shells);
    return fitting_end(fitting);
}

int fitting_find_part(const Fitting *fitting, const char *name) {
    for (int i = 0; i < fitting->anatomy->part_count; i++)
        if (!strcmp(fitting->anatomy->parts[i].name, name)) return i;
    return NO_PART;
}
