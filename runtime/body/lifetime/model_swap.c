#include "body/lifetime/model_swap.h"

#include "anatomy/limb_fractures.h"
#include "body/chains/chains.h"
#include "body/history.h"
#include "body/knockdown/knockdown.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/posing/host_pose.h"
#include "body/ragdolls/ragdoll.h"
#include "body/wounds/coats.h"
#include "body/wounds/wounds.h"

#include <string.h>

/// Whether bones and parts have the same numbers in both, so that what counts by them still holds.
static bool rigs_match(const Anatomy *a, const Anatomy *b) {
    bool same = a->skeleton.bone_count == b->skeleton.bone_count && a->part_count == b->part_count;
    for (int i = 0; same && i < a->skeleton.bone_count; i++) {
        same = a->skeleton.bones[i].parent == b->skeleton.bones[i].parent &&
               a->bone_parts[i] == b->bone_parts[i] &&
               strcmp(a->skeleton.bones[i].name, b->skeleton.bones[i].name) == 0;
    }
    return same;
}

/// The slices of `character` that the actor has lost, by name, with those that hang on them.
static SliceMask lost_slices(const Actor *actor, const Character *character) {
    SliceMask lost = 0;
    for (int i = 0; i < character->sliced->slice_count; i++) {
        const Slice *slice = &character->sliced->slices[i];
        int old = character_slice_named(actor_character(actor), slice->name);
        bool gone = old != NO_SLICE ? !(actor->flesh->slices & bit(old))
                                    : slice->parent != NO_SLICE && (lost & bit(slice->parent));
        if (gone) lost |= bit(i);
    }
    return lost;
}

/// The slices of `character` that are of the parts, or the jaw, that the actor has broken.
static SliceMask broken_slices(const Actor *actor, const Character *character) {
    const SlicedModel *model = character->sliced;
    SliceMask broken = 0;
    for (int i = 0; i < model->slice_count; i++) {
        const char *part = character->anatomy->parts[model->slices[i].part].name;
        int old =
            i == model->jaw.slice ? FRACTURE_JAW : anatomy_part_named(actor_anatomy(actor), part);
        if (old != NO_PART && (actor->flesh->fractures & bit(old))) broken |= bit(i);
    }
    return broken;
}

static InnerMask lost_organs(const Actor *actor, const Character *character) {
    const Innards *innards = actor_character(actor)->innards;
    InnerMask lost = 0;
    for (int i = 0; i < innards->count; i++) {
        if (!(actor->flesh->inners & bit(i)))
            lost |= character_organs_named(character, innards->items[i].name);
    }
    return lost;
}

/// Takes the heaviest piece that holds any of `wanted` in place of `flesh`, and destroys the rest.
static const Flesh *keep_one(const Flesh *flesh, const Separation *separation, SliceMask wanted) {
    const Flesh *kept = NULL;
    for (int i = 0; i < separation->piece_count; i++) {
        const Flesh *piece = separation->pieces[i];
        if ((piece->slices & wanted) && (!kept || piece->mass > kept->mass)) kept = piece;
    }
    for (int i = 0; i < separation->piece_count; i++) {
        if (separation->pieces[i] != kept) flesh_destroy(separation->pieces[i]);
    }
    if (kept) flesh_destroy(flesh);
    return kept ? kept : flesh;
}

/// Takes out of `flesh` what `edit` parts from `wanted`, and extends its history. Without memory,
/// it destroys the flesh and returns null.
static const Flesh *edit_flesh(Simulation *sim, const Flesh *flesh, History **history,
                               FleshEdit edit, SliceMask wanted) {
    History *extended = history_extend(sim->allocator, *history, flesh, &edit, 0);
    history_release(sim->allocator, *history);
    *history = extended;
    Separation separation;
    Error error;
    if (extended && flesh_edit(flesh, &edit, &sim->scratch, &separation, &error))
        return keep_one(flesh, &separation, wanted);
    flesh_destroy(flesh);
    return NULL;
}

/// The flesh of `character`, less what the actor has lost. Null if memory ran out.
static const Flesh *matching_flesh(Simulation *sim, const Actor *actor, const Character *character,
                                   History **history) {
    const Flesh *flesh = character->sliced->whole;
    SliceMask slices = lost_slices(actor, character);
    arena_reset(&sim->scratch);
    if (slices)
        flesh = edit_flesh(sim, flesh, history, (FleshEdit){EDIT_SEVER, .mask = slices}, ~slices);
    SliceMask broken = broken_slices(actor, character);
    if (flesh && broken)
        flesh = edit_flesh(sim, flesh, history, (FleshEdit){EDIT_FRACTURE, .mask = broken},
                           flesh->slices);
    InnerMask organs = flesh ? lost_organs(actor, character) & flesh->inners : 0;
    if (!organs) return flesh;
    return edit_flesh(sim, flesh, history, (FleshEdit){EDIT_REMOVE_ORGANS, .mask = organs},
                      flesh->slices);
}

static void transfer_wear(Actor *actor, const Anatomy *from, const Anatomy *to) {
    float wear[ANATOMY_MAX_PARTS] = {0};
    for (int i = 0; i < to->part_count; i++) {
        for (int old = 0; old < from->part_count; old++) {
            if (strcmp(to->parts[i].name, from->parts[old].name) == 0) wear[i] = actor->wear[old];
        }
    }
    memcpy(actor->wear, wear, sizeof wear);
}

void actor_refit_wounds(Actor *actor, const Anatomy *to, float scale) {
    for (int i = 0; i < actor->wound_count; i++) {
        GoreWound *wound = &actor->wounds[i];
        Vec3 center = v3_scale(v3_from_public(wound->center), scale);
        Vec3 nearest = v3_from_public(to->mesh.vertices[0].position);
        for (uint32_t vertex = 1; vertex < to->mesh.vertex_count; vertex++) {
            Vec3 point = v3_from_public(to->mesh.vertices[vertex].position);
            if (v3_distance(point, center) < v3_distance(nearest, center)) nearest = point;
        }
        wound->center =
            v3_to_public(v3_distance(nearest, center) > wound->radii.x ? nearest : center);
    }
}

/// Resamples its wounds into another body's grid. Without memory, some are lost.
static void transfer_volume(Simulation *sim, Actor *actor, const Character *to, float scale) {
    WoundVolume *old = actor->volume;
    actor->volume = NULL;
    for (int i = 0; old && i < old->brick_count; i++)
        actor_import_wounds(sim, &actor->volume, to, wound_volume_export(old, i), scale);
    wound_volume_release(old);
}

/// The clip of `to` that has the role of `clip`, or else its name; null if there is none.
static const Clip *matching_clip(const Clip *clip, const EnemyType *from, const EnemyType *to) {
    for (int role = 0; role < ROLE_COUNT; role++) {
        if (from->roles[role] == clip) return to->roles[role];
    }
    Error ignored;
    return character_find_clip(to->character, clip->name, &ignored);
}

void animator_swap_clips(Animator *animator, const EnemyType *from, const EnemyType *to) {
    for (int i = 0; i < animator->fade_count; i++) {
        Playback *playback = &animator->fades[i];
        const Clip *clip = playback->clip ? matching_clip(playback->clip, from, to) : NULL;
        playback->loop |= !clip;
        playback->clip = clip ? clip : to->roles[ROLE_IDLE];
    }
    int kept = 0;
    for (int i = 0; i < animator->layer_count; i++) {
        Playback layer = animator->layers[i];
        layer.clip = matching_clip(layer.clip, from, to);
        if (layer.clip) animator->layers[kept++] = layer;
    }
    animator->layer_count = kept;
}

/// Gives the actor the chain that it had as an `old`: the very same, if the rig allows it.
static void transfer_chains(Simulation *sim, Actor *actor, Chains *chains, const EnemyType *old) {
    const Anatomy *from = old->character->anatomy, *to = actor_anatomy(actor);
    actor->chains = chains;
    if (rigs_match(from, to) && from->scale == to->scale && old->size == actor_size(actor)) {
        chains->character_key = actor_character(actor)->key;
        return;
    }
    GoreChainDef def = {.head = from->skeleton.bones[chains->head_bone].name,
                        .tail = from->skeleton.bones[chains->tail_bone].name};
    actor->position = rigid_point(chains_placement(actor), v3_negate(chains->anchor));
    chains_destroy(sim, actor);
    Error ignored;
    chains_create(sim, actor, &def, &ignored);
}

/// Swaps in the buffers of the new body, and drops what only made sense on the old one.
static void change_body(Simulation *sim, Actor *actor, const Flesh *flesh, Mat4 *skin) {
    physics_ragdoll_destroy(sim->physics, actor->ragdoll);
    actor_remove_shed_props(sim, actor);
    flesh_destroy(actor->flesh);
    memory_free(&sim->blocks.allocator, actor->skin);
    memory_free(&sim->blocks.allocator, actor->followers);
    actor->ragdoll = (Handle){0};
    memory_free(&sim->blocks.allocator, actor->springs);
    actor->springs = NULL;
    memory_free(sim->allocator, actor->kept_hits);
    actor->kept_hits = NULL;
    actor->shed_count = 0;
    actor->flesh = flesh;
    actor->skin = skin;
    actor->skin_is_current = false;
    actor->followers = NULL;
}

void actor_swap_model(Simulation *sim, Actor *actor, EnemyType *type) {
    EnemyType *old = actor->type;
    const Anatomy *from = old->character->anatomy, *to = type->character->anatomy;
    History *history = NULL;
    const Flesh *flesh = matching_flesh(sim, actor, type->character, &history);
    Mat4 *skin = flesh ? MEMORY_NEW(&sim->blocks.allocator, Mat4, to->skeleton.bone_count) : NULL;
    if (!skin) {
        flesh_destroy(flesh);
        history_release(sim->allocator, history);
        return;
    }
    history_release(sim->allocator, actor->history);
    actor->history = history;
    if (actor_is_down(actor)) knockdown_cancel(sim, actor);
    Chains *chains = actor->chains;
    actor->chains = NULL;
    change_body(sim, actor, flesh, skin);
    if (!rigs_match(from, to)) {
        memory_free(sim->allocator, actor->posing);
        actor->posing = NULL;
    }
    transfer_wear(actor, from, to);
    actor_refit_coats(actor, from, to);
    if (from->mesh.key != to->mesh.key) actor_refit_wounds(actor, to, to->height / from->height);
    transfer_volume(sim, actor, type->character, to->height / from->height);
    host_pose_destroy(actor);
    animator_swap_clips(&actor->animator, old, type);

    old->ref_count++; // Its anatomy is still read below.
    actor_set_type(sim, actor, type);
    if (flesh != type->character->sliced->whole && actor_reserve_followers(sim, actor))
        actor_fix_lost_bones(actor, actor_skin(sim, actor));
    if (chains) transfer_chains(sim, actor, chains, old);
    enemy_type_release(&sim->assets, old);
}
