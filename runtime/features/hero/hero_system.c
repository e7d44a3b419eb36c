// The hero's life in the world: loads, saves and frames.
#include "anatomy/motion/posed_bounds.h"
#include "body/posing/actor_springs.h"
#include "combat/trace.h"
#include "features/blood/blood_state.h"
#include "features/hero/hero.h"
#include "world/saving/snapshot.h"
#include "world/world_state.h"

#include <string.h>

static Hero *hero_state(const GoreWorld *world) {
    return SYSTEM_STATE(world, hero);
}

Hero *world_hero(const GoreWorld *world) {
    return world->sim.hero ? hero_state(world) : NULL;
}

HeroModel *hero_loading_model(GoreWorld *world) {
    hero_model_release(&world->sim.assets, &hero_state(world)->loading);
    return &hero_state(world)->loading;
}

static void forget_springs(GoreWorld *world, Hero *hero) {
    memory_free(&world->sim.blocks.allocator, hero->actor.springs);
    hero->actor.springs = NULL;
}

/// Stands it where the attacker is. With none, it stays out of sight until there is one.
static void place_at_attacker(GoreWorld *world, Hero *hero) {
    const GoreAttackerDef *attacker = gore_world_attacker(world);
    GoreAttackerDef at = attacker ? *attacker : gore_attacker_def();
    hero_place(world, v3_from_public(at.position), atan2f(at.forward.x, at.forward.z));
    hero->placed = attacker != NULL;
}

static void make_actor(Hero *hero) {
    const HeroModel *model = &hero->model;
    int bone_count = model->type->character->anatomy->skeleton.bone_count;
    hero->actor = (Actor){.id = HERO_ID,
                          .origin = HERO_ID,
                          .next_in_family = &hero->actor,
                          .number = HERO_NUMBER,
                          .type = model->type,
                          .flesh = model->type->character->sliced->whole,
                          .health = model->type->health,
                          .alive = true,
                          .hidden = hero->actor.hidden,
                          .position = hero->actor.position,
                          .facing = hero->actor.facing,
                          .skin = model->skins};
    hero->previous_skin = model->skins + bone_count;
    hero->fading_skin = hero->previous_skin + bone_count;
    hero->body = (HeroBody){.rig = &model->rig, .actor = &hero->actor};
    hero->follows_clips = false;
}

bool hero_summon(GoreWorld *world) {
    Hero *hero = hero_state(world);
    if (!hero->model.type) return false;
    if (world->sim.hero) return true;
    world->sim.hero = &hero->actor;
    forget_springs(world, hero);
    make_actor(hero);
    place_at_attacker(world, hero);
    return true;
}

static void dismiss(GoreWorld *world) {
    world->sim.hero = NULL;
    world->scenery.third_person = false;
}

void hero_adopt(GoreWorld *world) {
    Hero *hero = hero_state(world);
    HeroModel *model = &hero->model, *fresh = &hero->loading;
    bool was_placed = world->sim.hero && hero->placed;
    bool is_restored = hero->is_awaited && !fresh->declared;
    bool stays =
        fresh->type && (fresh->declared || is_restored || (world->sim.hero && !model->declared));
    hero->is_awaited = false;
    // A view that was switched during play stays, until the script names another.
    if (fresh->third_person != model->third_person)
        world->scenery.third_person = fresh->third_person;
    if (is_restored) {
        world->scenery.third_person = hero->awaited_in_third_person;
    } else if (!fresh->type || !model->type || fresh->type->character != model->type->character) {
        hero->blood.stain_count = 0;
    }
    forget_springs(world, hero);
    hero_model_release(&world->sim.assets, model);
    *model = *fresh;
    fresh->type = NULL;
    fresh->skins = NULL;
    if (!stays) {
        dismiss(world);
        return;
    }
    world->sim.hero = &hero->actor;
    world->scenery.third_person &= model->rig.has_body;
    make_actor(hero);
    if (was_placed) {
        hero_place(world, hero->actor.position, hero->actor.facing);
    } else {
        place_at_attacker(world, hero);
    }
}

static void end_load(GoreWorld *world, void *state, bool succeeded) {
    Hero *hero = state;
    if (succeeded && (hero->loading.type || hero->model.declared)) hero_adopt(world);
    hero_model_release(&world->sim.assets, &hero->loading);
}

static void destroy(GoreWorld *world, void *state) {
    Hero *hero = state;
    forget_springs(world, hero);
    hero_model_release(&world->sim.assets, &hero->model);
    hero_model_release(&world->sim.assets, &hero->loading);
    world->sim.hero = NULL;
}

static void reset(GoreWorld *world, void *state) {
    Hero *hero = state;
    hero->blood = (ActorBlood){.worn.viscosity = 1};
    hero->performed_tick = -1;
    hero->actor.hidden = hero->is_awaited = false;
    dismiss(world);
    if (hero->model.declared) hero_summon(world);
    world->scenery.third_person = hero->model.third_person;
}

/// Its stance is not kept: it stands up where the attacker is.
static void snapshot_hero(GoreWorld *world, void *state, Snapshot *snapshot) {
    Hero *hero = state;
    Archive *archive = &snapshot->archive;
    if (!snapshot->is_world || !archive_flag(archive, world->sim.hero != NULL)) return;
    bool is_stock = archive_flag(archive, !hero->model.declared);
    if (archive->reading) hero->is_awaited = !hero_summon(world) && is_stock;
    archive_bool(archive, &world->scenery.third_person);
    archive_bool(archive, &hero->actor.hidden);
    hero_blood_snapshot(hero, snapshot);
    if (!archive->reading) return;
    hero->awaited_in_third_person = world->scenery.third_person;
    world->scenery.third_person &= world->sim.hero && hero->model.rig.has_body;
    if (world->sim.hero) place_at_attacker(world, hero);
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    Hero *hero = state;
    if (!world->sim.hero) return;
    translate_point(&hero->actor.position, offset);
    translate_point(&hero->body.stance.hips, offset);
    translate_point(&hero->eye, offset);
    translate_point(&world->scenery.last_hero_position, offset);
    for (int i = 0; i < COUNT_OF(hero->body.feet); i++) {
        translate_point(&hero->body.feet[i].sole.position, offset);
        translate_point(&hero->body.feet[i].lifted.position, offset);
    }
    for (int i = 0; i < 3 * actor_anatomy(&hero->actor)->skeleton.bone_count; i++)
        hero->model.skins[i].col[3] =
            glms_vec4_add(hero->model.skins[i].col[3], glms_vec4(offset, 0));
    if (hero->actor.springs) actor_springs_move(&hero->actor, (Rigid){quat_identity(), offset});
}

static void after_step(GoreWorld *world, void *state) {
    Hero *hero = state;
    if (world->sim.hero) skin_stains_step(&hero->blood, &world_blood(world)->level, &hero->actor);
}

static void tick(GoreWorld *world, void *state) {
    Hero *hero = state;
    if (!world->sim.hero || hero->performed_tick == world->clock.ticks) return;
    hero->seen_from_within = world->sim.hero_is_seen = false;
    if (world->scenery.has_attacker || hero->placed) hero_follow_attacker(world);
}

static void on_event(GoreWorld *world, void *state, const GoreEvent *event) {
    if (world->sim.hero) hero_blood_notice(world, state, event);
}

void hero_shown_skin(const GoreWorld *world, Mat4 *skin) {
    const Hero *hero = hero_state(world);
    const Skeleton *skeleton = &actor_anatomy(&hero->actor)->skeleton;
    memcpy(skin, hero->actor.skin, (size_t)skeleton->bone_count * sizeof *skin);
    hero_blend_skins(skeleton, skin, hero->previous_skin, 1 - world->clock.shown_share);
}

bool hero_palm(const GoreWorld *world, AttackerLimb limb, float ticks_ago, Rigid *palm) {
    const Hero *hero = world_hero(world);
    const HeroLimb *rig = hero ? &hero->model.rig.limbs[limb] : NULL;
    if (!rig || rig->end == NO_BONE) return false;
    Mat4 bone = hero_blend_bone(
        &hero->actor.skin[rig->end], &hero->previous_skin[rig->end],
        m4_column(&actor_anatomy(&hero->actor)->skeleton.bones[rig->end].bind, 3), ticks_ago);
    *palm = (Rigid){quat_multiply(m4_to_rigid(&bone).rotation, rig->contact.rotation),
                    m4_point(&bone, rig->contact.position)};
    return true;
}

Vec3 hero_velocity_at(const GoreWorld *world, int bone, Vec3 bound_point) {
    const Hero *hero = hero_state(world);
    Vec3 travel = v3_sub(m4_point(&hero->actor.skin[bone], bound_point),
                         m4_point(&hero->previous_skin[bone], bound_point));
    float steps = (float)world->clock.last_tick_length / TIME_UNITS_IN_A_STEP;
    return v3_scale(travel, steps > 0 ? TICKS_IN_A_SECOND / steps : 0);
}

static void style_item(GoreWorld *world, void *state, Frame *frame, const Actor *actor, bool inner,
                       GoreDrawItem *item) {
    const ActorBlood *blood = &((Hero *)state)->blood;
    if (actor != world->sim.hero || inner || world->gore_level == GORE_LEVEL_NONE) return;
    item->stains = ARENA_COPY(&frame->arena, GoreStain, blood->stains, blood->stain_count);
    item->stain_count = item->stains ? (uint32_t)blood->stain_count : 0;
    memcpy(item->stain_color, blood->worn.color.raw, sizeof item->stain_color);
}

/// Shrinks the head into the chest, out of the way of a camera at its eyes.
static void hide_head(const Hero *hero, Mat4 *skin) {
    const float shrunk = 0.01f, sunk_share = 0.25f; // Of the way to the hips.
    const HeroRig *rig = &hero->model.rig;
    const RigPoint *neck = &rig->joints[SEGMENT_HEAD], *hips = &rig->joints[SEGMENT_HIPS];
    Vec3 place = v3_lerp(m4_point(&skin[neck->bone], neck->point),
                         m4_point(&skin[hips->bone], hips->point), sunk_share);
    for (int i = 0; i < actor_anatomy(&hero->actor)->skeleton.bone_count; i++) {
        if (rig->segments[i] != SEGMENT_HEAD) continue;
        skin[i] = glms_scale_uni(skin[i], shrunk);
        skin[i].col[3] = glms_vec4(v3_sub(place, m4_direction(&skin[i], neck->point)), 1);
    }
}

/// As when a wall presses the camera in, or a bullet-cam leaves from its eye.
static bool holds_camera(GoreWorld *world, Hero *hero) {
    const float clearance = 0.2f; // Metres.
    Ray spot = {v3_from_public(gore_world_camera(world).position), v3(0, 1, 0), 1e-3f};
    return trace_touches(&world->sim, &hero->actor, spot, clearance);
}

/// Outside kills, a first-person view has only the weapon in hand.
bool hero_is_shown(GoreWorld *world) {
    Hero *hero = world_hero(world);
    if (!hero || !hero->placed || hero->actor.hidden) return false;
    bool in_kill = hero->performed_tick == world->clock.ticks;
    bool is_watched =
        world->scenery.third_person || (world->scenery.has_camera && hero->model.rig.has_body);
    return (in_kill || is_watched) && (hero->seen_from_within || !holds_camera(world, hero));
}

static bool draw(GoreWorld *world, void *state, Frame *frame) {
    Hero *hero = state;
    if (!hero_is_shown(world)) return true;
    Mat4 *skin = ARENA_NEW(&frame->arena, Mat4, actor_anatomy(&hero->actor)->skeleton.bone_count);
    if (!skin) return false;
    hero_shown_skin(world, skin);
    Sphere bounds = flesh_bounds(hero->actor.flesh, skin);
    bounds.radius += actor_springs_apply(&hero->actor, frame->steps_ago, skin);
    if (hero->seen_from_within && hero->model.rig.has_body) hide_head(hero, skin);
    return frame_add_actor(world, frame, &hero->actor, skin, bounds);
}

const System hero_system = {.name = "hero",
                            .state_size = sizeof(Hero),
                            .destroy = destroy,
                            .reset = reset,
                            .end_load = end_load,
                            .save = snapshot_hero,
                            .restore = snapshot_hero,
                            .translate = translate,
                            .after_step = after_step,
                            .tick = tick,
                            .on_event = on_event,
                            .style_item = style_item,
                            .draw = draw};
