#include "model/gltf/draco_mesh.h"

#include <cstdio>
#include <draco/compression/decode.h>
#include <exception>

struct DracoMesh {
    std::unique_ptr<draco::Mesh> decoded;
};

DracoMesh *draco_mesh_decode(const void *bytes, size_t size, char *message, size_t capacity) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(bytes), size);
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (result.ok()) return new DracoMesh{std::move(result).value()};
        std::snprintf(message, capacity, "%s", result.status().error_msg());
    } catch (const std::exception &problem) {
        std::snprintf(message, capacity, "%s", problem.what());
    }
    return nullptr;
}

void draco_mesh_destroy(DracoMesh *mesh) {
    delete mesh;
}

uint32_t draco_mesh_vertex_count(const DracoMesh *mesh) {
    return mesh->decoded->num_points();
}

uint32_t draco_mesh_triangle_count(const DracoMesh *mesh) {
    return mesh->decoded->num_faces();
}

void draco_mesh_read_indices(const DracoMesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->decoded->num_faces(); ++face) {
        for (draco::PointIndex corner : mesh->decoded->face(face)) *indices++ = corner.value();
    }
}

bool draco_mesh_read_attribute(DracoMesh *mesh, uint32_t id, int width, float *values,
                               bool *are_integers) {
    int32_t index = mesh->decoded->GetAttributeIdByUniqueId(id);
    if (index < 0) return false;
    draco::PointAttribute *attribute = mesh->decoded->attribute(index);
    uint32_t count = mesh->decoded->num_points();
    if (attribute->num_components() != width ||
        (!attribute->is_mapping_identity() && attribute->indices_map_size() < count))
        return false;
    attribute->set_normalized(false); // In a glTF it is the accessor that decides this.
    *are_integers = draco::IsDataTypeIntegral(attribute->data_type());
    for (draco::PointIndex point(0); point < count; ++point, values += width) {
        draco::AttributeValueIndex stored = attribute->mapped_index(point);
        if (stored.value() >= attribute->size() ||
            !attribute->ConvertValue<float>(stored, static_cast<int8_t>(width), values))
            return false;
    }
    return true;
}
