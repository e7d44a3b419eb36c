// The bodies that the cutter is fuzzed on: two sound ones, and any that an input draws.
#include "tests/support/fuzzing/fuzz_checks.h"

#include "tests/support/anatomy/sliced_character.h"
#include "tests/support/fuzzing/fuzz_cutting.h"
#include "tests/support/models/tube_rig.h"

#include <string.h>

enum { MOST_BONES = 12, MOST_FLAWS = 16 };

static void draw_bone(TubeRig *rig, Choices *choices) {
    static const char *const names[] = {"",    "hips",  "spine", "head", "jaw",
                                        "arm", "thigh", "foot",  "tail", "sword"};
    static const float radii[] = {0.1f, 0.04f, 0.3f, 0.002f, 1e-7f};
    const Skeleton *skeleton = &rig->model.skeleton;
    int parent = skeleton->bone_count - 1 - choose_below(choices, skeleton->bone_count + 1);
    Vec3 joint = choose_point(choices), along = choose_point(choices);
    const char *name = names[choose_below(choices, COUNT_OF(names))];
    int bone = tube_rig_bone(rig, name, joint.x, parent, joint);
    float radius = radii[choose_below(choices, COUNT_OF(radii))];
    float depth = radii[choose_below(choices, COUNT_OF(radii))];
    if (v3_length(along) > 0)
        tube_rig_tube(rig, bone, parent, joint, v3_add(joint, along), radius, depth);
}

/// Holes, folds, spikes, doubled faces and stray weights, as real characters have.
static void add_flaw(TubeRig *rig, Choices *choices) {
    const GoreMesh *mesh = &rig->model.mesh;
    int triangle_count = (int)mesh->index_count / 3, vertex_count = (int)mesh->vertex_count;
    uint32_t *corners = rig->indices + 3 * (size_t)choose_below(choices, triangle_count);
    GoreVertex *vertex = &rig->vertices[corners[0]];
    switch (choose_below(choices, 6)) {
    case 0:
        corners[0] = (uint32_t)choose_below(choices, vertex_count);
        break;
    case 1:
        memcpy(corners, (uint32_t[]){corners[1], corners[0]}, 2 * sizeof *corners);
        break;
    case 2:
        memmove(corners, mesh->indices + 3 * (size_t)choose_below(choices, triangle_count),
                3 * sizeof *corners);
        break;
    case 3:
        vertex->position = mesh->vertices[choose_below(choices, vertex_count)].position;
        break;
    case 4:
        vertex->position = v3_to_public(choose_point(choices));
        break;
    default:
        vertex->bones[0] = (uint16_t)choose_below(choices, rig->model.skeleton.bone_count);
    }
}

static void fuzz_drawn_body(Choices *choices) {
    TubeRig *rig = tube_rig_create();
    for (int bones = 1 + choose_below(choices, MOST_BONES); bones > 0; bones--)
        draw_bone(rig, choices);
    for (int flaws = choose_below(choices, MOST_FLAWS); flaws > 0; flaws--) {
        if (rig->model.mesh.index_count > 0) add_flaw(rig, choices);
    }
    fuzz_character(&rig->model, choices);
    tube_rig_destroy(rig);
}

void fuzz_cutter(const uint8_t *bytes, size_t size) {
    static SlicedCharacter kept[2]; // They take too long to derive for each input.
    Choices choices = {bytes, bytes + size};
    int body = choose_below(&choices, 2 * COUNT_OF(kept));
    if (body >= COUNT_OF(kept)) {
        fuzz_drawn_body(&choices);
        return;
    }
    if (!kept[body].model) {
        TubeRig *rig = body == 0 ? tube_rig_person(RIG_DRESSED, v3(1, 0, 0)) : tube_rig_snake(8);
        kept[body] = sliced_character_prepare(&rig->model, NULL, 0);
    }
    fuzz_take_apart(kept[body].model, &choices);
}
