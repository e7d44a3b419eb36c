// Unpacks a wound volume into dense textures, and lets blood run from its wounds.
#include "anatomy/grid/carving.h"

#include <string.h>

enum { ZERO_BYTE = 128, GAP = 0, DEPTH, MARK, BLOOD, CHANNELS };
/// Blood runs this many bricks down from a wound.
enum { RUN_BRICKS = 4 };
/// Flesh that lies further than this beneath the skin does not bleed onto it. In depth steps.
enum { BLEEDING_DEPTH = 3 * GORE_DEPTH_STEPS };

/// An image while it is made.
typedef struct Unpacking {
    GoreWoundImage *image;
    uint8_t *cells, *bricks;
    int low[3];        ///< The place of its first brick in the volume.
    size_t strides[3]; ///< Bytes from a cell to the next along each axis.
} Unpacking;

static bool allocate_image(Unpacking *unpacking, const GoreWoundVolume *volume,
                           const GoreAllocator *allocator) {
    int *low = unpacking->low, size[3];
    size_t brick_count = 1;
    for (int axis = 0; axis < 3; axis++) {
        int least = UINT8_MAX, most = 0;
        for (uint32_t i = 0; i < volume->wound_brick_count; i++) {
            int place = volume->flesh_bricks[volume->wound_bricks[i].flesh_brick].place[axis];
            if (place < least) least = place;
            if (place > most) most = place;
        }
        low[axis] = least - (axis == 1 ? RUN_BRICKS : 1);
        size[axis] = most + 2 - low[axis];
        brick_count *= (size_t)size[axis];
        unpacking->strides[axis] =
            axis ? unpacking->strides[axis - 1] * (size_t)size[axis - 1] * GORE_BRICK_SIDE
                 : CHANNELS;
    }
    size_t brick_bytes = brick_count * CHANNELS, cell_bytes = brick_bytes * GORE_BRICK_CELLS;
    GoreWoundImage *image =
        memory_resize(allocator, NULL, 1, sizeof *image + cell_bytes + brick_bytes);
    if (!image) return false;
    unpacking->image = image;
    unpacking->cells = (uint8_t *)(image + 1);
    unpacking->bricks = unpacking->cells + cell_bytes;
    Vec3 origin = v3_add_scaled(v3_from_public(volume->origin),
                                v3((float)low[0], (float)low[1], (float)low[2]),
                                GORE_BRICK_SIDE * volume->cell_size);
    *image = (GoreWoundImage){v3_to_public(origin),
                              volume->cell_size,
                              {size[0], size[1], size[2]},
                              unpacking->cells,
                              unpacking->bricks};
    const uint8_t air[CHANNELS] = {UINT8_MAX, ZERO_BYTE - 2 * GORE_DEPTH_STEPS, ZERO_BYTE, 0};
    const uint8_t upright[CHANNELS] = {ZERO_BYTE, UINT8_MAX, ZERO_BYTE, GORE_BRICK_UNHARMED};
    size_t row_bytes = unpacking->strides[1];
    for (size_t i = 0; i < row_bytes; i += CHANNELS) memcpy(unpacking->cells + i, air, CHANNELS);
    for (size_t i = row_bytes; i < cell_bytes; i += row_bytes)
        memcpy(unpacking->cells + i, unpacking->cells, row_bytes);
    for (size_t i = 0; i < brick_bytes; i += CHANNELS)
        memcpy(unpacking->bricks + i, upright, CHANNELS);
    return true;
}

static uint8_t *cell_texel(const Unpacking *unpacking, GridCell cell) {
    const size_t *strides = unpacking->strides;
    return unpacking->cells + (size_t)cell.at[0] * strides[0] + (size_t)cell.at[1] * strides[1] +
           (size_t)cell.at[2] * strides[2];
}

static uint8_t *brick_texel(const Unpacking *unpacking, GridCell cell) {
    const int *size = unpacking->image->size, *at = cell.at;
    return unpacking->bricks +
           (size_t)(at[0] / 4 + size[0] * (at[1] / 4 + size[1] * (at[2] / 4))) * CHANNELS;
}

/// A brick's place in the image; false if it has none.
static bool place_in_image(const Unpacking *unpacking, const GoreFleshBrick *brick,
                           uint8_t place[3]) {
    for (int axis = 0; axis < 3; axis++) {
        int at = brick->place[axis] - unpacking->low[axis];
        if (at < 0 || at >= unpacking->image->size[axis] || at > UINT8_MAX) return false;
        place[axis] = (uint8_t)at;
    }
    return true;
}

static void unpack_flesh(const Unpacking *unpacking, const GoreFleshBrick *brick) {
    uint8_t place[3];
    if (!place_in_image(unpacking, brick, place)) return;
    for (int axis = 0; axis < 3; axis++)
        brick_texel(unpacking, brick_cell(place, 0))[axis] =
            (uint8_t)(ZERO_BYTE + brick->grain[axis]);
    for (int row = 0; row < GORE_BRICK_CELLS; row += GORE_BRICK_SIDE) {
        uint8_t *texels = cell_texel(unpacking, brick_cell(place, row));
#pragma GCC unroll 4
        for (int i = 0; i < GORE_BRICK_SIDE; i++)
            texels[CHANNELS * i + DEPTH] = (uint8_t)(ZERO_BYTE + brick->depths[row + i]);
    }
}

static void note_harm(const Unpacking *unpacking, GridCell cell, GoreBrickHarm harm) {
    uint8_t *noted = &brick_texel(unpacking, cell)[CHANNELS - 1];
    if (harm > *noted) *noted = (uint8_t)harm;
}

/// It thins as it goes, and ends where an earlier run was as thick.
static void run_blood(const Unpacking *unpacking, GridCell cell, int amount) {
    enum { THINNING = UINT8_MAX / ((RUN_BRICKS - 1) * GORE_BRICK_SIDE) + 1 };
    for (; amount > 0; amount -= THINNING, cell.at[1]--) {
        uint8_t *blood = &cell_texel(unpacking, cell)[BLOOD];
        if (*blood >= amount) return;
        *blood = (uint8_t)amount;
        note_harm(unpacking, cell, GORE_BRICK_MARKED);
    }
}

static void unpack_wounds(const Unpacking *unpacking, const GoreFleshBrick *flesh,
                          const GoreWoundBrick *brick) {
    uint8_t place[3];
    if (!place_in_image(unpacking, flesh, place)) return;
    for (int i = 0; i < GORE_BRICK_CELLS; i++) {
        GridCell cell = brick_cell(place, i);
        uint8_t *texel = cell_texel(unpacking, cell);
        int gap = (int)brick->gaps[i], mark = (int)brick->marks[i];
        texel[GAP] = (uint8_t)(ZERO_BYTE + gap);
        texel[MARK] = (uint8_t)(ZERO_BYTE + mark);
        if (gap == INT8_MAX && mark == 0) continue;
        note_harm(unpacking, cell, gap < 0 ? GORE_BRICK_CARVED : GORE_BRICK_MARKED);
        // A burn seals its wound.
        int amount = UINT8_MAX - 4 * (gap > 0 ? gap : 0) + (mark < 0 ? 4 * mark : 0);
        if (flesh->depths[i] < BLEEDING_DEPTH) run_blood(unpacking, cell, amount);
    }
}

static GoreWoundImage *unpack(const GoreWoundVolume *volume, const GoreAllocator *allocator) {
    Unpacking unpacking;
    if (!volume->wound_brick_count || !volume->wound_bricks || !volume->flesh_bricks) return NULL;
    for (uint32_t i = 0; i < volume->wound_brick_count; i++) {
        if (volume->wound_bricks[i].flesh_brick >= volume->flesh_brick_count) return NULL;
    }
    if (!allocate_image(&unpacking, volume, allocator)) return NULL;
    for (uint32_t i = 0; i < volume->flesh_brick_count; i++)
        unpack_flesh(&unpacking, &volume->flesh_bricks[i]);
    for (uint32_t i = 0; i < volume->wound_brick_count; i++) {
        const GoreWoundBrick *brick = &volume->wound_bricks[i];
        unpack_wounds(&unpacking, &volume->flesh_bricks[brick->flesh_brick], brick);
    }
    return unpacking.image;
}

static bool is_drawable(const GoreWound *wound) {
    const GoreQuat *turn = &wound->rotation;
    return (unsigned)wound->kind <= GORE_WOUND_BURN &&
           v3_is_finite(v3_from_public(wound->center)) &&
           v3_is_finite(v3_from_public(wound->radii)) &&
           isfinite(turn->x + turn->y + turn->z + turn->w);
}

/// For an item that a host has made, with only a list of wounds.
static GoreWoundImage *image_of_list(const GoreDrawItem *item, const GoreAllocator *allocator) {
    Arena arena = {.allocator = allocator};
    FleshGrid grid;
    WoundVolume *volume = NULL;
    bool carved = flesh_grid_of_item(&grid, item, &arena);
    for (uint32_t i = 0; carved && i < item->wound_count && i < GORE_MAX_WOUNDS; i++) {
        float taken = 0;
        carved = !is_drawable(&item->wounds[i]) ||
                 wound_volume_carve(&volume, &grid, &(Carving){item->wounds[i], UINT64_MAX},
                                    allocator, &taken);
    }
    GoreWoundImage *image = NULL;
    if (carved && volume) {
        GoreWoundVolume shown = wound_volume_show(volume);
        image = unpack(&shown, allocator);
    }
    wound_volume_release(volume);
    arena_free(&arena);
    return image;
}

GoreWoundImage *gore_draw_item_wound_image(const GoreDrawItem *item,
                                           const GoreAllocator *allocator) {
    static const GoreAllocator c_library = {0};
    if (!item) return NULL;
    if (!allocator) allocator = &c_library;
    if (item->wound_volume) return unpack(item->wound_volume, allocator);
    return item->wound_count && item->wounds ? image_of_list(item, allocator) : NULL;
}
