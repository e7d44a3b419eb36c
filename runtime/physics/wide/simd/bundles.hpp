// Runs a batch's bundles in order, and fills the table of kernels.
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
void begin_bundles(const Batch &batch, const BundleLayout<Item> &layout, Item *padding) {
    Item *const *item = layout.lane_items.items;
    for (Bundle &bundle : bundles_of<Bundle>(layout)) {
        for (int lane = 0; lane < LANES; lane++) bundle.set_lane(lane, *item++, padding);
        bundle.begin(batch);
    }
}

template <typename Bundle> void warm_start(const Batch &batch, const Bundles &bundles) {
    for (Bundle &bundle : bundles_of<Bundle>(bundles)) {
        bundle.pairs.select_lanes(batch, ~IslandSet(0));
        bundle.warm_start();
    }
}

template <typename Bundle>
Unconverged iterate_bundles(const Batch &batch, const Bundles &bundles, IslandSet active) {
    Residuals residuals;
    for (Bundle &bundle : bundles_of<Bundle>(bundles)) {
        if (!(bundle.pairs.islands & active)) continue;
        bundle.pairs.select_lanes(batch, active);
        residuals.add(bundle.pairs, bundle.iterate());
    }
    return {islands_in(residuals.above_tolerance), islands_in(residuals.impacted)};
}

template <typename Bundle>
IslandSet project_bundles(const Batch &batch, const Bundles &bundles, IslandSet active) {
    Mask unconverged{};
    for (Bundle &bundle : bundles_of<Bundle>(bundles)) {
        if (!(bundle.pairs.islands & active)) continue;
        bundle.pairs.select_lanes(batch, active);
        unconverged |= bundle.pairs.island & (bundle.project() >= bundle.pairs.position_tolerance);
    }
    return islands_in(unconverged);
}

inline void begin(const Batch &batch) {
    begin_bundles<RollingBundle>(batch, batch.rollings, batch.padding_contact);
    begin_bundles<JointBundle>(batch, batch.joints, batch.padding);
    begin_bundles<ContactBundle>(batch, batch.contacts, batch.padding_contact);
    warm_start<RollingBundle>(batch, batch.rollings);
    warm_start<JointBundle>(batch, batch.joints);
    warm_start<ContactBundle>(batch, batch.contacts);
}

inline Unconverged iterate_joints(const Batch &batch, IslandSet active) {
    Unconverged rolling = iterate_bundles<RollingBundle>(batch, batch.rollings, active);
    return rolling | iterate_bundles<JointBundle>(batch, batch.joints, active);
}

inline Unconverged iterate_contacts(const Batch &batch, IslandSet active) {
    return iterate_bundles<ContactBundle>(batch, batch.contacts, active);
}

inline void store_impulses(const Batch &batch) {
    for (auto &bundle : bundles_of<RollingBundle>(batch.rollings)) bundle.store_impulses(batch);
    for (auto &bundle : bundles_of<JointBundle>(batch.joints)) bundle.store_impulses(batch);
    for (auto &bundle : bundles_of<ContactBundle>(batch.contacts)) bundle.store_impulses(batch);
}

inline IslandSet project(const Batch &batch, IslandSet active) {
    IslandSet joints = project_bundles<JointBundle>(batch, batch.joints, active);
    return joints | project_bundles<ContactBundle>(batch, batch.contacts, active);
}

constexpr Kernels kernels = {
    LANES, sizeof(JointBundle), sizeof(ContactBundle), sizeof(RollingBundle), find_near_links,
    begin, iterate_joints,      iterate_contacts,      store_impulses,        project};

} // namespace gore::WIDE
