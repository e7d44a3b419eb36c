// A free cut: splits the chunks that the blade strikes, mends the seams around them, and regroups.
#include "anatomy/flesh/cut_classification.h"
#include "anatomy/flesh/editor/chunk_editor.h"
#include "base/random.h"

typedef struct Cutter {
    Carving carving;
    Survey survey;
    const Assembly *old;
    const CutDef *cut;
    int *fronts; ///< As in Stroke.
    uint64_t key;
} Cutter;

/// Puts a stored chunk on the workbench.
static bool take_up(Cutter *cutter, int index) {
    Carving *carving = &cutter->carving;
    const Chunk *chunk = &cutter->old->chunks[index];
    const ChunkSurvey *found = &cutter->survey.chunks[index];
    const GoreMesh *mesh = chunk_mesh(chunk);
    const uint32_t *points = chunk->store->points[chunk->inside] + chunk->first_vertex;
    uint32_t shift = (uint32_t)carving->corners.count - chunk->first_vertex;
    int wanted = carving->corners.count + (int)chunk->vertex_count;
    if (!ARRAY_RESERVE(carving->scratch->allocator, &carving->corners, wanted)) return false;
    for (uint32_t i = 0; i < chunk->vertex_count; i++) {
        carving->corners.items[carving->corners.count++] = (Corner){
            chunk_vertices(chunk) + i, found->posed[i], points[i] + shift, found->distances[i]};
    }
    for (int i = 0; i < carving->patches.count; i++) {
        Patch *patch = &carving->patches.items[i];
        if (patch->chunk != index || patch->kind == PATCH_BARE) continue;
        patch->corners =
            ARENA_COPY(carving->scratch, uint32_t, mesh->indices + patch->range.first_index,
                       patch->range.index_count);
        if (!patch->corners) return false;
        for (uint32_t j = 0; j < patch->range.index_count; j++) patch->corners[j] += shift;
    }
    carving->chunks.items[index].store = NULL;
    carving->chunks.items[index].reshaped = found->struck;
    if (found->struck) carving->chunks.items[index].envelope = NULL;
    uint64_t source[] = {mesh->key, chunk->first_vertex, found->struck};
    cutter->key = hash_bytes(source, sizeof source, cutter->key);
    return true;
}

static bool take_up_struck(Cutter *cutter) {
    Carving *carving = &cutter->carving;
    int corner_count = 0;
    for (int i = 0; i < 2 * cutter->old->chunk_count; i++) cutter->fronts[i] = NO_CHUNK;
    for (int i = 0; i < cutter->old->chunk_count; i++) {
        carving->chunks.items[i].origin = i;
        carving->chunks.items[i].front = !cutter->survey.chunks[i].sides[0];
        if (cutter->survey.chunks[i].struck) corner_count += cutter->old->chunks[i].vertex_count;
    }
    if (!ARRAY_RESERVE(carving->scratch->allocator, &carving->corners, 2 * corner_count)) {
        return false;
    }
    for (int i = 0; i < cutter->old->chunk_count; i++) {
        if (!cutter->survey.chunks[i].struck) continue;
        if (!take_up(cutter, i)) return false;
        carving->chunks.items[i].cut = true;
        int front = cutter->fronts[i] = carving_add_chunk(carving, i);
        if (front == NO_CHUNK) return false;
        carving->chunks.items[front].front = true;
        if (!carving_split_hulls(carving, i, front, cutter->cut->plane)) return false;
    }
    return true;
}

static int half_of(const Cutter *cutter, int chunk, bool front) {
    bool split = chunk != NO_CHUNK && cutter->fronts[chunk] != NO_CHUNK;
    return split && front ? cutter->fronts[chunk] : chunk;
}

static Patch on_side(const Cutter *cutter, Patch seam, bool front) {
    seam.chunk = half_of(cutter, seam.chunk, front);
    seam.facing = half_of(cutter, seam.facing, front);
    return seam;
}

/// A bare seam opens if the plane passes between its chunks. Otherwise it goes with its side.
static bool mend_bare_seam(Cutter *cutter, int index) {
    Patch *seam = &cutter->carving.patches.items[index];
    const ChunkSurvey *own = &cutter->survey.chunks[seam->chunk];
    const ChunkSurvey *other =
        seam->facing == NO_CHUNK ? own : &cutter->survey.chunks[seam->facing];
    Vec3 center = m4_point(&cutter->cut->skin[seam->stump.bone], seam->stump.center);
    float distance = plane_distance(cutter->cut->plane, center);
    bool shared[2] = {own->sides[0] && other->sides[0], own->sides[1] && other->sides[1]};
    if (!shared[0] && !shared[1]) {
        seam->stump.fresh = survey_reaches(&cutter->survey, center, seam->stump.radius);
        if (seam->stump.fresh) seam->facing = NO_CHUNK;
        return true;
    }
    bool front = shared[0] && shared[1] ? distance > 0 : shared[1];
    Patch twin = on_side(cutter, *seam, !front);
    *seam = on_side(cutter, *seam, front);
    bool halved = own->struck && other->struck && fabsf(distance) < seam->stump.radius;
    return !halved || carving_add_patch(&cutter->carving, twin);
}

/// Points the seams that the split will not touch at the halves that they now meet.
static bool mend_seams(Cutter *cutter) {
    for (int i = 0; i < cutter->old->patch_count; i++) {
        Patch *patch = &cutter->carving.patches.items[i];
        if (patch->kind == PATCH_BARE) {
            if (!mend_bare_seam(cutter, i)) return false;
        } else if (!patch->corners && patch->facing != NO_CHUNK) {
            *patch = on_side(cutter, *patch, survey_distance(&cutter->survey, patch, 0) > 0);
        }
    }
    return true;
}

static bool is_splashed(const Cutter *cutter, int chunk) {
    const ChunkSurvey *found = &cutter->survey.chunks[chunk];
    float reach = blood_reach(cutter->old->model);
    for (uint32_t i = 0; i < cutter->old->chunks[chunk].vertex_count; i++) {
        if (fabsf(found->distances[i]) >= reach) continue;
        if (carving_wound_distance(&cutter->carving, found->posed[i], found->distances[i]) < reach)
            return true;
    }
    return false;
}

/// The wound is the corners that the split has added, from `first_new` on. Neighbours that are
/// near it are taken up as well, only to be bloodied.
static bool mark_wound(Cutter *cutter, int first_new) {
    Carving *carving = &cutter->carving;
    for (int i = first_new; i < carving->corners.count; i++) {
        carving->wound = bounds_include(carving->wound, carving->corners.items[i].posed);
    }
    for (int i = 0; i < cutter->old->chunk_count; i++) {
        const ChunkSurvey *found = &cutter->survey.chunks[i];
        if (!found->nearby || found->struck || !found->posed || !is_splashed(cutter, i)) continue;
        if (!take_up(cutter, i)) return false;
    }
    return true;
}

static bool split(Cutter *cutter) {
    Carving *carving = &cutter->carving;
    bool *scattered = ARENA_NEW(carving->scratch, bool, carving->chunks.count);
    Stroke stroke = {cutter->cut->plane.normal, cutter->fronts, false, scattered};
    int first_new = carving->corners.count;
    if (!scattered || !carving_split(carving, &stroke) || !mark_wound(cutter, first_new)) {
        return false;
    }
    for (int i = 0; i < cutter->old->chunk_count; i++) {
        if (!scattered[i] || carving->chunks.items[i].host != i) continue;
        if (!carving_free_islands(carving, i) ||
            !carving_free_islands(carving, cutter->fronts[i])) {
            return false;
        }
    }
    return true;
}

static bool share_masses(Cutter *cutter) {
    Carving *carving = &cutter->carving;
    Chunk *chunks = carving->chunks.items;
    float *volumes = ARENA_NEW(carving->scratch, float, cutter->old->chunk_count);
    if (!volumes) return false;
    const float least_volume = 1e-12f; // Flat scraps still share all of the mass.
    for (int i = 0; i < carving->chunks.count; i++) {
        if (chunks[i].reshaped && !carving_settle_volume(carving, i)) return false;
        volumes[chunks[i].origin] += chunks[i].volume + least_volume;
    }
    for (int i = 0; i < carving->chunks.count; i++) {
        chunks[i].mass *= (chunks[i].volume + least_volume) / volumes[chunks[i].origin];
    }
    return true;
}

/// The nearest chunk on its side that came from its old host, or else from any that was struck.
static int find_host(const Cutter *cutter, const Chunk *inner) {
    const Chunk *chunks = cutter->carving.chunks.items;
    int best = inner->host;
    float least = INFINITY;
    bool kin_found = false;
    for (int i = 0; i < cutter->carving.chunks.count; i++) {
        if (chunks[i].host != i || chunks[i].front != inner->front) continue;
        bool kin = chunks[i].origin == inner->host;
        if (!kin && (kin_found || !cutter->survey.chunks[chunks[i].origin].struck)) continue;
        float distance = v3_distance(chunks[i].center, inner->center);
        if (distance < least || (kin && !kin_found)) least = distance, best = i;
        kin_found |= kin;
    }
    return best;
}

static void rehost_innards(Cutter *cutter) {
    for (int i = 0; i < cutter->carving.chunks.count; i++) {
        Chunk *chunk = &cutter->carving.chunks.items[i];
        const ChunkSurvey *found = cutter->survey.chunks;
        if (chunk->host == i || !(found[chunk->origin].struck || found[chunk->host].struck))
            continue;
        chunk->host = find_host(cutter, chunk);
    }
}

static bool make_cut(Cutter *cutter, Separation *separation) {
    Carving *carving = &cutter->carving;
    const CutDef *cut = cutter->cut;
    size_t skin_size = cutter->old->model->model.anatomy->skeleton.bone_count * sizeof(Mat4);
    cutter->key = hash_bytes(&cut->plane, sizeof cut->plane, hash_bytes(cut->skin, skin_size, 0));
    cutter->fronts = ARENA_NEW(carving->scratch, int, 2 * cutter->old->chunk_count);
    if (!cutter->fronts || !carving_copy(carving, cutter->old) || !take_up_struck(cutter) ||
        !mend_seams(cutter) || !split(cutter) || !carving_store(carving, cutter->key) ||
        !carving_wrap_islands(carving) || !share_masses(cutter)) {
        return false;
    }
    rehost_innards(cutter);
    Assembly assembly = carving_assembly(carving);
    return assembly_part(&assembly, NULL, carving->scratch, separation);
}

bool flesh_cut(const Flesh *flesh, const CutDef *cut, Arena *scratch, Separation *separation,
               Error *error) {
    *separation = (Separation){0};
    CutDef unit = *cut;
    float length = v3_length(cut->plane.normal);
    unit.plane = (Plane){v3_scale(cut->plane.normal, 1 / length), cut->plane.offset / length};
    if (!v3_is_finite(unit.plane.normal) || !isfinite(unit.plane.offset) || !isfinite(length)) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "a cut needs a finite plane with a normal");
    }
    Cutter cutter = {.old = flesh_assembly(flesh), .cut = &unit};
    if (!survey_take(&cutter.survey, cutter.old, &unit, scratch)) return FAIL_MEMORY(error);
    if (!cutter.survey.through) return true;
    bool done = carving_start(&cutter.carving, cutter.old->model, scratch, cut->skin) &&
                make_cut(&cutter, separation);
    carving_finish(&cutter.carving);
    return done || FAIL_MEMORY(error);
}
