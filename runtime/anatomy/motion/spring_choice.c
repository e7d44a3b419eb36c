#include "anatomy/motion/spring_choice.h"

#include "anatomy/rig/bone_names.h"
#include "base/math.h"
#include "base/text.h"
#include "platform/file.h"

#include <string.h>

/// For a body 1.8 m tall, and scaled from that. It returns within a stride, and trails by about 10
/// degrees at a walk.
static const SpringSettings usual_settings = {.stiffness = 0.55f, .drag = 0.25f, .radius = 0.02f};
static const float usual_height = 1.8f;
/// Shares of the body's height: the shortest bone that swings, and the shortest strand that is
/// taken for hair or cloth by its shape alone.
static const float shortest_bone = 0.005f, shortest_unnamed = 0.12f;
/// A strand hangs if it runs within 45 degrees of straight down.
static const float hanging_cosine = 0.7f;
static const float least_weight = 0.5f; ///< A bone with less in all moves no skin to speak of.

SpringOverride spring_override_default(void) {
    return (SpringOverride){.stiffness = NAN, .drag = NAN, .gravity = NAN, .radius = NAN};
}

static Vec3 joint_of(const Anatomy *anatomy, int bone) {
    return m4_column(&anatomy->skeleton.bones[bone].bind, 3);
}

static bool is_at_or_below(const Anatomy *anatomy, int bone, int root) {
    while (bone > root) bone = anatomy->skeleton.bones[bone].parent;
    return bone == root;
}

static void survey_bones(const Anatomy *anatomy, SpringChoice *choices) {
    for (uint32_t i = 0; i < anatomy->mesh.vertex_count; i++) {
        const GoreVertex *vertex = &anatomy->mesh.vertices[i];
        for (int k = 0; k < GORE_MAX_INFLUENCES && vertex->weights[k] > 0; k++) {
            SpringChoice *choice = &choices[vertex->bones[k]];
            choice->weight += vertex->weights[k];
            choice->centroid = v3_lerp(choice->centroid, v3_from_public(vertex->position),
                                       vertex->weights[k] / choice->weight);
        }
    }
    for (int i = 0; i < anatomy->part_count; i++)
        choices[anatomy->parts[i].bone].holds_body =
            choices[anatomy->parts[i].center_bone].holds_body = true;
    for (int bone = anatomy->skeleton.bone_count - 1; bone >= 0; bone--) {
        int parent = anatomy->skeleton.bones[bone].parent;
        choices[bone].moves_skin |= choices[bone].weight >= least_weight;
        if (parent < 0) continue;
        choices[parent].holds_body |= choices[bone].holds_body;
        choices[parent].moves_skin |= choices[bone].moves_skin;
    }
}

static bool can_swing(const Anatomy *anatomy, const SpringChoice *choices, int bone, Vec3 tail) {
    return !choices[bone].holds_body && choices[bone].moves_skin && v3_is_finite(tail) &&
           v3_distance(tail, joint_of(anatomy, bone)) > shortest_bone * anatomy->height;
}

static void take_declared(const Anatomy *anatomy, SpringChoice *choices) {
    const DeclaredSprings *springs = &anatomy->model->springs;
    for (int i = 0; i < springs->joint_count; i++) {
        const DeclaredSpring *spring = &springs->joints[i];
        SpringChoice *choice = &choices[spring->bone];
        choice->tail = m4_point(&anatomy->skeleton.bones[spring->bone].bind, spring->tail);
        choice->swings = can_swing(anatomy, choices, spring->bone, choice->tail);
        choice->declared = spring;
        choice->settings = spring->settings;
        choice->settings.stiffness *= anatomy->scale;
        choice->settings.radius *= anatomy->scale;
        choice->settings.gravity = v3_scale(spring->settings.gravity, anatomy->scale);
    }
}

/// Counts the children that move skin, and gives the first.
static int count_children(const Anatomy *anatomy, const SpringChoice *choices, int bone,
                          int *first) {
    int count = 0;
    for (int i = anatomy->skeleton.bone_count - 1; i > bone; i--) {
        if (anatomy->skeleton.bones[i].parent != bone || !choices[i].moves_skin) continue;
        *first = i;
        count++;
    }
    return count;
}

/// Where a bone with no children ends: as far past the middle of its skin as its joint is before.
static Vec3 end_of_skin(const Anatomy *anatomy, const SpringChoice *choices, int bone) {
    return v3_sub(v3_scale(choices[bone].centroid, 2), joint_of(anatomy, bone));
}

/// Makes springs of `root` and all below it, but for a bone that several strands fan out from.
static void make_springs(const Anatomy *anatomy, SpringChoice *choices, int root) {
    float size = anatomy->height / usual_height;
    for (int bone = root; bone < anatomy->skeleton.bone_count; bone++) {
        if (!is_at_or_below(anatomy, bone, root)) continue;
        SpringChoice *choice = &choices[bone];
        int child = -1, children = count_children(anatomy, choices, bone, &child);
        choice->tail =
            children == 0 ? end_of_skin(anatomy, choices, bone) : joint_of(anatomy, child);
        choice->swings = children <= 1 && can_swing(anatomy, choices, bone, choice->tail);
        choice->settings = usual_settings;
        choice->has_usual_stiffness = choice->has_usual_drag = true;
        choice->settings.stiffness *= sqrtf(size);
        choice->settings.radius *= size;
    }
}

static bool is_inside_part(const Anatomy *anatomy, int bone, Vec3 point) {
    const Part *part = &anatomy->parts[anatomy->bone_parts[bone]];
    Vec3 local = rigid_point(rigid_inverse(part->frame), point);
    local.y -= glm_clamp(local.y, -part->half_length, part->half_length);
    return v3_length(local) < part->radius;
}

/// Whether the line of bones that starts at `root` is hair or cloth. A name that says so is enough
/// for a line of several bones, but a single bone may hold a whole hairdo or coat, so it must also
/// hang clear of the body. Without such a name, a long line of bones must hang from a humanoid's
/// head or trunk.
static bool is_loose(const Anatomy *anatomy, const SpringChoice *choices, int root) {
    const Bone *bone = &anatomy->skeleton.bones[root];
    if (!bone->is_joint || choices[root].holds_body || !choices[root].moves_skin) return false;
    int last = root, count = 1;
    for (int child = -1; count_children(anatomy, choices, last, &child) == 1; count++) last = child;
    int ignored = -1;
    bool fans_out = count_children(anatomy, choices, last, &ignored) > 1;
    if (fans_out && count == 1) return false;
    Vec3 tip = fans_out ? joint_of(anatomy, last) : end_of_skin(anatomy, choices, last);
    Vec3 span = v3_sub(tip, joint_of(anatomy, root));
    bool hangs = -span.y > hanging_cosine * v3_length(span) && !is_inside_part(anatomy, root, tip);
    NameTag tag = name_hint(bone->name).tag;
    if (tag == TAG_DRAPE || tag == TAG_CLOTH) return count > 1 || hangs;
    Zone zone = anatomy->parts[anatomy->bone_parts[root]].zone;
    return tag == TAG_NONE && anatomy->kind == BODY_HUMANOID &&
           (zone == ZONE_HEAD || zone == ZONE_TORSO) && count > 2 && !fans_out && hangs &&
           v3_length(span) > shortest_unnamed * anatomy->height;
}

static void find_loose_bones(const Anatomy *anatomy, SpringChoice *choices) {
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        bool below_another = choices[bone].has_usual_stiffness;
        if (!below_another && is_loose(anatomy, choices, bone))
            make_springs(anatomy, choices, bone);
    }
}

static int find_bone(const Anatomy *anatomy, const char *name, Error *error) {
    Suggestion suggestion = {.word = name};
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        if (strcmp(anatomy->skeleton.bones[bone].name, name) == 0) return bone;
        suggestion_consider(&suggestion, anatomy->skeleton.bones[bone].name);
    }
    error_format(error, GORE_INVALID_ARGUMENT, "%s has no bone \"%s\" for springs%s",
                 path_file_name(anatomy->model->path), name, suggestion_phrase(&suggestion));
    return -1;
}

static bool any_swings(const Anatomy *anatomy, const SpringChoice *choices, int root) {
    for (int bone = root; bone < anatomy->skeleton.bone_count; bone++) {
        if (choices[bone].swings && is_at_or_below(anatomy, bone, root)) return true;
    }
    return false;
}

/// A `root` of -1 stands for the whole skeleton.
static bool apply_override(const Anatomy *anatomy, const SpringOverride *override, int root,
                           SpringChoice *choices, Error *error) {
    if (root >= 0 && !override->remove && !any_swings(anatomy, choices, root)) {
        if (!choices[root].holds_body) make_springs(anatomy, choices, root);
        if (!any_swings(anatomy, choices, root)) {
            return FAIL(
                error, GORE_INVALID_ARGUMENT, "the bone \"%s\" cannot swing: %s", override->bone,
                choices[root].holds_body ? "it carries a part of the body" : "it moves no skin");
        }
    }
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        if (!is_at_or_below(anatomy, bone, root)) continue;
        SpringChoice *choice = &choices[bone];
        SpringSettings *settings = &choice->settings;
        choice->swings &= !override->remove;
        choice->has_usual_stiffness &= isnan(override->stiffness) != 0;
        choice->has_usual_drag &= isnan(override->drag) != 0;
        if (!isnan(override->stiffness)) settings->stiffness = override->stiffness;
        if (!isnan(override->drag)) settings->drag = override->drag;
        if (!isnan(override->radius)) settings->radius = override->radius;
        if (!isnan(override->gravity)) settings->gravity = v3(0, -override->gravity, 0);
    }
    return true;
}

bool springs_choose(const Anatomy *anatomy, const SpringOverride *overrides, int override_count,
                    SpringChoice *choices, Error *error) {
    survey_bones(anatomy, choices);
    if (anatomy->model->springs.joint_count > 0) {
        take_declared(anatomy, choices);
    } else {
        find_loose_bones(anatomy, choices);
    }
    // Parents first, so that the override of a lower bone wins.
    for (int i = 0; i < override_count; i++) {
        if (!overrides[i].bone) apply_override(anatomy, &overrides[i], -1, choices, error);
        if (overrides[i].bone && find_bone(anatomy, overrides[i].bone, error) < 0) return false;
    }
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        for (int i = 0; i < override_count; i++) {
            bool here = overrides[i].bone &&
                        strcmp(overrides[i].bone, anatomy->skeleton.bones[bone].name) == 0;
            if (here && !apply_override(anatomy, &overrides[i], bone, choices, error)) return false;
        }
    }
    return true;
}
