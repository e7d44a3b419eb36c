// The work that a frame does for each vertex: skinning bind meshes, and laying overlays on them.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "draw/batches/batcher.h"

/// The fourth lane of each is the first float of the next field, so `uv` is written after them.
static inline void store_place(GoreBatchVertex *vertex, Float4 position, Float4 normal) {
    float4_store(vertex, position);
    float4_store((char *)vertex + offsetof(GoreBatchVertex, normal), normal);
}

// Linear-blend skinning. The two paths multiply and add in the same order, so their bits are equal.

static void skin_portable(const BindMesh *bind, const GoreMat4 *bones, GoreBatchVertex *to) {
    const GoreBatchVertex *from = bind->vertices;
    const Influence *influence = bind->influences;
    for (int run = 0; run < GORE_MAX_INFLUENCES; run++) {
        for (const GoreBatchVertex *end = from + bind->run_counts[run]; from < end; from++, to++) {
            const float *bone = (const float *)&bones[influence->bone];
            float weight = influence++->weight;
            Float4 x = float4_load(bone) * weight, y = float4_load(bone + 4) * weight,
                   z = float4_load(bone + 8) * weight, shift = float4_load(bone + 12) * weight;
            for (int i = 0; i < run; i++) {
                bone = (const float *)&bones[influence->bone];
                weight = influence++->weight;
                x += float4_load(bone) * weight;
                y += float4_load(bone + 4) * weight;
                z += float4_load(bone + 8) * weight;
                shift += float4_load(bone + 12) * weight;
            }
            GoreVec3 place = from->position, normal = from->normal;
            store_place(to, (x * place.x + z * place.z) + (y * place.y + shift),
                        (x * normal.x + z * normal.z) + (y * normal.y + shift * 0));
            memcpy(to->uv, from->uv, sizeof to->uv);
            memcpy(to->color, from->color, sizeof to->color);
        }
    }
}

#if HAS_AVX2_PATH

/// Lane `low` of `values` four times, and then lane `high`.
__attribute__((target("avx2"))) static inline __m256 spread(__m256 values, int low, int high) {
    return _mm256_permutevar8x32_ps(values,
                                    _mm256_setr_epi32(low, low, low, low, high, high, high, high));
}

/// `front` holds a matrix's first two columns, and `back` its last two.
__attribute__((target("avx2"))) static inline void
transform_avx2(__m256 front, __m256 back, const GoreBatchVertex *from, GoreBatchVertex *to) {
    __m256 whole = _mm256_loadu_ps((const float *)from);
    __m256 padded = _mm256_blend_ps(whole, _mm256_setr_ps(0, 0, 0, 0, 0, 0, 1, 0), 0xC0);
    __m256 position = front * spread(padded, 0, 1) + back * spread(padded, 2, 6);
    __m256 normal = front * spread(padded, 3, 4) + back * spread(padded, 5, 7);
    __m256 sums =
        _mm256_blend_ps(position, normal, 0xF0) + _mm256_permute2f128_ps(position, normal, 0x21);
    __m256 packed = _mm256_permutevar8x32_ps(sums, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0));
    _mm256_storeu_ps((float *)to, _mm256_blend_ps(packed, whole, 0xC0));
    memcpy(to->color, from->color, sizeof to->color);
}

__attribute__((target("avx2"))) static void skin_avx2(const BindMesh *bind, const GoreMat4 *bones,
                                                      GoreBatchVertex *to) {
    const GoreBatchVertex *from = bind->vertices;
    const Influence *influence = bind->influences;
#pragma GCC unroll 8
    for (int run = 0; run < GORE_MAX_INFLUENCES; run++) {
        for (const GoreBatchVertex *end = from + bind->run_counts[run]; from < end; from++, to++) {
            const float *bone = (const float *)&bones[influence->bone];
            float weight = influence++->weight;
            __m256 front = _mm256_loadu_ps(bone) * weight,
                   back = _mm256_loadu_ps(bone + 8) * weight;
#pragma GCC unroll 3
            for (int i = 0; i < run; i++) {
                bone = (const float *)&bones[influence->bone];
                weight = influence++->weight;
                front += _mm256_loadu_ps(bone) * weight;
                back += _mm256_loadu_ps(bone + 8) * weight;
            }
            transform_avx2(front, back, from, to);
        }
    }
}

#endif

/// Four at a time, in a pass of its own: the root and division are slow to finish, and in the
/// skinning loop they would hold up the vertices behind them.
static void normalize(GoreBatchVertex *vertices, uint32_t count) {
    for (uint32_t first = 0; first < count; first += 4) {
        GoreBatchVertex *at[4];
        Float4 normals[4], squares[4];
#pragma GCC unroll 4
        for (uint32_t i = 0; i < 4; i++) {
            at[i] = &vertices[first + i < count ? first + i : first];
            normals[i] = float4_load(&at[i]->position.z);
            squares[i] = normals[i] * normals[i];
        }
        _MM_TRANSPOSE4_PS(squares[0], squares[1], squares[2], squares[3]);
        Float4 scales =
            1 / _mm_sqrt_ps((squares[1] + squares[2]) + (squares[3] + smallest_length_squared));
#pragma GCC unroll 4
        for (uint32_t i = 0; i < 4; i++)
            float4_store(&at[i]->position.z, _mm_move_ss(normals[i] * scales[i], normals[i]));
    }
}

void bind_mesh_pose(SkinningPath path, const BindMesh *bind, const GoreMat4 *bones,
                    GoreBatchVertex *posed) {
#if HAS_AVX2_PATH
    (path == SKINNING_AVX2 ? skin_avx2 : skin_portable)(bind, bones, posed);
#else
    (void)path;
    skin_portable(bind, bones, posed);
#endif
    normalize(posed, bind->vertex_count);
}

void overlay_pose(const Overlay *overlay, const GoreBatchVertex *solid, const uint8_t color[4],
                  Batch *batch) {
    uint32_t first = batch->shown.vertex_count;
    uint8_t own_color[4];
    memcpy(own_color, color, sizeof own_color);
    GoreBatchVertex *to = batch->vertices + first;
    const OverlayVertex *from = overlay->vertices, *end = from + overlay->vertex_count;
    for (; from < end; from++, to++) {
        const GoreBatchVertex *a = &solid[from->corners[0]], *b = &solid[from->corners[1]],
                              *c = &solid[from->corners[2]];
        float second = from->weights[0], third = from->weights[1], own = 1 - second - third;
        Float4 position = float4_load(&a->position) * own + float4_load(&b->position) * second +
                          float4_load(&c->position) * third;
        Float4 normal = float4_load(&a->normal) * own + float4_load(&b->normal) * second +
                        float4_load(&c->normal) * third;
        store_place(to, position + normal * MARK_LIFT, normal);
        memcpy(to->uv, from->uv, sizeof to->uv);
        memcpy(to->color, own_color, sizeof to->color);
    }
    indices_shift(batch->indices + batch->shown.index_count, overlay->indices, overlay->index_count,
                  first);
    batch->shown.vertex_count += overlay->vertex_count;
    batch->shown.index_count += overlay->index_count;
}
