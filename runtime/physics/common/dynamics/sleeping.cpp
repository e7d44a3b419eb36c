// Sleeping: islands that have come to rest leave the simulation until something disturbs them.
//
// The test uses positions and not velocities, which are noisy in a jointed body. Time is cut into
// windows of WINDOW_STEPS. An aggregate is still if none of its links moved further than a
// threshold in a whole window, and that movement is not growing. An island sleeps when all its
// members are still and something static or asleep supports it.
//
// A sleeping aggregate acts as static. Aggregates wake one at a time, and not by islands, so a shot
// into a heap wakes only what it disturbs. A contact with an awake link wakes a sleeper if:
//
//   - the link is about to hit it hard (contact_generation.cpp, before the solver);
//   - the link pushed it, from below or from the side, hard enough to have moved it; or
//   - it lies or leans on the link, and the link has moved.
#include "physics/common/stages.hpp"

namespace gore {
namespace {

/// A body must be still for STILL_WINDOWS windows of this many steps before it sleeps: 0.25 s.
constexpr int WINDOW_STEPS = 15;
/// How far a human's link may move in one window and still count as at rest. The threshold grows
/// for a body that has been settling for long, so that nothing twitches for ever.
constexpr float STILL_METRES = 0.006f, STILL_GROWTH_PER_SECOND = 0.006f, MAX_STILL_METRES = 0.03f;
/// The threshold scales with size, down to this share of a human's.
constexpr float MIN_STILL_SIZE = 0.2f;
/// Movement that grows from one window to the next is the start of a topple, unless it is under
/// this share of the threshold.
constexpr float NOISE_SHARE = 0.05f;
/// A swinging body is nearly still at each end of its swing, so it needs more still windows.
constexpr int STILL_WINDOWS = 1, HANGING_STILL_WINDOWS = 4;
/// A human whose centre moves faster than this, in metres a second, is not settling.
constexpr float MAX_SETTLING_SPEED = 1;
/// Joint friction rises with `settling_seconds`. For a body whose centre is still sinking (m/s),
/// that clock runs at a lower rate: stiff joints would slow its fall, or leave it kneeling. The
/// rate grows with size, as a giant's fall is long enough already.
constexpr float SINKING_SPEED = 0.015f, SINKING_SETTLING_RATE = 0.2f;

/// A ragdoll whose centre stays within this distance for this long is still, whatever its limbs do.
constexpr float STATIONARY_METRES = 0.03f, STATIONARY_SECONDS = 3;

/// A push wakes a sleeper at this share of the force that its friction can resist on level ground.
/// It is under 1 because one push is shared by several contacts.
constexpr float WAKING_FORCE_SHARE = 0.3f;
/// A link that has moved this many inner radii wakes the sleepers that it bears, or at most this
/// far.
constexpr float WAKING_MOVEMENT_RADII = 0.2f, MAX_WAKING_MOVEMENT_METRES = 0.01f;

/// A link bears a ragdoll where their normal is within 60 degrees of the vertical.
constexpr float BEARING_COSINE = 0.5f;

/// How far a link has moved from a pose: its centre, plus its rotation at half its radius.
float movement_since(const Link &link, const Pose &start) {
    float half_angle = (link.pose.rotation * start.rotation.inverse()).axis().length();
    return link.pose.position.distance(start.position) + half_angle * link.outer_radius;
}

float movement_in_window(const Aggregate &aggregate) {
    float furthest = 0;
    for (const Link &link : aggregate.links)
        furthest = std::max(furthest, movement_since(link, link.window_start));
    return furthest;
}

/// Measured against the moving platform that it is on, if any.
Vector center_velocity(const Physics &world, const Aggregate &aggregate) {
    Vector velocity = zero_vector();
    for (const Link &link : aggregate.links) velocity += link.velocity.linear * link.mass;
    velocity = velocity / aggregate.mass;
    for (const Contact &contact : world.contacts_of(aggregate)) {
        if (contact.normal_impulse == 0 || !contact.on_moving_level) continue;
        velocity -= contact.b->velocity_at(contact.a->pose.position - contact.b->pose.position);
        break;
    }
    return velocity;
}

/// Advances or resets `settling_seconds`.
void update_settling(const Physics &world, Aggregate &aggregate) {
    Vector velocity = center_velocity(world, aggregate) / std::sqrt(aggregate.size);
    bool sinking = -velocity.dot(world.up) > SINKING_SPEED;
    float rate = sinking ? SINKING_SETTLING_RATE * std::max(aggregate.size, 1.0f) : 1;
    aggregate.sleep.settling_seconds += std::min(rate, 1.0f) * STEP;
    if (velocity.length() > MAX_SETTLING_SPEED || aggregate.is_embedded()) {
        aggregate.sleep.settling_seconds = 0;
        aggregate.has_slumped = false;
    }
}

/// Whether a ragdoll has gone nowhere for so long that what still moves must be a wedged limb.
bool is_stationary(const Physics &world, Aggregate &aggregate) {
    if (!aggregate.is_ragdoll || aggregate.constraints || world.gravity.is_zero()) return false;
    SleepState &sleep = aggregate.sleep;
    Vector center = zero_vector();
    for (const Link &link : aggregate.links) center += link.pose.position * link.mass;
    center = center / aggregate.mass;
    sleep.stationary_seconds += STEP;
    if (center.distance(sleep.stationary_at) > STATIONARY_METRES * std::max(aggregate.size, 1.0f)) {
        sleep.stationary_at = center;
        sleep.stationary_seconds = 0;
    }
    return sleep.stationary_seconds > STATIONARY_SECONDS;
}

/// Advances the aggregate's sleep test by a step, and returns whether it has been still for long
/// enough.
bool update_sleep_test(const Physics &world, Aggregate &aggregate) {
    SleepState &sleep = aggregate.sleep;
    update_settling(world, aggregate);
    bool window_ends = ++sleep.window_steps >= WINDOW_STEPS;
    float size = std::max(aggregate.size, MIN_STILL_SIZE);
    float movement = window_ends || sleep.still_windows > 0 ? movement_in_window(aggregate) : 0;
    float threshold =
        std::min(STILL_METRES + STILL_GROWTH_PER_SECOND * sleep.settling_seconds, MAX_STILL_METRES);
    if (movement > threshold * size) sleep.still_windows = 0;
    if (window_ends) {
        float noise = NOISE_SHARE * threshold * std::min(size, 1.0f);
        bool slowing = movement <= std::max(sleep.last_movement, noise);
        if (movement <= threshold * size && (slowing || sleep.still_windows > 0))
            sleep.still_windows++;
        sleep.last_movement = movement;
        sleep.window_steps = 0;
        for (Link &link : aggregate.links) link.window_start = link.pose;
    }
    return is_stationary(world, aggregate) ||
           sleep.still_windows >= (aggregate.constraints ? HANGING_STILL_WINDOWS : STILL_WINDOWS);
}

/// Whether the contact is with a sleeper that is not underneath the link.
bool may_bear_sleeper(const Physics &world, const Contact &contact) {
    const Aggregate &other = *contact.b->owner;
    return !other.awake && !other.is_level() && !contact.is_ignored() &&
           contact.normal.dot(world.up) <= SUPPORT_COSINE;
}

/// Marks the contacts with sleepers that the link has pushed, or moved from under. Its movement is
/// measured from when it began to bear one, even across its own sleeps, so small moves add up.
void mark_disturbed_sleepers(const Physics &world, Link &link) {
    Pose start = link.bears_sleeper ? link.bearing_start : link.previous;
    bool has_moved =
        movement_since(link, start) >
        std::min(WAKING_MOVEMENT_RADII * link.inner_radius, MAX_WAKING_MOVEMENT_METRES);
    link.bears_sleeper = false;
    link.bearing_start = start;
    for (Contact &contact : world.contacts_of(link)) {
        if (!may_bear_sleeper(world, contact)) continue;
        const Aggregate &sleeper = *contact.b->owner;
        float resisted = sleeper.friction * sleeper.mass * world.gravity.length() * STEP;
        // A prop may lean on the side of a link, but a ragdoll only depends on what is under it.
        bool bears = contact.distance < link.contact_gap &&
                     (!sleeper.is_ragdoll || -contact.normal.dot(world.up) > BEARING_COSINE);
        contact.wakes =
            (bears && has_moved) || contact.normal_impulse > WAKING_FORCE_SHARE * resisted;
        link.owner->wakes_sleeper |= contact.wakes;
        link.bears_sleeper |= bears && !contact.wakes;
    }
}

void restart_sleep_test(Aggregate &aggregate) {
    aggregate.sleep = SleepState{};
    for (Link &link : aggregate.links) link.window_start = link.pose;
}

} // namespace

void wake(Physics &world, Aggregate &aggregate) {
    if (aggregate.awake || aggregate.motion == MOTION_STATIC) return;
    aggregate.awake = true;
    aggregate.previous_awake = world.last_awake;
    aggregate.next = nullptr;
    (world.last_awake ? world.last_awake->next : world.first_awake) = &aggregate;
    world.last_awake = &aggregate;
    world.awake_ragdolls += aggregate.is_ragdoll;
    for (Link &link : aggregate.links) set_movable(link, !aggregate.is_level());
    // Joints stay as stiff as they had become, or a corpse would slump whenever it was brushed.
    float settling_seconds = aggregate.sleep.settling_seconds;
    restart_sleep_test(aggregate);
    aggregate.sleep.settling_seconds = settling_seconds;
}

void disturb(Physics &world, Aggregate &aggregate) {
    if (aggregate.is_level()) return;
    wake(world, aggregate);
    restart_sleep_test(aggregate);
}

void wake_touching(Physics &world, const Aggregate &aggregate) {
    auto is_touched = [&](const Link &link) {
        return std::any_of(aggregate.links.first, aggregate.links.last, [&](const Link &own) {
            float travel = own.velocity.linear.length() * STEP + own.margin;
            return link.aabb.overlaps(own.aabb) &&
                   links_are_within(world, link, own, link.contact_gap + travel);
        });
    };
    Worker &worker = *world.workers.first;
    worker.neighbours.count = 0;
    add_neighbours(world, worker, aggregate, {&world.prop_tree, &world.ragdoll_tree},
                   [](const Aggregate &other) { return !other.awake; });
    for (Aggregate *other : worker.neighbours)
        if (std::any_of(other->links.first, other->links.last, is_touched)) {
            disturb(world, *other);
            other->has_slumped = false;
        }
}

void put_to_sleep(Physics &world, Aggregate &aggregate) {
    if (!aggregate.awake) return;
    aggregate.awake = false;
    aggregate.has_history = false;
    aggregate.has_slumped = true;
    aggregate.collided_step = 0; // Even if it wakes at once, its old contacts are void.
    (aggregate.previous_awake ? aggregate.previous_awake->next : world.first_awake) =
        aggregate.next;
    (aggregate.next ? aggregate.next->previous_awake : world.last_awake) = aggregate.previous_awake;
    world.awake_ragdolls -= aggregate.is_ragdoll;
    for (Link &link : aggregate.links) {
        link.previous = link.pose;
        link.velocity = {};
        set_movable(link, false);
    }
}

void update_sleep_state(const Physics &world, Aggregate &aggregate) {
    bool still = update_sleep_test(world, aggregate), supported = aggregate.is_mirror;
    auto note_support = [&](const Link &support) {
        if (support.is_movable()) return;
        supported = true;
        if (support.owner->awake) still = false; // A kinematic body that is moving.
    };
    if (still) {
        for (const Contact &contact : world.contacts_of(aggregate))
            if (contact.normal_impulse > 0) note_support(*contact.b);
        for (ConstraintEnd *end = aggregate.constraints; end; end = end->next)
            note_support(*end->constraint->other(*end).link);
    }
    aggregate.sleep.is_still = still;
    aggregate.sleep.is_supported = supported;
    for (Link &link : aggregate.links) {
        if (aggregate.touches_sleeper) {
            mark_disturbed_sleepers(world, link);
        } else {
            link.bears_sleeper = false;
        }
    }
}

void mark_if_at_rest(const Physics &world, Aggregate &island) {
    bool still = true, supported = world.gravity.is_zero();
    for_each_member(island, [&](const Aggregate &member) {
        still = still && member.sleep.is_still;
        supported = supported || member.sleep.is_supported;
    });
    if (still && supported)
        for_each_member(island, [](Aggregate &member) { member.must_sleep = true; });
}

void wake_marked(Physics &world, Aggregate &aggregate) {
    if (!aggregate.wakes_sleeper) return;
    aggregate.wakes_sleeper = false;
    for (Contact &contact : world.contacts_of(aggregate)) {
        if (contact.wakes) wake(world, *contact.b->owner);
        contact.wakes = false;
    }
}

} // namespace gore
