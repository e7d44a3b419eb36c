// The public calls that put models on actors and take them off.
#include "api/attachment_api.h"

#include "body/attachments/attaching.h"
#include "body/family.h"
#include "body/pieces/shedding.h"
#include "body/posing/actor_pose.h"
#include "world/world_state.h"

DEFINE_DEFAULTS(GoreAttachDef, gore_attach_def, .rotation = {0, 0, 0, 1}, .scale = 1);

const Field attach_fields[] = {
    FIELD(GoreAttachDef, name, FIELD_STRING, .required = false),
    FIELD(GoreAttachDef, model, FIELD_STRING, .required = false),
    FIELD(GoreAttachDef, mesh, FIELD_STRING, .required = false),
    FIELD_NAMED("body"),
    FIELD_NAMED("bone"),
    FIELD(GoreAttachDef, hand, FIELD_STRING, .required = false),
    FIELD(GoreAttachDef, point, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreAttachDef, has_point)),
    FIELD(GoreAttachDef, direction, FIELD_VECTOR, ANY_PLACE),
    FIELD(GoreAttachDef, offset, FIELD_VECTOR, FIELD_RANGE(-100, 100)),
    FIELD(GoreAttachDef, rotation, FIELD_ROTATION, .required = false),
    FIELD(GoreAttachDef, scale, FIELD_NUMBER, FIELD_RANGE(1e-4f, 1e4f)),
    FIELD(GoreAttachDef, mass, FIELD_NUMBER, FIELD_RANGE(0, 1e7f)),
    {0},
};

GoreResult gore_actor_attach(GoreWorld *world, GoreActorId actor, const GoreAttachDef *def,
                             const char **name) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreAttachDef accepted = gore_attach_def();
    Actor *found = world_actor(world, actor);
    if (!found || !world_begin(world, attach_fields, def, &accepted)) return world->error.code;
    char path[PATH_CAPACITY];
    if (accepted.model && assets_find(&world->sim.assets, "", accepted.model, path))
        accepted.model = path;
    const Attachment *attachment = actor_attach(&world->sim, found, &accepted, &world->error);
    if (attachment && name) *name = attachment->name;
    return world_result(world, attachment);
}

GoreResult attachment_api_shed(GoreWorld *world, GoreActorId actor, const char *name,
                               const GoreSeverDef *def, bool *was_on, GoreBodyId *body) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreSeverDef throw = gore_sever_def();
    Actor *found = world_actor(world, actor);
    Shedding shedding = {0};
    bool succeeded = found && world_require(world, name, "mesh") &&
                     world_begin(world, sever_fields, def, &throw) &&
                     actor_shed(&world->sim, found, name, &throw, &shedding, &world->error);
    if (was_on) *was_on = shedding.was_on;
    if (body) *body = ID_OF(GoreBodyId, shedding.prop);
    return world_result(world, succeeded);
}

GoreResult gore_actor_drop(GoreWorld *world, GoreActorId actor, const char *name,
                           const GoreSeverDef *def, GoreBodyId *body) {
    return attachment_api_shed(world, actor, name, def, NULL, body);
}

GoreResult gore_actor_shed(GoreWorld *world, GoreActorId actor, const char *mesh,
                           const GoreSeverDef *def, bool *shed) {
    return attachment_api_shed(world, actor, mesh, def, shed, NULL);
}

GoreResult gore_actor_detach(GoreWorld *world, GoreActorId actor, const char *name, bool *was_on) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    Shedding shedding = {0};
    bool succeeded = found && world_require(world, name, "name") &&
                     actor_shed(&world->sim, found, name, NULL, &shedding, &world->error);
    if (was_on) *was_on = shedding.was_on;
    return world_result(world, succeeded);
}

GoreResult gore_actor_attachment(GoreWorld *world, GoreActorId actor, const char *name,
                                 const GoreAttachmentState **state) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found || !world_require(world, name, "name") || !world_require(world, state, "state"))
        return world->error.code;
    Worn worn = attachment_find(found, name);
    const Attachment *attachment = worn.attachment;
    *state = NULL;
    if (!attachment || !attachment->is_on) return GORE_OK;
    const Anatomy *anatomy = actor_anatomy(worn.wearer);
    Mat4 matrix = attachment_matrix(attachment, actor_skin(&world->sim, worn.wearer));
    Rigid pose = m4_to_rigid(&matrix);
    world->replies.attachment = (GoreAttachmentState){
        .name = attachment->name,
        .holder = ID_OF(GoreActorId, worn.wearer->id),
        .part = anatomy->parts[anatomy->bone_parts[attachment->socket.bone]].name,
        .position = v3_to_public(pose.position),
        .rotation = quat_to_public(pose.rotation),
        .health = attachment_health(attachment),
        .max_health = attachment->health};
    *state = &world->replies.attachment;
    return GORE_OK;
}

const char *gore_actor_attachment_name(GoreWorld *world, GoreActorId actor, uint32_t index) {
    Actor *found = world ? world_actor(world, actor) : NULL;
    FOR_EACH_IN_FAMILY(found, kin) {
        FOR_EACH_ATTACHMENT(kin, each) {
            if (each->is_on && family_includes(found, kin) && index-- == 0) return each->name;
        }
    }
    return NULL;
}
