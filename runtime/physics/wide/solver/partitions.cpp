// Sorts a batch's joints and contacts into partitions, and packs each partition into bundles.
//
// A large island is cut into slabs across its longest axis, with about equal work in each.
// Partition k takes the items whose links are in slab k, or in slabs k and k + 1. So two even
// partitions never share a link and can run at once, as can two odd ones: red-black Gauss-Seidel.
// The few items that span more slabs run afterwards on one thread. The cut depends on the poses
// alone, so the result is the same with any number of threads.
#include "physics/wide/wide_world.hpp"

#include <memory>

namespace gore {
namespace {

/// A slab has at least this many links, which is enough to fill the lanes.
constexpr int MIN_SLAB_LINKS = 150;
/// And it is at least this many of their mean outer radii wide, so that few items span three slabs.
constexpr float MIN_SLAB_WIDTH_RADII = 2;
constexpr int HISTOGRAM_BINS = 256;
constexpr size_t BUNDLE_ALIGNMENT = 64; ///< Bytes: a cache line.

template <typename Visit> void for_each_link(const Batch &batch, Visit visit) {
    for (Aggregate *member : batch.members)
        for (Link &link : member->links) visit(link);
}

/// Sets each link's `slab`, and returns how many slabs there are.
int cut_into_slabs(const Batch &batch, int link_count) {
    // Measure the island.
    Vector first = batch.members.first[0]->links.first->pose.position;
    Aabb box{first, first};
    float radii = 0;
    for_each_link(batch, [&](const Link &link) {
        box = box.joined({link.pose.position, link.pose.position});
        radii += link.outer_radius;
    });
    float min_width = MIN_SLAB_WIDTH_RADII * radii / float(link_count);
    int axis = (box.high - box.low).max_axis();
    float bin_width = std::max((box.high - box.low)[axis], min_width) / HISTOGRAM_BINS;

    // Make a histogram of the work along that axis: a link's joint, and its contacts.
    int work[HISTOGRAM_BINS] = {}, total = 0;
    for_each_link(batch, [&](Link &link) {
        float bin = (link.pose.position - box.low)[axis] / bin_width;
        link.slab = uint8_t(std::min(bin, float(HISTOGRAM_BINS - 1)));
        work[link.slab] += 1 + link.contacts.count;
        total += 1 + link.contacts.count;
    });

    // End a slab once the work so far is its share, and it is wide enough.
    int wanted = std::min(link_count / MIN_SLAB_LINKS, MAX_SLABS), slab = 0, start = 0, done = 0;
    uint8_t slab_of_bin[HISTOGRAM_BINS];
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        if (slab + 1 < wanted && done >= total / wanted * (slab + 1) &&
            float(bin - start) * bin_width >= min_width) {
            slab++;
            start = bin;
        }
        slab_of_bin[bin] = uint8_t(slab);
        done += work[bin];
    }
    for_each_link(batch, [&](Link &link) { link.slab = slab_of_bin[link.slab]; });
    return slab + 1;
}

Partition &partition_of(Batch &batch, const Link &a, const Link &b) {
    if (batch.slabs.size() == 0) return batch.serial;
    int first = a.slab, second = b.is_movable() ? b.slab : first;
    return std::abs(first - second) > 1 ? batch.serial : batch.slabs.first[std::min(first, second)];
}

void clear(Partition &partition) {
    partition.joints.items.count = partition.contacts.items.count = 0;
    partition.rollings.items.count = 0;
}

/// False if memory ran out.
bool list_items(const WideWorld &world, Batch &batch) {
    clear(batch.serial);
    for (Partition &slab : batch.slabs) clear(slab);
    const GoreAllocator *allocator = world.allocator;
    bool fits = true;
    for (Aggregate *member : batch.members) {
        for (Link &link : member->links) {
            if (Contact *support = link.rolling_contact)
                fits &=
                    partition_of(batch, link, *support->b).rollings.items.push(allocator, support);
            if (link.parent)
                fits &= partition_of(batch, link, *link.parent).joints.items.push(allocator, &link);
        }
    }
    // Contacts with what cannot move come last, so that they hold best and share cheaper bundles.
    for (bool movable : {true, false})
        for (Aggregate *member : batch.members)
            for (Contact &contact : world.contacts_of(*member))
                if (!contact.is_ignored() && contact.b->is_movable() == movable)
                    fits &= partition_of(batch, *contact.a, *contact.b)
                                .contacts.items.push(allocator, &contact);
    return fits;
}

/// An item's two links. One that is not movable orders nothing, so the other stands in for it.
std::pair<Link *, Link *> movable_links(Link *child) {
    return {child, child->parent};
}

std::pair<Link *, Link *> movable_links(Contact *contact) {
    return {contact->a, contact->b->is_movable() ? contact->b : contact->a};
}

/// List scheduling: an item goes in the first bundle with a free lane that comes after every bundle
/// that acts on one of its two links.
///
/// So no bundle writes a link twice, and each link meets its items in their original order. The
/// result is that of solving the items one by one, at any lane count and whatever else is in the
/// partition. False if memory ran out.
template <typename Item> bool pack(const WideWorld &world, BundleLayout<Item> &layout) {
    for (Item *item : layout.items) {
        auto [a, b] = movable_links(item);
        a->next_bundle = b->next_bundle = 0;
    }
    const int lanes = world.kernels->lanes;
    int count = 0, first_open = 0;
    for (Item *item : layout.items) {
        auto [a, b] = movable_links(item);
        int bundle = std::max(first_open, std::max(a->next_bundle, b->next_bundle));
        while (bundle < count && layout.used_lanes.items[bundle] == lanes) bundle++;
        if (bundle == count) {
            if (!layout.used_lanes.reserve(world.allocator, count + 1) ||
                !layout.lane_items.reserve(world.allocator, (count + 1) * lanes))
                return false;
            layout.used_lanes.items[count++] = 0;
            std::fill_n(layout.lane_items.items + bundle * lanes, lanes, nullptr);
        }
        layout.lane_items.items[bundle * lanes + layout.used_lanes.items[bundle]++] = item;
        while (first_open < count && layout.used_lanes.items[first_open] == lanes) first_open++;
        a->next_bundle = b->next_bundle = bundle + 1;
    }
    layout.count = count;
    return true;
}

/// Lays the three arrays of bundles out in one block.
bool allocate_bundles(const WideWorld &world, Partition &partition) {
    const Kernels &kernels = *world.kernels;
    size_t joints = partition.joints.count * kernels.joint_bytes;
    size_t contacts = partition.contacts.count * kernels.contact_bytes;
    size_t bytes = joints + contacts + partition.rollings.count * kernels.rolling_bytes;
    size_t room = bytes + BUNDLE_ALIGNMENT;
    if (room > INT32_MAX / 2 || !partition.memory.reserve(world.allocator, int(room))) return false;
    void *start = partition.memory.items;
    auto *memory = static_cast<char *>(std::align(BUNDLE_ALIGNMENT, bytes, start, room));
    partition.joints.memory = memory;
    partition.contacts.memory = memory + joints;
    partition.rollings.memory = memory + joints + contacts;
    return true;
}

} // namespace

void split_large_island(WideWorld &world, Batch &batch) {
    int link_count = 0;
    for (const Aggregate *member : batch.members) link_count += member->link_count();
    batch.slabs = {world.slabs, world.slabs + cut_into_slabs(batch, link_count)};
}

bool build_partitions(const WideWorld &world, Batch &batch) {
    if (!list_items(world, batch)) return false;
    for_each_partition(world, batch, [&](Partition &partition) {
        partition.fits = pack(world, partition.joints) && pack(world, partition.contacts) &&
                         pack(world, partition.rollings) && allocate_bundles(world, partition);
        if (partition.fits) world.kernels->fill(partition);
    });
    return batch.serial.fits && std::all_of(batch.slabs.first, batch.slabs.last,
                                            [](const Partition &slab) { return slab.fits; });
}

} // namespace gore
