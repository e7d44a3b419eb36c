#include "features/tears/dangling.h"

#include "body/ragdolls/reaction.h"

#include <string.h>

static const float rope_radii = 3;           ///< The rope's length, in radii of the stump,
static const float longest_rope = 0.1f;      ///< and at most, as a share of the body's height.
static const float furthest_piece = 0.3f;    ///< Of that height. Further off, a rope has snapped.
static const float anchor_offset = 0.7f;     ///< From the stump's middle, in its radii.
static const float facing_tolerance = 0.25f; ///< Likewise, between the two sides of one seam.
static const float same_place = 1e-3f;       ///< Of the body's height.

/// The largest stump within `reach` of `center`, or null.
static const Stump *stump_near(const Flesh *flesh, Vec3 center, float reach) {
    const Stump *found = NULL;
    for (const Stump *stump = flesh->stumps; stump < flesh->stumps + flesh->stump_count; stump++) {
        if (v3_distance(stump->center, center) <= reach &&
            (!found || stump->radius > found->radius))
            found = stump;
    }
    return found;
}

static bool find_other_side(Actor *piece, const Stump *own, Tie *tie) {
    for (Actor *kin = piece->next_in_family; kin != piece; kin = kin->next_in_family) {
        if (kin->type->character != piece->type->character || !kin->flesh->slices) continue;
        const Stump *other = stump_near(kin->flesh, own->center, facing_tolerance * own->radius);
        if (!other || v3_dot(own->normal, other->normal) >= 0) continue;
        // It hangs by its outer edge, so that it swings clear of the body.
        Vec3 outward = v3_without(v3(own->center.x, 0, -0.2f * own->radius), own->normal);
        outward = v3_direction(outward, v3_perpendicular(own->normal));
        *tie = (Tie){piece,
                     kin,
                     own,
                     other,
                     v3_add_scaled(own->center, outward, anchor_offset * own->radius),
                     fminf(rope_radii * own->radius * actor_size(piece),
                           longest_rope * actor_height(piece))};
        return true;
    }
    return false;
}

bool dangle_find_tie(const Simulation *sim, const Dangle *dangle, Tie *tie) {
    Actor *piece = pool_get(&sim->actors, dangle->piece);
    if (!piece || !piece->limp) return false;
    const Stump *own =
        stump_near(piece->flesh, dangle->seam, same_place * actor_anatomy(piece)->height);
    return own && find_other_side(piece, own, tie);
}

/// False if the two are too far apart.
static bool describe_rope(Simulation *sim, const Tie *tie, ConstraintDef *rope) {
    Actor *piece = tie->piece, *holder = tie->holder;
    *rope = (ConstraintDef){CONSTRAINT_ROPE,
                            {piece->ragdoll, flesh_link_of(piece->flesh, tie->own->part)},
                            {holder->ragdoll, flesh_link_of(holder->flesh, tie->other->part)},
                            m4_point(&actor_skin(sim, piece)[tie->own->bone], tie->anchor),
                            m4_point(&actor_skin(sim, holder)[tie->other->bone], tie->anchor),
                            .length = tie->length,
                            .strength = INFINITY};
    return v3_distance(rope->point, rope->other_point) < furthest_piece * actor_height(piece);
}

void dangles_set(Dangles *dangles, Dangle dangle) {
    bool stays = dangle.seconds_left > 0;
    int kept = 0;
    for (int i = 0; i < dangles->count; i++) {
        if (!handle_equal(dangles->items[i].piece, dangle.piece))
            dangles->items[kept++] = dangles->items[i];
    }
    if (stays && kept == MOST_DANGLES)
        memmove(dangles->items, dangles->items + 1, (size_t)--kept * sizeof dangle);
    if (stays) dangles->items[kept++] = dangle;
    dangles->count = kept;
}

bool dangles_start(Dangles *dangles, Simulation *sim, Actor *piece, float seconds) {
    const Flesh *flesh = piece->flesh;
    Dangle dangle = {.piece = piece->id};
    float widest = 0;
    for (int i = 0; piece->limp && flesh->slices && i < flesh->stump_count; i++) {
        const Stump *own = &flesh->stumps[i];
        Tie tie;
        ConstraintDef rope;
        if (own->radius <= widest || !find_other_side(piece, own, &tie) ||
            !describe_rope(sim, &tie, &rope))
            continue;
        widest = own->radius;
        dangle.seconds_left = seconds;
        dangle.seam = own->center;
    }
    dangles_set(dangles, dangle);
    return dangle.seconds_left > 0;
}

void dangles_tie(Dangles *dangles, Simulation *sim) {
    int kept = 0;
    for (int i = 0; i < dangles->count; i++) {
        Dangle dangle = dangles->items[i];
        Tie tie;
        ConstraintDef rope;
        Error ignored;
        // One that stands borrows a ragdoll, as for a flinch, which the piece hangs on and bumps.
        bool holds = dangle.seconds_left > 0 && dangle_find_tie(sim, &dangle, &tie) &&
                     (tie.holder->limp || reaction_start(sim, tie.holder, &ignored)) &&
                     describe_rope(sim, &tie, &rope) &&
                     physics_constraint_create(sim->physics, &rope, &dangle.rope, &ignored);
        dangle.seconds_left -= PHYSICS_STEP_SECONDS;
        if (holds) dangles->items[kept++] = dangle;
    }
    dangles->count = kept;
}

void dangles_untie(Dangles *dangles, Simulation *sim) {
    for (Dangle *dangle = dangles->items; dangle < dangles->items + dangles->count; dangle++) {
        physics_constraint_destroy(sim->physics, dangle->rope);
        dangle->rope = (Handle){0};
    }
}
