// A contact point between two links that touch, or may within this step (a speculative contact).
#pragma once

#include "physics/common/dynamics/aggregate.hpp"

namespace gore {

struct Contact {
    enum Kind : uint8_t {
        SOLID,
        IGNORED, ///< They pass through each other until they have separated.
        EXIT,    ///< With an embedded link's exit plane.
    };

    Link *a, *b;       ///< `a` is awake. Once the step is over, either may be gone.
    uint64_t b_id;     ///< Identifies `b` in the next step, for the warm start.
    float next_bounce; ///< The next step's `bounce`.
    Kind kind;
    bool wakes;              ///< `b` is asleep, and must wake.
    bool on_moving_level;    ///< `b` is a kinematic body that moves in this step.
    Vector in_a, in_b;       ///< On each core, in its link's frame.
    Vector normal;           ///< From b towards a.
    Vector friction_impulse; ///< Accumulated, on `a`, in N·s.

    // The kernels load these four at once.
    float normal_impulse; ///< Accumulated, on `a`, in N·s.
    float distance;       ///< When the step began.
    float bounce;         ///< Restitution: the speed at which they must separate.
    float slop;           ///< The overlap that projection leaves alone.

    // And these four.
    float radius_a, radius_b;
    float friction;      ///< The pair's coefficient.
    float closing_speed; ///< Before the step was solved.

    bool is_ignored() const {
        return kind == IGNORED;
    }
    /// A moving platform turns its surface under the link.
    Vector normal_after_step() const {
        if (!on_moving_level) return normal;
        return rotate(b->pose.rotation * b->previous.rotation.inverse(), normal);
    }
};

} // namespace gore
