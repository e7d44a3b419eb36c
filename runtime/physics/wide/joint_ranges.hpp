// How far each lane's joint is from its limits.
#pragma once

#include "physics/wide/pairs.hpp"

namespace gore::WIDE {

/// Twist has no meaning for a limb that points straight back; this bounds its rate near there.
constexpr float MIN_TWIST_DIVISOR = 0.2f;

struct Limit {
    Vectors axis;
    Floats ahead, behind; ///< Radians left, turning the child each way; negative past the limit.

    LANEWISE Floats past() const {
        return -least(ahead, behind);
    }
};

/// A cone has its swing, nothing, and its twist. A hinge has two locks, and its bend.
struct Limits {
    Limit items[3];
    Axes frame; ///< The joint's, on the parent.
};

struct JointRanges {
    Quads in_parent, in_child;
    Mask is_hinge;
    Floats swing_y, swing_z, middle, half_range;

    LANEWISE void begin(Link *const *links) {
        in_parent = GATHER(links[lane]->joint.in_parent.rotation);
        in_child = GATHER(links[lane]->joint.in_child.rotation);
        is_hinge = EACH(links[lane]->joint.kind == JOINT_HINGE) > 0;
        swing_y = EACH(links[lane]->joint.swing_y);
        swing_z = EACH(links[lane]->joint.swing_z);
        middle = EACH(links[lane]->joint.middle);
        half_range = EACH(links[lane]->joint.half_range);
    }

    /// The swing is a rotation vector in the parent's YZ plane, which must stay inside an ellipse.
    LANEWISE Limit swing(const Vectors &limb, const Vectors &about, Floats sine,
                         Floats angle) const {
        Floats y = about.y / swing_y, z = about.z / swing_z, edge = 1 / root(y * y + z * z);
        y /= swing_y;
        z /= swing_z;
        Floats scale = 1 / root(y * y + z * z);
        Floats radial = (y * about.y + z * about.z) * scale;
        Floats sideways = (z * about.y - y * about.z) * scale;
        Floats stretch = most(angle / most(sine, all(MIN_TWIST_DIVISOR)), all(1));
        return {about * radial + cross(limb, about) * (sideways * stretch), (edge - angle) * radial,
                all(UNLIMITED_RADIANS)};
    }

    /// A cone's twist, or a hinge's bend.
    LANEWISE Limit roll(const Quads &turn, const Vectors &limb) const {
        Floats sine = is_hinge ? turn.v.z : turn.v.x;
        Floats angle = 2 * angle_of(turn.w < 0 ? -sine : sine, magnitude(turn.w)) - middle;
        angle = angle > SIMD_PI ? angle - SIMD_2_PI : angle < -SIMD_PI ? angle + SIMD_2_PI : angle;
        Vectors axis =
            Vectors{limb.x + 1, limb.y, limb.z} * (1 / most(1 + limb.x, all(MIN_TWIST_DIVISOR)));
        axis = choose(dot(axis, axis) < 1e-12f, limb, axis);
        return {choose(is_hinge, {all(0), all(0), all(1)}, axis), half_range - angle,
                half_range + angle};
    }

    LANEWISE Limits measure(const Quads &child, const Quads &parent) const {
        Quads frame = parent * in_parent, turn = inverse(frame) * (child * in_child);
        Axes turned_axes = axes_of(turn);
        const Vectors &limb = turned_axes.x, &pin = turned_axes.z;
        // What has tilted: a cone's limb from X, or a hinge's pin from Z.
        Floats u = is_hinge ? -pin.y : -limb.z, v = is_hinge ? pin.x : limb.y;
        Floats sine = root(u * u + v * v), angle = angle_of(sine, is_hinge ? pin.z : limb.x);
        Mask tilted = sine > 1e-10f;
        u = tilted ? u / sine : all(1);
        v = tilted ? v / sine : all(0);

        Limit cone = swing(limb, {all(0), u, v}, sine, angle), last = roll(turn, limb);
        Axes axes = axes_of(frame);
        Floats open = all(UNLIMITED_RADIANS);
        return {{{choose(is_hinge, axes.x, axes * cone.axis), is_hinge ? -u * angle : cone.ahead,
                  is_hinge ? u * angle : open},
                 {axes.y, is_hinge ? -v * angle : open, is_hinge ? v * angle : open},
                 {axes * last.axis, last.ahead, last.behind}},
                axes};
    }
};

} // namespace gore::WIDE
