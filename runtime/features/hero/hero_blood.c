// The hero wears what it spills: whatever opens a body nearby splashes the skin that faces it.
#include "body/wounds/coats.h"
#include "combat/trace.h"
#include "features/blood/blood_state.h"
#include "features/hero/hero.h"
#include "world/saving/snapshot.h"
#include "world/world_state.h"

/// Metres from a wound: nothing is splashed beyond the first, and within the second, all round.
static const float splash_reach = 1.1f, soaking_reach = 0.3f;
static const float splash_volume = 2.5f * MILLILITRE, splash_speed = 3; ///< At the wound; m/s.

static void splash(GoreWorld *world, Hero *hero, Vec3 wound, float strength, Vec3 color) {
    Actor *actor = &hero->actor;
    LevelBlood *level = &world_blood(world)->level;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        Vec3 center = actor_link_center(&world->sim, actor, link);
        float distance = v3_distance(center, wound),
              share = strength * (1 - distance / splash_reach);
        bool soaked = distance < soaking_reach;
        for (int drops = soaked ? 3 : 1; drops > 0; drops--) {
            if (random_between(&level->random, 0, 1) > 1.5f * share) continue;
            Vec3 scatter = random_direction(&level->random);
            Vec3 side = v3_direction(v3_sub(wound, center), scatter);
            side = v3_direction(v3_add_scaled(side, scatter, soaked ? 2 : 0.7f), scatter);
            Ray ray = {v3_add_scaled(center, side, soaking_reach), v3_negate(side), soaking_reach};
            Crossing first;
            if (!trace_actor(&world->sim, actor, ray, 0, &first)) continue;
            Drop drop = {ray_point(ray, first.enter),
                         v3_scale(side, -splash_speed),
                         splash_volume * share,
                         {color, 1}};
            skin_stain(&hero->blood, level, actor, first.hull->bone, first.normal, drop);
        }
    }
}

void hero_blood_notice(GoreWorld *world, Hero *hero, const GoreEvent *event) {
    const float hit_strength = 0.4f;
    bool opens = event->type == GORE_EVENT_SEVER || event->type == GORE_EVENT_CUT ||
                 event->type == GORE_EVENT_GIB;
    if ((!opens && (event->type != GORE_EVENT_HIT || event->hit->armor[0])) || !hero->placed ||
        world->gore_level == GORE_LEVEL_NONE)
        return;
    const EnemyType *type = event->enemy ? catalog_enemy(&world->catalog, event->enemy) : NULL;
    if (!type) return;
    Vec3 wound = v3_from_public(opens ? event->point : event->hit->point);
    Actor *victim = pool_get(&world->sim.actors, HANDLE_OF(event->actor));
    const Substance *source = victim ? bleeding_near(&world->sim, victim, wound) : type->substances;
    if (source && source->blood_amount > 0)
        splash(world, hero, wound, opens ? 1 : hit_strength, source->blood_color);
}

/// Only the stains are kept: what was still running has stopped.
void hero_blood_snapshot(Hero *hero, Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    ActorBlood *blood = &hero->blood;
    archive_floats(archive, &blood->worn.color, 3, 0, 1);
    archive_count(archive, &blood->stain_count, GORE_MAX_STAINS);
    for (int i = 0; i < blood->stain_count; i++) {
        blood_snapshot_stain(archive, &blood->stains[i]);
        if (archive->reading) blood->trickles[i] = (Trickle){.bone = -1};
    }
}
