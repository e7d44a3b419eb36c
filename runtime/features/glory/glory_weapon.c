#include "features/glory/glory_weapon.h"

#include "body/attachments/attaching.h"
#include "world/world_state.h"

#include <string.h>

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

/// The name of the weapon's own mesh, if its model also has a hand; otherwise null.
static const char *mesh_without_hand(const HeldModel *held) {
    const Model *model = held->asset->model;
    for (int i = 0; held->own_range_count < held->range_count && i < model->section_count; i++) {
        if (model->sections[i].range.first_index == held->ranges[0].first_index)
            return model->sections[i].name;
    }
    return NULL;
}

bool glory_leave_weapon(GoreWorld *world, Actor *wearer, Vec3 point, Error *error) {
    HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    if (held->hold && held_weapon_has_model(world, held)) {
        const HeldModel *model = &held->model;
        GoreAttachDef def = {.rotation = {.w = 1}, .scale = 1};
        def.name = held->hold->weapon;
        def.model = model->asset->model->path;
        def.mesh = model->prop ? model->prop->mesh_name : mesh_without_hand(model);
        def.has_point = true;
        def.point = v3_to_public(point);
        Attachment *left = actor_attach(&world->sim, wearer, &def, error);
        if (!left) return false;
        Mat4 place =
            m4_multiply(m4_from_rigid(glory_weapon_pose(world)), weapon_hold_fit(held->hold));
        if (!model->prop) place = m4_multiply(place, m4_from_rigid(left->model->origin));
        place = m4_multiply(m4_inverse(actor_skin(&world->sim, wearer)[left->socket.bone]), place);
        left->socket.frame = m4_to_rigid(&place);
        left->socket.scale = v3_length(m4_column(&place, 0));
    }
    held_weapon_use_in_kill(world, NULL);
    return true;
}

/// A model that no script has described. Its blade is its longest side, and points away from its
/// origin; the blade's width, or a gun's height, is its next longest. It is held at its origin, or
/// if that is nowhere near it, at the end towards that.
static void guess_hold(WeaponHold *hold, const PropModel *prop) {
    const float hilt_share = 0.15f; // Of its length.
    Vec3 size = v3_sub(prop->bounds.high, prop->bounds.low), middle = bounds_center(prop->bounds);
    int along = size.z >= fmaxf(size.x, size.y) ? 2 : size.y >= size.x;
    int next = (along + 1) % 3, last = (along + 2) % 3;
    int across = size.raw[next] > size.raw[last] ? next : last;
    hold->model_forward = hold->model_up = hold->grip = v3(0, 0, 0);
    hold->model_forward.raw[along] = copysignf(1, middle.raw[along]);
    hold->model_up.raw[across] = 1;
    float length = size.raw[along], end = fabsf(middle.raw[along]) + length / 2;
    if (end > length || fabsf(middle.raw[across]) > size.raw[across]) {
        hold->grip = v3_add_scaled(middle, hold->model_forward, (hilt_share / 2 - 0.5f) * length);
        end = (1 - hilt_share / 2) * length;
    }
    hold->has_tip = hold->has_support = false;
    hold->hilt = v3(0, 0, hilt_share * end * hold->scale);
    hold->muzzle = v3(0, hold->muzzle.y, end * hold->scale);
}

/// How the declared weapon's hold applies to an attachment's model, at its size in the world.
static WeaponHold hold_for(GoreWorld *world, WeaponHold hold, const Attachment *attachment,
                           float scale) {
    char path[PATH_CAPACITY];
    bool is_declared = hold.model &&
                       assets_find(&world->sim.assets, hold.folder, hold.model, path) &&
                       strcmp(path, attachment->asset->model->path) == 0;
    float growth = scale / hold.scale;
    hold.scale = scale;
    if (!is_declared) {
        guess_hold(&hold, attachment->model);
        return hold;
    }
    Rigid inward = rigid_inverse(attachment->model->origin);
    hold.grip = rigid_point(inward, hold.grip);
    hold.model_forward = quat_rotate(inward.rotation, hold.model_forward);
    hold.model_up = quat_rotate(inward.rotation, hold.model_up);
    Vec3 *const points[] = {&hold.muzzle, &hold.hilt, &hold.tip, &hold.support};
    for (int i = 0; i < COUNT_OF(points); i++) *points[i] = v3_scale(*points[i], growth);
    return hold;
}

bool glory_take_weapon(GoreWorld *world, Actor *victim, const char *name, const char *weapon,
                       bool takes, Rigid *palm, Error *error) {
    const WeaponHold *declared = held_weapon_find(SYSTEM_STATE(world, held_weapon), weapon);
    Worn worn = attachment_find(victim, name);
    if (!catalog_weapon(&world->catalog, weapon, error)) return false;
    if (!declared) return FAIL(error, GORE_NOT_FOUND, "the weapon \"%s\" cannot be held", weapon);
    if (!worn.attachment || !worn.attachment->is_on)
        return FAIL(error, GORE_NOT_FOUND, "the victim has no \"%s\" to take", name);
    Mat4 place = attachment_matrix(worn.attachment, actor_skin(&world->sim, worn.wearer));
    WeaponHold hold = hold_for(world, *declared, worn.attachment, v3_length(m4_column(&place, 0)));
    place = m4_multiply(place, m4_inverse(weapon_hold_fit(&hold)));
    *palm = rigid_multiply(m4_to_rigid(&place), held_weapon_palm(&hold));
    if (!takes) return true;
    if (!held_weapon_take_in_kill(world, hold, worn.attachment->asset, worn.attachment->model))
        return FAIL_MEMORY(error);
    attachment_remove(&world->sim, worn.wearer, worn.attachment);
    return true;
}
