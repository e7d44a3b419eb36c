// How far each lane's joint is from its limits, by swing-twist decomposition of the child's joint
// frame within the parent's.
#pragma once

#include "physics/wide/simd/pairs.hpp"

namespace gore::WIDE {

/// Twist has no meaning for a limb that points straight back; this bounds its rate near there.
constexpr float MIN_TWIST_DIVISOR = 0.2f;

/// One angular limit. Turning the child about `axis` changes the limited angle at a unit rate.
struct Limit {
    Vectors axis;
    Floats ahead, behind; ///< Radians left, turning the child each way; negative past the limit.

    LANEWISE Floats violation() const {
        return -minimum(ahead, behind);
    }
};

/// A cone has its swing, an unused row, and its twist. A hinge has two locked axes, and its bend.
struct Limits {
    Limit items[3];
    Axes frame; ///< The joint's, on the parent.
};

struct JointRanges {
    Vectors4 in_parent, in_child;
    Mask is_hinge;
    Floats swing_y, swing_z, middle, half_range;

    LANEWISE void begin(Link *const *links) {
        in_parent = GATHER(links[lane]->joint.in_parent.rotation);
        in_child = GATHER(links[lane]->joint.in_child.rotation);
        is_hinge = EACH(links[lane]->joint.kind == JOINT_HINGE) > 0;
        Vectors4 ranges = GATHER(links[lane]->joint.swing_y);
        swing_y = ranges.v.x;
        swing_z = ranges.v.y;
        middle = ranges.v.z;
        half_range = ranges.w;
    }

    /// The swing is a rotation vector in the parent's YZ plane, `about` times `angle`, which must
    /// stay inside an ellipse with the two half-ranges as its radii. The limit acts along the
    /// ellipse's normal.
    LANEWISE Limit swing(const Vectors &limb, const Vectors &about, Floats sine,
                         Floats angle) const {
        // The ellipse's radius in this direction, and its normal there.
        Floats y = about.y / swing_y, z = about.z / swing_z,
               radius = 1 / square_root(y * y + z * z);
        y /= swing_y;
        z /= swing_z;
        Floats scale = 1 / square_root(y * y + z * z);
        Floats radial = (y * about.y + z * about.z) * scale;
        Floats sideways = (z * about.y - y * about.z) * scale;
        // A sideways rotation moves the rotation vector by angle / sin(angle) times as much.
        Floats stretch = maximum(angle / maximum(sine, splat(MIN_TWIST_DIVISOR)), splat(1));
        return {about * radial + cross(limb, about) * (sideways * stretch),
                (radius - angle) * radial, splat(UNLIMITED_RADIANS)};
    }

    /// A cone's twist, or a hinge's bend.
    LANEWISE Limit twist_or_bend(const Vectors4 &relative, const Vectors &limb) const {
        Floats sine = is_hinge ? relative.v.z : relative.v.x;
        Floats angle =
            2 * arc_tangent(relative.w < 0 ? -sine : sine, absolute(relative.w)) - middle;
        angle = angle > SIMD_PI ? angle - SIMD_2_PI : angle < -SIMD_PI ? angle + SIMD_2_PI : angle;
        // Twist changes with rotation about the bisector of X and the limb, over 1 + cos(swing).
        Vectors axis = Vectors{limb.x + 1, limb.y, limb.z} *
                       (1 / maximum(1 + limb.x, splat(MIN_TWIST_DIVISOR)));
        axis = select(dot(axis, axis) < 1e-12f, limb, axis);
        return {select(is_hinge, {splat(0), splat(0), splat(1)}, axis), half_range - angle,
                half_range + angle};
    }

    LANEWISE Limits measure(const Vectors4 &child, const Vectors4 &parent) const {
        Vectors4 frame = parent * in_parent, relative = inverse(frame) * (child * in_child);
        Axes child_axes = axes_of(relative);
        const Vectors &limb = child_axes.x, &hinge_axis = child_axes.z;
        // What has tilted: a cone's limb from X, or a hinge's axis from Z.
        Floats u = is_hinge ? -hinge_axis.y : -limb.z, v = is_hinge ? hinge_axis.x : limb.y;
        Floats sine = square_root(u * u + v * v),
               angle = arc_tangent(sine, is_hinge ? hinge_axis.z : limb.x);
        Mask tilted = sine > 1e-10f;
        u = tilted ? u / sine : splat(1);
        v = tilted ? v / sine : splat(0);

        Limit cone = swing(limb, {splat(0), u, v}, sine, angle),
              last = twist_or_bend(relative, limb);
        Axes axes = axes_of(frame);
        Floats open = splat(UNLIMITED_RADIANS);
        return {{{select(is_hinge, axes.x, axes * cone.axis), is_hinge ? -u * angle : cone.ahead,
                  is_hinge ? u * angle : open},
                 {axes.y, is_hinge ? -v * angle : open, is_hinge ? v * angle : open},
                 {axes * last.axis, last.ahead, last.behind}},
                axes};
    }
};

} // namespace gore::WIDE
