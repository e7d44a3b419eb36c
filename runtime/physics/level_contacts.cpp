// Gathers a link's touches with the whole level, then drops those that a nearer surface hides. So
// nothing trips on the seams between triangles or between boxes, and meshes need no adjacency.
#include "physics/simulation.hpp"

namespace gore {
namespace {

constexpr int MAX_TOUCHES = 12;
constexpr float FLUSH_METRES =
    0.001f; ///< A surface that stands out by less is level with its neighbour.
constexpr float ROUNDING_METRES = 0.0002f;
constexpr float SAME_NORMAL_COSINE = 0.9995f;
constexpr float SAME_PLACE_OF_REACH = 0.15f;
/// A buried link ignores the surfaces that face against its way out by more than this.
constexpr float BLOCKING_COSINE = 0.1f;

struct Gathering {
    const GoreAllocator *allocator;
    List<LevelTouch> &touches;
};

void gather(Gathering into, const Link &link, Link &body, const Patch &patch, float within,
            bool is_escape) {
    Vector middle = zero_vector();
    for (int i = 0; i < patch.count; i++) middle += patch.touches[i].on_b / float(patch.count);
    for (int i = 0; i < patch.count; i++) {
        const Touch &touch = patch.touches[i];
        if (touch.distance >= within) continue;
        // A box's patch stands or falls as one: its lowest corners alone do not make a wall a seam.
        into.touches.push(into.allocator,
                          {touch, link.convex.kind == Convex::BOX ? middle : touch.on_b, &body,
                           into.touches.count, is_escape});
    }
}

/// Whether a capsule stays further than `near` from a triangle as it moves by `travel`, judged by
/// the triangle's plane and edges. It spares most triangles the exact test.
bool stays_clear(const Convex &capsule, const Convex &triangle, const Vector &travel, float near) {
    Vector middle = capsule.center + travel / 2;
    auto spread = [&](const Vector &axis) {
        return std::abs(axis.dot(capsule.half_axis)) + std::abs(axis.dot(travel)) / 2;
    };
    const btMatrix3x3 &corners = triangle.rows;
    float above = std::max(
        std::abs(triangle.normal.dot(middle - corners[0])) - spread(triangle.normal), 0.0f);
    float reach = capsule.radius + near, room = reach * reach - above * above;
    if (room < 0) return true;
    for (int i = 0; i < 3; i++) {
        Vector outward = (corners[(i + 1) % 3] - corners[i]).cross(triangle.normal);
        float past = outward.dot(middle - corners[i]) - spread(outward);
        if (past > 0 && past * past > room * outward.length2()) return true;
    }
    return false;
}

/// Returns whether the link is buried in this body.
bool gather_body(Gathering into, Link &link, Link &body) {
    bool buried = false;
    if (link.burial.body_id == body.id) {
        Patch escape = find_escape_patch(link, body);
        gather(into, link, body, escape, INFINITY, true);
        buried = escape.count > 0;
    }
    if (buried && !body.owner->mesh) return true;
    if (!link.extent.overlaps(body.extent) || constraint_parts(link, body)) return buried;
    Vector body_travel = body.velocity_at(link.pose.position - body.pose.position) * STEP;
    Vector travel = link.body.getLinearVelocity() * STEP - body_travel;
    float gap = link.contact_gap();
    for_each_convex(body, link.extent.swept(-body_travel), [&](const Convex &convex) {
        if (convex.kind == Convex::TRIANGLE && link.convex.kind == Convex::CAPSULE &&
            stays_clear(link.convex, convex, travel, gap + link.margin))
            return;
        Patch patch = find_swept_patch(link.convex, convex, travel, gap);
        if (patch.count == 0) return;
        const Vector &normal = patch.nearest().normal;
        gather(into, link, body, patch, gap + link.margin + std::max(-normal.dot(travel), 0.0f),
               false);
    });
    return buried;
}

bool hides(const Link &link, const LevelTouch &nearer, const LevelTouch &further) {
    const Touch &near = nearer.touch, &far = further.touch;
    if (nearer.body != further.body && (nearer.body->owner->awake || further.body->owner->awake))
        return false;
    if (nearer.is_escape || further.is_escape || link.is_deep(near.distance)) return false;
    if (near.normal.dot(far.normal) > SAME_NORMAL_COSINE)
        return near.on_a.distance(far.on_a) <
               SAME_PLACE_OF_REACH * std::min(link.reach, 4 * link.thickness);
    // The further point is under the nearer surface's plane, and the link is not reaching past
    // that plane to it, as a limb does that hangs over a ledge.
    float clearance = near.normal.dot(far.on_a - near.on_b) - link.convex.radius;
    return near.normal.dot(further.middle - near.on_b) < FLUSH_METRES &&
           clearance > std::min(near.distance, 0.0f) - ROUNDING_METRES;
}

/// Drops the touches that would hold a buried link back, or lead it out another way.
void clear_the_way(const Link &link, List<LevelTouch> &touches) {
    auto *escape = std::find_if(touches.begin(), touches.end(),
                                [](const LevelTouch &each) { return each.is_escape; });
    if (escape == touches.end()) return;
    Vector way = escape->touch.normal;
    auto *end = std::remove_if(touches.begin(), touches.end(), [&](const LevelTouch &each) {
        return !each.is_escape &&
               (each.touch.normal.dot(way) < -BLOCKING_COSINE || link.is_deep(each.touch.distance));
    });
    touches.count = int(end - touches.begin());
}

} // namespace

Range<LevelTouch> find_level_touches(const Simulation &simulation, Worker &worker, Link &link,
                                     Range<Assembly *> neighbours) {
    List<LevelTouch> &touches = worker.level_touches;
    touches.count = 0;
    bool buried = false;
    for (Assembly *neighbour : neighbours)
        if (neighbour->is_level() &&
            gather_body({simulation.allocator, touches}, link, *neighbour->links.first))
            buried = true;
    if (buried) {
        clear_the_way(link, touches);
    } else {
        link.burial.body_id = 0;
    }
    std::sort(touches.begin(), touches.end(), [](const LevelTouch &a, const LevelTouch &b) {
        return std::pair(a.touch.distance, a.order) < std::pair(b.touch.distance, b.order);
    });
    int kept = 0;
    for (const LevelTouch &touch : touches) {
        auto hides_it = [&](const LevelTouch &nearer) { return hides(link, nearer, touch); };
        if (std::none_of(touches.items, touches.items + kept, hides_it))
            touches.items[kept++] = touch;
        if (kept == MAX_TOUCHES) break;
    }
    return touches.slice(0, kept);
}

} // namespace gore
