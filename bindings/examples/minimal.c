// The least that a host does: shoots a zombie, and prints what happens. It opens no window.
#include <gore/gore.h>
#include <stdio.h>

int main(void) {
    GoreWorldDef def = gore_world_def();
    GoreShotDef shot = gore_shot_def();
    shot.from = (GoreVec3){0, 1.2f, 5};
    shot.to = (GoreVec3){0, 1.2f, 0};
    shot.has_damage = true;
    shot.damage = 150;

    GoreWorld *world = NULL;
    bool failed = gore_world_create(&def, &world) != GORE_OK ||
                  gore_actor_spawn(world, "zombie", NULL, NULL) != GORE_OK ||
                  gore_world_shoot(world, &shot) != GORE_OK;
    if (failed) fprintf(stderr, "%s\n", gore_world_error(world));

    for (int frame = 0; frame < 180 && !failed; frame++) {
        gore_world_update(world, 1.0 / 60);
        for (const GoreEvent *event; (event = gore_world_next_event(world));)
            puts(gore_event_json(world, event));
    }
    gore_world_destroy(world);
    return failed;
}
