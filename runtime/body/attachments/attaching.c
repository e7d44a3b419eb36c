#include "body/attachments/attaching.h"

#include "anatomy/motion/limb_motion.h"
#include "body/attachments/armor.h"
#include "body/family.h"
#include "body/props/props.h"
#include "body/wounds/skin_surface.h"

#include <stdio.h>
#include <string.h>

static const char made_up[] = "attachment_"; ///< How a name that no one gave begins.

static bool check_choices(const Simulation *sim, const GoreAttachDef *def, Error *error) {
    bool has_body = !handle_is_null(HANDLE_OF(def->body));
    int places = (def->bone != NULL) + (def->hand != NULL) + def->has_point;
    if (has_body && !pool_get(&sim->props, HANDLE_OF(def->body)))
        return FAIL(error, GORE_STALE_ID, "that body has been removed");
    if (has_body == (def->model != NULL))
        return FAIL(error, GORE_INVALID_ARGUMENT, "give either a \"model\" or a \"body\"");
    if (places > 1 || (places == 0 && !has_body))
        return FAIL(error, GORE_INVALID_ARGUMENT, "give one of \"bone\", \"hand\" and \"point\"");
    if (def->name && (!def->name[0] || strlen(def->name) >= NAME_CAPACITY))
        return FAIL(error, GORE_INVALID_ARGUMENT, "\"name\" must have from 1 to %d bytes",
                    NAME_CAPACITY - 1);
    return true;
}

/// Puts a model, which is at `pose` in the world, on the bone of the skin nearest to `point`.
static bool stick_in_skin(Simulation *sim, Worn worn, Rigid pose, Vec3 point, Error *error) {
    SkinSurface surface;
    SkinPoint at = {.bone = worn.wearer->flesh->parts[0].center_bone};
    if (!skin_surface_pose(sim, worn.wearer, &surface)) return FAIL_MEMORY(error);
    skin_surface_nearest(&surface, point, &at);
    Mat4 into_body = m4_inverse(surface.skin[at.bone]);
    Mat4 placed = m4_multiply(into_body, m4_from_rigid(pose));
    Rigid frame = m4_to_rigid(&placed);
    if (!v3_is_finite(frame.position) || !isfinite(frame.rotation.w))
        return FAIL(error, GORE_INVALID_ARGUMENT, "the bone at that \"point\" has no size");
    worn.attachment->socket = (Socket){at.bone, frame, v3_length(m4_column(&placed, 0))};
    worn.attachment->anchor = at.body_position;
    return true;
}

/// With its +Z along `direction`, and its +Y as near to up as can be.
static Rigid pose_along(Vec3 point, Vec3 direction) {
    Vec3 forward = v3_direction(direction, v3(0, 0, 1));
    Vec3 left = v3_direction(v3_cross(v3(0, 1, 0), forward), v3(1, 0, 0));
    return (Rigid){quat_from_axes(left, v3_cross(forward, left)), point};
}

/// Sets its socket and anchor, and makes its wearer whichever piece has that bone.
static bool place(Simulation *sim, Worn *worn, const GoreAttachDef *def, const Prop *prop,
                  Error *error) {
    Attachment *attachment = worn->attachment;
    Actor *actor = worn->wearer;
    if (def->has_point) {
        Vec3 point = v3_from_public(def->point), direction = v3_from_public(def->direction);
        if (v3_length(direction) == 0) direction = v3_sub(actor_center_of_mass(sim, actor), point);
        return stick_in_skin(sim, *worn, pose_along(point, direction), point, error);
    }
    if (!def->bone && !def->hand)
        return stick_in_skin(sim, *worn, prop_state(sim, prop).pose, prop_center(sim, prop), error);
    if (!socket_find(actor->type, def->bone, def->hand, &attachment->socket, error)) return false;
    const Anatomy *anatomy = actor_anatomy(actor);
    const Part *part = &anatomy->parts[anatomy->bone_parts[attachment->socket.bone]];
    PartPlace held;
    if (!family_find_part(actor, part->name, &held, error)) return false;
    worn->wearer = held.holder;
    // A joint lies on the seam between two pieces, so a thing with no offset goes by the middle.
    Vec3 offset = v3_scale(v3_from_public(def->offset), 1 / actor_size(actor));
    bool is_at_joint =
        !def->hand && attachment->socket.bone == part->bone && v3_length(offset) == 0;
    attachment->anchor = is_at_joint ? part->center : rigid_point(attachment->socket.frame, offset);
    return true;
}

static void make_name(Actor *actor, Attachment *attachment) {
    Actor *root = actor;
    FOR_EACH_IN_FAMILY(actor, kin) if (!actor_is_piece(kin)) root = kin;
    int number = 0;
    FOR_EACH_IN_FAMILY(root, kin) FOR_EACH_ATTACHMENT(kin, other) number++;
    do snprintf(attachment->name, NAME_CAPACITY, "%s%d", made_up, ++number);
    while (attachment_find(root, attachment->name).attachment);
}

typedef enum Worth { WORTH_GONE, WORTH_DROPPED, WORTH_UNNAMED, WORTH_NAMED } Worth;

static Worth worth_of(const Simulation *sim, const Attachment *attachment) {
    if (!attachment->is_on)
        return pool_get(&sim->props, attachment->prop) ? WORTH_DROPPED : WORTH_GONE;
    return strncmp(attachment->name, made_up, strlen(made_up)) == 0 ? WORTH_UNNAMED : WORTH_NAMED;
}

/// The oldest of those that are worth least goes, so darts never push a sword out of a hand.
static void make_room(Simulation *sim, Actor *wearer, const Attachment *added) {
    int count = 0;
    Attachment *least = NULL;
    FOR_EACH_ATTACHMENT(wearer, each) {
        if (each->armor || each == added) continue;
        count++;
        if (!least || worth_of(sim, each) < worth_of(sim, least)) least = each;
    }
    if (count >= GORE_MAX_ATTACHMENTS) attachment_remove(sim, wearer, least);
}

/// `made` has its model, unless that failed. `prop` is what it was, or null.
static Attachment *put_on(Simulation *sim, Actor *actor, const GoreAttachDef *def, Attachment *made,
                          const Prop *prop, Error *error) {
    Worn worn = {actor, made};
    if (!made->model || !place(sim, &worn, def, prop, error)) return NULL;
    socket_adjust(&made->socket, actor->type,
                  (Rigid){quat_from_public(def->rotation), v3_from_public(def->offset)},
                  def->scale * (prop ? prop->scale : 1));
    if (def->name) snprintf(made->name, NAME_CAPACITY, "%s", def->name);
    if (!def->name) make_name(actor, made);
    Worn replaced = attachment_find(actor, made->name);
    Attachment *added = attachment_add(sim, worn.wearer, made);
    if (!added) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    // What was dropped under this name stays where it lies.
    if (replaced.attachment && !pool_get(&sim->props, replaced.attachment->prop))
        attachment_remove(sim, replaced.wearer, replaced.attachment);
    make_room(sim, worn.wearer, added);
    return added;
}

static Attachment *pick_up(Simulation *sim, Actor *actor, const GoreAttachDef *def,
                           Attachment *made, Error *error) {
    Prop *prop = pool_get(&sim->props, HANDLE_OF(def->body));
    if (!prop->prop_model) {
        error_format(error, GORE_INVALID_ARGUMENT,
                     "\"body\" must be a loose one that was made from a model");
        return NULL;
    }
    made->asset = prop->model;
    made->model = prop->prop_model;
    if (made->mass == 0) made->mass = prop_state(sim, prop).mass;
    Attachment *added = put_on(sim, actor, def, made, prop, error);
    prop = pool_get(&sim->props, HANDLE_OF(def->body)); // Making room may have removed it.
    if (added && prop) prop_remove(sim, prop);
    return added;
}

Attachment *actor_attach(Simulation *sim, Actor *actor, const GoreAttachDef *def, Error *error) {
    if (!check_choices(sim, def, error)) return NULL;
    Attachment made = {.mass = def->mass, .is_on = true};
    if (!def->model) return pick_up(sim, actor, def, &made, error);
    made.asset = assets_model(&sim->assets, def->model, error);
    if (!made.asset) return NULL;
    made.model = assets_prop_model(&sim->assets, made.asset, def->mesh, error);
    Attachment *added = put_on(sim, actor, def, &made, NULL, error);
    assets_release_model(&sim->assets, made.asset);
    return added;
}

bool attachments_reload_models(Simulation *sim, Actor *actor, Error *error) {
    bool reloaded = true;
    FOR_EACH_ATTACHMENT(actor, each) {
        if (!each->is_on || each->armor || !each->asset->outdated) continue;
        ModelAsset *asset = assets_model(&sim->assets, each->asset->model->path, error);
        const PropModel *model =
            asset ? assets_prop_model(&sim->assets, asset, each->model->mesh_name, error) : NULL;
        assets_release_model(&sim->assets, model ? each->asset : asset);
        if (model) each->asset = asset, each->model = model;
        reloaded &= model != NULL;
    }
    return reloaded;
}

/// Keeps its place relative to its joint, and its size in the world. False if the bone is gone.
static bool move_to_body(Attachment *attachment, const EnemyType *from, const EnemyType *to) {
    const Anatomy *old = from->character->anatomy, *now = to->character->anatomy;
    Socket *socket = &attachment->socket;
    Vec3 old_pivot = bone_pivot(old, socket->bone);
    const Part *part = &old->parts[old->bone_parts[socket->bone]];
    const char *name =
        part->bone == socket->bone ? part->name : old->skeleton.bones[socket->bone].name;
    Error ignored;
    if (!enemy_type_find_bone(to, name, &socket->bone, &ignored)) return false;
    Vec3 *points[] = {&socket->frame.position, &attachment->anchor};
    for (int i = 0; i < COUNT_OF(points); i++)
        *points[i] = v3_add_scaled(bone_pivot(now, socket->bone), v3_sub(*points[i], old_pivot),
                                   now->height / old->height);
    socket->scale *= from->size / to->size;
    return true;
}

void attachments_refit(Simulation *sim, Actor *actor, const EnemyType *old) {
    bool is_same_body = old->character == actor_character(actor) && old->size == actor_size(actor);
    for (Attachment *each = actor->attachments, *next; each; each = next) {
        next = each->next;
        const Armor *armor = each->armor ? enemy_type_armor(actor->type, each->name) : NULL;
        if (armor)
            attachment_redeclare(sim, each, armor);
        else if (each->armor || !(is_same_body || move_to_body(each, old, actor->type)))
            attachment_remove(sim, actor, each);
    }
    actor_wear_armor(sim, actor); // With no memory, it goes without.
}
