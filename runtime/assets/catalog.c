#include "assets/catalog.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

bool catalog_add_enemy(Catalog *catalog, Assets *assets, EnemyType *type) {
    if (ARRAY_PUSH(assets->allocator, &catalog->enemies, type)) return true;
    enemy_type_release(assets, type);
    return false;
}

bool catalog_add_weapon(Catalog *catalog, GoreWeapon weapon) {
    weapon.name = arena_print(&catalog->arena, "%s", weapon.name);
    weapon.damage_type = arena_print(&catalog->arena, "%s", weapon.damage_type);
    return weapon.name && weapon.damage_type &&
           ARRAY_PUSH(catalog->arena.allocator, &catalog->weapons, weapon);
}

EnemyType *catalog_enemy(const Catalog *catalog, const char *name) {
    for (int i = 0; i < catalog->enemies.count; i++) {
        if (strcmp(catalog->enemies.items[i]->name, name) == 0) return catalog->enemies.items[i];
    }
    return NULL;
}

const GoreWeapon *catalog_weapon(const Catalog *catalog, const char *name, Error *error) {
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < catalog->weapons.count; i++) {
        if (strcmp(catalog->weapons.items[i].name, name) == 0) return &catalog->weapons.items[i];
        suggestion_consider(&suggestion, catalog->weapons.items[i].name);
    }
    error_format(error, GORE_NOT_FOUND, "unknown weapon \"%s\"%s", name,
                 suggestion_phrase(&suggestion));
    return NULL;
}

void catalog_clear(Catalog *catalog, Assets *assets) {
    for (int i = 0; i < catalog->enemies.count; i++)
        enemy_type_release(assets, catalog->enemies.items[i]);
    ARRAY_FREE(assets->allocator, &catalog->enemies);
    ARRAY_FREE(assets->allocator, &catalog->weapons);
    catalog->fallbacks = (Fallbacks){0};
    arena_free(&catalog->arena);
}

GoreWeapon weapon_plain(void) {
    return (GoreWeapon){.name = "",
                        .damage_type = "bullet",
                        .damage = 25,
                        .impulse = 30,
                        .penetration = 0.6f,
                        .wound_radius = 0.014f,
                        .range = 5000,
                        .pellets = 1,
                        .tears = true,
                        .interval = 0.2f};
}

float weapon_plain_impulse(float damage) {
    // It hits as hard as it hurts, up to about what floors a man. N·s.
    const float for_each_damage = 1.2f, largest = 120;
    return fminf(damage * for_each_damage, largest);
}
