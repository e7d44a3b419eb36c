// A host as Visual Studio builds it: Microsoft's calling convention, linker and 1 MiB stack. It has
// no C library, since Microsoft's is not here. It exits with 0 once it has seen a death.
#include <gore/gore.h>

__attribute__((dllimport, noreturn)) void ExitProcess(unsigned status);
void start(void);

int _fltused; // NOLINT(bugprone-reserved-identifier): Microsoft's C library would define it.

void start(void) {
    static GoreWorldDef def;
    static GoreShotDef shot;
    gore_world_def_fill(&def, sizeof def);
    gore_shot_def_fill(&shot, sizeof shot);
    shot.from.y = shot.to.y = 1.2f;
    shot.from.z = 5;
    shot.has_damage = true;
    shot.damage = 150;
    GoreWorld *world = NULL;
    if (gore_world_create(&def, &world) != GORE_OK ||
        gore_actor_spawn(world, "zombie", NULL, NULL) != GORE_OK ||
        gore_world_shoot(world, &shot) != GORE_OK)
        ExitProcess(2);
    bool died = false;
    for (int frame = 0; frame < 180; frame++) {
        gore_world_update(world, 1.0 / 60);
        for (const GoreEvent *event; (event = gore_world_next_event(world));)
            died |= event->type == GORE_EVENT_DEATH;
    }
    gore_world_destroy(world);
    ExitProcess(!died);
}
