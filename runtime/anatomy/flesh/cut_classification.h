// Where a piece's chunks lie against a cutting plane, and which of them the blade cuts.
#pragma once

#include "anatomy/flesh/chunk.h"

typedef struct ChunkSides {
    Vec3 *posed; ///< Its vertices; null if it is far from the cut.
    float gap;   ///< If it is not posed: it is at least this far in front, or behind if negative.
    float *distances; ///< Of its vertices, clear of the blade.
    bool sides[2];    ///< Whether any of it is behind, and in front.
    bool crossed;     ///< The blade cuts it.
    bool nearby;      ///< It is crossed, or has a seam with a chunk that is.
} ChunkSides;

typedef struct CutClassification {
    const ChunkSet *set;
    const CutDef *cut;
    ChunkSides *chunks;
    bool through; ///< The plane passes through the piece, and does not just touch it.
} CutClassification;

/// Gives the chunks of a model that has just been sliced their bounds. False if memory ran out.
bool chunks_measure_bounds(Chunk *chunks, int count, Arena *arena);

/// False if memory ran out.
bool classify_chunks(CutClassification *classification, const ChunkSet *set, const CutDef *cut,
                     Arena *scratch);
/// Whether a ball in the posed body comes within the blade's reach.
bool cut_reaches(const CutClassification *classification, Vec3 center, float radius);
/// The distance of the vertex at one of a submesh's indices; only its sign if that is far away.
float classified_distance(const CutClassification *classification, const Submesh *submesh,
                          uint32_t index);
