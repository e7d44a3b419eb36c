// Stock Bullet, set up as its ragdoll demo is: what the benchmarks measure Gore against. It is
// linked into nothing else.
#pragma once

#include "physics/physics.h"

typedef struct StockWorld StockWorld;

StockWorld *stock_world_create(Vec3 gravity);
void stock_world_destroy(StockWorld *world);
/// Adds a static box or mesh. A mesh's arrays must outlive the world.
void stock_world_add_level(StockWorld *world, const BodyDef *def);
/// Adds capsules that collide unless a joint links them. Links are numbered across all ragdolls,
/// in the order that they were added.
void stock_world_add_ragdoll(StockWorld *world, const LinkDef *links, int link_count);
/// Pushes a link through its centre.
void stock_world_push(StockWorld *world, int link, Vec3 impulse);
/// Advances by PHYSICS_STEP_SECONDS.
void stock_world_step(StockWorld *world);
Rigid stock_world_pose(const StockWorld *world, int link);
bool stock_world_is_awake(const StockWorld *world, int link);
