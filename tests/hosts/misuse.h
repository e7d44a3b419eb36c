// The fixed half of the program that tests/player/api_test.py writes, which calls everything
// wrongly. It prints each call that did not fail as it should.
#include <gore/gore.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum Outcome { SURVIVED, REFUSED, STALE, NOT_A_NUMBER } Outcome;

static GoreWorld *world;
static GoreActorId actor, stale_actor;
static GoreBodyId body, stale_body;
static GoreConstraintId constraint, stale_constraint;
static GoreEmitterId emitter, stale_emitter;
static GoreEffectId effect, stale_effect;
static GoreVoiceId voice, stale_voice;
static GoreMat4 matrices[256];
static uint32_t bone_count;
static double room[1 << 16]; ///< For any result.

static void need(GoreResult result) {
    if (result == GORE_OK) return;
    puts(gore_world_error(world));
    exit(1);
}

/// Replaces the things in the world, so that each stale id names a slot that is in use again.
static void refresh(void) {
    stale_actor = actor;
    stale_body = body;
    stale_constraint = constraint;
    stale_emitter = emitter;
    stale_effect = effect;
    stale_voice = voice;
    gore_effect_remove(world, effect, 0);
    gore_voice_stop(world, voice, 0);
    // A stopped voice is remembered until newer ones have taken its place.
    GoreCueDef newer = gore_cue_def();
    newer.loop = true;
    for (int i = 0; i < 1000 && gore_world_voice(world, stale_voice); i++) {
        need(gore_voice_create(world, "shot", &newer, &voice));
        gore_voice_stop(world, voice, 0);
    }
    gore_constraint_remove(world, constraint);
    gore_emitter_remove(world, emitter);
    gore_body_remove(world, body);
    gore_actor_remove(world, actor);

    GoreParticleDef style = gore_particle_def();
    GoreBodyDef crate = gore_body_def();
    crate.mass = 1;
    GoreSprayDef spray = gore_spray_def();
    spray.has_position = true;
    need(gore_particles_define(world, "style", &style));
    need(gore_emitter_create(world, "style", &spray, &emitter));
    GoreBeamDef beam = gore_beam_def();
    beam.has_position = beam.has_target = true;
    need(gore_beam_create(world, &beam, &effect));
    GoreCueDef loop = gore_cue_def();
    loop.loop = true;
    need(gore_voice_create(world, "shot", &loop, &voice));
    need(gore_actor_spawn(world, "zombie", NULL, &actor));
    need(gore_body_create(world, &crate, &body));
    GoreConstraintDef pin = gore_constraint_def();
    pin.a.body = body;
    need(gore_constraint_create(world, &pin, &constraint));
    const GoreBones *bones = NULL;
    need(gore_actor_bones(world, actor, &bones));
    bone_count = bones->count;
    memcpy(matrices, bones->matrices, bone_count * sizeof *matrices);
    // The last message must not be one that a call could be mistaken to have left.
    gore_actor_spawn(world, NULL, NULL, NULL);
}

static void give_chain(void) {
    const GoreBones *bones = NULL;
    need(gore_actor_bones(world, actor, &bones));
    GoreChainDef chain = gore_chain_def();
    chain.head = bones->names[bone_count - 1];
    chain.tail = bones->names[bones->parents[bone_count - 1]];
    need(gore_actor_chain(world, actor, &chain));
}

static void judge(GoreResult result, Outcome wanted, const char *label) {
    const char *message = gore_world_error(world);
    bool met =
        wanted == SURVIVED || (wanted == REFUSED && result != GORE_OK) ||
        (wanted == STALE && result == GORE_STALE_ID) ||
        (wanted == NOT_A_NUMBER && result == GORE_INVALID_ARGUMENT && strstr(message, "NaN"));
    if (!met) printf("%s: %s\n", label, result == GORE_OK ? "it succeeded" : message);
}

static void misuse(void);

int main(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    need(gore_world_create(NULL, &world));
    refresh();
    misuse();
    need(gore_world_update(world, 0.25));
    gore_world_destroy(world);
    return 0;
}
