// What each look of particle adds to a frame.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "assets/pictures.h"
#include "draw/frame.h"
#include "effects/particles/particle_looks.h"
#include "features/particles/particle_state.h"

#include <gore/world.h>
#include <string.h>

/// Smaller debris would show in no shadow map, and would still cost a draw call in each.
static const float smallest_shadow_caster = 0.02f; // m

static bool add_debris(Frame *frame, const Shards *shards, const ParticleStyle *style,
                       const ParticleSample *sample) {
    const Debris *debris = &style->debris;
    int count = debris->level ? debris->shape_count : SHARD_SHAPES;
    int chosen = (int)(sample->particle->seed * (float)count) % count;
    const DebrisShape *shape = &(debris->level ? debris->shapes : shards->shapes)[chosen];
    bool is_flesh = sample->style->blood && !debris->level;
    GoreMeshRange shard = {is_flesh ? &flesh_cap_material : &style->shard_material,
                           (uint32_t)chosen * SHARD_CORNERS, SHARD_CORNERS};
    Mat4 matrix = sample_as_debris(sample, shape);
    Vec3 color = sample->particle->color, glow = sample_glow(sample);
    GoreDrawItem item = {.mesh = debris->level ? &debris->level->mesh : &shards->mesh,
                         .ranges = debris->level
                                       ? debris->level->ranges + shape->first_range
                                       : ARENA_COPY(&frame->arena, GoreMeshRange, &shard, 1),
                         .range_count = (uint32_t)shape->range_count,
                         .bones = ARENA_COPY(&frame->arena, GoreMat4, &matrix, 1),
                         .bone_count = 1,
                         .center = v3_to_public(m4_point(&matrix, shape->center)),
                         .radius = sample->radius * sqrtf(3),
                         .tint = {color.r, color.g, color.b},
                         .glow = {glow.r, glow.g, glow.b},
                         .shadowless = sample->radius < smallest_shadow_caster};
    if (is_flesh) {
        memcpy(item.blood_color, color.raw, sizeof item.blood_color);
        item.tint[0] = item.tint[1] = item.tint[2] = 1;
    }
    return item.ranges && item.bones && frame_add_item(frame, &item);
}

static bool add_particle(Frame *frame, const Particles *particles, const ParticleSample *sample) {
    const ParticleStyle *style = &particles->styles.styles.items[sample->particle->style];
    GoreStreak spark;
    switch (sample->style->look) {
    case GORE_PARTICLE_LIQUID:
        return frame_add_blob(frame, sample_as_blob(sample));
    case GORE_PARTICLE_SPLASH:
        return frame_add_splash(frame, sample_as_splash(sample));
    case GORE_PARTICLE_CLOUD:
        return frame_add_cloud(frame, sample_as_cloud(sample));
    case GORE_PARTICLE_SPRITE:
        return frame_add_sprite(
            frame, sample_as_sprite(sample, style->texture ? picture_texture(style->texture)
                                                           : &frame->art.dot));
    case GORE_PARTICLE_MESH:
        return add_debris(frame, &particles->shards, style, sample);
    default:
        spark = sample_as_spark(sample);
        return frame_add_streak(frame, &spark);
    }
}

static bool list_debris_textures(Frame *frame, const Debris *debris) {
    for (int i = 0; debris->model && i < debris->model->model->section_count; i++) {
        const GoreTexture *texture = debris->level->ranges[i].material->color_texture;
        if (texture && !frame_add_texture(frame, texture)) return false;
    }
    return true;
}

bool particles_draw(GoreWorld *world, void *state, Frame *frame) {
    (void)state;
    Particles *particles = world_particles(world);
    float seconds_ago = (float)(gore_world_time(world) - frame->time);
    bool drawn = true;
    for (int i = 0; drawn && i < particles->swarm.motion.count; i++) {
        ParticleSample sample;
        drawn = !particle_sample(&particles->swarm, i, seconds_ago, &sample) ||
                add_particle(frame, particles, &sample);
    }
    for (int i = 0; drawn && i < particles->styles.styles.count; i++)
        drawn = list_debris_textures(frame, &particles->styles.styles.items[i].debris);
    return drawn;
}
