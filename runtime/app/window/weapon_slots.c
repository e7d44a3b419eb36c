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

uint32_t slot_for_key(const GoreWorld *world, uint32_t key, uint32_t chosen) {
    bool goes_on = chosen % WEAPON_KEYS == key && weapon_in_slot(world, chosen + WEAPON_KEYS);
    return goes_on ? chosen + WEAPON_KEYS : key;
}
