#include "body/pieces/dismember.h"

#include "body/family.h"
#include "body/ragdolls/push.h"
#include "body/ragdolls/ragdoll.h"
#include "body/wounds/coats.h"
#include "body/wounds/wounds.h"

static const float burst_scatter = 3.5f; ///< m/s, unless the caller says.
static const float spin_per_speed = 3;   ///< rad/s of spin for each m/s of scatter.

/// Added to a piece's two unit directions, outward and random, so that most pieces rise.
static const float upward_bias = 0.5f;
/// Each piece's speed is drawn between these shares of the scatter.
static const float least_speed_share = 0.6f, greatest_speed_share = 1.2f;

/// The pieces from `first` on.
static PieceList pieces_since(const PieceList *pieces, int first) {
    if (pieces->count <= first) return (PieceList){0};
    return (PieceList){.actors = pieces->actors + first, .count = pieces->count - first};
}

static void scatter_from(Simulation *sim, Actor *piece, Vec3 center, Vec3 shared, float speed) {
    Random *random = actor_random(sim, piece);
    Vec3 jitter = random_direction(random), axis = random_direction(random);
    Vec3 outward = v3_direction(v3_sub(actor_center_of_mass(sim, piece), center), jitter);
    // Pure radial flight from a tall, thin body would go mostly up and down.
    Vec3 direction = v3_direction(v3_add(v3_add(outward, jitter), v3(0, upward_bias, 0)), outward);
    float own = speed * random_between(random, least_speed_share, greatest_speed_share);
    actor_add_motion(sim, piece, v3_add_scaled(shared, direction, own),
                     v3_scale(axis, own * spin_per_speed));
}

/// Throws new pieces, and `also` if it is not null, as `def` says.
static void throw_pieces(Simulation *sim, PieceList pieces, Actor *also, const GoreSeverDef *def,
                         Vec3 center, float usual_scatter) {
    float mass = also ? actor_mass(also) : 0;
    for (int i = 0; i < pieces.count; i++) mass += actor_mass(pieces.actors[i]);
    if (mass <= 0) return;
    Vec3 shared =
        v3_add_scaled(v3_from_public(def->velocity), v3_from_public(def->impulse), 1 / mass);
    float speed = def->has_scatter ? def->scatter : usual_scatter;
    for (int i = 0; i < pieces.count; i++)
        scatter_from(sim, pieces.actors[i], center, shared, speed);
    if (also) scatter_from(sim, also, center, shared, speed);
}

static void report(Simulation *sim, GoreEvent event, const Actor *piece, Vec3 point) {
    if (piece) {
        event.piece = ID_OF(GoreActorId, piece->id);
        event.piece_number = piece->number;
    }
    event.point = v3_to_public(point);
    events_push(&sim->events, event);
}

static void report_sever(Simulation *sim, const Actor *actor, const char *cause, const char *name,
                         PieceList made, Vec3 point) {
    if (made.count == 0) return;
    GoreEvent event = actor_event(actor, GORE_EVENT_SEVER);
    event.part = name;
    event.cause = cause;
    report(sim, event, made.actors[0], point);
}

static bool shatter(Simulation *sim, Actor *actor, SliceMask slices, PieceList *pieces,
                    Error *error) {
    FleshEdit edit = {EDIT_SHATTER, .mask = slices};
    return actor_split(sim, actor, &edit, pieces, error);
}

static bool free_organs(Simulation *sim, Actor *actor, InnerMask organs, PieceList *pieces,
                        Error *error) {
    organs &= actor->flesh->inners;
    if (!organs || !actor->flesh->slices) return true;
    return actor_split(sim, actor, &(FleshEdit){EDIT_REMOVE_ORGANS, .mask = organs}, pieces, error);
}

/// Taking organs out and shattering slices are two steps, so the room for both is checked first.
static bool has_room_to_shatter(const Simulation *sim, const Actor *actor, SliceMask slices,
                                InnerMask organs, Error *error) {
    int room = (int)(sim->actors.capacity - sim->actors.count);
    return flesh_most_new_pieces(actor->flesh, slices, organs) <= room ||
           FAIL(error, GORE_LIMIT_REACHED,
                "the world's limit of %u actors leaves no room for the pieces",
                sim->actors.capacity);
}

/// The organs that spill out of `parts`: all but those that are frozen in.
static InnerMask loose_organs(const Simulation *sim, Actor *actor, uint64_t parts) {
    const Innards *innards = actor_character(actor)->innards;
    InnerMask organs = 0;
    for (int i = 0; i < innards->count; i++) {
        const Inner *inner = &innards->items[i];
        if (inner->kind == INNER_ORGAN && (parts & bit(inner->part)) &&
            !coats_freeze(sim, (BodySpot){actor, inner->part, inner->center}))
            organs |= bit(i);
    }
    return organs;
}

/// The flesh that a part, zone or slice name selects.
typedef struct Selection {
    Actor *holder; ///< Null if it is gone altogether.
    const char *name;
    int part;           ///< NO_PART for a single slice.
    SliceMask own, all; ///< Itself; and with all that hangs on it.
    Vec3 root, center;  ///< In the world.
} Selection;

static Selection select_part(Simulation *sim, PartPlace place) {
    const SlicedModel *sliced = actor_character(place.holder)->sliced;
    const Part *part = &sliced->anatomy->parts[place.part];
    Selection selection = {place.holder,
                           part->name,
                           place.part,
                           0,
                           sliced_model_limb(sliced, place.part),
                           m4_point(&actor_skin(sim, place.holder)[part->bone], part->pivot),
                           actor_link_center(sim, place.holder, place.link)};
    for (int i = 0; i < sliced->slice_count; i++) {
        if (sliced->slices[i].part != place.part) continue;
        if (sliced->slices[i].is_stump) {
            selection.all &= ~bit(i);
        } else {
            selection.own |= bit(i);
        }
    }
    return selection;
}

static bool select_flesh(Simulation *sim, Actor *actor, const char *name, Selection *selection,
                         Error *error) {
    const Character *character = actor_character(actor);
    const SlicedModel *sliced = character->sliced;
    *selection = (Selection){.part = NO_PART};
    int slice = character_slice_named(character, name);
    if (slice != NO_SLICE && !character_parts_named(character, name)) {
        selection->holder = family_find_holder(actor, bit(slice), 0);
        if (!selection->holder) return true;
        int bone = character->anatomy->parts[sliced->slices[slice].part].bone;
        Vec3 at = m4_point(&actor_skin(sim, selection->holder)[bone], sliced->slices[slice].center);
        *selection = (Selection){selection->holder,
                                 sliced->slices[slice].name,
                                 NO_PART,
                                 bit(slice),
                                 sliced_model_branch(sliced, slice),
                                 at,
                                 at};
        return true;
    }
    PartPlace place;
    if (!family_find_part_or_stump(actor, name, &place, error)) return error->code == GORE_STALE_ID;
    *selection = select_part(sim, place);
    return true;
}

/// Throws and reports what has come off.
static void finish_sever(Simulation *sim, const Selection *selection, const char *cause,
                         const GoreSeverDef *def, PieceList made) {
    for (int i = 0; i < made.count; i++) actor_wound_at_joints(sim, made.actors[i]);
    throw_pieces(sim, made, NULL, def, selection->root, 0);
    report_sever(sim, selection->holder, cause, selection->name, made, selection->root);
}

static bool detach(Simulation *sim, Actor *actor, const char *name, const char *cause,
                   const GoreSeverDef *def, PieceList *pieces, Error *error) {
    Selection selection;
    int first = pieces->count;
    if (!select_flesh(sim, actor, name, &selection, error)) return false;
    if (!selection.holder) return true;
    FleshEdit edit = {EDIT_SEVER, .mask = selection.all, .is_clean = def->clean};
    if (!actor_split(sim, selection.holder, &edit, pieces, error)) return false;
    PieceList made = pieces_since(pieces, first);
    if (made.count > 0) actor_wound_at_joints(sim, selection.holder);
    finish_sever(sim, &selection, cause, def, made);
    return true;
}

bool actor_sever(Simulation *sim, Actor *actor, const char *name, const GoreSeverDef *def,
                 PieceList *pieces, Error *error) {
    return detach(sim, actor, name, "sever", def, pieces, error);
}

/// Takes those that hold any of `slices` off the front of `pieces`, and keeps their order.
static PieceList take_holders(PieceList *pieces, SliceMask slices) {
    PieceList taken = {.actors = pieces->actors};
    for (int i = 0; i < pieces->count; i++) {
        Actor *piece = pieces->actors[i];
        if (!(piece->flesh->slices & slices)) continue;
        for (int j = i; j > taken.count; j--) pieces->actors[j] = pieces->actors[j - 1];
        taken.actors[taken.count++] = piece;
    }
    *pieces = pieces_since(pieces, taken.count);
    return taken;
}

bool actor_sever_parts(Simulation *sim, Actor *actor, uint64_t parts,
                       const GoreSeverDef defs[ANATOMY_MAX_PARTS], PieceList *pieces,
                       Error *error) {
    const Anatomy *anatomy = actor_anatomy(actor);
    Selection selections[ANATOMY_MAX_PARTS]; // Each comes before the one that it hangs on.
    FleshEdit edit = {.kind = EDIT_DISJOINT};
    int count = 0;
    for (int part = anatomy->part_count - 1; part >= 0; part--) {
        if (!(parts & bit(part))) continue;
        int link = flesh_link_of(actor->flesh, part);
        if (link == NO_LINK) { // It has come off since the hit, on something larger.
            if (!actor_sever(sim, actor, anatomy->parts[part].name, &defs[part], pieces, error))
                return false;
            continue;
        }
        selections[count] = select_part(sim, (PartPlace){actor, link, part});
        edit.mask |= selections[count++].own;
        edit.is_clean = defs[part].clean;
    }
    int first = pieces->count;
    if (count > 0 && !actor_split(sim, actor, &edit, pieces, error)) return false;
    PieceList made = pieces_since(pieces, first);
    if (made.count > 0) actor_wound_at_joints(sim, actor);
    for (const Selection *each = selections; each < selections + count; each++)
        finish_sever(sim, each, "sever", &defs[each->part], take_holders(&made, each->all));
    return true;
}

bool actor_burst(Simulation *sim, Actor *actor, const char *name, const GoreSeverDef *def,
                 PieceList *pieces, Error *error) {
    Selection selection;
    int first = pieces->count;
    if (!select_flesh(sim, actor, name, &selection, error)) return false;
    Actor *holder = selection.holder;
    if (!holder) return true;
    InnerMask organs =
        selection.part == NO_PART ? 0 : loose_organs(sim, holder, bit(selection.part));
    if (!has_room_to_shatter(sim, holder, selection.own, organs, error) ||
        !free_organs(sim, holder, organs, pieces, error) ||
        !shatter(sim, holder, selection.own, pieces, error)) {
        return false;
    }
    PieceList made = pieces_since(pieces, first);
    if (made.count > 0) actor_wound_at_joints(sim, holder);
    throw_pieces(sim, made, NULL, def, selection.center, burst_scatter);
    report_sever(sim, holder, "burst", selection.name, made, selection.center);
    return true;
}

bool actor_tear(Simulation *sim, Actor *actor, const GoreSeverDef *def, PieceList *pieces,
                Error *error) {
    // The waist is the joint that leaves the two sides nearest in mass; one in the torso if it can.
    const Flesh *flesh = actor->flesh;
    const Part *parts = actor_anatomy(actor)->parts;
    float carried[ANATOMY_MAX_PARTS] = {0}, least = INFINITY;
    const Part *waist = NULL;
    for (int link = flesh->part_count - 1; link > 0; link--) {
        const Part *part = &parts[flesh->parts[link].part];
        carried[link] += flesh->parts[link].mass;
        carried[flesh->parts[link].parent] += carried[link];
        float imbalance = fabsf(carried[link] - flesh->mass / 2);
        if (part->zone != ZONE_TORSO) imbalance += flesh->mass;
        if (imbalance >= least) continue;
        least = imbalance;
        waist = part;
    }
    return !waist || detach(sim, actor, waist->name, "tear", def, pieces, error);
}

bool actor_gib(Simulation *sim, Actor *actor, const GoreSeverDef *def, PieceList *pieces,
               Error *error) {
    int first = pieces->count;
    Vec3 center = actor_center_of_mass(sim, actor);
    InnerMask organs = loose_organs(sim, actor, UINT64_MAX);
    // A body that has no ragdoll is given none until only a scrap of it is left.
    bool is_simulated = !handle_is_null(actor->ragdoll);
    if (!has_room_to_shatter(sim, actor, actor->flesh->slices, organs, error) ||
        (is_simulated && !actor_go_limp(sim, actor, error)) ||
        !free_organs(sim, actor, organs, pieces, error) ||
        !shatter(sim, actor, actor->flesh->slices, pieces, error)) {
        return false;
    }
    bool is_limp = actor_go_limp(sim, actor, error);
    PieceList made = pieces_since(pieces, first);
    throw_pieces(sim, made, is_limp ? actor : NULL, def, center, burst_scatter);
    if (made.count > 0) report(sim, actor_event(actor, GORE_EVENT_GIB), NULL, center);
    return is_limp;
}

bool actor_rip_out(Simulation *sim, Actor *actor, const char *name, const GoreSeverDef *def,
                   PieceList *pieces, Error *error) {
    const Character *character = actor_character(actor);
    InnerMask organs = character_organs_named(character, name);
    if (!organs && character_slice_named(character, name) == NO_SLICE) {
        character_report_unknown(character, "organ or slice", name, error);
        return false;
    }
    if (!organs) return detach(sim, actor, name, "rip_out", def, pieces, error);
    Actor *holder = family_find_holder(actor, 0, organs);
    int first = pieces->count;
    if (!holder || !free_organs(sim, holder, organs, pieces, error)) return !holder;
    PieceList made = pieces_since(pieces, first);
    Vec3 center = v3(0, 0, 0);
    for (int i = 0; i < made.count; i++) {
        center = actor_center_of_mass(sim, made.actors[i]);
        actor_wound_for_organ(sim, holder, made.actors[i]->flesh);
    }
    throw_pieces(sim, made, NULL, def, center, 0);
    report_sever(sim, holder, "rip_out", name, made, center);
    return true;
}

static bool cut_one(Simulation *sim, Actor *actor, const GoreCutDef *def, Plane plane,
                    PieceList *pieces, Error *error) {
    Sphere bounds = actor_bounds(sim, actor);
    if (fabsf(plane_distance(plane, bounds.center)) > bounds.radius) return true;
    Vec3 point = v3_from_public(def->point);
    FleshEdit edit = {EDIT_CUT, .cut = {actor_skin(sim, actor), plane, point, point, def->reach},
                      .is_ragged = def->ragged};
    const History *before = actor->history;
    int first = pieces->count;
    if (!actor_split(sim, actor, &edit, pieces, error)) return false;
    if (actor->history == before) return true;
    PieceList made = pieces_since(pieces, first);
    for (int i = 0; i <= made.count; i++) {
        Actor *side = i < made.count ? made.actors[i] : actor;
        float direction = copysignf(0.5f, plane_distance(plane, actor_center_of_mass(sim, side)));
        if (!side->limp) continue;
        actor_add_motion(sim, side, v3_scale(plane.normal, direction * def->scatter), v3(0, 0, 0));
    }
    GoreEvent event = actor_event(actor, GORE_EVENT_CUT);
    event.normal = v3_to_public(plane.normal);
    report(sim, event, made.count > 0 ? made.actors[0] : NULL, point);
    return true;
}

bool actor_cut(Simulation *sim, Actor *actor, const GoreCutDef *def, PieceList *pieces,
               Error *error) {
    Vec3 normal = v3_direction(v3_from_public(def->normal), v3(0, 0, 0));
    if (v3_length(normal) == 0) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "the cut's \"normal\" must not be zero");
    }
    Plane plane = {normal, v3_dot(normal, v3_from_public(def->point))};
    uint32_t newest = sim->actors_made;
    FOR_EACH_ACTOR(sim, other) {
        if (other->number > newest || !family_includes(actor, other)) continue;
        if (!cut_one(sim, other, def, plane, pieces, error)) return false;
    }
    return true;
}
