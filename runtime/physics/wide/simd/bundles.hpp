// Runs a partition's bundles in order, and fills the table of kernels.
#pragma once

#include "physics/wide/simd/capsules.hpp"
#include "physics/wide/simd/contacts.hpp"
#include "physics/wide/simd/joints.hpp"

namespace gore::WIDE {

template <typename Bundle> Range<Bundle> bundles_of(const Bundles &bundles) {
    auto *first = static_cast<Bundle *>(bundles.memory);
    return {first, first + bundles.count};
}

template <typename Bundle, typename Item>
void fill_bundles(const BundleLayout<Item> &layout, Item *padding) {
    Item *const *item = layout.lane_items.items;
    for (Bundle &bundle : bundles_of<Bundle>(layout)) {
        for (int lane = 0; lane < LANES; lane++) bundle.set_lane(lane, *item++, padding);
        bundle.begin();
    }
}

template <typename Bundle> void warm_start_bundles(Partition &partition, const Bundles &bundles) {
    for (Bundle &bundle : bundles_of<Bundle>(bundles)) {
        bundle.pairs.select_lanes(&partition.discard, ~IslandSet(0));
        bundle.warm_start();
    }
}

template <typename Bundle>
Unconverged iterate_bundles(Partition &partition, const Bundles &bundles, IslandSet active) {
    Residuals residuals;
    for (Bundle &bundle : bundles_of<Bundle>(bundles)) {
        if (!(bundle.pairs.islands & active)) continue;
        bundle.pairs.select_lanes(&partition.discard, active);
        partition.next_batch.advance();
        residuals.add(bundle.pairs, bundle.iterate());
    }
    return {islands_in(residuals.above_tolerance), islands_in(residuals.impacted)};
}

template <typename Bundle>
IslandSet project_bundles(Partition &partition, const Bundles &bundles, IslandSet active) {
    Mask unconverged{};
    for (Bundle &bundle : bundles_of<Bundle>(bundles)) {
        if (!(bundle.pairs.islands & active)) continue;
        bundle.pairs.select_lanes(&partition.discard, active);
        unconverged |= bundle.pairs.island & (bundle.project() >= bundle.pairs.position_tolerance);
    }
    return islands_in(unconverged);
}

inline void fill(Partition &partition) {
    fill_bundles<RollingBundle>(partition.rollings, &partition.padding_contact);
    fill_bundles<JointBundle>(partition.joints, &partition.padding);
    fill_bundles<ContactBundle>(partition.contacts, &partition.padding_contact);
}

inline void warm_start(Partition &partition) {
    warm_start_bundles<RollingBundle>(partition, partition.rollings);
    warm_start_bundles<JointBundle>(partition, partition.joints);
    warm_start_bundles<ContactBundle>(partition, partition.contacts);
}

inline Unconverged iterate_joints(Partition &partition, IslandSet active) {
    Unconverged rolling = iterate_bundles<RollingBundle>(partition, partition.rollings, active);
    return rolling | iterate_bundles<JointBundle>(partition, partition.joints, active);
}

inline Unconverged iterate_contacts(Partition &partition, IslandSet active) {
    return iterate_bundles<ContactBundle>(partition, partition.contacts, active);
}

inline void store_impulses(Partition &partition) {
    for (auto &bundle : bundles_of<RollingBundle>(partition.rollings)) bundle.store_impulses();
    for (auto &bundle : bundles_of<JointBundle>(partition.joints)) bundle.store_impulses();
    for (auto &bundle : bundles_of<ContactBundle>(partition.contacts)) bundle.store_impulses();
}

inline IslandSet project(Partition &partition, IslandSet active) {
    IslandSet joints = project_bundles<JointBundle>(partition, partition.joints, active);
    return joints | project_bundles<ContactBundle>(partition, partition.contacts, active);
}

constexpr Kernels kernels = {
    LANES,  sizeof(JointBundle), sizeof(ContactBundle), sizeof(RollingBundle), find_near_links,
    fill,   warm_start,          iterate_joints,        iterate_contacts,      store_impulses,
    project};

} // namespace gore::WIDE
