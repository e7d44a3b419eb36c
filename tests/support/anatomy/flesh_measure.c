#include "tests/support/anatomy/flesh_measure.h"

#include "animation/skinning.h"
#include "tests/support/testing.h"

#include <stdlib.h>
#include <string.h>

/// An edge between two points, in whole micrometres.
typedef struct Edge {
    int32_t ends[2][3];
    bool used, odd;
} Edge;

typedef struct EdgeCounter {
    Edge *slots;
    size_t mask;
} EdgeCounter;

static void count_edge(EdgeCounter *counter, const int32_t a[3], const int32_t b[3]) {
    Edge edge = {.used = true};
    bool ordered = memcmp(a, b, sizeof edge.ends[0]) < 0;
    memcpy(edge.ends[!ordered], a, sizeof edge.ends[0]);
    memcpy(edge.ends[ordered], b, sizeof edge.ends[0]);
    for (size_t place = hash_bytes(edge.ends, sizeof edge.ends, 0);; place++) {
        Edge *slot = &counter->slots[place & counter->mask];
        if (!slot->used) *slot = edge;
        if (memcmp(slot->ends, edge.ends, sizeof edge.ends) != 0) continue;
        slot->odd = !slot->odd;
        return;
    }
}

static void add_triangle(FleshMeasure *measure, EdgeCounter *counter, const Vec3 corners[3],
                         bool cap) {
    int32_t rounded[3][3];
    for (int i = 0; i < 3; i++) {
        EXPECT(v3_is_finite(corners[i]), "a vertex is not finite");
        for (int axis = 0; axis < 3; axis++)
            rounded[i][axis] = (int32_t)lrint(corners[i].raw[axis] * 1e6);
        measure->bounds = bounds_include(measure->bounds, corners[i]);
    }
    for (int i = 0; i < 3; i++) count_edge(counter, rounded[i], rounded[(i + 1) % 3]);
    Vec3 twice = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
    measure->volume += v3_dot(corners[0], twice) / 6.0;
    *(cap ? &measure->cap_area : &measure->skin_area) += v3_length(twice) / 2.0;
}

static void add_range(FleshMeasure *measure, EdgeCounter *counter, const GoreMesh *mesh,
                      GoreMeshRange range, const Mat4 *skin) {
    bool cap = strncmp(range.material->name, "gore_cap", strlen("gore_cap")) == 0;
    for (uint32_t i = range.first_index; i < range.first_index + range.index_count; i += 3) {
        Vec3 corners[3];
        for (int j = 0; j < 3; j++) {
            skin_vertices(skinning_best_path(), &mesh->vertices[mesh->indices[i + j]], 1, skin,
                          &corners[j], NULL);
        }
        add_triangle(measure, counter, corners, cap);
    }
}

FleshMeasure measure_flesh(const Flesh *flesh, const Mat4 *skin) {
    size_t edge_count = 0, capacity = 1;
    for (const FleshBatch *batch = flesh->batches; batch < flesh->batches + flesh->batch_count;
         batch++) {
        for (int i = 0; !batch->inner && i < batch->range_count; i++) {
            edge_count += batch->ranges[i].index_count;
        }
    }
    while (capacity <= edge_count) capacity *= 2;
    EdgeCounter counter = {calloc(capacity, sizeof(Edge)), capacity - 1};
    EXPECT(counter.slots, "out of memory");
    FleshMeasure measure = {.bounds = bounds_empty(), .mass = flesh->mass};
    for (const FleshBatch *batch = flesh->batches; batch < flesh->batches + flesh->batch_count;
         batch++) {
        for (int i = 0; !batch->inner && i < batch->range_count; i++) {
            add_range(&measure, &counter, batch->mesh, batch->ranges[i], skin);
        }
    }
    for (const Edge *edge = counter.slots; edge < counter.slots + capacity; edge++) {
        if (!edge->odd) continue;
        Vec3 run;
        for (int axis = 0; axis < 3; axis++)
            run.raw[axis] = (float)(edge->ends[1][axis] - edge->ends[0][axis]);
        measure.open_length += v3_length(run) * 1e-6;
    }
    free(counter.slots);
    return measure;
}

FleshMeasure measure_parting(const Separation *separation, const Mat4 *skin) {
    FleshMeasure sum = {.bounds = bounds_empty()};
    for (int i = 0; i < separation->piece_count; i++) {
        FleshMeasure piece = measure_flesh(separation->pieces[i], skin);
        sum.volume += piece.volume;
        sum.skin_area += piece.skin_area;
        sum.cap_area += piece.cap_area;
        sum.open_length += piece.open_length;
        sum.mass += piece.mass;
        sum.bounds = (Bounds){v3_min(sum.bounds.low, piece.bounds.low),
                              v3_max(sum.bounds.high, piece.bounds.high)};
    }
    return sum;
}

double sliver_volume(const Separation *separation) {
    double volume = 0;
    for (int i = 0; i < separation->sliver_count; i++) volume += separation->slivers[i].volume;
    return volume;
}

Separation cut_along(const Flesh *flesh, const Mat4 *skin, Vec3 point, Vec3 normal,
                     Arena *scratch) {
    CutDef cut = {.skin = skin, .plane = {normal, v3_dot(normal, point)}, .reach = INFINITY};
    Separation separation;
    Error error;
    EXPECT(flesh_cut(flesh, &cut, scratch, &separation, &error), "%s", error.message);
    return separation;
}

Separation sever_slices(const Flesh *flesh, SliceMask slices, bool shatter, Arena *scratch) {
    Separation separation;
    Error error;
    EXPECT(flesh_sever(flesh, slices, shatter, scratch, &separation, &error), "%s", error.message);
    return separation;
}

void destroy_pieces(const Separation *separation) {
    for (int i = 0; i < separation->piece_count; i++) flesh_destroy(separation->pieces[i]);
}

void expect_sound_parts(const Flesh *flesh, const Anatomy *anatomy) {
    EXPECT(flesh->part_count > 0 && flesh->hull_count > 0, "a piece has no part or no hull");
    double mass = 0;
    for (int i = 0; i < flesh->part_count; i++) {
        const FleshPart *link = &flesh->parts[i];
        EXPECT(link->parent < i && (link->parent < 0) == (i == 0), "the parts are not one tree");
        if (i > 0)
            assert_int_equal(flesh->parts[link->parent].part, anatomy->parts[link->part].parent);
        float size = link->shape.kind == SHAPE_BOX ? glms_vec3_min(link->shape.half_extents)
                                                   : link->shape.radius;
        EXPECT(size > 0 && size < INFINITY && v3_is_finite(link->frame.position),
               "a link has no shape");
        EXPECT(link->mass > 0, "a link has no mass");
        mass += link->mass;
    }
    EXPECT_NEAR(mass, flesh->mass, 1e-4 * flesh->mass);
}

Vec3 random_unit_vector(Random *random) {
    float y = random_between(random, -1, 1), angle = random_between(random, 0, 2 * PI);
    return v3(sqrtf(1 - y * y) * cosf(angle), y, sqrtf(1 - y * y) * sinf(angle));
}
