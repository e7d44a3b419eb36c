#include "app/window/weapon_slots.h"

const GoreWeapon *weapon_in_slot(const GoreWorld *world, uint32_t slot) {
    for (int stock = 0; stock <= 1; stock++) {
        const GoreWeapon *weapon = NULL;
        for (uint32_t i = 0; (weapon = gore_world_weapon(world, i)); i++) {
            if (weapon->stock == stock && slot-- == 0) return weapon;
        }
    }
    return NULL;
}

uint32_t slot_for_key(const GoreWorld *world, WeaponPress *latest, uint32_t key,
                      uint32_t milliseconds) {
    const uint32_t double_press = 400; // ms
    bool goes_on = latest->milliseconds > 0 && milliseconds - latest->milliseconds < double_press &&
                   latest->slot % WEAPON_KEYS == key &&
                   weapon_in_slot(world, latest->slot + WEAPON_KEYS);
    *latest = (WeaponPress){goes_on ? latest->slot + WEAPON_KEYS : key, milliseconds};
    return latest->slot;
}
