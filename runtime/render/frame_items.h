// The draw list's items, checked, culled, sorted and uploaded for one frame.
#pragma once

#include "render/frame_view.h"
#include "render/resources/resource_cache.h"

/// Triangles that one call draws.
typedef struct DrawRange {
    GoreMeshRange range;
    WoundShading shading;
    RangeLods lods; ///< Without a buffer, the range is always drawn whole.
} DrawRange;

typedef struct FrameItem {
    const GoreDrawItem *item;
    GpuMesh mesh;
    int first_draw_range,
        draw_range_count; ///< In FrameItems.draw_ranges, the cheapest shading first.
    uint32_t list_index;
    float far_distance; ///< From the eye to the item's far side.
    bool visible;       ///< To the camera.
    unsigned cascades;  ///< A bit for each one that it casts into.
    int first_bone;     ///< In the frame's bone texture.
    float bind_scale;   ///< Metres to one of the mesh's units.
    bool mirrored;
    bool dissolves;   ///< It has a coat that does.
    bool has_blended; ///< Some material of it is.
    bool is_decal;
    WoundTextures wounds;
    WoundShading shading; ///< The worst that any of it needs.
    bool full_detail;     ///< It has no simpler levels.
    float tolerance;      ///< Metres of error that would not show in the picture.
    int level;            ///< Of detail, for the camera.
    /// Items that differ only in their bones are chained, and can be drawn in one call.
    bool is_later_instance;
    int next_instance; ///< In FrameItems.items, or -1.
} FrameItem;

typedef struct FrameItems {
    FrameItem *items; ///< Near and small ones first, so that little is shaded and then covered.
    int count;
    DrawRange *draw_ranges;
    int draw_range_count;
    HeapBuffer item_buffer, draw_range_buffer, bone_rows;
    GLuint bone_buffer, bone_texture;
} FrameItems;

/// The simplest level of detail that errs by no more than `metres`.
int frame_item_level(const FrameItem *entry, float metres);

/// Leaves the bone texture bound to UNIT_BONES.
bool frame_items_gather(RenderContext *context, FrameItems *items, ResourceCache *cache,
                        const GoreDrawList *list, const FrameView *view);
void frame_items_destroy(RenderContext *context, FrameItems *items);
