#include "render/resources/resource_cache.h"

#include <string.h>

/// PieceList come and go all the time, and are cheap to upload again. The rest are neither.
enum { MESH_IDLE_FRAMES = 120, OTHER_IDLE_FRAMES = 3600 };
/// Each hit makes new textures of wounds, which are large.
enum { WOUNDS_IDLE_FRAMES = 8 };
/// A frame's share is about two whole characters.
enum { MIN_INDICES_TO_SIMPLIFY = 3 * 8, MAX_SIMPLIFIED_PER_FRAME = 40000 };

typedef enum ResourceKind {
    RESOURCE_MESH,
    RESOURCE_LODS,
    RESOURCE_WOUNDS,
    RESOURCE_SRGB_TEXTURE,
    RESOURCE_LINEAR_TEXTURE
} ResourceKind;

typedef struct Resource {
    ResourceKind kind;
    uint64_t key, last_frame;
    bool preloaded; ///< It is a whole model's, and may wait long for its first frame.
    GpuMesh mesh;
    RangeLods lods;
    WoundTextures wounds;
    GLuint texture;
} Resource;

/// Where the resource is, or where it belongs.
static int find_place(const ResourceCache *cache, ResourceKind kind, uint64_t key) {
    const Resource *entries = cache->entries.memory;
    int low = 0, high = cache->count;
    while (low < high) {
        int middle = (low + high) / 2;
        const Resource *entry = &entries[middle];
        if (entry->kind != kind ? entry->kind < kind : entry->key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/// A new resource has no GL objects yet.
static Resource *find_or_add(RenderContext *context, ResourceCache *cache, ResourceKind kind,
                             uint64_t key) {
    int place = find_place(cache, kind, key);
    Resource *entries = cache->entries.memory;
    if (place == cache->count || entries[place].kind != kind || entries[place].key != key) {
        entries = render_reserve(context, &cache->entries, (cache->count + 1) * sizeof *entries);
        if (!entries) return NULL;
        memmove(&entries[place + 1], &entries[place], (cache->count - place) * sizeof *entries);
        entries[place] = (Resource){.kind = kind, .key = key};
        cache->count++;
    }
    entries[place].last_frame = cache->frame;
    entries[place].preloaded |= context->preloading;
    return &entries[place];
}

/// In the order of the locations in item_vertex.glsl.
static void describe_vertex(void) {
    static const struct {
        GLint size;
        GLenum type;
        bool integer;
        size_t offset;
    } attributes[] = {
        {3, GL_FLOAT, false, offsetof(GoreVertex, position)},
        {3, GL_FLOAT, false, offsetof(GoreVertex, normal)},
        {2, GL_FLOAT, false, offsetof(GoreVertex, uv)},
        {4, GL_UNSIGNED_BYTE, false, offsetof(GoreVertex, color)},
        {4, GL_UNSIGNED_BYTE, false, offsetof(GoreVertex, blood_masks)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(GoreVertex, blood_slices)},
        {4, GL_UNSIGNED_SHORT, true, offsetof(GoreVertex, bones)},
        {4, GL_FLOAT, false, offsetof(GoreVertex, weights)},
        {4, GL_UNSIGNED_SHORT, true, offsetof(GoreVertex, bones[4])},
        {4, GL_FLOAT, false, offsetof(GoreVertex, weights[4])},
    };
    for (int i = 0; i < LENGTH_OF(attributes); i++) {
        const void *offset = (const void *)attributes[i].offset;
        glEnableVertexAttribArray(i);
        if (attributes[i].integer)
            glVertexAttribIPointer(i, attributes[i].size, attributes[i].type, sizeof(GoreVertex),
                                   offset);
        else
            glVertexAttribPointer(i, attributes[i].size, attributes[i].type,
                                  attributes[i].type != GL_FLOAT, sizeof(GoreVertex), offset);
    }
}

static bool measure_clusters(RenderContext *context, const GoreMesh *mesh, GpuMesh *result) {
    size_t count = (mesh->index_count - 1) / CLUSTER_INDICES + 1;
    result->clusters = render_reallocate(&context->allocator, NULL, count * sizeof(Cluster));
    if (!result->clusters) return render_fail(context, GORE_OUT_OF_MEMORY, "out of memory");
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = i * CLUSTER_INDICES, left = mesh->index_count - first;
        result->clusters[i] =
            cluster_measure(mesh, first, left < CLUSTER_INDICES ? left : CLUSTER_INDICES);
    }
    return true;
}

static bool upload_mesh(RenderContext *context, const GoreMesh *mesh, GpuMesh *result) {
    for (uint32_t i = 0; i < mesh->index_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return render_fail(context, GORE_INVALID_ARGUMENT,
                               "mesh.indices[%u] is %u, but there are only %u vertices", i,
                               mesh->indices[i], mesh->vertex_count);
    if (context->quality.splits_items && !measure_clusters(context, mesh, result)) return false;
    result->whole = cluster_measure(mesh, 0, mesh->index_count);
    bool finite = true;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const GoreVertex *vertex = &mesh->vertices[i];
        float sum = vertex->position.x + vertex->position.y + vertex->position.z;
        for (int j = 0; j < GORE_MAX_INFLUENCES; j++) sum += vertex->weights[j];
        finite &= isfinite(sum);
    }
    result->longest_side =
        finite ? glms_vec3_max(glms_vec3_sub(result->whole.high, result->whole.low)) : 0;
    result->index_count = mesh->index_count;
    glGenVertexArrays(1, &result->vertex_array);
    glGenBuffers(1, &result->vertex_buffer);
    glGenBuffers(1, &result->index_buffer);
    glBindVertexArray(result->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, result->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof *mesh->vertices),
                 mesh->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, result->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof *mesh->indices),
                 mesh->indices, GL_STATIC_DRAW);
    describe_vertex();
    return true;
}

bool resource_cache_mesh(RenderContext *context, ResourceCache *cache, const GoreMesh *mesh,
                         GpuMesh *result) {
    Resource *resource = find_or_add(context, cache, RESOURCE_MESH, mesh->key);
    if (!resource) return false;
    if (!resource->mesh.vertex_array && !upload_mesh(context, mesh, &resource->mesh)) return false;
    *result = resource->mesh;
    return true;
}

bool resource_cache_lods(RenderContext *context, ResourceCache *cache, const GoreMesh *mesh,
                         GoreMeshRange range, float longest_side, RangeLods *result) {
    *result = (RangeLods){0};
    if (range.index_count < MIN_INDICES_TO_SIMPLIFY) return true;
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15; // Fibonacci hashing's multiplier.
    uint64_t key =
        mesh->key * golden_ratio + ((uint64_t)range.first_index << 32 | range.index_count);
    Resource *resource = find_or_add(context, cache, RESOURCE_LODS, key);
    if (!resource) return false;
    if (!resource->lods.index_buffer &&
        (context->preloading || cache->simplified < MAX_SIMPLIFIED_PER_FRAME)) {
        if (!context->preloading) cache->simplified += range.index_count;
        if (!range_lods_build(context, mesh, range, longest_side, &resource->lods)) return false;
    }
    *result = resource->lods;
    return true;
}

bool resource_cache_wounds(RenderContext *context, ResourceCache *cache, const GoreDrawItem *item,
                           WoundTextures *result) {
    Resource *resource = find_or_add(context, cache, RESOURCE_WOUNDS, wound_textures_key(item));
    if (!resource) return false;
    if (!resource->wounds.cells && !wound_textures_create(context, item, &resource->wounds))
        return false;
    *result = resource->wounds;
    return true;
}

bool resource_cache_bind_texture(RenderContext *context, ResourceCache *cache,
                                 const GoreTexture *texture, TextureUnit unit) {
    ResourceKind kind = unit == UNIT_COLOR || unit == UNIT_EMISSIVE ? RESOURCE_SRGB_TEXTURE
                                                                    : RESOURCE_LINEAR_TEXTURE;
    Resource *resource = find_or_add(context, cache, kind, texture->key);
    if (!resource) return false;
    if (resource->texture) {
        texture_bind(unit, resource->texture);
        return true;
    }
    int largest = context->largest_texture;
    if (!texture->pixels || texture->width < 1 || texture->height < 1 || texture->width > largest ||
        texture->height > largest)
        return render_fail(context, GORE_INVALID_ARGUMENT,
                           "a texture of %d by %d needs pixels, and sides from 1 to %d",
                           texture->width, texture->height, largest);
    // Software filters plain bytes much faster, so at low quality the shader decodes sRGB.
    GLint format =
        kind == RESOURCE_SRGB_TEXTURE && context->quality.high ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    context->textures_uploaded++;
    glGenTextures(1, &resource->texture);
    texture_bind(unit, resource->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, texture->width, texture->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texture->pixels);
    texture_make_mipmaps(context, GL_TEXTURE_2D, texture->sampler);
    return true;
}

static void release(RenderContext *context, const Resource *resource) {
    render_reallocate(&context->allocator, resource->mesh.clusters, 0);
    glDeleteVertexArrays(1, &resource->mesh.vertex_array);
    glDeleteBuffers(1, &resource->mesh.vertex_buffer);
    glDeleteBuffers(1, &resource->mesh.index_buffer);
    glDeleteBuffers(1, &resource->lods.index_buffer);
    wound_textures_destroy(context, &resource->wounds);
    glDeleteTextures(1, &resource->texture);
}

void resource_cache_end_frame(RenderContext *context, ResourceCache *cache) {
    Resource *entries = cache->entries.memory;
    int kept = 0;
    for (int i = 0; i < cache->count; i++) {
        uint64_t limit = entries[i].kind == RESOURCE_MESH && !entries[i].preloaded
                             ? MESH_IDLE_FRAMES
                             : OTHER_IDLE_FRAMES;
        if (entries[i].kind == RESOURCE_WOUNDS) limit = WOUNDS_IDLE_FRAMES;
        if (cache->frame - entries[i].last_frame >= limit)
            release(context, &entries[i]);
        else
            entries[kept++] = entries[i];
    }
    cache->count = kept;
    cache->frame++;
    cache->simplified = 0;
}

void resource_cache_destroy(RenderContext *context, ResourceCache *cache) {
    const Resource *entries = cache->entries.memory;
    for (int i = 0; i < cache->count; i++) release(context, &entries[i]);
    heap_buffer_free(&context->allocator, &cache->entries);
}
