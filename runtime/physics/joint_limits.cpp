#include "physics/joint.hpp"

namespace gore {
namespace {

constexpr float MIN_SWING_RADIANS = 0.02f;
/// Twist has no meaning for a limb that points straight back; this bounds its rate near there.
constexpr float MIN_TWIST_DIVISOR = 0.2f;

/// The swing is a rotation vector in the parent's YZ plane, which must stay inside an ellipse.
void add_swing(TurnLimits &result, const JointLimits &limits, const btQuaternion &parent,
               const Vector &limb) {
    Vector x(1, 0, 0), about = direction_or(x.cross(limb), {0, 1, 0});
    float sine = x.cross(limb).length(), angle = std::atan2(sine, limb.x());
    float y = std::max(limits.swing_y, MIN_SWING_RADIANS);
    float z = std::max(limits.swing_z, MIN_SWING_RADIANS);
    float edge = 1 / Vector(0, about.y() / y, about.z() / z).length();
    Vector outward = Vector(0, about.y() / (y * y), about.z() / (z * z)).normalized();
    float radial = outward.dot(about), sideways = outward.dot(x.cross(about));
    float stretch = std::max(angle / std::max(sine, MIN_TWIST_DIVISOR), 1.0f);
    Vector axis = about * radial + limb.cross(about) * (sideways * stretch);
    result.add(rotate(parent, axis), (edge - angle) * radial);
}

TurnLimits measure_cone(const JointLimits &limits, const btQuaternion &child,
                        const btQuaternion &parent) {
    btQuaternion turn = parent.inverse() * child;
    Vector limb = rotate(turn, {1, 0, 0});
    float twist = btNormalizeAngle(2 * std::atan2(turn.x(), turn.w()));
    Vector axis =
        rotate(parent, limb + Vector(1, 0, 0)) / std::max(1 + limb.x(), MIN_TWIST_DIVISOR);
    TurnLimits result;
    add_swing(result, limits, parent, limb);
    if (limits.twist >= SIMD_PI) return result;
    if (axis.fuzzyZero()) axis = rotate(child, {1, 0, 0});
    result.add(axis, limits.twist - twist);
    result.add(-axis, limits.twist + twist);
    return result;
}

} // namespace

TurnLimits measure_hinge_axis(const btQuaternion &child, const btQuaternion &parent) {
    Vector axis = rotate(parent.inverse() * child, {0, 0, 1});
    Vector tilt = direction_or({-axis.y(), axis.x(), 0}, {1, 0, 0}) *
                  std::atan2(std::sqrt(axis.x() * axis.x() + axis.y() * axis.y()), axis.z());
    TurnLimits result;
    for (int i = 0; i < 2; i++) result.add(rotate(parent, unit_axis(i)), -tilt[i], true);
    return result;
}

TurnLimits measure_weld(const btQuaternion &child, const btQuaternion &parent) {
    Vector error = rotation_vector(child * parent.inverse());
    TurnLimits result;
    for (int i = 0; i < 3; i++) result.add(unit_axis(i), -error[i], true);
    return result;
}

TurnLimits measure_limits(const JointLimits &limits, const btQuaternion &child,
                          const btQuaternion &parent) {
    if (limits.kind == JOINT_CONE) return measure_cone(limits, child, parent);
    btQuaternion turn = parent.inverse() * child;
    float half_range = (limits.high - limits.low) / 2;
    float bend = btNormalizeAngle(2 * std::atan2(turn.z(), turn.w()) - limits.low - half_range);
    Vector axis = rotate(parent, {0, 0, 1});
    TurnLimits result = measure_hinge_axis(child, parent);
    if (half_range >= SIMD_PI) return result;
    result.add(axis, half_range - bend);
    result.add(-axis, half_range + bend);
    return result;
}

} // namespace gore
