#include "features/glory/glory_weapon.h"

#include "world/world_state.h"

void glory_arm(GoreWorld *world, const char *weapon) {
    const float gripping = 1;
    HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    held_weapon_use_in_kill(world, weapon);
    if (!held->hold || held->hold != held->wielded) return;
    Rigid shown = held_weapon_pose(held, gore_world_time(world));
    Waypoint palm = {.space = WAYPOINT_VIEW, .pose = rigid_multiply(shown, held_weapon_grip(held))};
    glory_move_limb(world, ATTACKER_RIGHT_HAND, palm, gripping, (Timing){0});
}

Rigid glory_weapon_pose(GoreWorld *world) {
    Moment now = glory_now(world);
    Rigid palm;
    if (!hero_palm(world, ATTACKER_RIGHT_HAND, 0, &palm))
        palm = glory_limb_pose(world, ATTACKER_RIGHT_HAND, &now).contact;
    return rigid_multiply(palm, rigid_inverse(held_weapon_grip(SYSTEM_STATE(world, held_weapon))));
}
