// Contact generation for one awake aggregate.
//
//   1. Broadphase    The trees give the neighbours: aggregates whose swept boxes overlap its own.
//   2. Midphase      The back end rejects most pairs of links.
//   3. Narrowphase   It gives a manifold for each that is left; level_contacts.cpp does the level.
//   4. Matching      A point takes the impulses of the nearest point of the last step.
//
// Contacts are speculative: one is made for any gap that could close within the step, and the
// solver lets that gap close and no more. This stops tunnelling without time-of-impact stepping,
// which tears jointed bodies apart.
#include "physics/common/stages.hpp"

#include <functional>
#include <utility>

namespace gore {
namespace {

/// Links that meet for the first time with more overlap than this many slops were created
/// overlapping. They ignore each other until they have separated.
constexpr float INITIAL_OVERLAP_SLOPS = 3;
/// A link passes through an aggregate that it would pin down, if it is this many times heavier: the
/// solver would squeeze that into the floor.
constexpr float CRUSHING_MASS_RATIO = 40;
/// A collision wakes a sleeping aggregate of equal mass at this speed (m/s), and a lighter one
/// sooner.
constexpr float WAKING_SPEED = 1.2f, MAX_WAKING_MASS_RATIO = 8;
constexpr float MIN_BOUNCE_SPEED = 1; ///< Slower collisions (m/s) are inelastic.
/// A contact whose normal has turned further since the last step is a new contact.
constexpr float SAME_NORMAL_COSINE = 0.9f;

/// Points of a compound that are nearer to each other than this many outer radii are one.
constexpr float SAME_PLACE_RADII = 0.15f;

/// A link that stays deep in the level for this long will not come out by its own contacts.
constexpr int STUCK_STEPS = 4;

constexpr int MAX_MATCHED = 64; ///< Of one link's contacts.
constexpr int MAX_ADVANCES = 4; ///< Steps of conservative advancement.
/// A box is advanced until it is this near. Further off, the gap to a face's plane would stop a
/// large one at an edge that it is going to clear.
constexpr float BOX_NEAR_METRES = 0.02f;

struct Search {
    const Physics &world;
    Worker &worker;
    bool has_history;
    Range<Contact> old_contacts; ///< The current link's contacts in the last step.
    uint64_t matched;            ///< A bit for each of those whose impulses have been taken over.
};

Range<Contact> old_contacts_of(const Physics &world, const Link &link) {
    if (!link.owner->has_history) return {};
    const FoundRange &range = link.old_contacts;
    return world.workers.first[range.worker].old_contacts.slice(range.first, range.count);
}

const Contact *find_pair(Range<Contact> contacts, const Link &other) {
    for (const Contact &contact : contacts)
        if (contact.b_id == other.id) return &contact;
    return nullptr;
}

float closing_speed(const Link &a, const Link &b, const ManifoldPoint &contact_point) {
    return contact_point.normal.dot(b.velocity_at(contact_point.on_b - b.pose.position) -
                                    a.velocity_at(contact_point.on_a - a.pose.position));
}

/// Contact matching, for the warm start: finds the last step's nearest point between the same
/// links, within half the link's radius. Each old point gives its impulses to one new point only.
void match_old_contact(Search &search, Contact &contact) {
    int best = -1, count = std::min(search.old_contacts.size(), MAX_MATCHED);
    float least = contact.a->outer_radius * contact.a->outer_radius / 4;
    for (int i = 0; i < count; i++) {
        const Contact &old = search.old_contacts.first[i];
        if (old.b_id != contact.b_id || old.normal.dot(contact.normal) < SAME_NORMAL_COSINE)
            continue;
        if (old.in_a.distance_squared(contact.in_a) >= least) continue;
        least = old.in_a.distance_squared(contact.in_a);
        best = i;
    }
    if (best < 0) return;
    const Contact &old = search.old_contacts.first[best];
    contact.bounce = old.next_bounce;
    if (search.matched >> best & 1U) return;
    search.matched |= uint64_t(1) << best;
    contact.normal_impulse = old.normal_impulse;
    contact.friction_impulse = old.friction_impulse;
}

void add_contact(Search &search, Link &a, Link &b, const ManifoldPoint &contact_point,
                 Contact::Kind kind, bool wakes = false) {
    List<Contact> &found = search.worker.contacts;
    if (!found.reserve(search.world.allocator, found.count + 1)) return;
    Contact &contact = found.items[found.count++];
    const Aggregate &other = *b.owner;
    contact.a = &a;
    contact.b = &b;
    contact.b_id = b.id;
    contact.kind = kind;
    contact.wakes = wakes;
    contact.on_moving_level = other.is_level() && other.awake;
    contact.in_a = a.pose.to_local(contact_point.on_a);
    contact.in_b = b.pose.to_local(contact_point.on_b);
    contact.normal = contact_point.normal;
    contact.distance = contact_point.distance;
    contact.slop = other.is_level() ? a.slop() : std::min(a.slop(), b.slop());
    contact.radius_a = a.convex.radius;
    contact.radius_b = b.convex.radius;
    contact.friction = std::sqrt(a.owner->friction * other.friction);
    contact.friction_impulse = zero_vector();
    contact.normal_impulse = contact.bounce = contact.next_bounce = contact.closing_speed = 0;
    if (!contact.is_ignored()) match_old_contact(search, contact);
    // A speculative contact only closes the gap in this step, so the bounce comes in the next.
    float restitution = std::max(a.owner->restitution, b.owner->restitution);
    if (restitution > 0 && !a.owner->is_ragdoll && !b.owner->is_ragdoll && contact.bounce == 0) {
        float speed = closing_speed(a, b, contact_point);
        if (speed > MIN_BOUNCE_SPEED && speed * STEP > contact_point.distance)
            contact.next_bounce = restitution * speed;
    }
}

/// Whether two dynamic links pass through each other: one would crush the other, or they were
/// created overlapping and still are.
bool should_ignore(const Search &search, const Link &a, const Link &b,
                   const ManifoldPoint &nearest) {
    const Physics &world = search.world;
    float a_above = nearest.normal.dot(world.up);
    if (a_above > SUPPORT_COSINE && a.mass > CRUSHING_MASS_RATIO * b.owner->mass) return true;
    if (-a_above > SUPPORT_COSINE && b.mass > CRUSHING_MASS_RATIO * a.owner->mass) return true;
    if (nearest.distance >= 0) return false;
    const Contact *old = find_pair(search.old_contacts, b);
    if (!old && a.owner != b.owner) old = find_pair(old_contacts_of(world, b), a);
    if (old) return old->is_ignored();
    bool is_new = !search.has_history || !b.owner->has_history ||
                  (a.owner->has_been_low_detail && b.owner->has_been_low_detail);
    // A hollow compound, such as a helmet that has just come off, could never be pushed clear.
    auto may_be_tangled = [](const Link &link) {
        return link.owner->is_ragdoll || link.owner->boxes.size() > 0;
    };
    return is_new && may_be_tangled(a) && may_be_tangled(b) &&
           nearest.distance < -INITIAL_OVERLAP_SLOPS * std::min(a.slop(), b.slop());
}

/// Whether `a` is about to hit the sleeping `b` hard enough to wake it.
bool should_wake(const Search &search, const Link &a, const Link &b,
                 const ManifoldPoint &contact_point) {
    float speed = closing_speed(a, b, contact_point);
    if (contact_point.distance > std::max(speed, 0.0f) * STEP + a.slop() + b.slop()) return false;
    float falling = std::max(-contact_point.normal.dot(search.world.gravity), 0.0f) * STEP;
    float ratio = std::min(a.owner->mass / b.owner->mass, MAX_WAKING_MASS_RATIO);
    return (speed - falling) * ratio > WAKING_SPEED;
}

/// Keeps the nearest points of all pairs of the two links' shapes, no two of them close together.
Manifold find_compound_manifold(const Physics &world, const Link &a, const Link &b,
                                const Vector &travel, float gap) {
    Manifold merged;
    float same_place = SAME_PLACE_RADII * std::min(a.outer_radius, b.outer_radius);
    auto keep = [&](const ManifoldPoint &point) {
        ManifoldPoint *end = merged.points + merged.count;
        ManifoldPoint *rival = std::find_if(merged.points, end, [&](const ManifoldPoint &kept) {
            return kept.on_a.distance(point.on_a) < same_place;
        });
        if (rival == end && merged.count < Manifold::CAPACITY) return merged.add(point);
        if (rival == end)
            rival = std::max_element(merged.points, end, [](const auto &one, const auto &other) {
                return one.distance < other.distance;
            });
        if (point.distance < rival->distance) *rival = point;
    };
    for_each_child(a, [&](const Convex &of_a) {
        Aabb reach = of_a.aabb().swept(travel).grown(gap + a.margin + b.margin);
        if (!reach.overlaps(b.convex.aabb())) return;
        for_each_child(b, [&](const Convex &of_b) {
            if (!reach.overlaps(of_b.aabb())) return;
            Manifold manifold = find_swept_manifold(world, of_a, of_b, travel, gap);
            std::for_each_n(manifold.points, manifold.count, keep);
        });
    });
    return merged;
}

/// The narrowphase for two dynamic links.
void collide_links(Search &search, Link &a, Link &b) {
    if (is_collision_disabled(a, b)) return;
    Vector travel = (a.velocity.linear - b.velocity.linear) * STEP;
    float gap = std::min(a.contact_gap, b.contact_gap);
    Manifold manifold = a.owner->boxes.size() + b.owner->boxes.size() > 0
                            ? find_compound_manifold(search.world, a, b, travel, gap)
                            : find_swept_manifold(search.world, a.convex, b.convex, travel, gap);
    auto may_close = [&](const ManifoldPoint &contact_point) {
        return contact_point.distance <
               gap + std::max(closing_speed(a, b, contact_point), 0.0f) * STEP;
    };
    manifold.count = int(
        std::remove_if(manifold.points, manifold.points + manifold.count, std::not_fn(may_close)) -
        manifold.points);
    if (manifold.count == 0) return;
    if (should_ignore(search, a, b, manifold.nearest())) {
        add_contact(search, a, b, manifold.nearest(), Contact::IGNORED);
        return;
    }
    for (int i = 0; i < manifold.count; i++)
        add_contact(search, a, b, manifold.points[i], Contact::SOLID,
                    !b.owner->awake && should_wake(search, a, b, manifold.points[i]));
}

/// Whether `a` is the one to find its contacts with `b`. Both are dynamic, and may be the same.
bool owns_pair(const Physics &world, const Aggregate &a, const Aggregate &b) {
    if (a.is_low_detail && b.is_low_detail && b.awake) return false;
    return b.collided_step != world.step || b.order >= a.order;
}

/// Keeps those of `others` that have a link near one of the aggregate's, and gives the worker's
/// `near_links` a row for each.
Range<Aggregate *> find_near_links(const Search &search, const Aggregate &aggregate,
                                   Range<Aggregate *> others) {
    const Physics &world = search.world;
    Worker &worker = search.worker;
    int count = aggregate.link_count();
    // Two that have a contact must share an island, so neither is kept without room to say so.
    if (!worker.near_links.reserve(world.allocator, others.size() * count) ||
        !worker.partners.reserve(world.allocator, worker.partners.count + others.size()))
        return {};
    Range<Aggregate *> kept{others.first, others.first};
    for (Aggregate *other : others) {
        LinkSet *row = worker.near_links.items + kept.size() * count;
        world.find_near_links(aggregate, *other, row);
        if (std::any_of(row, row + count, [](LinkSet near) { return near != 0; }))
            *kept.last++ = other;
    }
    return kept;
}

void collide_with_near_links(Search &search, Link &link, Range<Aggregate *> others) {
    const Range<Link> &links = link.owner->links;
    int place = int(&link - links.first);
    for (const Aggregate *other : others) {
        for (LinkSet left = search.worker.near_links.items[place]; left; left &= left - 1)
            collide_links(search, link, other->links.first[__builtin_ctzll(left)]);
        place += links.size();
    }
}

/// Notes what the aggregate touches, and for how long it has been deep in the level.
void summarise(const Physics &world, Worker &worker, Aggregate &aggregate) {
    bool deep = false;
    aggregate.touches_another = aggregate.touches_sleeper = false;
    aggregate.touches_moving_level = aggregate.touches_receiver = false;
    aggregate.partners = {aggregate.contacts.worker, worker.partners.count, 0};
    for (const Contact &contact : world.contacts_of(aggregate)) {
        Aggregate &other = *contact.b->owner;
        if (contact.is_ignored() || &other == &aggregate) continue;
        aggregate.touches_another = true;
        Range<Aggregate *> known = world.partners_of(aggregate);
        if (!other.is_level() && std::find(known.first, known.last, &other) == known.last) {
            worker.partners.items[worker.partners.count++] = &other;
            aggregate.partners.count++;
        }
        aggregate.touches_sleeper |= !other.is_level() && !other.awake;
        aggregate.touches_moving_level |= contact.on_moving_level;
        aggregate.touches_receiver |= other.is_receiver();
        aggregate.wakes_sleeper |= contact.wakes;
        deep = deep || (other.is_level() && contact.a->is_deep(contact.distance));
    }
    aggregate.deep_steps = deep ? std::min(aggregate.deep_steps + 1, STUCK_STEPS) : 0;
}

} // namespace

Manifold find_swept_manifold(const Physics &world, const Convex &a, const Convex &b,
                             const Vector &travel, float near) {
    if (a.kind == Convex::BOX) near = std::min(near, BOX_NEAR_METRES);
    Manifold manifold = world.find_manifold(a, b);
    // Conservative advancement (Mirtich): moving by distance / closing speed along the nearest
    // normal cannot pass through a convex shape.
    float fraction = 0;
    Vector center = a.center;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        const ManifoldPoint &nearest = manifold.nearest();
        float closing = -nearest.normal.dot(travel);
        if (nearest.distance <= near || closing * (1 - fraction) <= nearest.distance) break;
        float advance = (nearest.distance - near / 2) / closing;
        fraction += advance;
        center += travel * advance;
        Convex moved = a;
        moved.center = center;
        manifold = world.find_manifold(moved, b);
    }
    if (fraction == 0) return manifold;
    // Keep the points that are closing, and measure them from the start of the step again.
    int count = std::exchange(manifold.count, 0);
    for (int i = 0; i < count; i++) {
        ManifoldPoint contact_point = manifold.points[i];
        float closing = -contact_point.normal.dot(travel);
        contact_point.on_a -= travel * fraction;
        contact_point.distance += closing * fraction;
        if (closing > 0) manifold.add(contact_point);
    }
    return manifold;
}

bool links_are_within(const Physics &world, const Link &a, const Link &b, float distance) {
    Aabb region = a.aabb.grown(std::max(distance, 0.0f));
    bool within = false;
    if (region.overlaps(b.aabb))
        for_each_convex(b, region, [&](const Convex &convex) {
            for_each_child(a, [&](const Convex &own) {
                within = within || world.find_manifold(own, convex).nearest().distance < distance;
            });
        });
    return within;
}

void find_contacts(Physics &world, Worker &worker, Aggregate &aggregate) {
    List<Aggregate *> &found = worker.neighbours;
    found.count = 0;
    add_neighbours(world, worker, aggregate, {&world.level_tree},
                   [](const Aggregate &) { return true; });
    int level_count = found.count;
    if (aggregate.is_jointed() && owns_pair(world, aggregate, aggregate))
        found.push(world.allocator, &aggregate);
    add_neighbours(world, worker, aggregate, {&world.prop_tree, &world.ragdoll_tree},
                   [&](const Aggregate &other) { return owns_pair(world, aggregate, other); });
    Range<Aggregate *> level = found.slice(0, level_count);
    Range<Aggregate *> others = found.slice(level_count, found.count - level_count);

    Search search{world, worker, aggregate.has_history, {}, 0};
    if (!search.has_history || aggregate.deep_steps >= STUCK_STEPS)
        plan_depenetration(world, aggregate, level);
    others = find_near_links(search, aggregate, others);
    int index = int(&worker - world.workers.first), start = worker.contacts.count;
    for (Link &link : aggregate.links) {
        search.old_contacts = old_contacts_of(world, link);
        search.matched = 0;
        int first = worker.contacts.count;
        collide_with_near_links(search, link, others);
        for (const LevelPoint &point : find_level_points(world, worker, link, level))
            add_contact(search, link, *point.body, point.contact_point,
                        point.is_exit ? Contact::EXIT : Contact::SOLID);
        link.contacts = {index, first, worker.contacts.count - first};
    }
    aggregate.contacts = {index, start, worker.contacts.count - start};
    summarise(world, worker, aggregate);
}

} // namespace gore
