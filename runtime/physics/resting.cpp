// Freezing what has come to rest, and waking it again.
#include "physics/simulation.hpp"

namespace gore {
namespace {

constexpr int WATCH_STEPS = 15;
/// How far a human's link may move in one watch and still count as at rest. The allowance grows
/// for a body that has been nearly still for long, so that nothing twitches for ever.
constexpr float STILL_METRES = 0.006f, STILL_GROWTH_PER_SECOND = 0.006f, MAX_STILL_METRES = 0.03f;
constexpr float MIN_STILL_SIZE = 0.2f;
/// Movement that grows from one watch to the next is a topple, unless it is under this share
/// of a human's allowance.
constexpr float NOISE_SHARE = 0.05f;
/// A swinging body is nearly still at each end of its swing, so it is watched for longer.
constexpr int STILL_WATCHES = 1, HANGING_STILL_WATCHES = 4;
/// A human whose centre moves faster than this, in metres a second, is not calming down.
constexpr float LIVELY_SPEED = 1;
/// One that is still sinking calms at a lower rate: stiff joints would turn its fall into slow
/// motion, or leave it kneeling. The rate grows with size, as a giant's fall is long enough
/// already.
constexpr float SINKING_SPEED = 0.015f, SINKING_CALM_RATE = 0.2f;

constexpr float PARKED_METRES = 0.03f, PARKED_SECONDS = 3;

float movement_in_watch(const Assembly &assembly) {
    float most = 0;
    for (const Link &link : assembly.links) {
        btQuaternion turn = link.pose.rotation * link.watched.rotation.inverse();
        float angle = 2 * Vector(turn.x(), turn.y(), turn.z()).length();
        most = std::max(most, link.pose.position.distance(link.watched.position) +
                                  angle * link.reach / 2);
    }
    return most;
}

/// Measured against the moving platform that it is on, if any.
Vector center_velocity(const Simulation &simulation, const Assembly &assembly) {
    Vector velocity = zero_vector();
    for (const Link &link : assembly.links)
        velocity += link.body.getLinearVelocity() * (link.mass / assembly.mass);
    for (const Contact &contact : simulation.contacts_of(assembly)) {
        if (contact.pressure == 0 || contact.b->owner->motion != MOTION_KINEMATIC) continue;
        velocity -= contact.b->velocity_at(contact.a->pose.position - contact.b->pose.position);
        break;
    }
    return velocity;
}

void calm_down(const Simulation &simulation, Assembly &assembly) {
    Vector velocity = center_velocity(simulation, assembly) / std::sqrt(assembly.size);
    bool sinking = -velocity.dot(simulation.up) > SINKING_SPEED;
    float rate = sinking ? SINKING_CALM_RATE * std::max(assembly.size, 1.0f) : 1;
    assembly.rest.calm_seconds += std::min(rate, 1.0f) * STEP;
    if (velocity.length() > LIVELY_SPEED || assembly.is_buried()) assembly.rest.calm_seconds = 0;
}

/// Whether a ragdoll has gone nowhere for so long that what still moves must be a wedged limb.
bool is_parked(const Simulation &simulation, Assembly &assembly) {
    if (!assembly.is_ragdoll || assembly.constraints || simulation.gravity.isZero()) return false;
    Rest &rest = assembly.rest;
    Vector center = zero_vector();
    for (const Link &link : assembly.links)
        center += link.pose.position * (link.mass / assembly.mass);
    rest.parked_seconds += STEP;
    if (center.distance(rest.parked_at) > PARKED_METRES * std::max(assembly.size, 1.0f)) {
        rest.parked_at = center;
        rest.parked_seconds = 0;
    }
    return rest.parked_seconds > PARKED_SECONDS;
}

/// Whether the assembly has been still for long enough.
bool watch(const Simulation &simulation, Assembly &assembly) {
    Rest &rest = assembly.rest;
    calm_down(simulation, assembly);
    float size = std::max(assembly.size, MIN_STILL_SIZE), movement = movement_in_watch(assembly);
    float allowance =
        std::min(STILL_METRES + STILL_GROWTH_PER_SECOND * rest.calm_seconds, MAX_STILL_METRES);
    if (movement > allowance * size) rest.still_watches = 0;
    if (++rest.watch_steps >= WATCH_STEPS) {
        float noise = NOISE_SHARE * allowance * std::min(size, 1.0f);
        bool slowing = movement <= std::max(rest.last_movement, noise);
        if (movement <= allowance * size && (slowing || rest.still_watches > 0))
            rest.still_watches++;
        rest.last_movement = movement;
        rest.watch_steps = 0;
        for (Link &link : assembly.links) link.watched = link.pose;
    }
    return is_parked(simulation, assembly) ||
           rest.still_watches >= (assembly.constraints ? HANGING_STILL_WATCHES : STILL_WATCHES);
}

void restart_watch(Assembly &assembly) {
    assembly.rest = Rest{};
    for (Link &link : assembly.links) link.watched = link.pose;
}

} // namespace

void wake(Simulation &simulation, Assembly &assembly) {
    if (assembly.awake || assembly.motion == MOTION_STATIC) return;
    assembly.awake = true;
    assembly.previous_awake = simulation.last_awake;
    assembly.next = nullptr;
    (simulation.last_awake ? simulation.last_awake->next : simulation.first_awake) = &assembly;
    simulation.last_awake = &assembly;
    simulation.awake_ragdolls += assembly.is_ragdoll;
    // Joints stay as stiff as they had become, or a corpse would slump whenever it was brushed.
    float calm_seconds = assembly.rest.calm_seconds;
    restart_watch(assembly);
    assembly.rest.calm_seconds = calm_seconds;
}

void disturb(Simulation &simulation, Assembly &assembly) {
    if (assembly.is_level()) return;
    wake(simulation, assembly);
    restart_watch(assembly);
}

void wake_touching(Simulation &simulation, const Assembly &assembly) {
    auto touches = [&](const Link &link) {
        return std::any_of(assembly.links.first, assembly.links.last, [&](const Link &own) {
            float travel = own.body.getLinearVelocity().length() * STEP + own.margin;
            return link.extent.overlaps(own.extent) &&
                   links_are_within(link, own, link.contact_gap() + travel);
        });
    };
    for (Assembly *other : find_neighbours(simulation, *simulation.workers.first, assembly))
        if (!other->awake && !other->is_level() &&
            std::any_of(other->links.first, other->links.last, touches))
            disturb(simulation, *other);
}

void freeze(Simulation &simulation, Assembly &assembly) {
    if (!assembly.awake) return;
    assembly.awake = false;
    assembly.has_history = false;
    assembly.collided_step = 0; // However soon it wakes, it must wake what lies on it.
    (assembly.previous_awake ? assembly.previous_awake->next : simulation.first_awake) =
        assembly.next;
    (assembly.next ? assembly.next->previous_awake : simulation.last_awake) =
        assembly.previous_awake;
    simulation.awake_ragdolls -= assembly.is_ragdoll;
    for (Link &link : assembly.links) {
        link.previous = link.pose;
        link.solving = {};
        link.body.setLinearVelocity(zero_vector());
        link.body.setAngularVelocity(zero_vector());
    }
}

bool is_at_rest(const Simulation &simulation, Assembly &island) {
    bool still = true, supported = simulation.gravity.isZero();
    auto held_by = [&](const Link &holder) {
        if (holder.yields()) return;
        supported = true;
        if (holder.owner->awake) still = false;
    };
    for_each_member(island, [&](Assembly &member) {
        if (!watch(simulation, member)) still = false;
        for (const Contact &contact : simulation.contacts_of(member))
            if (contact.pressure > 0) held_by(*contact.b);
        for (ConstraintEnd *end = member.constraints; end; end = end->next)
            held_by(*end->constraint->other(*end).link);
    });
    return still && supported;
}

} // namespace gore
