#include "draw/attachment_items.h"

#include "body/attachments/armor.h"
#include "body/props/props.h"
#include "world/world_state.h"

#include <string.h>

/// Gives `item` the body's coats, in the space of its own mesh.
static bool share_coats(Frame *frame, const Attachment *attachment, const GoreDrawItem *body,
                        GoreDrawItem *item) {
    if (body->coat_count == 0) return true;
    GoreCoat *coats = ARENA_COPY(&frame->arena, GoreCoat, body->coats, body->coat_count);
    if (!coats) return false;
    const Socket *socket = &attachment->socket;
    Mat4 inward = m4_inverse(socket_matrix(socket));
    for (GoreCoat *coat = coats; coat < coats + body->coat_count; coat++) {
        coat->center = v3_to_public(m4_point(&inward, v3_from_public(coat->center)));
        coat->radius /= socket->scale;
        coat->edge /= socket->scale;
    }
    item->coats = coats;
    item->coat_count = body->coat_count;
    item->bone_coats = body->bone_coats + (item->bone_count == 1 ? socket->bone : 0);
    return true;
}

/// Armour that is matt all over is taken for cloth, where a hit leaves a singed hole and no metal.
static bool is_cloth(const Armor *armor) {
    const float least_roughness = 0.7f, most_metallic = 0.2f;
    for (int i = 0; i < armor->range_count; i++) {
        const GoreMaterial *material = armor->ranges[i].material;
        if (material->roughness < least_roughness || material->metallic > most_metallic)
            return false;
    }
    return true;
}

/// `item` is that of the dented model, whose bones carry the dents.
static bool add_dents(Frame *frame, const Attachment *attachment, const GoreDrawItem *item) {
    const Dents *dents = &attachment->dents;
    if (!attachment->armor || dents->count == 0) return true;
    Mat4 *bones = ARENA_RAW(&frame->arena, Mat4, MAX_DENTS);
    GoreMeshRange range = dent_mesh_range(dents->count);
    static const GoreMaterial singed_cloth = {"singed cloth", .color = {0.1f, 0.08f, 0.055f, 1},
                                              .roughness = 1};
    if (is_cloth(attachment->armor)) range.material = &singed_cloth;
    GoreDrawItem marks = {.mesh = &attachment->armor->dent_mesh,
                          .ranges = ARENA_COPY(&frame->arena, GoreMeshRange, &range, 1),
                          .range_count = 1,
                          .bones = (const GoreMat4 *)bones,
                          .bone_count = MAX_DENTS,
                          .center = item->center,
                          .radius = item->radius,
                          .tint = {1, 1, 1},
                          .shadowless = true,
                          .actor = item->actor};
    if (!bones || !marks.ranges) return false;
    for (int i = 0; i < MAX_DENTS; i++) {
        const Dent *dent = &dents->items[i < dents->count ? i : 0];
        const Mat4 *carrier = (const Mat4 *)item->bones + (item->bone_count > 1 ? dent->bone : 0);
        bones[i] = m4_multiply(*carrier, dent_matrix(dent));
    }
    return frame_add_item(frame, &marks);
}

static bool add_dropped_dents(const Simulation *sim, Frame *frame, const Attachment *attachment) {
    const Prop *prop = pool_get(&sim->props, attachment->prop);
    if (!prop || attachment->dents.count == 0) return true;
    RigidBodyState state = prop_state(sim, prop);
    Rigid pose = rigid_interpolate(state.pose, state.previous_pose, frame->steps_ago);
    Mat4 matrix = glms_scale_uni(m4_from_rigid(pose), prop->scale);
    return add_dents(frame, attachment,
                     &(GoreDrawItem){.bones = (const GoreMat4 *)&matrix,
                                     .bone_count = 1,
                                     .center = v3_to_public(pose.position),
                                     .radius = prop->radius});
}

/// Skinned armour follows each of the body's bones, and anything else just one.
static bool place_item(Frame *frame, const Attachment *attachment, const GoreDrawItem *body,
                       GoreDrawItem *item) {
    const Mat4 *skin = (const Mat4 *)body->bones;
    bool is_skinned = attachment->armor && attachment->armor->is_skinned;
    item->bone_count = is_skinned ? body->bone_count : 1;
    Mat4 *bones = ARENA_RAW(&frame->arena, Mat4, item->bone_count);
    if (!bones) return false;
    Mat4 socket = socket_matrix(&attachment->socket), main = attachment_matrix(attachment, skin);
    for (uint32_t i = 0; i < item->bone_count; i++)
        bones[i] = is_skinned ? m4_multiply(skin[i], socket) : main;
    Sphere bounds = attachment->model
                        ? prop_model_sphere(attachment->model)
                        : (Sphere){.radius = attachment->armor->radius / attachment->socket.scale};
    item->bones = (const GoreMat4 *)bones;
    item->center = is_skinned ? body->center : v3_to_public(m4_point(&main, bounds.center));
    item->radius = is_skinned ? body->radius : bounds.radius * v3_length(m4_column(&main, 0));
    return true;
}

static bool add_attachment(Frame *frame, const Actor *actor, const Attachment *attachment,
                           const GoreDrawItem *body) {
    const PropModel *model = attachment->model;
    const Armor *armor = attachment->armor;
    if (armor && !armor->mesh) return true;
    GoreDrawItem item = {.mesh = armor ? armor->mesh : &model->mesh,
                         .ranges = armor ? armor->ranges : model->ranges,
                         .range_count = (uint32_t)(armor ? armor->range_count : model->range_count),
                         .tint = {1, 1, 1},
                         .melt = body->melt,
                         .melt_floor = body->melt_floor,
                         .actor = body->actor};
    if (attachment->asset == actor_character(actor)->model)
        memcpy(item.tint, body->tint, sizeof item.tint);
    memcpy(item.glow, body->glow, sizeof item.glow);
    memcpy(item.blood_color, body->blood_color, sizeof item.blood_color);
    return place_item(frame, attachment, body, &item) &&
           share_coats(frame, attachment, body, &item) && frame_add_item(frame, &item) &&
           (item.melt > 0 || add_dents(frame, attachment, &item));
}

bool frame_add_attachments(GoreWorld *world, Frame *frame, const Actor *actor, GoreDrawItem body) {
    FOR_EACH_SYSTEM(world, style_item,
                    system->style_item(world, state, frame, actor, false, &body));
    FOR_EACH_ATTACHMENT(actor, each) {
        if (!(each->is_on ? add_attachment(frame, actor, each, &body)
                          : add_dropped_dents(&world->sim, frame, each)))
            return false;
    }
    return true;
}
