// A contact point between two links that touch, or may within this step (a speculative contact).
#pragma once

#include "physics/wide/dynamics/aggregate.hpp"

namespace gore {

struct Contact {
    enum Kind : uint8_t {
        SOLID,
        IGNORED, ///< They pass through each other until they have separated.
        EXIT,    ///< With an embedded link's exit plane.
    };

    Link *a, *b;       ///< `a` is awake. Once the step is over, either may be gone.
    uint64_t b_id;     ///< Identifies `b` in the next step, for the warm start.
    Vector in_a, in_b; ///< On each core, in its link's frame.
    Vector normal;     ///< From b towards a.
    float distance;    ///< When the step began.
    Kind kind;
    bool wakes = false; ///< `b` is asleep, and must wake.
    /// The accumulated impulses on `a`, in N·s.
    float normal_impulse = 0;
    Vector friction_impulse{0, 0, 0};
    /// Restitution: the speed at which they must separate, in this step and in the next.
    float bounce = 0, next_bounce = 0;
    float closing_speed = 0; ///< Before the step was solved.

    bool is_ignored() const {
        return kind == IGNORED;
    }
    float slop() const {
        return b->owner->is_level() ? a->slop() : std::min(a->slop(), b->slop());
    }
    /// A moving platform turns its surface under the link.
    Vector normal_after_step() const {
        if (!b->owner->is_level() || !b->owner->awake) return normal;
        return rotate(b->pose.rotation * b->previous.rotation.inverse(), normal);
    }
};

} // namespace gore
