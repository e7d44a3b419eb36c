// load_mesh MODEL [STOCK_FOLDER]: adds a model to a level, or says why it cannot.
#include <gore/gore.h>
#include <stdio.h>

int main(int count, char **arguments) {
    GoreWorldDef def = gore_world_def();
    def.stock_folder = count > 2 ? arguments[2] : NULL;
    GoreBodyDef body = gore_body_def();
    body.shape = GORE_SHAPE_MODEL;
    body.model = arguments[1];
    GoreWorld *world = NULL;
    bool loaded = gore_world_create(&def, &world) == GORE_OK &&
                  gore_body_create(world, &body, NULL) == GORE_OK;
    if (!loaded) fprintf(stderr, "%s\n", gore_world_error(world));
    gore_world_destroy(world);
    return !loaded;
}
