// A host that uses only fields that tests/player/abi_test.py leaves in its shortened headers.
#include <gore/gore.h>
#include <stdio.h>

static GoreResult build_floor(GoreWorld *world) {
    GoreSectionDef sections[] = {gore_section_def(), gore_section_def()};
    sections[0].index_count = sections[1].index_count = sections[1].first_index = 3;
    sections[1].name = "second";
    sections[1].color.x = 0.25f;
    GoreModelDef model = gore_model_def();
    model.positions = (const GoreVec3[]){{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}};
    model.vertex_count = 4;
    model.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3};
    model.index_count = 6;
    model.sections = sections;
    model.section_count = 2;
    GoreBodyDef floor = gore_body_def();
    floor.shape = GORE_SHAPE_MODEL;
    floor.model = "floor";
    GoreResult result = gore_model_define(world, "floor", &model);
    return result == GORE_OK ? gore_body_create(world, &floor, NULL) : result;
}

int main(void) {
    printf("%zu %zu %zu %zu %zu\n", sizeof(GoreWorldDef), sizeof(GoreShotDef), sizeof(GoreEvent),
           sizeof(GoreSectionDef), sizeof(GoreBodyDef));
    GoreWorldDef def = gore_world_def();
    def.seed = 5;
    GoreShotDef shot = gore_shot_def();
    shot.from = (GoreVec3){0, 1.2f, 5};
    shot.to = (GoreVec3){0, 1.2f, 0};
    shot.has_damage = true;
    shot.damage = 110;
    GoreWorld *world = NULL;
    if (gore_world_create(&def, &world) != GORE_OK || build_floor(world) != GORE_OK ||
        gore_actor_spawn(world, "zombie", NULL, NULL) != GORE_OK ||
        gore_world_shoot(world, &shot) != GORE_OK) {
        puts(gore_world_error(world));
        return 1;
    }
    for (int tick = 0; tick < 180; tick++) {
        gore_world_tick(world);
        for (const GoreEvent *event; (event = gore_world_next_event(world));)
            printf("%s %s\n", event->name, gore_event_json(world, event));
    }
    const GoreDrawList *list = gore_world_draw_list(world);
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        const GoreMaterial *material = item->ranges[item->range_count - 1].material;
        printf("%s %g\n", material->name, material->color[0]);
    }
    printf("%g\n", gore_world_camera(world).field_of_view);
    gore_world_destroy(world);
    return 0;
}
