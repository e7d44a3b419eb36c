// Turns draw lists into batches, and keeps each until what it was made from changes.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/block_pool.h"
#include "base/math.h"
#include "base/random.h"
#include "draw/batches/carved_mesh.h"

#include <gore/batch.h>
#include <gore/blood.h>

typedef struct BatchTexture {
    GoreBatchTexture shown;
    uint64_t key;
    uint64_t frame;  ///< The last that used it.
    uint8_t *pixels; ///< Null if they are a model's.
} BatchTexture;

typedef struct VertexRun {
    uint32_t first, count;
} VertexRun;

enum { INDICES_IN_A_CLUSTER = 3 * 32 };

/// A corner of a decal, as a point on one triangle of a solid batch.
typedef struct DecalVertex {
    uint32_t triangle; ///< Its first index.
    float weights[2];  ///< Barycentric, of its second and third corners.
    float uv[2];
} DecalVertex;

/// Convex polygons: each is the run of vertices that share a triangle.
typedef ARRAY(DecalVertex) DecalPolygons;

/// A point on an edge of a cap.
typedef struct RimVertex {
    uint32_t from, to; ///< Vertices of the solid batch.
    float share;       ///< Of the way between them.
    float uv[2];
} RimVertex;

/// The band of a cap that shows the layers of skin. Its triangles share their vertices.
typedef struct SkinLayers {
    uint32_t vertex_count, index_count;
    uint32_t *indices; ///< They follow the vertices, in the same block.
    RimVertex vertices[];
} SkinLayers;

/// The triangles of one material of an item, with all that does not depend on its pose. Items that
/// look alike share one, so that a frame has only to skin them.
typedef struct BindMesh {
    uint64_t frame; ///< The last that used it.
    uint32_t vertex_count, index_count, run_count;
    uint32_t *sources; ///< For each vertex, its number in the item's mesh; they rise.
    VertexRun *runs;   ///< The same, as runs of consecutive numbers.
    uint32_t *indices;
    struct VertexPaint {
        float uv[2];
        uint8_t color[4];
    } * paints;
    Bounds *clusters;  ///< Of each INDICES_IN_A_CLUSTER, so that a decal visits only those near it.
    bool has_clusters; ///< They are measured when the first decal needs them.
    SkinLayers *skin_layers; ///< Null until they are first drawn.
} BindMesh;

typedef struct BindMeshEntry {
    uint64_t key;
    BindMesh *mesh;
} BindMeshEntry;

typedef struct Batch {
    GoreBatch shown;
    ARRAY(GoreBatchVertex) vertices;
    ARRAY(uint32_t) indices;
    BindMesh *bind; ///< A solid batch has these indices, and none of its own.
    BatchTexture *image;
    uint64_t key;   ///< Of all that it was made from; the batches of one item share it.
    uint64_t frame; ///< The last that used it.
} Batch;

typedef struct Batcher {
    const GoreAllocator *allocator;
    BlockPool geometry; ///< For the arrays of batches, and for bind meshes.
    uint64_t frame;
    ARRAY(Batch *) batches;       ///< By slot.
    ARRAY(BatchTexture *) images; ///< By slot.
    ARRAY(Batch *) last;          ///< The last frame's batches, in order of key.
    int free_slot;                ///< None before it is free.
    ARRAY(uint64_t) painted;      ///< For each blood patch's slot, the key of what its page shows.
    ARRAY(BindMeshEntry) bind_meshes;
    ARRAY(CarvedMesh) carved_meshes;
    uint32_t indices_carved;          ///< In this frame.
    DecalPolygons decal;              ///< The one being made.
    struct TissueNoise *tissue_noise; ///< See batch_art.c.
    ARRAY(const GoreBatch *) listed;
    GoreBatchList list;
    Arena scratch, item_scratch;
    Vec3 eye;
    bool failed; ///< Memory ran out during this frame.
} Batcher;

// Slots (batcher.c). What fails here sets `failed`.

/// Null if memory ran out.
const GoreBatchList *batcher_run(Batcher *batcher, const GoreDrawList *list,
                                 const GoreCamera *camera);
void batcher_free(Batcher *batcher);
/// An empty batch, or null. One that stays empty is not listed.
Batch *batch_begin(Batcher *batcher, uint64_t key, GoreBatchKind kind, BatchTexture *image);
/// Makes room for so many more.
bool batch_reserve(Batcher *batcher, Batch *batch, int vertices, int indices);
/// Adds a convex polygon.
void batch_add_polygon(Batcher *batcher, Batch *batch, const GoreBatchVertex *corners, int count);
/// The picture with this key, or null. A new one has `is_new` set and clear pixels of its own.
BatchTexture *batcher_own_texture(Batcher *batcher, uint64_t key, int side, bool *is_new);
BatchTexture *batcher_model_texture(Batcher *batcher, const GoreTexture *texture);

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
/// Places `u` and `v`, each from 0 to 1, within a sprite.
void art_place(Sprite sprite, float u, float v, float uv[2]);
/// What a material is drawn with. Tissue has a tile that is dyed with `blood` already.
BatchTexture *art_for_material(Batcher *batcher, const GoreMaterial *material, Vec3 blood);
Vec3 art_dried(Vec3 blood, float wetness);

/// Encodes a linear colour. A gamma of 2 is near enough to sRGB's, and far cheaper.
static inline void art_encode(Vec3 color, float alpha, uint8_t bytes[4]) {
    bytes[0] = (uint8_t)(sqrtf(glm_clamp_zo(color.x)) * UINT8_MAX + 0.5f);
    bytes[1] = (uint8_t)(sqrtf(glm_clamp_zo(color.y)) * UINT8_MAX + 0.5f);
    bytes[2] = (uint8_t)(sqrtf(glm_clamp_zo(color.z)) * UINT8_MAX + 0.5f);
    bytes[3] = (uint8_t)(glm_clamp_zo(alpha) * UINT8_MAX + 0.5f);
}

static inline bool surface_is_tissue(GoreSurface surface) {
    return surface >= GORE_SURFACE_FLESH && surface <= GORE_SURFACE_ORGAN;
}

static inline Vec3 color_of(const float color[3]) {
    return v3(color[0], color[1], color[2]);
}

// Sources. A key changes whenever the batches would.

uint64_t item_batch_key(const Batcher *batcher, const GoreDrawItem *item);
void item_add_batches(Batcher *batcher, const GoreDrawItem *item, uint64_t key);
/// Adds to `marks` the wounds and stains that lie on `solid`.
void item_add_marks(Batcher *batcher, const GoreDrawItem *item, const Batch *solid, Batch *marks);
/// Adds to `marks` the layers of skin round the rim of the cap `solid`.
void item_add_skin_layers(Batcher *batcher, const GoreDrawItem *item, const Batch *solid,
                          Batch *marks);

/// Recolours `solid` by the item's coats, and adds the batches that lie over it.
void item_add_coats(Batcher *batcher, const GoreDrawItem *item, Batch *solid);

#define MARK_LIFT 0.0012f ///< Metres between a mark and the surface under it.

// Wounds as geometry (carved_mesh.c)

/// The item, or for this frame a copy whose mesh has its wounds cut out of it.
const GoreDrawItem *item_with_wounds_carved(Batcher *batcher, const GoreDrawItem *item);
/// Ends a frame, and frees those that no frame has used for a while, or `all`.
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
/// Frees those that no frame has used for a while, or `all`.
void bind_meshes_evict(Batcher *batcher, bool all);
/// Changes whenever the material's look does.
uint64_t material_key(const GoreMaterial *material, uint64_t key);

/// As `hash_bytes`, but faster on long arrays.
uint64_t batch_hash_array(const void *bytes, size_t size, uint64_t key);

#define HASH(value, key) hash_bytes((const void *)&(value), sizeof(value), key)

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
