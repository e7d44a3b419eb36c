// Two links that touch, or may within this step.
#pragma once

#include "physics/assembly.hpp"

namespace gore {

struct Contact {
    enum Kind : uint8_t {
        SOLID,
        IGNORED, ///< They pass through each other until they have parted.
        ESCAPE,  ///< With the plane that a buried link is leaving by.
    };

    Link *a, *b;       ///< `a` is awake. Once the step is over, either may be gone.
    uint64_t b_id;     ///< What the next step knows `b` by.
    Vector in_a, in_b; ///< On each core, in its link's frame.
    Vector normal;     ///< From b towards a.
    float distance;    ///< When the step began.
    Kind kind;
    bool wakes = false; ///< `b` is frozen, and must not stay so.
    /// The impulses on `a`: along the normal, and across it.
    float pressure = 0;
    Vector friction{0, 0, 0};
    /// The speed at which they must part, in this step and the next.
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
