// The midphase: tests one link against a bundle of others, as moving capsules, to find the pairs
// that need a manifold.
#pragma once

#include "physics/wide/simd/pairs.hpp"

namespace gore::WIDE {

struct Boxes {
    Vectors low, high;

    static LANEWISE Boxes from(const Link *const *links) {
        auto [low, high] = GATHER_EIGHT(links[lane]->aabb);
        return {low.v, high.v};
    }

    LANEWISE Mask overlap(const Aabb &aabb) const {
        Vectors below = splat(aabb.low) - high, above = low - splat(aabb.high);
        return maximum(maximum(maximum(below.x, above.x), maximum(below.y, above.y)),
                       maximum(below.z, above.z)) <= 0;
    }
};

struct Capsules {
    Vectors center, half_axis;
    Vectors travel, swing; ///< In this step: of the centre, and of one end against it.
    Floats radius, inner_radius, gap;

    /// A box is taken as its bounding sphere.
    static LANEWISE Capsules from(const Link *const *links) {
        auto [center, half_axis] = GATHER_EIGHT(links[lane]->convex.center);
        auto [linear, angular] = GATHER_EIGHT(links[lane]->velocity);
        Vectors4 sizes = GATHER(links[lane]->outer_radius);
        return {center.v,
                half_axis.v,
                linear.v * splat(STEP),
                cross(angular.v, half_axis.v) * splat(STEP),
                sizes.v.x - sizes.v.z,
                sizes.v.y,
                sizes.w};
    }

    static LANEWISE Floats ratio(Floats top, Floats bottom) {
        return bottom > 0 ? clamp(top / bottom, splat(-1), splat(1)) : splat(0);
    }

    /// As `nearest_between_segments`: from each lane's nearest point to the other core's.
    LANEWISE Vectors span_to(const Vectors &other_center, const Vectors &other_half) const {
        Vectors offset = center - other_center, across = cross(other_half, half_axis);
        Floats s = ratio(dot(cross(offset, half_axis), across), dot(across, across));
        Floats t = ratio(dot(half_axis, other_half * s - offset), dot(half_axis, half_axis));
        Vectors own = offset + half_axis * t;
        return other_half * ratio(dot(other_half, own), dot(other_half, other_half)) - own;
    }

    LANEWISE Mask is_entangled(const Link &link, const Vectors &span) const {
        Floats other = splat(link.inner_radius);
        Floats apart = inner_radius + other - ENTANGLED_RADII * minimum(inner_radius, other);
        return dot(span, span) < apart * apart;
    }

    /// False where the line between the nearest points is a separating axis for the whole step.
    LANEWISE Mask may_touch(const Link &link, const Vectors &span) const {
        Vectors other_half = splat(link.convex.half_axis);

        Vectors other_swing = cross(splat(link.velocity.angular), other_half) * splat(STEP);
        // Each term is scaled by the span's length, which saves normalising it.
        Floats closing =
            maximum(dot(span, travel - splat(link.velocity.linear) * splat(STEP)), splat(0)) +
            absolute(dot(span, swing)) + absolute(dot(span, other_swing));
        Floats near =
            radius + (link.outer_radius - link.half_length) + minimum(gap, splat(link.contact_gap));
        Floats squared = dot(span, span);
        return squared <= near * square_root(squared) + closing;
    }
};

inline void find_near_links(const Aggregate &aggregate, const Aggregate &other, LinkSet *near) {
    int count = aggregate.link_count(), other_count = other.link_count();
    bool is_self = &aggregate == &other;
    bool may_be_entangled = !is_self && aggregate.has_been_low_detail && other.has_been_low_detail;
    LinkSet wanted = 0;
    for (int i = 0; i < count; i++) {
        near[i] = 0;
        wanted |= LinkSet(aggregate.links.first[i].aabb.overlaps(other.aabb)) << i;
    }
    for (int first = 0; wanted && first < other_count; first += LANES) {
        const Link *links[LANES];
        for (int lane = 0; lane < LANES; lane++)
            links[lane] = other.links.first + std::min(first + lane, other_count - 1);
        LinkSet in_bundle = first_links(std::min(other_count - first, LANES)) << first;

        // Boxes first. Neither loop branches on a result, so several links are in flight at once.
        Boxes boxes = Boxes::from(links);
        LinkSet boxed[RAGDOLL_MAX_LINKS], candidates = 0;
        for (LinkSet left = wanted; left; left &= left - 1) {
            int i = __builtin_ctzll(left);
            const Link &link = aggregate.links.first[i];
            LinkSet found = in_bundle & LinkSet(lane_bits(boxes.overlap(link.aabb))) << first;
            // A link meets the earlier ones of its own ragdoll, but not its parent.
            if (is_self && link.parent) found &= ~(LinkSet(1) << (link.parent - other.links.first));
            if (is_self) found &= first_links(i);
            boxed[i] = found;
            candidates |= LinkSet(found != 0) << i;
        }
        if (!candidates) continue;

        Capsules capsules = Capsules::from(links);
        unsigned entangled = 0;
        for (LinkSet left = candidates; left; left &= left - 1) {
            int i = __builtin_ctzll(left);
            const Link &link = aggregate.links.first[i];
            Vectors span =
                capsules.span_to(splat(link.convex.center), splat(link.convex.half_axis));
            if (may_be_entangled) entangled |= lane_bits(capsules.is_entangled(link, span));
            near[i] |= boxed[i] & LinkSet(lane_bits(capsules.may_touch(link, span))) << first;
        }
        if (entangled) {
            std::fill_n(near, count, 0);
            return;
        }
    }
}

} // namespace gore::WIDE
