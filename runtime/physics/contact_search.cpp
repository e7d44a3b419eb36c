// Finds an assembly's contacts ahead of time: a contact across a gap lets the gap close, and no
// more. That stops tunnelling without Bullet's CCD, which tears jointed bodies apart.
#include "physics/simulation.hpp"

#include <functional>

namespace gore {
namespace {

/// Links that meet for the first time with more overlap than this many slops were made that way.
constexpr float BORN_OVERLAP_SLOPS = 3;
/// A link passes through an assembly that it would pin down, if it is this many times heavier: the
/// solver would squeeze that into the floor.
constexpr float CRUSHING_MASS_RATIO = 40;
/// A knock wakes a frozen assembly of equal mass at this speed (m/s), and a lighter one sooner.
constexpr float WAKING_SPEED = 1.2f, MAX_WAKING_MASS_RATIO = 8;
constexpr float MIN_BOUNCE_SPEED = 1; ///< Metres a second.
constexpr float SAME_NORMAL_COSINE = 0.9f;
constexpr float SUPPORT_COSINE = 0.1f; ///< A normal that points further up than this bears weight.

/// A link that stays deep in the level for this long will not come out by its own contacts.
constexpr int STUCK_STEPS = 4;

constexpr int MAX_INHERITED = 64; ///< Of one link's contacts.

struct Search {
    const Simulation &simulation;
    Worker &worker;
    bool has_history;
    Range<Contact> known; ///< The current link's contacts in the last step.
    uint64_t inherited;   ///< A bit for each of those whose impulses have been taken over.
};

Range<Contact> old_contacts_of(const Simulation &simulation, const Link &link) {
    if (!link.owner->has_history) return {};
    return simulation.old_contacts.slice(link.old_contacts.first, link.old_contacts.count);
}

const Contact *find_pair(Range<Contact> contacts, const Link &other) {
    for (const Contact &contact : contacts)
        if (contact.b_id == other.id) return &contact;
    return nullptr;
}

float closing_speed(const Link &a, const Link &b, const Touch &touch) {
    return touch.normal.dot(b.velocity_at(touch.on_b - b.pose.position) -
                            a.velocity_at(touch.on_a - a.pose.position));
}

/// Takes over the impulses of the last step's contact at the same place.
void inherit(Search &search, Contact &contact) {
    int best = -1, count = std::min(int(search.known.last - search.known.first), MAX_INHERITED);
    float least = contact.a->reach * contact.a->reach / 4;
    for (int i = 0; i < count; i++) {
        const Contact &old = search.known.first[i];
        if (old.b_id != contact.b_id || old.normal.dot(contact.normal) < SAME_NORMAL_COSINE)
            continue;
        if (old.in_a.distance2(contact.in_a) >= least) continue;
        least = old.in_a.distance2(contact.in_a);
        best = i;
    }
    if (best < 0) return;
    const Contact &old = search.known.first[best];
    contact.bounce = old.next_bounce;
    if (search.inherited >> best & 1U) return;
    search.inherited |= uint64_t(1) << best;
    contact.pressure = old.pressure;
    contact.friction = old.friction;
}

void add_contact(Search &search, Link &a, Link &b, const Touch &touch, Contact::Kind kind,
                 bool wakes = false) {
    List<Contact> &found = search.worker.contacts;
    if (!found.reserve(search.simulation.allocator, found.count + 1)) return;
    Contact &contact = found.items[found.count++];
    contact = {&a,
               &b,
               b.id,
               a.pose.to_local(touch.on_a),
               b.pose.to_local(touch.on_b),
               touch.normal,
               touch.distance,
               kind,
               wakes};
    if (!contact.is_ignored()) inherit(search, contact);
    float restitution = std::max(a.owner->restitution, b.owner->restitution);
    if (restitution > 0 && !a.owner->is_ragdoll && !b.owner->is_ragdoll && contact.bounce == 0) {
        float speed = closing_speed(a, b, touch);
        if (speed > MIN_BOUNCE_SPEED && speed * STEP > touch.distance)
            contact.next_bounce = restitution * speed;
    }
}

bool should_ignore(const Search &search, const Link &a, const Link &b, const Touch &nearest) {
    const Simulation &simulation = search.simulation;
    float a_above = nearest.normal.dot(simulation.up);
    if (a_above > SUPPORT_COSINE && a.mass > CRUSHING_MASS_RATIO * b.owner->mass) return true;
    if (-a_above > SUPPORT_COSINE && b.mass > CRUSHING_MASS_RATIO * a.owner->mass) return true;
    if (nearest.distance >= 0) return false;
    const Contact *old = find_pair(search.known, b);
    if (!old && a.owner != b.owner) old = find_pair(old_contacts_of(simulation, b), a);
    if (old) return old->is_ignored();
    bool is_new =
        !search.has_history || !b.owner->has_history || (a.owner->was_cheap && b.owner->was_cheap);
    return is_new && a.owner->is_ragdoll && b.owner->is_ragdoll &&
           nearest.distance < -BORN_OVERLAP_SLOPS * std::min(a.slop(), b.slop());
}

/// Whether `a` knocks the frozen `b`, is pushed against it, or has woken underneath it.
bool should_wake(const Search &search, const Link &a, const Link &b, const Touch &touch) {
    float speed = closing_speed(a, b, touch);
    if (touch.distance > std::max(speed, 0.0f) * STEP + a.slop() + b.slop()) return false;
    bool rests_on_b = touch.normal.dot(search.simulation.up) > SUPPORT_COSINE;
    if (!rests_on_b && (!search.has_history || a.owner->pushed || a.owner->constraints))
        return true;
    float falling = std::max(-touch.normal.dot(search.simulation.gravity), 0.0f) * STEP;
    float ratio = std::min(a.owner->mass / b.owner->mass, MAX_WAKING_MASS_RATIO);
    return (speed - falling) * ratio > WAKING_SPEED;
}

void collide_links(Search &search, Link &a, Link &b) {
    if (constraint_parts(a, b)) return;
    Vector travel = (a.body.getLinearVelocity() - b.body.getLinearVelocity()) * STEP;
    float gap = std::min(a.contact_gap(), b.contact_gap());
    Patch patch = find_swept_patch(a.convex, b.convex, travel, gap);
    auto may_close = [&](const Touch &touch) {
        return touch.distance < gap + std::max(closing_speed(a, b, touch), 0.0f) * STEP;
    };
    patch.count =
        int(std::remove_if(patch.touches, patch.touches + patch.count, std::not_fn(may_close)) -
            patch.touches);
    if (patch.count == 0) return;
    if (should_ignore(search, a, b, patch.nearest())) {
        add_contact(search, a, b, patch.nearest(), Contact::IGNORED);
        return;
    }
    for (int i = 0; i < patch.count; i++)
        add_contact(search, a, b, patch.touches[i], Contact::SOLID,
                    !b.owner->awake && should_wake(search, a, b, patch.touches[i]));
}

/// Whether the contacts between two dynamic assemblies, or within one, are for `a` to find.
bool is_partner(const Simulation &simulation, const Assembly &a, const Assembly &b) {
    if (b.is_level() || (a.is_cheap && b.is_cheap && b.awake)) return false;
    return b.collided_step != simulation.step || b.turn >= a.turn;
}

/// The worker's `near_links` get a row for the assembly itself, and then one for each neighbour.
bool find_near_links(const Search &search, const Assembly &assembly, Range<Assembly *> neighbours) {
    const Simulation &simulation = search.simulation;
    List<LinkSet> &near = search.worker.near_links;
    int count = assembly.link_count(), rows = 1 + int(neighbours.last - neighbours.first);
    if (!near.reserve(simulation.allocator, rows * count)) return false;
    for (int row = 0; row < rows; row++) {
        const Assembly &other = row == 0 ? assembly : *neighbours.first[row - 1];
        if (is_partner(simulation, assembly, other) && (row > 0 || assembly.is_jointed())) {
            simulation.kernels->find_near_links(assembly, other, near.items + row * count);
        } else {
            std::fill_n(near.items + row * count, count, 0);
        }
    }
    return true;
}

void collide_with_near_links(Search &search, Link &link, Range<Assembly *> neighbours) {
    Assembly &owner = *link.owner;
    const LinkSet *near = search.worker.near_links.items + (&link - owner.links.first);
    auto collide = [&](const Assembly &other) {
        for (LinkSet left = *near; left; left &= left - 1)
            collide_links(search, link, other.links.first[__builtin_ctzll(left)]);
    };
    collide(owner);
    for (const Assembly *neighbour : neighbours) {
        near += owner.link_count();
        collide(*neighbour);
    }
}

/// Moves the worker's contacts to the simulation's list. Their place there depends on the threads,
/// so nothing may walk that list but by an assembly's run.
void publish(Simulation &simulation, const List<Contact> &found, Assembly &assembly) {
    List<Contact> &contacts = simulation.contacts;
    bool fits = false;
    {
        Locked locked(simulation);
        fits = contacts.reserve(simulation.host_allocator, contacts.count + found.count);
        assembly.contacts = {contacts.count, fits ? found.count : 0};
        std::copy_n(found.items, assembly.contacts.count, contacts.end());
        contacts.count += assembly.contacts.count;
    }
    for (Link &link : assembly.links) {
        link.contacts.first += assembly.contacts.first;
        if (!fits) link.contacts = {};
    }
}

void summarise(const List<Contact> &found, Assembly &assembly) {
    bool deep = false;
    assembly.touches_another = assembly.touches_loose = false;
    for (const Contact &contact : found) {
        const Assembly &other = *contact.b->owner;
        if (contact.is_ignored() || &other == &assembly) continue;
        assembly.touches_another = true;
        assembly.touches_loose = assembly.touches_loose || !other.is_level();
        deep = deep || (other.is_level() && contact.a->is_deep(contact.distance));
    }
    assembly.deep_steps = deep ? std::min(assembly.deep_steps + 1, STUCK_STEPS) : 0;
}

} // namespace

void find_contacts(Simulation &simulation, Worker &worker, Assembly &assembly) {
    Range<Assembly *> neighbours = find_neighbours(simulation, worker, assembly);
    Search search{simulation, worker, assembly.has_history, {}, 0};
    if (!search.has_history || assembly.deep_steps >= STUCK_STEPS)
        plan_escape(assembly, neighbours);
    bool has_near_links = find_near_links(search, assembly, neighbours);
    worker.contacts.count = 0;
    for (Link &link : assembly.links) {
        search.known = old_contacts_of(simulation, link);
        search.inherited = 0;
        int first = worker.contacts.count;
        if (has_near_links) collide_with_near_links(search, link, neighbours);
        for (const LevelTouch &level : find_level_touches(simulation, worker, link, neighbours))
            add_contact(search, link, *level.body, level.touch,
                        level.is_escape ? Contact::ESCAPE : Contact::SOLID);
        link.contacts = {first, worker.contacts.count - first};
    }
    summarise(worker.contacts, assembly);
    publish(simulation, worker.contacts, assembly);
}

} // namespace gore
