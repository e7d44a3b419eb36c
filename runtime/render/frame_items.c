#include "render/frame_items.h"

#include "render/passes/item_material.h"

#include <stdlib.h>
#include <string.h>

enum { TEXELS_PER_BONE = 3, MAX_OPEN_INSTANCE_GROUPS = 32 };

/// How far a melting body can spread beyond its bounds; see melt_vertex.glsl. Metres.
static const float melt_spread = 0.15f;

/// An item's bounding sphere is loose, so its nearest surface is taken to lie this far out in it.
static const float surface_radius_share = 0.5f;

/// Wounds are drawn without grain or depth once an error of this many of their cells may pass: that
/// is the size of the grain's lumps.
static const float distant_wound_cells = 0.7f;

/// The field that is at fault, or null.
static const char *find_invalid_field(const GoreDrawItem *item) {
    const GoreMesh *mesh = item->mesh;
    if (!mesh) return "mesh is null";
    if (mesh->index_count && (!mesh->vertices || !mesh->indices)) return "mesh has a null array";
    if (!item->bones || !item->bone_count) return "bones is empty";
    if (item->wound_count && !item->wounds) return "wounds is null";
    const GoreWoundVolume *volume = item->wound_volume;
    if (volume && volume->stump_count && !volume->stumps) return "wound_volume.stumps is null";
    if (item->stain_count && !item->stains) return "stains is null";
    if (item->coat_count && (!item->coats || !item->bone_coats))
        return "coats or bone_coats is null";
    if (!item->ranges) return "ranges is null";
    for (uint32_t i = 0; i < item->range_count; i++) {
        const GoreMeshRange *range = &item->ranges[i];
        if (!range->material) return "ranges has a null material";
        if ((uint64_t)range->first_index + range->index_count > mesh->index_count)
            return "ranges reaches past the mesh's indices";
        if (range->first_index % 3 || range->index_count % 3) return "ranges splits a triangle";
    }
    return NULL;
}

static void cull(const RenderContext *context, const FrameView *view, FrameItem *entry) {
    const GoreDrawItem *item = entry->item;
    vec3s center = vec3_from_public(item->center);
    float radius = item->radius;
    if (item->melt > 0) {
        float drop = fmaxf(center.y - item->melt_floor, 0);
        center.y -= drop / 2;
        radius += drop / 2 + melt_spread;
    }
    entry->visible = frame_view_sees(view, center, radius);
    entry->cascades = frame_view_cascades(view, context->quality.cascade_count, center, radius);
    entry->visible |= context->preloading;
    entry->cascades |= context->preloading; // The first is enough.
    entry->far_distance = fmaxf(glms_vec3_distance(center, glms_vec3(view->eye)) + radius, 0);
}

/// The determinant of the matrix of the heaviest bone of the vertex at `index`.
static float bone_determinant(const GoreDrawItem *item, uint32_t index) {
    const GoreMesh *mesh = item->mesh;
    uint32_t bone = 0;
    if (index < mesh->index_count && mesh->indices[index] < mesh->vertex_count)
        bone = mesh->vertices[mesh->indices[index]].bones[0];
    const float *m = item->bones[bone < item->bone_count ? bone : 0].m;
    vec3s x = {{m[0], m[1], m[2]}}, y = {{m[4], m[5], m[6]}}, z = {{m[8], m[9], m[10]}};
    return glms_vec3_dot(glms_vec3_cross(x, y), z);
}

/// Takes the item's scale and handedness from the largest of a few bones that it is sure to use,
/// since a bone may be shrunk to hide what it holds.
static void measure_scale(FrameItem *entry) {
    const GoreDrawItem *item = entry->item;
    float determinant = 0;
    for (uint32_t i = 0; i < 2 * item->range_count; i++) {
        const GoreMeshRange *range = &item->ranges[i / 2];
        float found = bone_determinant(item, range->first_index + i % 2 * (range->index_count - 1));
        if (fabsf(found) > 2 * fabsf(determinant)) determinant = found;
    }
    for (uint32_t i = 0; i < item->coat_count; i++)
        entry->dissolves |= item->coats[i].kind == GORE_COAT_DISSOLVE;
    entry->mirrored = determinant < 0;
    entry->bind_scale = isnormal(determinant) ? cbrtf(fabsf(determinant)) : 1;
}

int frame_item_level(const FrameItem *entry, float metres) {
    float size = entry->mesh.longest_side * entry->bind_scale;
    return entry->full_detail || !(size > 0) ? 0 : lod_for_tolerance(metres / size);
}

static void choose_level(const RenderContext *context, const FrameView *view, FrameItem *entry) {
    const GoreDrawItem *item = entry->item;
    // Blood is drawn on a rigid item's exact faces, and melting moves each vertex its own way.
    entry->full_detail = context->full_detail || item->bone_count == 1 || item->melt > 0;
    float nearest = entry->far_distance - (1 + surface_radius_share) * item->radius;
    entry->tolerance =
        context->preloading ? 0 : nearest * view->forward.w * context->quality.lod_pixels;
    entry->level = frame_item_level(entry, entry->tolerance);
}

static bool has_distant_wounds(const FrameItem *entry, float cell_size) {
    return entry->level > 0 &&
           entry->tolerance >= distant_wound_cells * cell_size * entry->bind_scale;
}

/// Bones and organs that only wounds show, too far off to be made out in them.
static bool is_lost_in_wounds(const FrameItem *entry) {
    const GoreDrawItem *item = entry->item;
    return item->wound_volume && is_inner_tissue(item->ranges[0].material->surface) &&
           has_distant_wounds(entry, item->wound_volume->cell_size);
}

static bool choose_shading(RenderContext *context, ResourceCache *cache, FrameItem *entry) {
    const GoreDrawItem *item = entry->item;
    bool is_inner = is_inner_tissue(item->ranges[0].material->surface);
    if (!resource_cache_wounds(context, cache, item, &entry->wounds)) return false;
    entry->shading = cluster_wound_shading(&entry->mesh.whole, item, &entry->wounds);
    if (is_inner && item->wound_volume) entry->shading = WOUND_SHADING_NONE;
    if (!entry->wounds.harms || entry->shading == WOUND_SHADING_NONE) return true;
    bool is_distant =
        has_distant_wounds(entry, entry->wounds.cell_size) || context->preloading_distant;
    if (is_distant && item->melt == 0 && !item->coat_count &&
        !(item->substance && item->substance->skin))
        entry->shading = WOUND_SHADING_DISTANT;
    // Only the full mesh can be split into clusters.
    if (!is_distant && entry->mesh.clusters) entry->level = 0;
    return true;
}

/// Joins `draw` to the item's last one if it can.
static bool add_draw_range(RenderContext *context, FrameItems *items, FrameItem *entry,
                           DrawRange draw) {
    entry->has_blended |= draw.range.material->blended;
    entry->is_decal |= draw.range.material->decal;
    DrawRange *last =
        entry->draw_range_count ? &items->draw_ranges[items->draw_range_count - 1] : NULL;
    if (last && last->shading == draw.shading && last->range.material == draw.range.material &&
        last->range.first_index + last->range.index_count == draw.range.first_index) {
        last->range.index_count += draw.range.index_count;
        return true;
    }
    items->draw_ranges = render_reserve(context, &items->draw_range_buffer,
                                        (items->draw_range_count + 1) * sizeof draw);
    if (!items->draw_ranges) return false;
    items->draw_ranges[items->draw_range_count++] = draw;
    entry->draw_range_count++;
    return true;
}

/// Adds the parts of a range whose clusters have this shading.
static bool add_clusters(RenderContext *context, FrameItems *items, FrameItem *entry,
                         GoreMeshRange range, WoundShading shading) {
    for (uint32_t first = range.first_index, end = first + range.index_count; first < end;) {
        uint32_t count = CLUSTER_INDICES - first % CLUSTER_INDICES;
        if (count > end - first) count = end - first;
        const Cluster *cluster = &entry->mesh.clusters[first / CLUSTER_INDICES];
        if (cluster_wound_shading(cluster, entry->item, &entry->wounds) == shading &&
            !add_draw_range(
                context, items, entry,
                (DrawRange){.range = {range.material, first, count}, .shading = shading}))
            return false;
        first += count;
    }
    return true;
}

static bool add_draw_ranges(RenderContext *context, FrameItems *items, FrameItem *entry) {
    const GoreDrawItem *item = entry->item;
    WoundShading worst = entry->shading;
    bool split = entry->mesh.clusters && entry->level == 0 && worst != WOUND_SHADING_NONE &&
                 worst != WOUND_SHADING_DISTANT;
    entry->first_draw_range = items->draw_range_count;
    for (WoundShading shading = split ? WOUND_SHADING_NONE : worst; shading <= worst; shading++)
        for (uint32_t i = 0; i < item->range_count; i++)
            if (split ? !add_clusters(context, items, entry, item->ranges[i], shading)
                      : !add_draw_range(context, items, entry,
                                        (DrawRange){.range = item->ranges[i], .shading = shading}))
                return false;
    return true;
}

static bool find_lods(RenderContext *context, FrameItems *items, ResourceCache *cache,
                      const FrameItem *entry) {
    // Near ones need them for their shadows, unless damage has cut their ranges up.
    bool wanted = entry->level > 0 || (frame_item_level(entry, INFINITY) > 0 &&
                                       !entry->wounds.harms && !entry->item->missing_slices);
    for (int i = 0; wanted && i < entry->draw_range_count; i++) {
        DrawRange *draw = &items->draw_ranges[entry->first_draw_range + i];
        if (!resource_cache_lods(context, cache, entry->item->mesh, draw->range,
                                 entry->mesh.longest_side, &draw->lods))
            return false;
    }
    return true;
}

static bool can_be_instanced(const FrameItem *entry) {
    const GoreDrawItem *item = entry->item;
    return item->bone_count > 1 && !entry->wounds.harms && !item->stain_count && item->melt == 0 &&
           !item->coat_count && item->glow[0] + item->glow[1] + item->glow[2] == 0;
}

static bool is_same_color(const float a[3], const float b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

/// For two items that can be instanced.
static bool can_share_draw_call(const FrameItem *first, const FrameItem *second) {
    const GoreDrawItem *a = first->item, *b = second->item;
    const float scale_tolerance = 0.01f;
    return a->mesh->key == b->mesh->key && first->level == second->level &&
           a->bone_count == b->bone_count && a->range_count == b->range_count &&
           memcmp(a->ranges, b->ranges, a->range_count * sizeof *a->ranges) == 0 &&
           a->substance == b->substance && a->missing_slices == b->missing_slices &&
           a->shadowless == b->shadowless && is_same_color(a->tint, b->tint) &&
           is_same_color(a->blood_color, b->blood_color) && first->mirrored == second->mirrored &&
           fabsf(first->bind_scale / second->bind_scale - 1) < scale_tolerance;
}

/// Links items that can share a draw call. Only the last few groups are remembered, so that a list
/// of all different items stays cheap.
static void group_instances(FrameItems *items) {
    FrameItem *tails[MAX_OPEN_INSTANCE_GROUPS];
    int group_count = 0;
    for (int i = 0; i < items->count; i++) {
        FrameItem *entry = &items->items[i];
        entry->next_instance = -1;
        if (!can_be_instanced(entry)) continue;
        int known = group_count < MAX_OPEN_INSTANCE_GROUPS ? group_count : MAX_OPEN_INSTANCE_GROUPS,
            group = 0;
        while (group < known && !can_share_draw_call(tails[group], entry)) group++;
        entry->is_later_instance = group < known;
        if (entry->is_later_instance) tails[group]->next_instance = i;
        tails[entry->is_later_instance ? group : group_count++ % MAX_OPEN_INSTANCE_GROUPS] = entry;
    }
}

static int compare_far_distance(const void *first, const void *second) {
    const FrameItem *a = first, *b = second;
    // Decals keep the order of the list, after all else.
    if (a->is_decal != b->is_decal) return a->is_decal ? 1 : -1;
    if (!a->is_decal && a->far_distance != b->far_distance)
        return a->far_distance < b->far_distance ? -1 : 1;
    return a->list_index < b->list_index ? -1 : a->list_index > b->list_index;
}

/// An item with coats has a texel for each bone after its matrices; see coat_vertex.glsl. This
/// gives the number of matrices whose room they take.
static uint32_t room_for_traits(const GoreDrawItem *item) {
    return item->coat_count ? item->bone_count / TEXELS_PER_BONE + 1 : 0;
}

static float *write_traits(const GoreDrawItem *item, float *next) {
    for (uint32_t bone = 0; bone < room_for_traits(item) * TEXELS_PER_BONE; bone++, next += 4) {
        memset(next, 0, 4 * sizeof *next);
        if (bone < item->bone_count) next[0] = item->bone_coats[bone];
    }
    return next;
}

static bool upload_bones(RenderContext *context, FrameItems *items) {
    GLint most_texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
    size_t bone_count = 0;
    for (int i = 0; i < items->count; i++) {
        const GoreDrawItem *item = items->items[i].item;
        items->items[i].first_bone = (int)bone_count;
        bone_count += item->bone_count + room_for_traits(item);
        if (bone_count > (size_t)most_texels / TEXELS_PER_BONE)
            return render_fail(context, GORE_LIMIT_REACHED, "this GL holds only %d bones a frame",
                               most_texels / TEXELS_PER_BONE);
    }
    if (!bone_count) return true;
    size_t size = bone_count * TEXELS_PER_BONE * 4 * sizeof(float);
    float *rows = render_reserve(context, &items->bone_rows, size), *next = rows;
    if (!rows) return false;
    for (int i = 0; i < items->count; i++) {
        const GoreDrawItem *item = items->items[i].item;
        for (uint32_t bone = 0; bone < item->bone_count; bone++)
            for (int row = 0; row < TEXELS_PER_BONE; row++)
                for (int column = 0; column < 4; column++)
                    *next++ = item->bones[bone].m[4 * column + row];
        next = write_traits(item, next);
    }
    if (!items->bone_buffer) {
        glGenBuffers(1, &items->bone_buffer);
        glGenTextures(1, &items->bone_texture);
    }
    glBindBuffer(GL_ARRAY_BUFFER, items->bone_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, rows, GL_STREAM_DRAW);
    texture_bind(UNIT_BONES, items->bone_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, items->bone_buffer);
    return true;
}

bool frame_items_gather(RenderContext *context, FrameItems *items, ResourceCache *cache,
                        const GoreDrawList *list, const FrameView *view) {
    items->count = items->draw_range_count = 0;
    items->items =
        render_reserve(context, &items->item_buffer, list->item_count * sizeof(FrameItem));
    if (!items->items) return false;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        if (!item) return render_fail(context, GORE_INVALID_ARGUMENT, "items[%u] is null", i);
        if (!item->range_count || item->melt >= 1) continue;
        const char *fault = find_invalid_field(item);
        if (fault) return render_fail(context, GORE_INVALID_ARGUMENT, "items[%u].%s", i, fault);
        if (!item->mesh->index_count) continue;
        FrameItem entry = {.item = item, .list_index = i};
        cull(context, view, &entry);
        if (!entry.visible && !entry.cascades) continue;
        if (!resource_cache_mesh(context, cache, item->mesh, &entry.mesh)) return false;
        if (entry.mesh.index_count != item->mesh->index_count)
            return render_fail(context, GORE_INVALID_ARGUMENT,
                               "items[%u].mesh.key is also the key of a different mesh", i);
        measure_scale(&entry);
        choose_level(context, view, &entry);
        if (is_lost_in_wounds(&entry)) continue;
        if (!choose_shading(context, cache, &entry) || !add_draw_ranges(context, items, &entry) ||
            !find_lods(context, items, cache, &entry))
            return false;
        items->items[items->count++] = entry;
    }
    qsort(items->items, (size_t)items->count, sizeof *items->items, compare_far_distance);
    group_instances(items);
    return upload_bones(context, items);
}

void frame_items_destroy(RenderContext *context, FrameItems *items) {
    glDeleteTextures(1, &items->bone_texture);
    glDeleteBuffers(1, &items->bone_buffer);
    heap_buffer_free(&context->allocator, &items->item_buffer);
    heap_buffer_free(&context->allocator, &items->draw_range_buffer);
    heap_buffer_free(&context->allocator, &items->bone_rows);
}
