#include "body/pieces/fracturing.h"

#include "anatomy/limb_fractures.h"
#include "body/family.h"
#include "body/pieces/pieces.h"
#include "body/posing/actor_pose.h"

#include <string.h>

/// Something that can break, and who has it.
typedef struct Breakable {
    Actor *holder; ///< Null if it is gone, or is not a thing that breaks.
    const char *name;
    int fracture, bone;
    SliceMask slices;
    Vec3 point; ///< On the skin, in body space.
} Breakable;

static bool find_breakable(Actor *actor, const char *name, Breakable *found, Error *error) {
    const SlicedModel *model = actor_character(actor)->sliced;
    const Jaw *jaw = &model->jaw;
    *found = (Breakable){0};
    if (strcmp(name, "jaw") == 0 && !character_parts_named(actor_character(actor), name)) {
        if (jaw->slice == NO_SLICE) return true;
        const Slice *slice = &model->slices[jaw->slice];
        Actor *holder = family_find_holder(actor, bit(jaw->slice), 0);
        if (holder && (holder->flesh->slices & bit(slice->parent)))
            *found = (Breakable){holder,    slice->name,     FRACTURE_JAW,
                                 jaw->bone, bit(jaw->slice), slice->center};
        return true;
    }
    PartPlace place;
    if (!family_find_part(actor, name, &place, error)) return error->code == GORE_STALE_ID;
    const Part *part = &model->anatomy->parts[place.part];
    if (!part_can_fracture(part)) return true;
    *found = (Breakable){place.holder, part->name, place.part, part->bone,
                         .point = rigid_point(fracture_frame(part), v3(0, -part->radius, 0))};
    for (int i = 0; i < model->slice_count; i++)
        found->slices |= model->slices[i].part == place.part ? bit(i) : 0;
    return true;
}

bool actor_is_fractured(Actor *actor, const char *name, bool *fractured, Error *error) {
    Breakable found;
    if (!find_breakable(actor, name, &found, error)) return false;
    *fractured = found.holder && (found.holder->flesh->fractures & bit(found.fracture));
    return true;
}

bool actor_fracture(Simulation *sim, Actor *actor, const char *name, bool *broke, Error *error) {
    Breakable found;
    *broke = false;
    if (!find_breakable(actor, name, &found, error)) return false;
    Actor *holder = found.holder;
    if (!holder || (holder->flesh->fractures & bit(found.fracture))) return true;
    // With nothing above it, a limb has nothing to bend against.
    if (found.fracture != FRACTURE_JAW &&
        holder->flesh->parts[flesh_link_of(holder->flesh, found.fracture)].parent < 0)
        return true;
    PieceList none = {0};
    if (!actor_split(sim, holder, &(FleshEdit){EDIT_FRACTURE, .mask = found.slices}, &none, error))
        return false;
    GoreEvent event = actor_event(holder, GORE_EVENT_FRACTURE);
    event.part = found.name;
    event.point = v3_to_public(m4_point(&actor_skin(sim, holder)[found.bone], found.point));
    events_push(&sim->events, event);
    *broke = true;
    return true;
}
