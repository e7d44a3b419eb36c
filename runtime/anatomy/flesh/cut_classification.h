// Where a piece's chunks lie against a cutting plane, and which of them the blade cuts.
#pragma once

#include "anatomy/flesh/chunk.h"

typedef struct ChunkSurvey {
    Vec3 *posed; ///< Its vertices; null if it is far from the cut.
    float gap;   ///< If it is not posed: it is at least this far in front, or behind if negative.
    float *distances; ///< Of its vertices, clear of the blade.
    bool sides[2];    ///< Whether any of it is behind, and in front.
    bool struck;      ///< The blade cuts it.
    bool nearby;      ///< It is struck, or has a seam with a chunk that is.
} ChunkSurvey;

typedef struct Survey {
    const Assembly *assembly;
    const CutDef *cut;
    ChunkSurvey *chunks;
    bool through; ///< The plane passes through the piece, and does not just touch it.
} Survey;

/// Gives the chunks of a model that has just been sliced their envelopes. False if memory ran out.
bool survey_measure_envelopes(Chunk *chunks, int count, Arena *arena);

/// False if memory ran out.
bool survey_take(Survey *survey, const Assembly *assembly, const CutDef *cut, Arena *scratch);
/// Whether a ball in the posed body comes within the blade's reach.
bool survey_reaches(const Survey *survey, Vec3 center, float radius);
/// The distance of the vertex at one of a patch's indices; only its sign if that is far away.
float survey_distance(const Survey *survey, const Patch *patch, uint32_t index);
