// The level's colliders and loose props, with what is needed to draw them.
#pragma once

#include "body/simulation.h"

#include <gore/level.h>
#include <gore/substance.h>

/// An even coat, which a prop keeps from the actor that it came off.
typedef struct PropCoat {
    float amount;
    Vec3 color;
} PropCoat;

enum { PROP_COAT_KINDS = GORE_COAT_WET + 1 };

typedef struct Prop {
    Handle id;
    Handle body;               ///< Null for one that is only for show.
    Rigid pose, previous_pose; ///< Of one that is not loose.
    Rigid goal;                ///< Where it was last told to be.
    Arena arena;
    ModelAsset *model;
    struct LevelMesh *level;            ///< Of `model`, if its triangles are solid.
    const struct PropModel *prop_model; ///< Of `model`, if boxes stand in for them.
    float scale;                        ///< At which `mesh` is drawn.
    Rigid center;                       ///< Its physics body, in its own space.
    GoreBodyDef def; ///< What it was made from, but for its strings; zero if it was dropped.
    GoreMesh mesh;
    GoreMaterial material;
    GoreMeshRange *ranges;
    int range_count;
    Bounds bounds; ///< In its own space.
    float radius;  ///< Of a sphere about its origin that holds it.
    bool visible, loose, moving;
    bool mirrored; ///< It is loose, and the host's engine moves it.
    bool endless;  ///< The floor: it is solid to the ends of the world, and drawn round the viewer.
    float damage;  ///< With `weapon`, as in GoreBodyDef.
    const char *weapon;
    PropCoat coats[PROP_COAT_KINDS]; ///< By GoreCoatKind.
} Prop;

/// `def->model` is a path that needs no search. Null on failure.
Prop *prop_create(Simulation *sim, const GoreBodyDef *def, Error *error);
/// A loose prop that has come off an actor. A `mass` of 0 is what suits its size. Null on failure.
Prop *prop_create_dropped(Simulation *sim, ModelAsset *asset, const struct PropModel *model,
                          Rigid pose, float scale, float mass, Error *error);
/// Makes it anew from its model's file, where it is now. On failure it stays as it was.
bool prop_rebuild(Simulation *sim, Prop *prop, Error *error);
void prop_remove(Simulation *sim, Prop *prop);
void prop_move(Simulation *sim, Prop *prop, Rigid pose);
/// Takes the moving props that are only for show to their goals, as a step does the solid ones.
void props_step(Simulation *sim);
/// See gore_body_push.
bool prop_push(Simulation *sim, const Prop *prop, const GorePushDef *def, Error *error);
/// See gore_body_mirror.
bool prop_mirror(Simulation *sim, Prop *prop, Rigid pose, Vec3 velocity, Vec3 spin, Error *error);
/// Sets a loose prop's `pose`, and as its `goal` where its velocity will take it in a step.
void prop_predict(const Simulation *sim, Prop *prop);
/// See gore_body_take_impulse.
Impulse prop_take_impulse(Simulation *sim, const Prop *prop);
/// The poses are of its origin, and the velocity is of its centre.
RigidBodyState prop_state(const Simulation *sim, const Prop *prop);
/// Its centre of mass.
Vec3 prop_center(const Simulation *sim, const Prop *prop);
/// Whether it is solid, and the coming step will take it somewhere else.
bool prop_will_move(const Prop *prop);
/// Takes a moving prop's points from where they are to where the coming step will put them.
Rigid prop_motion(const Prop *prop);
/// No point of it goes further than this in the coming step.
float prop_travel(const Prop *prop);
/// Whether the sphere, in the world, reaches the prop's bounding box at its goal.
bool prop_goal_is_near(const Prop *prop, Sphere sphere);
/// The `moving` prop whose physics body this is, or null.
const Prop *mover_of_body(const Simulation *sim, Handle body);
/// The prop whose physics body this is, or null.
Prop *prop_of_body(const Simulation *sim, Handle body);
/// Makes a fixed box `endless`.
bool prop_make_endless(Simulation *sim, Prop *prop, Error *error);
/// Where to draw an endless prop, so that its mesh lies under `point`.
Rigid prop_pose_under(const Prop *prop, Vec3 point);
