// Crowds of 15-capsule humans, and how well a simulation holds them together.
#pragma once

#include "tests/support/physics/physics_scene.h"

typedef enum LayoutKind {
    LAYOUT_FIELD,   ///< Standing on a 2 m grid, each kicked in the chest with 100 to 250 N·s.
    LAYOUT_PILE,    ///< Heaps of ten, dropped from 0.5 to 5 m.
    LAYOUT_TERRAIN, ///< The field, on a rolling mesh with a vertex every half metre.
    LAYOUT_HEAP,    ///< Ten layers, dropped so close together that they land as one island.
    LAYOUT_KIND_COUNT,
} LayoutKind;

enum { HUMAN_LINKS = 15, AWAKE_STEPS = 2 * STEPS_PER_SECOND };

typedef struct Layout {
    LayoutKind kind;
    int count;
    Creature *humans;
    Vec3 *kicks;
    BodyDef ground;
    int cells; ///< Along each side of the terrain.
} Layout;

Layout layout_make(LayoutKind kind, int count);
void layout_free(Layout *layout);
/// A world that holds the layout. It sets the humans' handles.
Physics *layout_start(Layout *layout, const GoreAllocator *allocator, const Jobs *jobs);
/// Writes HUMAN_LINKS poses for each human.
void layout_read_poses(const Layout *layout, const Physics *physics, Rigid *poses);

typedef enum Flaw {
    FLAW_JOINT_GAP,   ///< Metres.
    FLAW_LIMIT,       ///< Radians past a hinge's range or plane, a swing's ellipse or a twist.
    FLAW_PENETRATION, ///< Metres into the ground, or into any capsule that is not linked.
    FLAW_COUNT,
} Flaw;

/// Each sample is one human's worst at one moment.
typedef struct Flaws {
    double worst[FLAW_COUNT], sum[FLAW_COUNT];
    int samples;
} Flaws;

/// Adds a sample for each human, judged from the poses alone.
void layout_measure(const Layout *layout, const Rigid *poses, Flaws *flaws);
