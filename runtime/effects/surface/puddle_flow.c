// Puddles are a height field, moved by the diffusive wave form of the shallow water equations:
// blood is viscous enough that its inertia can be left out. It is an explicit finite-volume scheme
// on square cells. In each step, a cell gives each of its four neighbours
//
//   amount = diffusion_rate * min(depth / (free_depth * viscosity), 1) * head
//   head   = (elevation + depth) - (the neighbour's elevation + depth), where that is above 0
//
// but never the film that clings. All cells read the old depths and write `gain`, which is added
// afterwards, so what one loses another gets, and volume is conserved exactly. Two thresholds stand
// in for surface tension: a dry cell admits nothing below its pinning head (contact line pinning),
// and an edge spills only what stands above its lip. Depths are in metres.
#include "effects/surface/beads.h"
#include "effects/surface/puddle_cells.h"

/// The share of a difference in level that evens out in a step: how fast a pool levels. The scheme
/// is unstable from a quarter up.
static const float diffusion_rate = 0.22f;
/// This much clings to the surface and never flows.
static const float clinging_depth = 0.0003f;
/// Shallower blood is slowed by the surface under it.
static const float free_depth = 0.0017f;
/// A cell is fully painted at this depth.
static const float painted_depth = 0.0007f;
/// The depth that an edge holds back varies between these two, by noise of wavelength `lip_size`.
/// Where blood has spilled once, the lip is the lowest, so later blood takes the same way.
static const float lowest_lip = 0.0005f, highest_lip = 0.0028f, lip_size = 0.055f;
/// Seconds after its supply stops in which a pool's outline grows twice as hard to move. Without
/// this, it would go on creeping out in thin fingers.
static const float clotting_time = 9;
/// What gathers at an edge before it leaves as a bead.
static const float spilling_volume = 1.6f * MILLILITRE;
/// A puddle in which no cell gives more than this in a step is still, and soon costs nothing.
static const float rest_flow = 3e-6f, sleeping_time = 0.2f;
/// Multiples of the drying time after which a still puddle has set.
static const float setting_time = 1;
enum { STEPS_FOR_A_STAGE = 3 };
/// With more than this to do, puddles take turns, and so spread more slowly.
enum { MOST_FLOWS_IN_A_STEP = 160, MOST_PAINTS_IN_A_STEP = 120, OVERLOAD_SLOWDOWN = 3 };

static SurfaceStep follow_to_side(const LevelBlood *blood, const Cell *cell, int side,
                                  CastHit *hit) {
    Rigid pose = spot_body(&blood->map, &cell->spot)->pose;
    return surface_follow(blood->sim->physics, rigid_point(pose, cell->spot.point),
                          quat_rotate(pose.rotation, cell->spot.normal),
                          rigid_point(pose, cell_beyond(cell, side)), hit);
}

/// Casts rays to learn what lies beyond each side: another cell, a wall, or an edge to spill over.
static void find_borders(LevelBlood *blood, Cell *cell) {
    cell->borders_version = blood->borders_version + 1;
    puddle_claim_cell(blood, &cell->spot);
    float unevenness = glm_clamp_zo(0.5f + surface_noise(cell->spot.point, lip_size));
    if (cell->lip == 0) cell->lip = glm_lerp(lowest_lip, highest_lip, unevenness);
    for (int side = 0; side < CELL_SIDES; side++) {
        CastHit hit;
        Spot spot;
        SurfaceStep step = follow_to_side(blood, cell, side, &hit);
        bool level = step != SURFACE_ENDS && puddle_can_lie(blood, hit.normal);
        Cell *next = level && stain_map_spot(&blood->map, &hit, &spot)
                         ? puddle_claim_cell(blood, &spot)
                         : NULL;
        bool rises = step == SURFACE_BLOCKED ||
                     (step == SURFACE_CONTINUES && v3_dot(hit.point, blood->up) > cell->elevation);
        cell->neighbours[side] = next;
        if (next) puddle_entry(blood, cell->puddle)->neighbours |= puddle_bits(next->puddle);
        cell->borders[side] = next ? BORDER_CELL : level || rises ? BORDER_WALL : BORDER_EDGE;
    }
}

/// Turns the blood that hangs over an edge into a bead, which runs down the next face or falls.
static void spill_over(LevelBlood *blood, Cell *cell, int side) {
    Rigid pose = spot_body(&blood->map, &cell->spot)->pose;
    Drop drop = {.position = rigid_point(pose, cell_beyond(cell, side)),
                 .volume = cell->spill * CELL_AREA,
                 .liquid = cell->liquid};
    CastHit hit;
    if (follow_to_side(blood, cell, side, &hit) == SURFACE_ENDS) {
        bead_start_falling(blood, drop);
    } else {
        // Off the cell's middle, or every run would be a whole number of cells from the next.
        Vec3 lip = v3_cross(hit.normal, blood->up);
        float aside = 0.7f * CELL_SIZE * surface_noise(hit.point, CELL_SIZE / 2);
        hit.point = v3_add_scaled(hit.point, lip, aside);
        if (!bead_start_running(blood, &hit, drop)) return;
    }
    cell->lip = lowest_lip;
    cell->spill = 0;
}

/// The difference in level that drives blood over a side; 0 or less if none goes.
static float head_across(const Cell *cell, int side, float clotting) {
    if (cell->borders[side] == BORDER_WALL) return 0;
    const Cell *next = cell->neighbours[side];
    if (!next) return cell->depth - cell->lip;
    float fall = cell->elevation - next->elevation;
    if (next->depth < clinging_depth && next->stage < CELL_STAGES - 1 &&
        cell_holds_back(next, cell, (cell->depth + fall) / clotting))
        return 0;
    return fall + cell->depth - next->depth;
}

/// Returns the depth that it gave away.
static float flow_out(LevelBlood *blood, Cell *cell) {
    float mobile = cell->depth - clinging_depth, given = 0;
    float clotting =
        1 + (float)(blood->sim->step - cell->fed_step) * PHYSICS_STEP_SECONDS / clotting_time;
    float rate = diffusion_rate * glm_min(cell->depth / free_depth / cell->liquid.viscosity, 1);
    for (int side = 0; side < CELL_SIDES; side++) {
        float amount = rate * glm_min(head_across(cell, side, clotting), mobile);
        if (amount <= 0) continue;
        given += amount;
        Cell *next = cell->neighbours[side];
        if (!next) {
            cell->spill += amount;
            if (cell->spill * CELL_AREA >= spilling_volume) spill_over(blood, cell, side);
            continue;
        }
        if (next->depth < clinging_depth) next->liquid = cell->liquid;
        if (next->fed_step < cell->fed_step) next->fed_step = cell->fed_step;
        next->gain += amount;
        FloodedPatch *entry = puddle_entry(blood, next->puddle);
        entry->has_gains = true;
        if (amount > rest_flow) entry->still_time = 0;
    }
    cell->gain -= given;
    return given;
}

static void flow_puddle(LevelBlood *blood, Puddle *puddle, int *paints_left) {
    for (Cell *cell = puddle->cells; cell < puddle->cells + CELLS_IN_A_PUDDLE; cell++) {
        if (cell->depth <= clinging_depth / 2) continue;
        if (cell->borders_version != blood->borders_version + 1) find_borders(blood, cell);
        bool fills = cell->stage < CELL_STAGES &&
                     cell->depth * CELL_STAGES > painted_depth * (float)(cell->stage + 1);
        // Not at every chance, or a cell would fill in a blink.
        if (fills && random_next(&blood->random) % STEPS_FOR_A_STAGE == 0) {
            cell_paint_stage(blood, cell);
            --*paints_left;
        }
        if ((cell->depth > clinging_depth && flow_out(blood, cell) > 2 * rest_flow) || fills)
            puddle_entry(blood, puddle)->still_time = 0;
    }
}

/// Round robin, within a budget for each step that is a count, so that it is deterministic.
static void flow_puddles(LevelBlood *blood) {
    int slowness = level_blood_is_overloaded(blood) ? OVERLOAD_SLOWDOWN : 1;
    int paints_left = MOST_PAINTS_IN_A_STEP / slowness,
        flows_left = MOST_FLOWS_IN_A_STEP / slowness;
    for (int i = blood->flooded.count; i > 0 && flows_left > 0 && paints_left > 0; i--) {
        blood->flow_turn = (blood->flow_turn + 1) % blood->flooded.count;
        FloodedPatch *entry = &blood->flooded.items[blood->flow_turn];
        if (entry->still_time >= sleeping_time) continue;
        entry->still_time += PHYSICS_STEP_SECONDS;
        entry->has_gains = true;
        flow_puddle(blood, entry->patch->puddle, &paints_left);
        flows_left--;
    }
}

void puddles_step(LevelBlood *blood) {
    flow_puddles(blood);
    // Commit the gains, and free the puddles that have been still for long enough to set.
    for (int i = blood->flooded.count - 1; i >= 0; i--) {
        FloodedPatch *entry = &blood->flooded.items[i];
        Cell *cells = entry->has_gains ? entry->patch->puddle->cells : NULL;
        for (int c = 0; cells && c < CELLS_IN_A_PUDDLE; c++) {
            cells[c].depth += cells[c].gain;
            cells[c].gain = 0;
        }
        entry->has_gains = false;
        if (entry->still_time >= sleeping_time) entry->still_time += PHYSICS_STEP_SECONDS;
        if (entry->still_time > sleeping_time + setting_time * blood->drying_time)
            blood->settled += puddle_free(blood, i);
    }
}
