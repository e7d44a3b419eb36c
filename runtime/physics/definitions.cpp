#include "physics/definitions.hpp"

namespace gore {
namespace {

bool is_size(float metres) {
    return metres >= 0 && metres <= WORLD_LIMIT_METRES;
}

bool is_in_world(Vec3 point) {
    return std::all_of(point.raw, point.raw + 3, [](float x) { return is_size(std::abs(x)); });
}

const char *find_mesh_fault(const Shape &shape) {
    if (shape.index_count == 0 || shape.index_count % 3 != 0 || !shape.indices || !shape.vertices)
        return "a mesh needs one or more whole triangles";
    if (std::any_of(shape.indices, shape.indices + shape.index_count,
                    [&](uint32_t index) { return index >= shape.vertex_count; }))
        return "a mesh's index is past its last vertex";
    if (!std::all_of(shape.vertices, shape.vertices + shape.vertex_count, is_in_world))
        return "a mesh's vertices must be within 100 km of its origin";
    return nullptr;
}

const char *find_compound_fault(const Shape &shape) {
    if (!shape.boxes || shape.box_count < 1 || shape.box_count > COMPOUND_MAX_BOXES)
        return "a compound needs from 1 to 16 boxes";
    bool sized = std::all_of(shape.boxes, shape.boxes + shape.box_count, [](const ChildBox &box) {
        return is_usable(box.pose) &&
               std::all_of(box.half_extents.raw, box.half_extents.raw + 3, is_size);
    });
    return sized ? nullptr : "a shape's size must be from 0 to 100 km";
}

} // namespace

const char *find_shape_fault(const Shape &shape) {
    if (shape.kind == SHAPE_MESH) return shape.prepared ? nullptr : find_mesh_fault(shape);
    if (shape.kind == SHAPE_COMPOUND) return find_compound_fault(shape);
    bool sized =
        shape.kind == SHAPE_BOX
            ? std::all_of(shape.half_extents.raw, shape.half_extents.raw + 3, is_size)
            : is_size(shape.radius) && (shape.kind == SHAPE_SPHERE || is_size(shape.half_length));
    return sized ? nullptr : "a shape's size must be from 0 to 100 km";
}

bool is_usable(const Rigid &pose) {
    const float *q = pose.rotation.raw;
    return is_in_world(pose.position) &&
           std::isnormal(Quaternion(q[0], q[1], q[2], q[3]).length_squared());
}

const char *find_definition_fault(const BodyDef &def) {
    if (const char *fault = find_shape_fault(def.shape)) return fault;
    if (!is_usable(def.pose)) return "a body needs a rotation, and a position within 100 km";
    if (!(def.friction >= 0 && def.restitution >= 0))
        return "a body's friction and restitution cannot be negative";
    if (def.motion != MOTION_DYNAMIC) return nullptr;
    if (def.shape.kind == SHAPE_MESH) return "a mesh cannot be dynamic";
    return def.mass > 0 ? nullptr : "a dynamic body's mass must be above 0";
}

const char *find_definition_fault(const LinkDef &def, int index) {
    if (index == 0 ? def.parent != -1 : def.parent < 0 || def.parent >= index)
        return "its parent must be an earlier link, or -1 for the first";
    if (def.shape.kind == SHAPE_MESH) return "it cannot be a mesh";
    if (def.shape.kind == SHAPE_COMPOUND) return "it cannot be a compound";
    if (const char *fault = find_shape_fault(def.shape)) return fault;
    if (!(def.mass > 0)) return "its mass must be above 0";
    if (!is_usable(def.pose)) return "it needs a rotation, and a position within 100 km";
    if (index == 0) return nullptr;
    if (!is_usable({def.frame_in_parent, def.pivot}) || !is_usable({def.frame_in_child, def.pivot}))
        return "its joint needs two frames, and a pivot within 100 km";
    const JointLimits &limits = def.limits;
    bool ordered = limits.kind == JOINT_HINGE
                       ? limits.low <= limits.high && std::isfinite(limits.high - limits.low)
                       : limits.swing_y >= 0 && limits.swing_z >= 0 && limits.twist >= 0;
    return ordered ? nullptr : "its joint's range cannot be negative";
}

const char *find_definition_fault(const ConstraintDef &def) {
    const Quat none = {{0, 0, 0, 1}};
    if (!is_usable({none, def.point}) ||
        (def.kind == CONSTRAINT_ROPE && !is_usable({none, def.other_point})))
        return "a constraint's points must be within 100 km";
    if (def.kind == CONSTRAINT_HINGE && !std::isnormal(from_c(def.axis).length_squared()))
        return "a hinge needs an axis";
    if (def.kind == CONSTRAINT_ROPE && !(def.length >= 0))
        return "a rope's length cannot be negative";
    return def.strength >= 0 ? nullptr : "a constraint's strength cannot be negative";
}

} // namespace gore
