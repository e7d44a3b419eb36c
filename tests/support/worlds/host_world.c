#include "tests/support/worlds/host_world.h"

#include <stdio.h>
#include <string.h>

GoreWorld *host_world_open(const GoreWorldDef *def) {
    GoreWorld *world = NULL;
    EXPECT_OK(NULL, gore_world_create(def, &world));
    return world;
}

GoreResult host_world_load(GoreWorld *world, const char *source) {
    GoreScriptDef def = gore_script_def();
    def.path = scratch_write("game.lua", source, strlen(source));
    return gore_world_load(world, &def);
}

GoreActorId host_world_spawn(GoreWorld *world, const char *enemy, GoreVec3 position) {
    GorePlaceDef place = gore_place_def();
    place.position = position;
    GoreActorId actor;
    EXPECT_OK(world, gore_actor_spawn(world, enemy, &place, &actor));
    return actor;
}

const char *host_world_run(GoreWorld *world, int ticks) {
    static char lines[1 << 16];
    size_t length = 0;
    lines[0] = '\0';
    for (int tick = 0; tick < ticks; tick++) {
        EXPECT_OK(world, gore_world_tick(world));
        for (const GoreEvent *event; (event = gore_world_next_event(world));) {
            length += (size_t)snprintf(lines + length, sizeof lines - length, "%s\n",
                                       gore_event_json(world, event));
            EXPECT(length < sizeof lines, "too many events");
        }
    }
    return lines;
}

void host_world_shoot(GoreWorld *world, GoreActorId actor, const char *part, float damage) {
    const GorePartState *state = NULL;
    EXPECT_OK(world, gore_actor_part(world, actor, part, &state));
    GoreShotDef shot = gore_shot_def();
    shot.from = shot.to = state->position;
    shot.from.z += 3;
    shot.has_damage = true;
    shot.damage = damage;
    shot.bulletcam = false;
    EXPECT_OK(world, gore_world_shoot(world, &shot));
}

void host_world_define(GoreWorld *world, const char *name, const Model *model) {
    const GoreMesh *mesh = &model->mesh;
    int bone_count = model->skeleton.bone_count;
    Arena arena = {.allocator = &test_allocator};
    const char **names = ARENA_NEW(&arena, const char *, bone_count);
    int32_t *parents = ARENA_NEW(&arena, int32_t, bone_count);
    Mat4 *inverse_binds = ARENA_NEW(&arena, Mat4, bone_count);
    GoreVec3 *positions = ARENA_NEW(&arena, GoreVec3, mesh->vertex_count);
    uint16_t *bones = ARENA_NEW(&arena, uint16_t, mesh->vertex_count * GORE_MAX_INFLUENCES);
    float *weights = ARENA_NEW(&arena, float, mesh->vertex_count *GORE_MAX_INFLUENCES);
    EXPECT(names && parents && inverse_binds && positions && bones && weights, "out of memory");
    for (int i = 0; i < bone_count; i++) {
        names[i] = model->skeleton.bones[i].name;
        parents[i] = model->skeleton.bones[i].parent;
        inverse_binds[i] = m4_inverse(model->skeleton.bones[i].bind);
    }
    for (uint32_t i = 0; i < mesh->vertex_count * GORE_MAX_INFLUENCES; i++) {
        const GoreVertex *vertex = &mesh->vertices[i / GORE_MAX_INFLUENCES];
        positions[i / GORE_MAX_INFLUENCES] = vertex->position;
        bones[i] = vertex->bones[i % GORE_MAX_INFLUENCES];
        weights[i] = vertex->weights[i % GORE_MAX_INFLUENCES];
    }
    GoreModelDef def = {sizeof def,
                        mesh->vertex_count,
                        positions,
                        .indices = mesh->indices,
                        .index_count = mesh->index_count,
                        .bone_count = (uint32_t)bone_count,
                        .bone_names = names,
                        .bone_parents = parents,
                        .inverse_binds = (const GoreMat4 *)inverse_binds,
                        .influences = GORE_MAX_INFLUENCES,
                        .vertex_bones = bones,
                        .vertex_weights = weights};
    EXPECT_OK(world, gore_model_define(world, name, &def));
    arena_free(&arena);
}
