#include "effects/locator.h"

#include "body/family.h"
#include "body/props/props.h"

static bool start_on_flesh(Locator *locator, Simulation *sim, GoreAnchor anchor,
                           const GoreVec3 *position, Error *error) {
    PartPlace place = {.holder = pool_get(&sim->actors, HANDLE_OF(anchor.actor))};
    if (!place.holder) return FAIL(error, GORE_STALE_ID, "that actor has been removed");
    if (anchor.part && !family_find_part(place.holder, anchor.part, &place, error)) return false;
    if (!anchor.part && position)
        place.link = actor_nearest_link(sim, place.holder, v3_from_public(*position));
    locator->mount = mount_on_link(sim, place.holder, place.link);
    return true;
}

bool locator_start(Locator *locator, Simulation *sim, GoreAnchor anchor, const GoreVec3 *position,
                   Error *error) {
    Locator made = {0};
    if (anchor.body.generation != 0) {
        made.prop = HANDLE_OF(anchor.body);
        if (!pool_get(&sim->props, made.prop))
            return FAIL(error, GORE_STALE_ID, "that body has been removed");
    } else if (anchor.actor.generation != 0) {
        if (!start_on_flesh(&made, sim, anchor, position, error)) return false;
    } else if (!position) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "it needs a position, or something to ride on");
    }
    if (position) locator_move(&made, sim, v3_from_public(*position));
    *locator = made;
    return true;
}

bool locator_holds(Locator *locator, Simulation *sim) {
    if (!handle_is_null(locator->prop)) return pool_get(&sim->props, locator->prop) != NULL;
    return !locator_rides(locator) || mount_holder(sim, &locator->mount);
}

bool locator_position(Locator locator, Simulation *sim, float steps_ago, Vec3 *position) {
    const Prop *prop = pool_get(&sim->props, locator.prop);
    Actor *holder = mount_holder(sim, &locator.mount);
    Vec3 point = locator.point;
    if (prop) {
        RigidBodyState state = prop_state(sim, prop);
        point = rigid_point(rigid_interpolate(state.pose, state.previous_pose, steps_ago), point);
    } else if (holder) {
        Mat4 matrix = mount_matrix(sim, &locator.mount, holder, steps_ago);
        point = m4_point(&matrix, locator.mount.point);
    }
    if ((locator_rides(&locator) && !prop && !holder) || !v3_is_finite(point)) return false;
    *position = point;
    return true;
}

void locator_move(Locator *locator, Simulation *sim, Vec3 position) {
    const Prop *prop = pool_get(&sim->props, locator->prop);
    Actor *holder = mount_holder(sim, &locator->mount);
    if (holder) mount_move(sim, &locator->mount, holder, position, v3(0, 1, 0));
    locator->point =
        prop ? rigid_point(rigid_inverse(prop_state(sim, prop).pose), position) : position;
}

void locator_translate(Locator *locator, Vec3 offset) {
    if (!locator_rides(locator)) locator->point = v3_add(locator->point, offset);
}
