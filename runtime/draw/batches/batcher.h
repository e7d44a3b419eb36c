// Turns draw lists into batches, and keeps each until what it was made from changes.
#pragma once

#include "animation/skinning.h"
#include "base/arena.h"
#include "base/array.h"
#include "base/block_pool.h"
#include "base/float4.h"
#include "base/random.h"
#include "draw/batches/batch_cache.h"
#include "draw/batches/carved_mesh.h"

#include <gore/batch.h>
#include <gore/blood.h>

typedef struct BatchTexture {
    GoreBatchTexture shown;
    uint64_t key;
    uint64_t frame;                 ///< The last that used it.
    uint8_t *pixels;                ///< Null if they are a model's.
    const GoreAllocator *allocator; ///< Of those.
} BatchTexture;

enum { INDICES_IN_A_CLUSTER = 3 * 16 };

/// A point on a triangle of a bind mesh.
typedef struct OverlayVertex {
    uint32_t corners[3];
    float weights[2]; ///< Barycentric, of the second and third corners.
    float uv[2];
} OverlayVertex;

/// Triangles that lie on those of a bind mesh, in any pose: a decal, or the layers of skin on a
/// cap.
typedef struct Overlay {
    CacheEntry entry;
    uint32_t vertex_count, index_count;
    uint32_t *indices; ///< They follow the vertices, in the same block.
    OverlayVertex vertices[];
} Overlay;

typedef struct Influence {
    uint32_t bone;
    float weight;
} Influence;

/// The triangles of one material of an item, with all that does not depend on its pose. Items that
/// look alike share one, so that a frame has only to skin them.
typedef struct BindMesh {
    CacheEntry entry;
    uint32_t vertex_count, index_count;
    /// Its vertices come in runs, so that skinning them takes no branch that it cannot predict:
    /// those with one influence, then those with two, and so on.
    uint32_t run_counts[GORE_MAX_INFLUENCES];
    GoreBatchVertex *vertices;
    Influence *influences; ///< Those of each vertex in turn.
    uint32_t *sources;     ///< For each vertex, its number in the item's mesh.
    uint32_t *indices;
    Bounds *clusters;  ///< Of each INDICES_IN_A_CLUSTER, so that a decal visits only those near it.
    bool has_clusters; ///< They are measured when the first decal needs them.
    Overlay *skin_layers; ///< Null until they are first drawn.
} BindMesh;

typedef struct Batch {
    CacheEntry entry; ///< The batches of one item share a key.
    GoreBatch shown;
    GoreBatchVertex *vertices;
    uint32_t *indices;
    size_t bytes; ///< Of those two.
    void *block;  ///< That holds them; or null, and `chunk` does. See batch_memory.c.
    int chunk;
    BindMesh *bind; ///< A solid batch has these indices, and none of its own.
    BatchTexture *image;
} Batch;

typedef struct BatchChunk {
    char *memory;
    size_t kept_bytes; ///< Of batches from earlier frames. With any, nothing new is put in it.
} BatchChunk;

/// An overlay, as one item shows it.
typedef struct Mark {
    const Overlay *overlay;
    const GoreBatchVertex *solid; ///< Its bind mesh, posed.
    uint8_t color[4];
} Mark;

typedef struct Batcher {
    const GoreAllocator *allocator;
    BlockPool geometry; ///< For batches, and all that they are made from.
    ARRAY(BatchChunk) chunks;
    int open_chunk; ///< The one being filled, and how far.
    size_t open_chunk_bytes;
    uint64_t frame;
    ARRAY(Batch *) batches;       ///< By slot.
    ARRAY(BatchTexture *) images; ///< By slot.
    int free_slot;                ///< None before it is free.
    ARRAY(uint64_t) painted;      ///< For each blood patch's slot, the key of what its page shows.
    ARRAY(CarvedMesh) carved_meshes;
    CarvedTriangles carving;  ///< The one being made.
    uint32_t vertices_carved; ///< In this frame.
    uint32_t last_item_count; ///< 0 if the last frame was not a moment ago.
    int64_t last_tick;
    ARRAY(uint32_t) generations; ///< Of the actor that was last drawn in each slot.
    /// The first frames that may make overlays for new actors, and carve; see `plan_frame`.
    uint64_t first_marking_frame, first_carving_frame;
    bool marks_wait;                       ///< For the item being made.
    ARRAY(Mark) marks;                     ///< Of the item being made.
    ARRAY(OverlayVertex) overlay_vertices; ///< Of the overlay being made.
    ARRAY(uint32_t) overlay_indices;
    ARRAY(uint32_t) vertex_numbers;   ///< See batch_bind_mesh.c.
    struct TissueNoise *tissue_noise; ///< See batch_art.c.
    ARRAY(const GoreBatch *) listed;
    GoreBatchList list;
    Arena scratch, item_scratch;
    Vec3 eye;
    bool failed;                               ///< Memory ran out during this frame.
    size_t decal_bytes, surviving_decal_bytes; ///< Now, and after they were last evicted.
    Cache last_batches, bind_meshes, decals;
} Batcher;

// Slots (batcher.c). What fails here sets `failed`.

/// Null if memory ran out.
const GoreBatchList *batcher_run(Batcher *batcher, const GoreDrawList *list,
                                 const GoreCamera *camera);
void batcher_free(Batcher *batcher);
/// An empty batch, or null. One that stays empty is not listed.
Batch *batch_begin(Batcher *batcher, uint64_t key, GoreBatchKind kind, BatchTexture *image);
/// The picture with this key, or null. A new one has `is_new` set and clear pixels of its own.
BatchTexture *batcher_own_texture(Batcher *batcher, uint64_t key, int side, bool *is_new);
BatchTexture *batcher_model_texture(Batcher *batcher, const GoreTexture *texture);

// Memory (batch_memory.c)

/// Gives an empty batch room for so many at most. False without memory, or for no vertices.
bool batch_reserve(Batcher *batcher, Batch *batch, size_t vertex_count, size_t index_count);
/// Takes back the memory of every batch that this frame has not kept.
void batch_memory_recycle(Batcher *batcher);
void batch_memory_reserve(Batcher *batcher, const GoreDrawList *list);
void batch_memory_free(Batcher *batcher);

// Artwork (batch_art.c)

/// The cells of the one picture that holds every mark and particle. They are grey, to be dyed.
typedef enum Sprite {
    SPRITE_HOLE,
    SPRITE_GASH,
    SPRITE_CAVITY,
    SPRITE_STAIN,
    SPRITE_TRAIL,       ///< Runs along u.
    SPRITE_SKIN_LAYERS, ///< Skin and fat, deeper along u.
    SPRITE_DROP,
    SPRITE_CROWN, ///< Rises along v.
    SPRITE_CLOUD,
    SPRITE_STREAK, ///< Brightens along u.
    SPRITE_COUNT,
} Sprite;

/// Does in the first frame what would otherwise delay the first kill. It must precede the rest.
void art_prepare(Batcher *batcher);
BatchTexture *art_sprites(Batcher *batcher);
BatchTexture *art_white(Batcher *batcher);
/// What a material is drawn with. Tissue has a tile that is dyed with `blood` already.
BatchTexture *art_for_material(Batcher *batcher, const GoreMaterial *material, Vec3 blood);
Vec3 art_dried(Vec3 blood, float wetness);

enum { SPRITE_SIDE = 96, SPRITES_ALONG = 4, SPRITE_MARGIN = 2 };

/// Places `u` and `v`, each from 0 to 1, within a sprite.
static inline void art_place(Sprite sprite, float u, float v, float uv[2]) {
    const float inside = SPRITE_SIDE - 2 * SPRITE_MARGIN, side = SPRITE_SIDE * SPRITES_ALONG;
    int left = (int)sprite % SPRITES_ALONG * SPRITE_SIDE,
        top = (int)sprite / SPRITES_ALONG * SPRITE_SIDE;
    uv[0] = ((float)(left + SPRITE_MARGIN) + u * inside) / side;
    uv[1] = ((float)(top + SPRITE_MARGIN) + v * inside) / side;
}

/// Encodes a linear colour, and the square of its alpha. A gamma of 2 is near enough to sRGB's, and
/// far cheaper.
static inline void art_encode_squares(Float4 squares, uint8_t bytes[4]) {
    float4_to_bytes(_mm_sqrt_ps(float4_clamp_zo(squares)) * UINT8_MAX + 0.5f, bytes);
}

static inline void art_encode(Vec3 color, float alpha, uint8_t bytes[4]) {
    art_encode_squares(float4_from_v3(color, alpha * fabsf(alpha)), bytes);
}

static inline bool surface_is_tissue(GoreSurface surface) {
    return surface >= GORE_SURFACE_FLESH && surface <= GORE_SURFACE_ORGAN;
}

static inline Vec3 color_of(const float color[3]) {
    return v3(color[0], color[1], color[2]);
}

// Sources. A key changes whenever the batches would.

/// `pose_key` is that of its bones.
uint64_t item_batch_key(const Batcher *batcher, const GoreDrawItem *item, uint64_t pose_key);
void item_add_batches(Batcher *batcher, const GoreDrawItem *item, uint64_t key);
/// Recolours `solid` by the item's coats, and adds the batches that lie over it.
void item_add_coats(Batcher *batcher, const GoreDrawItem *item, Batch *solid);

// Marks (batch_marks.c, batch_decals.c and batch_skin_layers.c)

/// A box on the skin, in the bind pose. It has no padding, since its bytes are a key.
typedef struct Decal {
    Quat rotation; ///< Turns +Z outward.
    Vec3 center, half_size;
    int sprite, unused;
} Decal;

/// Notes the wounds, stains and layers of skin that lie on `solid`.
void item_find_marks(Batcher *batcher, const GoreDrawItem *item, const Batch *solid);
/// Fills a batch with all that have been noted, and forgets them.
void marks_fill_batch(Batcher *batcher, Batch *batch);
/// Finds or makes it; it is empty while it has to wait. Null if memory ran out.
const Overlay *decal_overlay(Batcher *batcher, BindMesh *bind, const Decal *decal);
/// The same for the rim of a cap, which was made from `mesh`.
const Overlay *skin_layers_overlay(Batcher *batcher, BindMesh *bind, const GoreMesh *mesh);
/// Frees decals that are not in use once they have piled up, or `all`.
void decals_evict(Batcher *batcher, bool all);
/// An empty overlay if this item is to get no new ones yet, or else null.
const Overlay *overlay_stand_in(const Batcher *batcher);
/// Empties the overlay being made, and gives it room for so many.
bool overlay_begin(Batcher *batcher, int vertex_count, int index_count);
/// A copy of the overlay being made, in one block of the pool; or null.
Overlay *overlay_finish(Batcher *batcher);

#define MARK_LIFT 0.0012f ///< Metres between a mark and the surface under it.

// Wounds as geometry (carved_mesh.c)

/// The item, or for this frame a copy whose mesh has its wounds cut out of it.
const GoreDrawItem *item_with_wounds_carved(Batcher *batcher, const GoreDrawItem *item);
/// Frees those that no frame has used for a while, or `all`.
void carved_meshes_evict(Batcher *batcher, bool all);

// Substances (batch_substances.c)

/// The layer whose tile a material of the item is drawn with; null if it is drawn as in flesh.
const GoreSubstanceLayer *item_layer(const GoreDrawItem *item, const GoreMaterial *material);
/// In the mesh's units.
float layer_tile_size(const GoreSubstanceLayer *layer);
Vec3 layer_color(const GoreSubstanceLayer *layer, Vec3 blood);
BatchTexture *art_for_layer(Batcher *batcher, const GoreSubstanceLayer *layer, Vec3 blood);

static inline bool item_bleeds(const GoreDrawItem *item) {
    return !item->substance || item->substance->bleeds;
}

// Bind meshes (batch_bind_mesh.c)

/// Finds or makes it. Null if memory ran out.
BindMesh *bind_mesh_for(Batcher *batcher, const GoreDrawItem *item, const GoreMaterial *material);
/// Changes whenever the material's look does.
uint64_t material_key(const GoreMaterial *material, uint64_t key);

// Posing (batch_posing.c)

void bind_mesh_pose(SkinningPath path, const BindMesh *bind, const GoreMat4 *bones,
                    GoreBatchVertex *posed);
/// Adds it to a batch that has room, just off the posed vertices `solid` of its bind mesh.
void overlay_pose(const Overlay *overlay, const GoreBatchVertex *solid, const uint8_t color[4],
                  Batch *batch);

// Blood and particles

enum { PATCHES_ALONG_A_PAGE = 8, PATCHES_IN_A_PAGE = PATCHES_ALONG_A_PAGE * PATCHES_ALONG_A_PAGE };

/// The blood patches that share a picture, by slot; some are null.
typedef struct BloodPage {
    const GoreBloodPatch *patches[PATCHES_IN_A_PAGE];
    int number;
} BloodPage;

uint64_t page_batch_key(const BloodPage *page);
/// Brings its picture up to date, and returns that; or null.
BatchTexture *page_paint(Batcher *batcher, const BloodPage *page);
void page_add_batch(Batcher *batcher, const BloodPage *page, BatchTexture *image, uint64_t key);

void particles_add_batches(Batcher *batcher, const GoreDrawList *list, const GoreCamera *camera);
