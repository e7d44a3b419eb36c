// Finds an assembly's contacts ahead of time: a contact across a gap lets the gap close, and no
// more. That stops tunnelling without Bullet's CCD, which tears jointed bodies apart.
#include "physics/simulation.hpp"

#include <functional>

namespace gore {
namespace {

constexpr float GAP_OF_THICKNESS = 0.25f, MIN_GAP_METRES = 0.005f;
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

struct Search {
    Simulation &simulation;
    bool has_history;     ///< The assembly was awake in the last step.
    Range<Contact> known; ///< The current link's contacts then.
};

bool has_history(const Simulation &simulation, const Assembly &assembly) {
    return assembly.collided_step == simulation.step - 1;
}

Range<Contact> old_contacts_of(const Simulation &simulation, const Link &link) {
    if (!has_history(simulation, *link.owner)) return {};
    return simulation.old_contacts.slice(link.first_contact, link.contact_count);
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
void inherit(const Search &search, Contact &contact) {
    Contact *best = nullptr;
    float least = contact.a->reach / 2;
    for (Contact &old : search.known) {
        if (old.b_id != contact.b_id || old.normal.dot(contact.normal) < SAME_NORMAL_COSINE)
            continue;
        if (old.in_a.distance(contact.in_a) >= least) continue;
        least = old.in_a.distance(contact.in_a);
        best = &old;
    }
    if (!best) return;
    std::copy_n(best->impulses, 3, contact.impulses);
    std::fill_n(best->impulses, 3, 0.0f);
    contact.bounce = best->next_bounce;
}

void add_contact(const Search &search, Link &a, Link &b, const Touch &touch, Contact::Kind kind) {
    Contact contact{&a,
                    &b,
                    b.id,
                    a.pose.to_local(touch.on_a),
                    b.pose.to_local(touch.on_b),
                    touch.normal,
                    touch.distance,
                    {},
                    0,
                    0,
                    kind};
    if (!contact.is_ignored()) inherit(search, contact);
    float restitution = std::max(a.owner->restitution, b.owner->restitution);
    if (restitution > 0 && !a.owner->is_ragdoll && !b.owner->is_ragdoll && contact.bounce == 0) {
        float speed = closing_speed(a, b, touch);
        if (speed > MIN_BOUNCE_SPEED && speed * STEP > touch.distance)
            contact.next_bounce = restitution * speed;
    }
    search.simulation.contacts.push(search.simulation.allocator, contact);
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
    bool is_new = !search.has_history || !has_history(simulation, *b.owner) ||
                  (a.owner->was_cheap && b.owner->was_cheap);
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

void collide_links(const Search &search, Link &a, Link &b) {
    if (!a.extent.overlaps(b.extent) || constraint_parts(a, b)) return;
    Vector travel = (a.body.getLinearVelocity() - b.body.getLinearVelocity()) * STEP;
    float gap = std::min(contact_gap(a), contact_gap(b));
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
    for (int i = 0; i < patch.count; i++) {
        if (!b.owner->awake && should_wake(search, a, b, patch.touches[i]))
            wake(search.simulation, *b.owner);
        add_contact(search, a, b, patch.touches[i], Contact::SOLID);
    }
}

void collide_link(const Search &search, Link &link, Range<Assembly *> neighbours) {
    for (Link &other : Range<Link>{link.owner->links.first, &link})
        if (&other != link.parent && !link.owner->is_cheap) collide_links(search, link, other);
    for (Assembly *neighbour : neighbours) {
        if (neighbour->is_level() || neighbour->collided_step == search.simulation.step) continue;
        if (link.owner->is_cheap && neighbour->is_cheap && neighbour->awake) continue;
        if (!neighbour->extent.overlaps(link.extent)) continue;
        for (Link &other : neighbour->links) collide_links(search, link, other);
    }
    for (const LevelTouch &level : find_level_touches(search.simulation, link, neighbours))
        add_contact(search, link, *level.body, level.touch,
                    level.is_escape ? Contact::ESCAPE : Contact::SOLID);
}

} // namespace

float contact_gap(const Link &link) {
    return std::max(GAP_OF_THICKNESS * link.thickness, MIN_GAP_METRES);
}

void find_contacts(Simulation &simulation, Assembly &assembly) {
    Range<Assembly *> neighbours = find_neighbours(simulation, assembly);
    Search search{simulation, has_history(simulation, assembly), {}};
    if (!search.has_history || assembly.deep_steps >= STUCK_STEPS)
        plan_escape(assembly, neighbours);
    assembly.first_contact = simulation.contacts.count;
    for (Link &link : assembly.links) {
        search.known = old_contacts_of(simulation, link);
        link.first_contact = simulation.contacts.count;
        collide_link(search, link, neighbours);
        link.contact_count = simulation.contacts.count - link.first_contact;
    }
    assembly.contact_count = simulation.contacts.count - assembly.first_contact;
    assembly.collided_step = simulation.step;
    Range<Contact> contacts = simulation.contacts_of(assembly);
    bool deep = std::any_of(contacts.first, contacts.last, [](const Contact &contact) {
        return contact.b->owner->is_level() && contact.a->is_deep(contact.distance);
    });
    assembly.deep_steps = deep ? std::min(assembly.deep_steps + 1, STUCK_STEPS) : 0;
}

} // namespace gore
