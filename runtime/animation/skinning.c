#include "animation/skinning.h"

#include "base/float4.h"

// The two paths multiply and add in the same order, and neither fuses: that keeps their bits equal.

Mat4 skin_blend(const GoreVertex *vertex, const Mat4 *skin) {
    Mat4 blend = glms_mat4_scale(skin[vertex->bones[0]], vertex->weights[0]);
    for (int i = 1; i < GORE_MAX_INFLUENCES && vertex->weights[i] > 0; i++) {
        for (int column = 0; column < 4; column++) {
            vec4s share = glms_vec4_scale(skin[vertex->bones[i]].col[column], vertex->weights[i]);
            blend.col[column] = glms_vec4_add(blend.col[column], share);
        }
    }
    return blend;
}

static Vec3 apply(const Mat4 *m, GoreVec3 v, float w) {
    Vec3 result;
    for (int row = 0; row < 3; row++) {
        result.raw[row] = (m->raw[0][row] * v.x + m->raw[2][row] * v.z) +
                          (m->raw[1][row] * v.y + m->raw[3][row] * w);
    }
    return result;
}

static void skin_portable(const GoreVertex *vertices, uint32_t count, const Mat4 *skin,
                          Vec3 *positions, Vec3 *normals) {
    for (uint32_t i = 0; i < count; i++) {
        Mat4 blend = skin_blend(&vertices[i], skin);
        positions[i] = apply(&blend, vertices[i].position, 1);
        if (!normals) continue;
        Vec3 n = apply(&blend, vertices[i].normal, 0);
        float length = sqrtf((n.x * n.x + n.y * n.y) + (n.z * n.z + smallest_length_squared));
        normals[i] = v3(n.x / length, n.y / length, n.z / length);
    }
}

#if HAS_AVX2_PATH

/// `front` holds a matrix's first two columns and `back` its last two. `v` is read as 4 floats.
__attribute__((target("avx2"))) static inline __m128 apply_avx2(__m256 front, __m256 back,
                                                                const void *v, __m128 w) {
    __m256 xyzw = _mm256_castps128_ps256(_mm_blend_ps(_mm_loadu_ps(v), w, 0x8));
    __m256 xy = _mm256_permutevar8x32_ps(xyzw, _mm256_setr_epi32(0, 0, 0, 0, 1, 1, 1, 1));
    __m256 zw = _mm256_permutevar8x32_ps(xyzw, _mm256_setr_epi32(2, 2, 2, 2, 3, 3, 3, 3));
    __m256 sum = _mm256_add_ps(_mm256_mul_ps(front, xy), _mm256_mul_ps(back, zw));
    return _mm_add_ps(_mm256_castps256_ps128(sum), _mm256_extractf128_ps(sum, 1));
}

__attribute__((target("avx2"))) static inline void store_avx2(Vec3 *out, __m128 value) {
    _mm_storeu_si64(out->raw, _mm_castps_si128(value));
    out->z = _mm_cvtss_f32(_mm_movehl_ps(value, value));
}

__attribute__((target("avx2"))) static void skin_avx2(const GoreVertex *vertices, uint32_t count,
                                                      const Mat4 *skin, Vec3 *positions,
                                                      Vec3 *normals) {
    for (uint32_t i = 0; i < count; i++) {
        const GoreVertex *vertex = &vertices[i];
        const Mat4 *matrix = &skin[vertex->bones[0]];
        __m256 weight = _mm256_set1_ps(vertex->weights[0]);
        __m256 front = _mm256_mul_ps(_mm256_loadu_ps(matrix->raw[0]), weight);
        __m256 back = _mm256_mul_ps(_mm256_loadu_ps(matrix->raw[2]), weight);
        for (int j = 1; j < GORE_MAX_INFLUENCES && vertex->weights[j] > 0; j++) {
            matrix = &skin[vertex->bones[j]];
            weight = _mm256_set1_ps(vertex->weights[j]);
            front = _mm256_add_ps(front, _mm256_mul_ps(_mm256_loadu_ps(matrix->raw[0]), weight));
            back = _mm256_add_ps(back, _mm256_mul_ps(_mm256_loadu_ps(matrix->raw[2]), weight));
        }
        store_avx2(&positions[i], apply_avx2(front, back, &vertex->position, _mm_set1_ps(1)));
        if (!normals) continue;
        __m128 normal = apply_avx2(front, back, &vertex->normal, _mm_setzero_ps());
        __m128 squares =
            _mm_blend_ps(_mm_mul_ps(normal, normal), _mm_set1_ps(smallest_length_squared), 0x8);
        squares = _mm_add_ps(squares, _mm_permute_ps(squares, _MM_SHUFFLE(2, 3, 0, 1)));
        squares = _mm_add_ps(squares, _mm_permute_ps(squares, _MM_SHUFFLE(1, 0, 3, 2)));
        store_avx2(&normals[i], _mm_div_ps(normal, _mm_sqrt_ps(squares)));
    }
}

#endif

SkinningPath skinning_best_path(void) {
#if HAS_AVX2_PATH
    if (__builtin_cpu_supports("avx2")) return SKINNING_AVX2;
#endif
    return SKINNING_PORTABLE;
}

void skin_vertices(SkinningPath path, const GoreVertex *vertices, uint32_t count, const Mat4 *skin,
                   Vec3 *positions, Vec3 *normals) {
#if HAS_AVX2_PATH
    if (path == SKINNING_AVX2) {
        skin_avx2(vertices, count, skin, positions, normals);
        return;
    }
#endif
    (void)path;
    skin_portable(vertices, count, skin, positions, normals);
}
