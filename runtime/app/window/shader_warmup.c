#include "app/window/shader_warmup.h"

#include <string.h>

enum { MAX_SUBJECTS = 6, PICTURE_SIZE = 96, FLASH_TICKS = 24 };
static const float subject_distance = 4, subject_spacing = 0.8f;

typedef struct Warmup {
    Screen *screen;
    GoreWorld *world;
    GoreActorId subjects[MAX_SUBJECTS];
    int subject_count;
} Warmup;

static void choose_subjects(Warmup *warmup) {
    const char *enemies[MAX_SUBJECTS];
    const GoreEvent *event = NULL;
    while ((event = gore_world_next_event(warmup->world))) {
        bool wanted = event->type == GORE_EVENT_SPAWN && warmup->subject_count < MAX_SUBJECTS;
        for (int i = 0; wanted && i < warmup->subject_count; i++)
            wanted = strcmp(enemies[i], event->enemy) != 0;
        if (!wanted) continue;
        enemies[warmup->subject_count] = event->enemy;
        warmup->subjects[warmup->subject_count++] = event->actor;
    }
}

/// Stands them in a row, in front of the attacker.
static void line_up(const Warmup *warmup) {
    GoreAttackerDef attacker = gore_attacker_def();
    attacker.position.z = attacker.eye.z = subject_distance;
    gore_world_set_attacker(warmup->world, &attacker);
    for (int i = 0; i < warmup->subject_count; i++) {
        GorePlaceDef place = gore_place_def();
        place.position.x = ((float)i - (float)(warmup->subject_count - 1) / 2) * subject_spacing;
        gore_actor_place(warmup->world, warmup->subjects[i], &place);
    }
}

static void draw(const Warmup *warmup) {
    GoreViewDef view = gore_view_def();
    view.camera = gore_world_camera(warmup->world);
    view.framebuffer = display_framebuffer(warmup->screen->display);
    view.width = view.height = PICTURE_SIZE;
    gore_renderer_draw(warmup->screen->renderer, gore_world_draw_list(warmup->world), &view);
    SDL_PumpEvents(); // Otherwise the desktop reports the window as not responding.
}

/// Once in the light of a harmless blast and once without, since lights take shaders of their own.
static void draw_lit_and_unlit(const Warmup *warmup) {
    GoreExplosionDef flash = gore_explosion_def();
    flash.position = (GoreVec3){0, 1, subject_distance / 2};
    flash.damage = flash.impulse = 0;
    flash.radius = subject_distance / 4;
    gore_world_explode(warmup->world, &flash);
    for (int tick = 0; tick <= FLASH_TICKS; tick++) {
        gore_world_tick(warmup->world);
        if (tick == 1 || tick == FLASH_TICKS) draw(warmup);
    }
}

static void wound(GoreWorld *world, GoreActorId actor, GoreWoundKind kind) {
    const GoreActorState *state = NULL;
    if (gore_actor_state(world, actor, &state) != GORE_OK) return;
    GoreWoundDef def = gore_wound_def();
    def.kind = (int)kind;
    def.point = state->position;
    def.point.y += state->height * 0.7f;
    gore_actor_wound(world, actor, &def);
}

/// Bloodies a blade, or failing that takes up any weapon.
static void slash(GoreWorld *world) {
    const GoreWeapon *chosen = gore_world_weapon(world, 0), *weapon = NULL;
    for (uint32_t i = 0; (weapon = gore_world_weapon(world, i)); i++) {
        if (strcmp(weapon->damage_type, "blade") == 0) chosen = weapon;
    }
    const float reach = MAX_SUBJECTS * subject_spacing / 2;
    GoreSlashDef def = gore_slash_def();
    def.weapon = chosen ? chosen->name : NULL;
    def.from = (GoreBlade){{-reach, 1, 1}, {-reach, 1, -1}};
    def.to = (GoreBlade){{reach, 1, 1}, {reach, 1, -1}};
    def.has_damage = true;
    def.damage = 1;
    gore_world_wield(world, def.weapon);
    gore_world_slash(world, &def);
}

static void draw_every_variant(const Warmup *warmup) {
    GoreWorld *world = warmup->world;
    const GoreActorId *first = warmup->subjects, *end = first + warmup->subject_count;
    line_up(warmup);
    gore_world_wield(world, gore_world_weapon(world, 0) ? gore_world_weapon(world, 0)->name : NULL);
    for (int tick = 0; tick < FLASH_TICKS; tick++) gore_world_tick(world);
    draw_lit_and_unlit(warmup);
    slash(world);
    for (const GoreActorId *actor = first; actor < end; actor++)
        wound(world, *actor, GORE_WOUND_HOLE);
    draw_lit_and_unlit(warmup);
    for (const GoreActorId *actor = first; actor < end; actor++) {
        wound(world, *actor, GORE_WOUND_CAVITY);
        gore_actor_burst(world, *actor, "head", NULL, NULL);
    }
    draw_lit_and_unlit(warmup);
    // PieceList without a wound, and the blood that has landed by now, are drawn otherwise again.
    for (const GoreActorId *actor = first; actor < end; actor++)
        gore_actor_gib(world, *actor, NULL, NULL);
    draw_lit_and_unlit(warmup);
}

void shaders_warm_up(Screen *screen, GoreWorld *world, const char *path,
                     const char *fallback_scene) {
    Warmup warmup = {.screen = screen, .world = world};
    GoreScriptDef script = gore_script_def();
    script.path = path;
    script.fallback_scene = fallback_scene;
    if (gore_world_load(warmup.world, &script) == GORE_OK &&
        gore_world_start_scene(warmup.world) == GORE_OK) {
        gore_world_tick(warmup.world);
        choose_subjects(&warmup);
        draw_every_variant(&warmup);
    }
}
