// Freezing what has come to rest, and waking it again.
#include "physics/simulation.hpp"

namespace gore {
namespace {

constexpr int WATCH_STEPS = 15;
/// How far a human's link may move in one watch and still count as at rest. The allowance grows
/// for a body that has been nearly still for long, so that nothing twitches for ever.
constexpr float STILL_METRES = 0.006f, STILL_GROWTH_PER_SECOND = 0.006f, MAX_STILL_METRES = 0.03f;
constexpr float MIN_STILL_SIZE = 0.2f;
/// Movement that grows from one watch to the next is a topple, unless it is under this share.
constexpr float NOISE_SHARE = 0.1f;
/// A swinging body is nearly still at each end of its swing, so it is watched for longer.
constexpr int STILL_WATCHES = 1, HANGING_STILL_WATCHES = 4;
/// A human whose centre moves faster than this, in metres a second, is not calming down.
constexpr float LIVELY_SPEED = 1;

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

bool is_lively(const Assembly &assembly) {
    Vector momentum = zero_vector();
    for (const Link &link : assembly.links) momentum += link.body.getLinearVelocity() * link.mass;
    return momentum.length() > assembly.mass * LIVELY_SPEED * std::sqrt(assembly.size);
}

/// Whether the assembly has been still for long enough.
bool watch(Assembly &assembly) {
    Rest &rest = assembly.rest;
    rest.calm_seconds = is_lively(assembly) ? 0 : rest.calm_seconds + STEP;
    float allowance =
        std::min(STILL_METRES + STILL_GROWTH_PER_SECOND * rest.calm_seconds, MAX_STILL_METRES) *
        std::max(assembly.size, MIN_STILL_SIZE);
    float movement = movement_in_watch(assembly);
    if (movement > allowance) rest.still_watches = 0;
    if (++rest.watch_steps >= WATCH_STEPS) {
        bool slowing = movement <= std::max(rest.last_movement, NOISE_SHARE * allowance);
        if (movement <= allowance && (slowing || rest.still_watches > 0)) rest.still_watches++;
        rest.last_movement = movement;
        rest.watch_steps = 0;
        for (Link &link : assembly.links) link.watched = link.pose;
    }
    return rest.still_watches >= (assembly.constraints ? HANGING_STILL_WATCHES : STILL_WATCHES);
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
                   links_are_within(link, own, contact_gap(link) + travel);
        });
    };
    for (Assembly *other : find_neighbours(simulation, assembly))
        if (!other->awake && !other->is_level() &&
            std::any_of(other->links.first, other->links.last, touches))
            wake(simulation, *other);
}

void freeze(Simulation &simulation, Assembly &assembly) {
    if (!assembly.awake) return;
    assembly.awake = false;
    (assembly.previous_awake ? assembly.previous_awake->next : simulation.first_awake) =
        assembly.next;
    (assembly.next ? assembly.next->previous_awake : simulation.last_awake) =
        assembly.previous_awake;
    simulation.awake_ragdolls -= assembly.is_ragdoll;
    for (Link &link : assembly.links) {
        link.previous = link.pose;
        link.body.setLinearVelocity(zero_vector());
        link.body.setAngularVelocity(zero_vector());
    }
}

void freeze_if_at_rest(Simulation &simulation, Assembly &island) {
    bool still = true, supported = simulation.gravity.isZero();
    auto held_by = [&](const Link &holder) {
        if (holder.yields()) return;
        supported = true;
        if (holder.owner->awake) still = false;
    };
    for_each_member(island, [&](Assembly &member) {
        if (!watch(member)) still = false;
        for (const Contact &contact : simulation.contacts_of(member))
            if (contact.impulses[0] > 0) held_by(*contact.b);
        for (ConstraintEnd *end = member.constraints; end; end = end->next)
            held_by(end->constraint->other(*end));
    });
    if (still && supported)
        for_each_member(island, [&](Assembly &member) { freeze(simulation, member); });
}

} // namespace gore
