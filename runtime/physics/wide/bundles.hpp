// Runs a batch's bundles in order, and fills the table of kernels.
#pragma once

#include "physics/wide/capsules.hpp"
#include "physics/wide/contacts.hpp"
#include "physics/wide/joints.hpp"

namespace gore::WIDE {

template <typename Bundle> Range<Bundle> bundles_of(const Bundles &bundles) {
    auto *first = static_cast<Bundle *>(bundles.memory);
    return {first, first + bundles.count};
}

template <typename Bundle, typename Item>
void begin_bundles(const Batch &batch, const Seating<Item> &seating, Item *idle) {
    Item *const *seat = seating.seats.items;
    for (Bundle &bundle : bundles_of<Bundle>(seating)) {
        for (int lane = 0; lane < LANES; lane++) bundle.seat(lane, *seat++, idle);
        bundle.begin(batch);
    }
}

template <typename Bundle> void apply_guesses(const Batch &batch, const Bundles &bundles) {
    for (Bundle &bundle : bundles_of<Bundle>(bundles)) {
        bundle.pairs.aim(batch, ~IslandSet(0));
        bundle.apply_guesses();
    }
}

template <typename Bundle>
Unsettled iterate_bundles(const Batch &batch, const Bundles &bundles, IslandSet active) {
    Errors errors;
    for (Bundle &bundle : bundles_of<Bundle>(bundles)) {
        if (!(bundle.pairs.islands & active)) continue;
        bundle.pairs.aim(batch, active);
        errors.add(bundle.pairs, bundle.iterate());
    }
    return {islands_in(errors.slight), islands_in(errors.violent)};
}

template <typename Bundle>
IslandSet project_bundles(const Batch &batch, const Bundles &bundles, IslandSet active) {
    Mask unsettled{};
    for (Bundle &bundle : bundles_of<Bundle>(bundles)) {
        if (!(bundle.pairs.islands & active)) continue;
        bundle.pairs.aim(batch, active);
        unsettled |= bundle.pairs.island & (bundle.project() >= bundle.pairs.good_enough);
    }
    return islands_in(unsettled);
}

inline void begin(const Batch &batch) {
    begin_bundles<RollingBundle>(batch, batch.rollings, batch.idle_contact);
    begin_bundles<JointBundle>(batch, batch.joints, batch.idle);
    begin_bundles<ContactBundle>(batch, batch.contacts, batch.idle_contact);
    apply_guesses<RollingBundle>(batch, batch.rollings);
    apply_guesses<JointBundle>(batch, batch.joints);
    apply_guesses<ContactBundle>(batch, batch.contacts);
}

inline Unsettled iterate_joints(const Batch &batch, IslandSet active) {
    Unsettled rolling = iterate_bundles<RollingBundle>(batch, batch.rollings, active);
    return rolling | iterate_bundles<JointBundle>(batch, batch.joints, active);
}

inline Unsettled iterate_contacts(const Batch &batch, IslandSet active) {
    return iterate_bundles<ContactBundle>(batch, batch.contacts, active);
}

inline void keep_impulses(const Batch &batch) {
    for (auto &bundle : bundles_of<RollingBundle>(batch.rollings)) bundle.keep_impulses(batch);
    for (auto &bundle : bundles_of<JointBundle>(batch.joints)) bundle.keep_impulses(batch);
    for (auto &bundle : bundles_of<ContactBundle>(batch.contacts)) bundle.keep_impulses(batch);
}

inline IslandSet project(const Batch &batch, IslandSet active) {
    IslandSet joints = project_bundles<JointBundle>(batch, batch.joints, active);
    return joints | project_bundles<ContactBundle>(batch, batch.contacts, active);
}

constexpr Kernels kernels = {
    LANES, sizeof(JointBundle), sizeof(ContactBundle), sizeof(RollingBundle), find_near_links,
    begin, iterate_joints,      iterate_contacts,      keep_impulses,         project};

} // namespace gore::WIDE
