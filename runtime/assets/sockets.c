#include "assets/sockets.h"

#include "anatomy/motion/limb_motion.h"
#include "base/text.h"

#include <string.h>

enum { THUMB = 0, INDEX_FINGER = 1, LITTLE_FINGER = 4 };

/// The middle of a fist, in lengths of the hand: from the wrist, and out of the palm.
static const float grip_along = 0.5f, grip_out = 0.13f;

int anatomy_heaviest_part(const Anatomy *anatomy, const char *name) {
    int found = NO_PART;
    for (int i = 0; i < anatomy->part_count; i++) {
        if (!part_matches_name(&anatomy->parts[i], name)) continue;
        if (found == NO_PART || anatomy->parts[i].mass > anatomy->parts[found].mass) found = i;
    }
    return found;
}

bool enemy_type_find_bone(const EnemyType *type, const char *name, int *bone, Error *error) {
    const Anatomy *anatomy = type->character->anatomy;
    int part = anatomy_heaviest_part(anatomy, name);
    if (part != NO_PART) {
        *bone = anatomy->parts[part].bone;
        return true;
    }
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < anatomy->part_count; i++)
        suggestion_consider(&suggestion, anatomy->parts[i].name);
    for (*bone = 0; *bone < anatomy->skeleton.bone_count; ++*bone) {
        if (strcmp(anatomy->skeleton.bones[*bone].name, name) == 0) return true;
        suggestion_consider(&suggestion, anatomy->skeleton.bones[*bone].name);
    }
    return FAIL(error, GORE_NOT_FOUND, "%s has no part or bone \"%s\"%s", type->name, name,
                suggestion_phrase(&suggestion));
}

/// Across the knuckles or towards the thumb; with no fingers, ahead, as in a T-pose or an A-pose.
static Vec3 thumb_side(const Anatomy *anatomy, Side side, Vec3 wrist) {
    const int *bones = anatomy->humanoid.bones;
    if (anatomy->kind != BODY_HUMANOID) return v3(0, 0, 1);
    int index = bones[human_finger(side, INDEX_FINGER, 0)];
    int little = bones[human_finger(side, LITTLE_FINGER, 0)];
    int thumb = bones[human_finger(side, THUMB, 0)];
    if (index != NO_BONE && little != NO_BONE)
        return v3_sub(bone_pivot(anatomy, index), bone_pivot(anatomy, little));
    return thumb != NO_BONE ? v3_sub(bone_pivot(anatomy, thumb), wrist) : v3(0, 0, 1);
}

static bool find_grip(const EnemyType *type, const char *hand, Socket *socket, Error *error) {
    const Anatomy *anatomy = type->character->anatomy;
    bool is_left = strcmp(hand, "left") == 0;
    if (!is_left && strcmp(hand, "right") != 0)
        return FAIL(error, GORE_INVALID_ARGUMENT,
                    "\"hand\" must be \"left\" or \"right\", not \"%s\"", hand);
    Side side = is_left ? SIDE_LEFT : SIDE_RIGHT;
    const Part *last = NULL;
    for (const Part *part = anatomy->parts; part < anatomy->parts + anatomy->part_count; part++) {
        bool continues = !last || &anatomy->parts[part->parent] == last;
        if (part->zone == ZONE_ARM && part->side == side && continues) last = part;
    }
    if (!last)
        return FAIL(error, GORE_NOT_FOUND, "%s has no %s \"hand\"; give a \"bone\"", type->name,
                    hand);
    // An arm with no hand of its own holds things near its end.
    const float hand_share_of_height = 0.11f;
    Vec3 forward = v3_direction(v3_sub(last->tip, last->pivot), v3(0, -1, 0));
    float length = v3_distance(last->tip, last->pivot);
    if (!part_matches_name(last, "hand"))
        length = fminf(length, hand_share_of_height * anatomy->height);
    Vec3 up = v3_direction(v3_without(thumb_side(anatomy, side, last->pivot), forward),
                           v3_perpendicular(forward));
    Vec3 left = v3_cross(up, forward);
    Vec3 middle = v3_add_scaled(last->tip, forward, (grip_along - 1) * length);
    socket->bone = last->bone;
    socket->frame = (Rigid){quat_from_axes(left, up),
                            v3_add_scaled(middle, left, (is_left ? -grip_out : grip_out) * length)};
    return true;
}

bool socket_find(const EnemyType *type, const char *bone, const char *hand, Socket *socket,
                 Error *error) {
    socket->scale = 1 / type->size;
    if (hand) return find_grip(type, hand, socket, error);
    if (!enemy_type_find_bone(type, bone, &socket->bone, error)) return false;
    socket->frame = (Rigid){quat_identity(), bone_pivot(type->character->anatomy, socket->bone)};
    return true;
}

Socket socket_in_model_space(const Anatomy *anatomy, const PropModel *model) {
    Mat4 into_body = m4_multiply(anatomy->skeleton.bones[0].bind,
                                 anatomy->model->skeleton.bones[0].inverse_bind);
    Mat4 placed = m4_multiply(into_body, m4_from_rigid(model->origin));
    return (Socket){model->bone, m4_to_rigid(&placed), anatomy->scale};
}

void socket_adjust(Socket *socket, const EnemyType *type, Rigid offset, float scale) {
    offset.position = v3_scale(offset.position, 1 / type->size);
    socket->frame = rigid_multiply(socket->frame, offset);
    socket->scale *= scale;
}

Mat4 socket_matrix(const Socket *socket) {
    return glms_scale_uni(m4_from_rigid(socket->frame), socket->scale);
}

int section_own_bone(const Anatomy *anatomy, const Section *section) {
    if (!section->rigid || section->range.index_count == 0) return -1;
    int bone = anatomy->mesh.vertices[anatomy->mesh.indices[section->range.first_index]].bones[0];
    bool holds_more = anatomy->skeleton.bones[bone].is_joint ||
                      bone == anatomy->parts[anatomy->bone_parts[bone]].bone;
    return holds_more ? -1 : bone;
}

const FleshHull *flesh_nearest_hull(const Flesh *flesh, int part, Vec3 point, float *distance) {
    const FleshHull *best = NULL;
    *distance = INFINITY;
    for (const FleshHull *hull = flesh->hulls; hull < flesh->hulls + flesh->hull_count; hull++) {
        if (hull->inner != NO_INNER || (part != NO_PART && hull->part != part)) continue;
        if (v3_distance(hull->hull->center, point) - hull->hull->radius >= *distance) continue;
        float own = v3_distance(hull_nearest_point(hull->hull, point), point);
        if (own < *distance) *distance = own, best = hull;
    }
    return best;
}
