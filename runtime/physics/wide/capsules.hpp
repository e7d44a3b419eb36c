// The wide part of the narrowphase: one link against a bundle of others, as moving capsules.
#pragma once

#include "physics/wide/pairs.hpp"

namespace gore::WIDE {

struct Capsules {
    Vectors low, high, center, half_axis;
    Vectors travel, swing; ///< In this step: of the centre, and of one end against it.
    Floats radius, gap;

    /// A box stands as the ball round it.
    static LANEWISE Capsules from(const Link *const *links) {
        Vectors half_axis = GATHER(links[lane]->convex.half_axis).v;
        return {GATHER(links[lane]->extent.low).v,
                GATHER(links[lane]->extent.high).v,
                GATHER(links[lane]->convex.center).v,
                half_axis,
                GATHER(links[lane]->solving.linear).v * all(STEP),
                cross(GATHER(links[lane]->solving.angular).v, half_axis) * all(STEP),
                EACH(links[lane]->reach - links[lane]->shape.half_length),
                EACH(links[lane]->contact_gap())};
    }

    LANEWISE Mask overlap(const Extent &extent) const {
        return (low.x <= extent.high.x()) & (low.y <= extent.high.y()) &
               (low.z <= extent.high.z()) & (high.x >= extent.low.x()) &
               (high.y >= extent.low.y()) & (high.z >= extent.low.z());
    }

    static LANEWISE Floats ratio(Floats top, Floats bottom) {
        return bottom > 0 ? clamp(top / bottom, all(-1), all(1)) : all(0);
    }

    /// As `nearest_between_segments`: from each lane's nearest point to the other core's.
    LANEWISE Vectors span_to(const Vectors &other_center, const Vectors &other_half) const {
        Vectors offset = center - other_center, across = cross(other_half, half_axis);
        Floats s = ratio(dot(cross(offset, half_axis), across), dot(across, across));
        Floats t = ratio(dot(half_axis, other_half * s - offset), dot(half_axis, half_axis));
        Vectors own = offset + half_axis * t;
        return other_half * ratio(dot(other_half, own), dot(other_half, other_half)) - own;
    }

    /// False where a plane keeps the two apart for the whole step.
    LANEWISE Mask may_touch(const Link &link) const {
        Vectors other_half = all(link.convex.half_axis);
        Vectors span = span_to(all(link.convex.center), other_half);
        Vectors other_swing = cross(all(link.solving.angular), other_half) * all(STEP);
        // Every term is a length times the span's.
        Floats closing = most(dot(span, travel - all(link.solving.linear) * all(STEP)), all(0)) +
                         magnitude(dot(span, swing)) + magnitude(dot(span, other_swing));
        Floats near =
            radius + (link.reach - link.shape.half_length) + least(gap, all(link.contact_gap()));
        Floats squared = dot(span, span);
        return squared <= near * root(squared) + closing;
    }
};

inline void find_near_links(const Assembly &assembly, const Assembly &other, LinkSet *near) {
    int count = assembly.link_count(), other_count = other.link_count();
    bool is_self = &assembly == &other;
    LinkSet wanted = 0;
    for (int i = 0; i < count; i++) {
        near[i] = 0;
        wanted |= LinkSet(assembly.links.first[i].extent.overlaps(other.extent)) << i;
    }
    for (int first = 0; wanted && first < other_count; first += LANES) {
        const Link *links[LANES];
        for (int lane = 0; lane < LANES; lane++)
            links[lane] = other.links.first + std::min(first + lane, other_count - 1);
        Capsules capsules = Capsules::from(links);
        LinkSet seated = first_links(std::min(other_count - first, LANES)) << first;
        for (LinkSet left = wanted; left; left &= left - 1) {
            int i = __builtin_ctzll(left);
            const Link &link = assembly.links.first[i];
            LinkSet found = seated & LinkSet(lanes_of(capsules.overlap(link.extent))) << first;
            // A link meets the earlier ones of its own ragdoll, but not its parent.
            if (is_self && link.parent) found &= ~(LinkSet(1) << (link.parent - other.links.first));
            if (is_self) found &= first_links(i);
            if (found) near[i] |= found & LinkSet(lanes_of(capsules.may_touch(link))) << first;
        }
    }
}

} // namespace gore::WIDE
