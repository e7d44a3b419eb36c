#include "body/wounds/coats.h"

#include "body/family.h"

#include <string.h>

const char *const coat_kind_names[] = {"tint", "glow",     "char", "frost",
                                       "wet",  "dissolve", "xray", NULL};

static const Vec3 usual_colors[COAT_KIND_COUNT] = {
    [GORE_COAT_TINT] = {{1, 1, 1}},          [GORE_COAT_GLOW] = {{1.5f, 0.6f, 0.1f}},
    [GORE_COAT_CHAR] = {{4, 0.7f, 0.06f}},   [GORE_COAT_FROST] = {{0.3f, 0.56f, 0.8f}},
    [GORE_COAT_WET] = {{0.5f, 0.5f, 0.52f}}, [GORE_COAT_DISSOLVE] = {{5, 1.4f, 0.2f}}};
/// An X-ray coat is by default this much brighter than its substance's rim.
static const float xray_coat_gain = 2.8f;

/// A front's soft edge is this share of its radius, up to so many metres.
static const float edge_share = 0.5f, widest_edge = 0.3f;
static const float beyond_any_body = 1e4f; ///< Metres.
static const float cooling_seconds = 6;
/// Flesh is frozen, or charred, from this amount on.
static const float sealing_amount = 0.5f;
/// A spot replaces an earlier one that reaches beyond it by less than this share of its radius.
static const float overhang_share = 0.25f;

static float age_of(const Simulation *sim, const Coat *coat, float steps_ago) {
    return fmaxf((float)(sim->step - coat->start_step) - steps_ago, 0) * PHYSICS_STEP_SECONDS;
}

static bool is_finished(const Simulation *sim, const Coat *coat) {
    return age_of(sim, coat, 0) >= coat->seconds;
}

bool coat_is_everywhere(const Simulation *sim, const Coat *coat) {
    return !coat->bounded && is_finished(sim, coat);
}

GoreCoat coat_shown(const Simulation *sim, const Coat *coat, float steps_ago) {
    float age = age_of(sim, coat, steps_ago);
    float progress = age < coat->seconds ? age / coat->seconds : 1;
    float heat = coat->cools ? 1 - glm_clamp_zo((age - coat->seconds) / cooling_seconds) : 1;
    Vec3 color = v3_scale(coat->color, heat * heat);
    bool has_front = coat->spreads && (coat->bounded || progress < 1);
    float radius = has_front ? coat->radius * progress : beyond_any_body;
    return (GoreCoat){.kind = coat->kind,
                      .amount = coat->amount,
                      .opacity = coat->spreads ? 1 : progress,
                      .color = {color.x, color.y, color.z},
                      .center = v3_to_public(coat->center),
                      .radius = radius,
                      .edge = glm_clamp(edge_share * radius, 1e-4f, widest_edge)};
}

float coat_amount_at(const Simulation *sim, GoreCoatKind kind, BodySpot spot) {
    const Coats *coats = spot.holder->coats;
    float amount = 0;
    for (int i = 0; coats && i < coats->count; i++) {
        const Coat *coat = &coats->items[i];
        if (coat->kind != kind || !(coat->parts & bit(spot.part))) continue;
        GoreCoat shown = coat_shown(sim, coat, 0);
        amount = glm_lerp(amount, coat->amount, coat_cover(&shown, spot.place));
    }
    return amount;
}

bool coats_freeze(const Simulation *sim, BodySpot spot) {
    return coat_amount_at(sim, GORE_COAT_FROST, spot) >= sealing_amount;
}

bool coats_seal(const Simulation *sim, BodySpot spot) {
    return coats_freeze(sim, spot) || coat_amount_at(sim, GORE_COAT_CHAR, spot) >= sealing_amount;
}

void coats_pass_to_prop(const Simulation *sim, BodySpot spot, Prop *prop) {
    const Coats *coats = spot.holder->coats;
    for (int i = 0; coats && i < coats->count; i++) {
        const Coat *coat = &coats->items[i];
        if ((int)coat->kind >= PROP_COAT_KINDS || coat->kind == GORE_COAT_GLOW) continue;
        GoreCoat shown = coat_shown(sim, coat, 0);
        float cover = coat->parts & bit(spot.part) ? coat_cover(&shown, spot.place) : 0;
        PropCoat *kept = &prop->coats[coat->kind];
        kept->amount = glm_lerp(kept->amount, coat->amount, cover);
        float share = coat->amount * cover / fmaxf(kept->amount, 1e-6f);
        if (coat->kind != GORE_COAT_CHAR) kept->color = v3_lerp(kept->color, coat->color, share);
    }
}

// Keeping the list short

static void remove_coat(Coats *coats, int index) {
    coats->count--;
    memmove(coats->items + index, coats->items + index + 1,
            (size_t)(coats->count - index) * sizeof(Coat));
}

/// Whether nothing of `under` shows beneath `over`, which is finished.
static bool hides(const Coat *over, const Coat *under) {
    if (under->parts & ~over->parts) return false;
    return !over->bounded ||
           (under->bounded && v3_distance(over->center, under->center) + under->radius <=
                                  over->radius * (1 + overhang_share));
}

/// Drops the strokes that finished ones have covered, and those that have nothing left to erase.
static void drop_hidden(const Simulation *sim, Coats *coats) {
    for (int i = coats->count - 1; i > 0; i--) {
        const Coat *over = &coats->items[i];
        if (!is_finished(sim, over)) continue;
        for (Coat *under = coats->items; under < over; under++) {
            if (under->kind != over->kind) continue;
            if (hides(over, under) || (over->amount == 0 && !over->bounded))
                under->parts &= ~over->parts;
        }
    }
    uint64_t painted[COAT_KIND_COUNT] = {0};
    for (int i = 0; i < coats->count; i++) {
        const Coat *coat = &coats->items[i];
        if (coat->amount > 0) painted[coat->kind] |= coat->parts;
        if (!(painted[coat->kind] & coat->parts)) remove_coat(coats, i--);
    }
}

static Coat *latest_of_kind(Coats *coats, GoreCoatKind kind) {
    for (int i = coats->count - 1; i >= 0; i--) {
        if (coats->items[i].kind == kind) return &coats->items[i];
    }
    return NULL;
}

/// Whether `fresh` only does to more parts what `latest` does.
static bool extends(const Simulation *sim, const Coat *latest, const Coat *fresh) {
    bool in_step = (latest->start_step == fresh->start_step && latest->seconds == fresh->seconds) ||
                   (is_finished(sim, latest) && is_finished(sim, fresh) && !fresh->cools);
    return in_step && !latest->spreads && !fresh->spreads && latest->amount == fresh->amount &&
           latest->organs == fresh->organs && latest->cools == fresh->cools &&
           glms_vec3_eqv(latest->color, fresh->color);
}

/// Flattens the two oldest strokes of a kind into one that looks as they do now, if both are even
/// and on the same parts. So a script that starts a fade in every tick loses nothing.
static bool flatten_oldest(const Simulation *sim, Coats *coats, GoreCoatKind kind) {
    Coat *pair[2];
    int found = 0;
    for (int i = 0; found < 2 && i < coats->count; i++) {
        if (coats->items[i].kind == kind) pair[found++] = &coats->items[i];
    }
    if (found < 2 || pair[0]->parts != pair[1]->parts) return false;
    float amount = 0;
    Vec3 paint = v3(0, 0, 0); // Premultiplied by the amount.
    for (int i = 0; i < 2; i++) {
        if (pair[i]->spreads && !coat_is_everywhere(sim, pair[i])) return false;
        GoreCoat shown = coat_shown(sim, pair[i], 0);
        amount = glm_lerp(amount, shown.amount, shown.opacity);
        Vec3 color = v3(shown.color[0], shown.color[1], shown.color[2]);
        paint = v3_lerp(paint, v3_scale(color, shown.amount), shown.opacity);
    }
    *pair[0] = (Coat){kind,
                      amount,
                      v3_scale(paint, 1 / fmaxf(amount, 1e-6f)),
                      .cools = pair[1]->cools,
                      .organs = pair[1]->organs,
                      .parts = pair[1]->parts,
                      .start_step = sim->step};
    remove_coat(coats, (int)(pair[1] - coats->items));
    return true;
}

/// Frees a place, at the cost of the kind that has the most strokes.
static void make_room(const Simulation *sim, Coats *coats) {
    int counts[COAT_KIND_COUNT] = {0};
    GoreCoatKind commonest = coats->items[0].kind;
    for (const Coat *coat = coats->items; coat < coats->items + coats->count; coat++) {
        if (++counts[coat->kind] > counts[commonest]) commonest = coat->kind;
    }
    if (flatten_oldest(sim, coats, commonest)) return;
    int smallest = 0;
    float least = INFINITY;
    for (int i = 0; i < coats->count; i++) {
        GoreCoat shown = coat_shown(sim, &coats->items[i], 0);
        if (shown.kind != commonest || shown.radius * shown.opacity >= least) continue;
        least = shown.radius * shown.opacity;
        smallest = i;
    }
    remove_coat(coats, smallest);
}

static void add_coat(const Simulation *sim, Coats *coats, const Coat *fresh) {
    drop_hidden(sim, coats);
    Coat *latest = latest_of_kind(coats, fresh->kind);
    if (latest && extends(sim, latest, fresh)) {
        latest->parts |= fresh->parts;
    } else {
        if (coats->count == GORE_MAX_COATS) make_room(sim, coats);
        coats->items[coats->count++] = *fresh;
    }
    drop_hidden(sim, coats);
}

// Painting

Coats *actor_claim_coats(Simulation *sim, Actor *actor) {
    if (!actor->coats) actor->coats = MEMORY_NEW(&sim->blocks.allocator, Coats, 1);
    return actor->coats;
}

/// How far a front must go from `center` for its edge to pass all of `parts`.
static float radius_to_cover(const Flesh *flesh, uint64_t parts, Vec3 center) {
    float farthest = 0;
    for (const FleshHull *each = flesh->hulls; each < flesh->hulls + flesh->hull_count; each++) {
        if (parts & bit(each->part))
            farthest =
                fmaxf(farthest, v3_distance(each->hull->center, center) + each->hull->radius);
    }
    return farthest + fminf(farthest, widest_edge);
}

static Coat coat_from_def(Simulation *sim, Actor *actor, const GoreCoatDef *def, uint64_t parts) {
    Coat coat = {(GoreCoatKind)def->kind,
                 def->amount,
                 def->has_color ? v3_from_public(def->color) : usual_colors[def->kind],
                 .cools = def->kind == GORE_COAT_CHAR && !def->has_color,
                 .organs = def->organs,
                 .parts = parts,
                 .spreads = def->has_point,
                 .bounded = def->has_radius,
                 .start_step = sim->step,
                 .seconds = def->seconds};
    if (coat.kind == GORE_COAT_XRAY && !def->has_color)
        coat.color = v3_scale(actor->type->substances->xray.rim, xray_coat_gain);
    if (!coat.spreads) return coat;
    coat.center = body_spot_near(sim, actor, v3_from_public(def->point)).place;
    coat.radius = coat.bounded ? def->radius / actor_size(actor)
                               : radius_to_cover(actor->flesh, parts, coat.center);
    return coat;
}

/// A whole actor's coat is its own, and a part's follows that part onto pieces.
static bool takes_coat(const Actor *actor, const Actor *kin, const char *part) {
    if (!part) return kin == actor;
    uint64_t parts = character_parts_named(actor_character(kin), part);
    for (int link = 0; family_includes(actor, kin) && link < kin->flesh->part_count; link++) {
        if (parts & bit(kin->flesh->parts[link].part)) return true;
    }
    return false;
}

bool actor_coat(Simulation *sim, Actor *actor, const GoreCoatDef *def, Error *error) {
    if (def->has_radius && !def->has_point)
        return FAIL(error, GORE_INVALID_ARGUMENT, "a coat with a \"radius\" needs a \"point\"");
    if (def->part && !character_parts_named(actor_character(actor), def->part)) {
        character_report_unknown(actor_character(actor), "part or zone", def->part, error);
        return false;
    }
    FOR_EACH_IN_FAMILY(actor, kin) {
        if (takes_coat(actor, kin, def->part) && !actor_claim_coats(sim, kin))
            return FAIL_MEMORY(error);
    }
    FOR_EACH_IN_FAMILY(actor, kin) {
        if (!takes_coat(actor, kin, def->part)) continue;
        uint64_t parts = def->part ? character_parts_named(actor_character(kin), def->part)
                                   : bit(actor_anatomy(kin)->part_count) - 1;
        Coat coat = coat_from_def(sim, kin, def, parts);
        add_coat(sim, kin->coats, &coat);
    }
    return true;
}

void actor_refit_coats(Actor *actor, const Anatomy *from, const Anatomy *to) {
    for (int i = 0; actor->coats && i < actor->coats->count; i++) {
        Coat *coat = &actor->coats->items[i];
        uint64_t parts = 0;
        for (int part = 0; part < to->part_count; part++) {
            // A new part is coated as the one that it hangs on is.
            int old = anatomy_part_named(from, to->parts[part].name),
                parent = to->parts[part].parent;
            bool coated = old != NO_PART      ? coat->parts & bit(old)
                          : parent != NO_PART ? parts & bit(parent)
                                              : coat->parts & bit(0);
            if (coated) parts |= bit(part);
        }
        coat->parts = parts;
        coat->center = v3_scale(coat->center, to->height / from->height);
        coat->radius *= to->height / from->height;
    }
}

const Substance *bleeding_near(Simulation *sim, Actor *actor, Vec3 point) {
    bool is_uniform = !actor->coats && actor->type->substance_count == 1; // So no pose is needed.
    BodySpot spot = is_uniform ? body_spot_of_link(actor, 0) : body_spot_near(sim, actor, point);
    return spot_substance(spot)->blood_amount > 0 && !coats_seal(sim, spot) ? spot_substance(spot)
                                                                            : NULL;
}
