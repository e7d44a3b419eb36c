#include "body/attachments/attachments.h"

#include "body/family.h"
#include "body/posing/actor_pose.h"
#include "body/props/props.h"
#include "body/wounds/coats.h"

#include <string.h>

static const float spin_per_speed = 8; ///< rad/s of spin for each m/s of scatter.

static void append(Actor *actor, Attachment *attachment) {
    Attachment **end = &actor->attachments;
    while (*end) end = &(*end)->next;
    *end = attachment;
    attachment->next = NULL;
}

static void unlink_from(Actor *actor, const Attachment *attachment) {
    Attachment **link = &actor->attachments;
    while (*link != attachment) link = &(*link)->next;
    *link = attachment->next;
}

Attachment *attachment_add(Simulation *sim, Actor *actor, const Attachment *attachment) {
    Attachment *copy = MEMORY_NEW(&sim->blocks.allocator, Attachment, 1);
    if (!copy) return NULL;
    *copy = *attachment;
    if (copy->asset) copy->asset->ref_count++;
    append(actor, copy);
    return copy;
}

void attachment_remove(Simulation *sim, Actor *actor, Attachment *attachment) {
    Prop *prop = pool_get(&sim->props, attachment->prop);
    if (prop) prop_remove(sim, prop);
    unlink_from(actor, attachment);
    assets_release_model(&sim->assets, attachment->asset);
    memory_free(&sim->blocks.allocator, attachment);
}

void attachments_clear(Simulation *sim, Actor *actor) {
    while (actor->attachments) attachment_remove(sim, actor, actor->attachments);
}

Worn attachment_find(Actor *actor, const char *name) {
    Worn found = {0};
    FOR_EACH_IN_FAMILY(actor, kin) {
        FOR_EACH_ATTACHMENT(kin, attachment) {
            if (!family_includes(actor, kin) || strcmp(attachment->name, name) != 0) continue;
            found = (Worn){kin, attachment};
            if (attachment->is_on) return found;
        }
    }
    return found;
}

Mat4 attachment_matrix(const Attachment *attachment, const Mat4 *skin) {
    return m4_multiply(skin[attachment->socket.bone], socket_matrix(&attachment->socket));
}

Prop *attachment_make_prop(Simulation *sim, Worn worn, Rigid pose, Error *error) {
    Attachment *attachment = worn.attachment;
    Prop *prop = prop_create_dropped(sim, attachment->asset, attachment->model, pose,
                                     attachment->socket.scale * actor_size(worn.wearer),
                                     attachment->mass, error);
    if (!prop) return NULL;
    attachment->prop = prop->id;
    int part = actor_anatomy(worn.wearer)->bone_parts[attachment->socket.bone];
    coats_pass_to_prop(sim, (BodySpot){worn.wearer, part, attachment->anchor}, prop);
    return prop;
}

void throw_dropped(Simulation *sim, Actor *wearer, const Prop *prop, const GoreSeverDef *def) {
    Vec3 jitter =
        v3_scale(random_direction(actor_random(sim, wearer)), def->has_scatter ? def->scatter : 0);
    Vec3 velocity = v3_add_scaled(v3_from_public(def->velocity), v3_from_public(def->impulse),
                                  1 / prop_state(sim, prop).mass);
    physics_add_velocity(sim->physics, (Target){prop->body, NO_LINK}, v3_add(velocity, jitter),
                         v3_scale(v3_cross(jitter, v3(0, 1, 0)), spin_per_speed));
}

/// Only a ragdoll's motion counts part by part, since a clip's is costly to find.
static RigidVelocity motion_of_bone(Simulation *sim, Actor *actor, int bone) {
    if (!actor->limp) return (RigidVelocity){.velocity = actor_velocity(actor)};
    RigidBodyState link = {0};
    physics_state(sim->physics, (Target){actor->ragdoll, actor->followers[bone].leader}, &link);
    return (RigidVelocity){link.pose.position, link.velocity, link.spin};
}

bool attachment_drop(Simulation *sim, Worn worn, const GoreSeverDef *def, Error *error) {
    if (!worn.attachment->model) {
        worn.attachment->is_on = false;
        return true;
    }
    Mat4 matrix = attachment_matrix(worn.attachment, actor_skin(sim, worn.wearer));
    const Prop *prop = attachment_make_prop(sim, worn, m4_to_rigid(&matrix), error);
    if (!prop) return false;
    worn.attachment->is_on = false;
    RigidVelocity motion = motion_of_bone(sim, worn.wearer, worn.attachment->socket.bone);
    physics_add_velocity(sim->physics, (Target){prop->body, NO_LINK},
                         rigid_velocity_at(motion, prop_center(sim, prop)), motion.spin);
    throw_dropped(sim, worn.wearer, prop, def);
    return true;
}

/// Of those that hold any of `part`, the one whose flesh is nearest to `point`; or null.
static Actor *nearest_owner(Actor *const *owners, int count, int part, Vec3 point) {
    Actor *best = NULL;
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        float distance = INFINITY;
        flesh_nearest_hull(owners[i]->flesh, part, point, &distance);
        if (distance < least) least = distance, best = owners[i];
    }
    return best;
}

void attachments_share_out(Actor *const *owners, int count) {
    Actor *actor = owners[0];
    for (Attachment *each = actor->attachments, *next; each; each = next) {
        next = each->next;
        if (!each->is_on) continue;
        int part = actor_anatomy(actor)->bone_parts[each->socket.bone];
        Actor *owner = nearest_owner(owners, count, part, each->anchor);
        if (!owner) owner = nearest_owner(owners, count, NO_PART, each->anchor);
        if (!owner || owner == actor) continue;
        unlink_from(actor, each);
        append(owner, each);
    }
}
