// The game's own physics: a thin C wrapper round a plain Bullet world, which knows nothing of Gore.
#pragma once

typedef struct Engine Engine;
typedef struct EngineBody EngineBody;

typedef struct Triple {
    float x, y, z;
} Triple;

typedef struct Placement {
    Triple position;
    float rotation[4];
    Triple velocity, spin;
} Placement;

enum { WHEELS = 4 };

/// It has a floor at y = 0, whose `grip` scales all friction against it.
Engine *engine_create(float grip);
void engine_destroy(Engine *engine);
void engine_step(Engine *engine, float seconds);

EngineBody *engine_add_box(Engine *engine, Triple size, float mass, Placement start);
Placement engine_placement(const EngineBody *body);
void engine_push(EngineBody *body, Triple impulse, Triple angular_impulse);

/// Makes a body the chassis of the raycast vehicle. The first two wheels steer.
void engine_add_wheels(Engine *engine, EngineBody *chassis, const Triple mounts[WHEELS],
                       float radius);
/// Newtons, and radians to the left.
void engine_drive(Engine *engine, float force, float steering);
Placement engine_wheel(Engine *engine, int wheel);

/// Capsules that only rays meet, such as the wheels'.
void engine_add_capsule(Engine *engine, float radius, float length, Placement at);
void engine_clear_capsules(Engine *engine);
