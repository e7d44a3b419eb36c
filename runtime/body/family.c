#include "body/family.h"

#include "base/text.h"

/// A part is where at least this share of its mass is.
static const float bulk_share = 0.5f;

bool family_includes(const Actor *actor, const Actor *other) {
    return other == actor || handle_equal(other->origin, actor->id);
}

void character_report_unknown(const Character *character, const char *kind, const char *name,
                              Error *error) {
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < character->anatomy->part_count; i++) {
        suggestion_consider(&suggestion, character->anatomy->parts[i].name);
        suggestion_consider(&suggestion, zone_names[character->anatomy->parts[i].zone]);
    }
    for (int i = 0; i < character->sliced->slice_count; i++) {
        suggestion_consider(&suggestion, character->sliced->slices[i].name);
    }
    for (int i = 0; i < character->innards->count; i++) {
        suggestion_consider(&suggestion, character->innards->items[i].name);
    }
    bool misspelt = suggestion.best && suggestion.distance > 0;
    error_format(error, GORE_NOT_FOUND, "%s has no %s \"%s\"%s",
                 path_file_name(character->model->model->path), kind, name,
                 misspelt ? suggestion_phrase(&suggestion) : "");
}

static uint64_t parts_had(const Actor *actor) {
    const Flesh *flesh = actor->flesh;
    uint64_t parts = 0;
    for (int link = 0; flesh->slices && link < flesh->part_count; link++) {
        const FleshPart *held = &flesh->parts[link];
        float whole = fminf(actor_anatomy(actor)->parts[held->part].mass, flesh->mass);
        if (held->mass >= bulk_share * whole) parts |= bit(held->part);
    }
    return parts;
}

bool actor_has_part(const Actor *actor, uint64_t parts) {
    return (parts_had(actor) & parts) != 0;
}

/// Keeps the better of `best` and what `holder` has of `parts`: a larger part, or more of it.
static void consider_holder(Actor *holder, uint64_t parts, PartPlace *best) {
    const Part *all = actor_anatomy(holder)->parts;
    // A loose organ rides on its part's bone, but is not that part.
    for (int link = 0; holder->flesh->slices && link < holder->flesh->part_count; link++) {
        const FleshPart *held = &holder->flesh->parts[link];
        if (!(parts & bit(held->part))) continue;
        bool better =
            !best->holder ||
            (held->part == best->part ? held->mass > best->holder->flesh->parts[best->link].mass
                                      : all[held->part].volume > all[best->part].volume);
        if (better) *best = (PartPlace){holder, link, held->part};
    }
}

/// Of the parts that the name means, the actor itself is asked first for those in `own`.
static bool find_part(Actor *actor, const char *name, uint64_t own, PartPlace *place,
                      Error *error) {
    const Character *character = actor_character(actor);
    uint64_t parts = character_parts_named(character, name);
    if (!parts) {
        character_report_unknown(character, "part or zone", name, error);
        return false;
    }
    *place = (PartPlace){0};
    consider_holder(actor, parts & own, place);
    if (place->holder) return true;
    FOR_EACH_IN_FAMILY(actor, other) {
        bool related = family_includes(actor, other) && actor_character(other) == character;
        if (related) consider_holder(other, parts, place);
    }
    return place->holder || FAIL(error, GORE_STALE_ID, "nothing is left of \"%s\"", name);
}

bool family_find_part(Actor *actor, const char *name, PartPlace *place, Error *error) {
    return find_part(actor, name, parts_had(actor), place, error);
}

bool family_find_part_or_stump(Actor *actor, const char *name, PartPlace *place, Error *error) {
    return find_part(actor, name, UINT64_MAX, place, error);
}

Actor *family_find_holder(Actor *actor, SliceMask slices, InnerMask inners) {
    FOR_EACH_IN_FAMILY(actor, other) {
        bool holds = (other->flesh->slices & slices) || (other->flesh->inners & inners);
        if (holds && family_includes(actor, other)) return other;
    }
    return NULL;
}
