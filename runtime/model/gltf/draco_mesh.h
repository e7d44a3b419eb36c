// A C interface to Draco's mesh decoder.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DracoMesh DracoMesh;

/// Null on failure, with the reason in `message`. Draco takes its memory from the C++ heap.
DracoMesh *draco_mesh_decode(const void *bytes, size_t size, char *message, size_t capacity);
/// Null is allowed.
void draco_mesh_destroy(DracoMesh *mesh);

uint32_t draco_mesh_vertex_count(const DracoMesh *mesh);
uint32_t draco_mesh_triangle_count(const DracoMesh *mesh);
/// Writes three indices for each triangle.
void draco_mesh_read_indices(const DracoMesh *mesh, uint32_t *indices);
/// Writes `width` floats for each vertex; integers keep their values, and `*are_integers` says so.
/// False if the mesh has no attribute of that id and width, or it is damaged.
bool draco_mesh_read_attribute(DracoMesh *mesh, uint32_t id, int width, float *values,
                               bool *are_integers);

#ifdef __cplusplus
}
#endif
