#include "render/frame_items.h"

#include <stdlib.h>
#include <string.h>

enum { TEXELS_PER_BONE = 3, MOST_KINDS_ALIKE = 32 };

/// How far a melting body can spread beyond its bounds; see melt_vertex.glsl. Metres.
static const float melt_spread = 0.15f;

/// The field that is at fault, or null.
static const char *find_fault(const GoreDrawItem *item) {
    const GoreMesh *mesh = item->mesh;
    if (!mesh) return "mesh is null";
    if (mesh->index_count && (!mesh->vertices || !mesh->indices)) return "mesh has a null array";
    if (!item->bones || !item->bone_count) return "bones is empty";
    if (item->wound_count && !item->wounds) return "wounds is null";
    if (item->stain_count && !item->stains) return "stains is null";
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
    entry->reach = fmaxf(glms_vec3_distance(center, glms_vec3(view->eye)) + radius, 0);
}

/// The signed volume of the bone that moves the vertex at `index`.
static float bone_volume(const GoreDrawItem *item, uint32_t index) {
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
static void measure(FrameItem *entry) {
    const GoreDrawItem *item = entry->item;
    float volume = 0;
    for (uint32_t i = 0; i < 2 * item->range_count; i++) {
        const GoreMeshRange *range = &item->ranges[i / 2];
        float found = bone_volume(item, range->first_index + i % 2 * (range->index_count - 1));
        if (fabsf(found) > 2 * fabsf(volume)) volume = found;
    }
    entry->mirrored = volume < 0;
    entry->bind_scale = isnormal(volume) ? cbrtf(fabsf(volume)) : 1;

    entry->wound_count =
        item->wound_count < GORE_MAX_WOUNDS ? (int)item->wound_count : GORE_MAX_WOUNDS;
    for (int i = 0; i < entry->wound_count; i++)
        entry->cavity_count += item->wounds[i].kind == GORE_WOUND_CAVITY;
}

int frame_item_level(const FrameItem *entry, float metres) {
    float size = entry->mesh.longest_side * entry->bind_scale;
    return entry->stays_whole || !(size > 0) ? 0 : lod_for_tolerance(metres / size);
}

static void choose_level(const RenderContext *context, const FrameView *view, FrameItem *entry) {
    const GoreDrawItem *item = entry->item;
    // Blood is drawn on a rigid item's exact faces, and melting moves each vertex its own way.
    entry->stays_whole = context->full_detail || item->bone_count == 1 || item->melt > 0;
    // An item's sphere is loose, so its nearest flesh is taken to lie half way out.
    float nearest = entry->reach - 1.5f * item->radius;
    entry->level = frame_item_level(entry, nearest * view->forward.w * context->quality.lod_pixels);
    if (entry->cavity_count == 0) return;
    // A cavity is found by counting the faces that a ray crosses, which must be the mesh's own.
    // In the distance it is only bloody.
    if (entry->level < FIRST_DISTANT_LEVEL)
        entry->level = 0;
    else
        entry->cavity_count = 0;
}

/// Joins `run` to the item's last one if it can.
static bool add_run(RenderContext *context, FrameItems *items, FrameItem *entry, Run run) {
    Run *last = entry->run_count ? &items->runs[items->run_count - 1] : NULL;
    if (last && last->damage == run.damage && last->range.material == run.range.material &&
        last->range.first_index + last->range.index_count == run.range.first_index) {
        last->range.index_count += run.range.index_count;
        return true;
    }
    items->runs = render_reserve(context, &items->run_block, (items->run_count + 1) * sizeof run);
    if (!items->runs) return false;
    items->runs[items->run_count++] = run;
    entry->run_count++;
    return true;
}

/// Adds the parts of a range whose clusters have this much damage.
static bool add_clusters(RenderContext *context, FrameItems *items, FrameItem *entry,
                         GoreMeshRange range, Damage damage) {
    for (uint32_t first = range.first_index, end = first + range.index_count; first < end;) {
        uint32_t count = CLUSTER_INDICES - first % CLUSTER_INDICES;
        if (count > end - first) count = end - first;
        const Cluster *cluster = &entry->mesh.clusters[first / CLUSTER_INDICES];
        if (cluster_damage(cluster, entry->item, entry->wound_count, entry->bind_scale) == damage &&
            !add_run(context, items, entry,
                     (Run){.range = {range.material, first, count}, .damage = damage}))
            return false;
        first += count;
    }
    return true;
}

static bool add_runs(RenderContext *context, FrameItems *items, FrameItem *entry) {
    const GoreDrawItem *item = entry->item;
    Damage worst = cluster_damage(&entry->mesh.whole, item, entry->wound_count, entry->bind_scale);
    if (worst == DAMAGE_CAVITY && !entry->cavity_count) worst = DAMAGE_BLOOD;
    bool split = entry->mesh.clusters && worst != DAMAGE_NONE && entry->level == 0;
    entry->first_run = items->run_count;
    for (Damage damage = split ? DAMAGE_NONE : worst; damage <= worst; damage++)
        for (uint32_t i = 0; i < item->range_count; i++)
            if (split ? !add_clusters(context, items, entry, item->ranges[i], damage)
                      : !add_run(context, items, entry,
                                 (Run){.range = item->ranges[i], .damage = damage}))
                return false;
    return true;
}

static bool find_lods(RenderContext *context, FrameItems *items, ResourceCache *cache,
                      const FrameItem *entry) {
    // Near ones need them for their shadows, unless damage has cut their ranges up.
    bool wanted = entry->level > 0 || (frame_item_level(entry, INFINITY) > 0 &&
                                       !entry->wound_count && !entry->item->missing_slices);
    for (int i = 0; wanted && i < entry->run_count; i++) {
        Run *run = &items->runs[entry->first_run + i];
        if (!resource_cache_lods(context, cache, entry->item->mesh, run->range,
                                 entry->mesh.longest_side, &run->lods))
            return false;
    }
    return true;
}

static bool is_plain(const FrameItem *entry) {
    const GoreDrawItem *item = entry->item;
    return item->bone_count > 1 && !item->wound_count && !item->stain_count && item->melt == 0 &&
           item->glow[0] + item->glow[1] + item->glow[2] == 0;
}

static bool is_same_color(const float a[3], const float b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

/// For two plain items.
static bool are_alike(const FrameItem *first, const FrameItem *second) {
    const GoreDrawItem *a = first->item, *b = second->item;
    const float scale_tolerance = 0.01f;
    return a->mesh->key == b->mesh->key && first->level == second->level &&
           a->bone_count == b->bone_count && a->range_count == b->range_count &&
           memcmp(a->ranges, b->ranges, a->range_count * sizeof *a->ranges) == 0 &&
           a->missing_slices == b->missing_slices && a->shadowless == b->shadowless &&
           is_same_color(a->tint, b->tint) && is_same_color(a->blood_color, b->blood_color) &&
           first->mirrored == second->mirrored &&
           fabsf(first->bind_scale / second->bind_scale - 1) < scale_tolerance;
}

/// Only the last few kinds are remembered, so that a list of all different items stays cheap.
static void chain_alike(FrameItems *items) {
    FrameItem *lasts[MOST_KINDS_ALIKE];
    int kinds = 0;
    for (int i = 0; i < items->count; i++) {
        FrameItem *entry = &items->items[i];
        entry->next_alike = -1;
        if (!is_plain(entry)) continue;
        int known = kinds < MOST_KINDS_ALIKE ? kinds : MOST_KINDS_ALIKE, kind = 0;
        while (kind < known && !are_alike(lasts[kind], entry)) kind++;
        entry->follows_alike = kind < known;
        if (entry->follows_alike) lasts[kind]->next_alike = i;
        lasts[entry->follows_alike ? kind : kinds++ % MOST_KINDS_ALIKE] = entry;
    }
}

static int compare_reach(const void *first, const void *second) {
    const FrameItem *a = first, *b = second;
    if (a->reach != b->reach) return a->reach < b->reach ? -1 : 1;
    return a->list_index < b->list_index ? -1 : a->list_index > b->list_index;
}

static bool upload_bones(RenderContext *context, FrameItems *items) {
    GLint most_texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
    size_t bone_count = 0;
    for (int i = 0; i < items->count; i++) {
        const GoreDrawItem *item = items->items[i].item;
        items->items[i].first_bone = (int)bone_count;
        if (item->bone_count > 1) bone_count += item->bone_count;
        if (bone_count > (size_t)most_texels / TEXELS_PER_BONE)
            return render_fail(context, GORE_LIMIT_REACHED, "this GL holds only %d bones a frame",
                               most_texels / TEXELS_PER_BONE);
    }
    if (!bone_count) return true;
    size_t size = bone_count * TEXELS_PER_BONE * 4 * sizeof(float);
    float *rows = render_reserve(context, &items->bone_block, size), *next = rows;
    if (!rows) return false;
    for (int i = 0; i < items->count; i++) {
        const GoreDrawItem *item = items->items[i].item;
        if (item->bone_count == 1) continue;
        for (uint32_t bone = 0; bone < item->bone_count; bone++)
            for (int row = 0; row < TEXELS_PER_BONE; row++)
                for (int column = 0; column < 4; column++)
                    *next++ = item->bones[bone].m[4 * column + row];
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

static void assign_crossing_slots(FrameItems *items) {
    int slot = 0;
    for (int i = 0; i < items->count; i++) {
        items->items[i].first_crossing_slot = slot;
        if (items->items[i].visible) slot += items->items[i].cavity_count;
    }
    items->cavities_visible = slot > 0;
}

bool frame_items_gather(RenderContext *context, FrameItems *items, ResourceCache *cache,
                        const GoreDrawList *list, const FrameView *view) {
    items->count = items->run_count = 0;
    items->items =
        render_reserve(context, &items->item_block, list->item_count * sizeof(FrameItem));
    if (!items->items) return false;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        if (!item) return render_fail(context, GORE_INVALID_ARGUMENT, "items[%u] is null", i);
        if (!item->range_count || item->melt >= 1) continue;
        const char *fault = find_fault(item);
        if (fault) return render_fail(context, GORE_INVALID_ARGUMENT, "items[%u].%s", i, fault);
        if (!item->mesh->index_count) continue;
        FrameItem entry = {.item = item, .list_index = i};
        cull(context, view, &entry);
        if (!entry.visible && !entry.cascades) continue;
        if (!resource_cache_mesh(context, cache, item->mesh, &entry.mesh)) return false;
        if (entry.mesh.index_count != item->mesh->index_count)
            return render_fail(context, GORE_INVALID_ARGUMENT,
                               "items[%u].mesh.key is also the key of a different mesh", i);
        measure(&entry);
        choose_level(context, view, &entry);
        if (!add_runs(context, items, &entry) || !find_lods(context, items, cache, &entry))
            return false;
        items->items[items->count++] = entry;
    }
    qsort(items->items, (size_t)items->count, sizeof *items->items, compare_reach);
    assign_crossing_slots(items);
    chain_alike(items);
    return upload_bones(context, items);
}

void frame_items_destroy(RenderContext *context, FrameItems *items) {
    glDeleteTextures(1, &items->bone_texture);
    glDeleteBuffers(1, &items->bone_buffer);
    block_free(&context->allocator, &items->item_block);
    block_free(&context->allocator, &items->run_block);
    block_free(&context->allocator, &items->bone_block);
}
