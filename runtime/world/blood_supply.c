#include "world/blood_supply.h"

void blood_deposit(GoreWorld *world, Vec3 point, Vec3 normal, Vec3 velocity, float volume,
                   Vec3 color, float viscosity) {
    (void)world, (void)point, (void)normal, (void)velocity, (void)volume, (void)color;
    (void)viscosity;
}

void blood_deposit_on_actor(GoreWorld *world, Actor *actor, int bone, Vec3 point, Vec3 normal,
                            Vec3 velocity, float volume, Vec3 color, float viscosity) {
    (void)actor, (void)bone;
    blood_deposit(world, point, normal, velocity, volume, color, viscosity);
}

bool blood_pour(GoreWorld *world, Vec3 point, Vec3 velocity, float volume, Vec3 color,
                float viscosity) {
    (void)world, (void)point, (void)velocity, (void)volume, (void)color, (void)viscosity;
    return false;
}
