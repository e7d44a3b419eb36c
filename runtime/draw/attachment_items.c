#include "draw/attachment_items.h"

#include "body/attachments/attachments.h"
#include "world/world_state.h"

#include <string.h>

/// Gives `item` the body's coats, in the space of its own mesh.
static bool share_coats(Frame *frame, const Attachment *attachment, const GoreDrawItem *body,
                        GoreDrawItem *item) {
    if (body->coat_count == 0) return true;
    GoreCoat *coats = ARENA_COPY(&frame->arena, GoreCoat, body->coats, body->coat_count);
    int bone_count = attachment->asset->model->skeleton.bone_count;
    uint16_t *masks = ARENA_RAW(&frame->arena, uint16_t, bone_count);
    if (!coats || !masks) return false;
    const Socket *socket = &attachment->socket;
    for (int i = 0; i < bone_count; i++) masks[i] = body->bone_coats[socket->bone];
    Mat4 inward = m4_inverse(socket_matrix(socket));
    for (GoreCoat *coat = coats; coat < coats + body->coat_count; coat++) {
        coat->center = v3_to_public(m4_point(&inward, v3_from_public(coat->center)));
        coat->radius /= socket->scale;
        coat->edge /= socket->scale;
    }
    item->coats = coats;
    item->coat_count = body->coat_count;
    item->bone_coats = item->bone_count == 1 ? masks : body->bone_coats;
    return true;
}

static bool add_attachment(Frame *frame, const Attachment *attachment, const GoreDrawItem *body) {
    const PropModel *model = attachment->model;
    Mat4 matrix = attachment_matrix(attachment, (const Mat4 *)body->bones);
    Sphere bounds = prop_model_sphere(model);
    GoreDrawItem item = {.mesh = &model->mesh,
                         .ranges = model->ranges,
                         .range_count = (uint32_t)model->range_count,
                         .bones = ARENA_COPY(&frame->arena, GoreMat4, &matrix, 1),
                         .bone_count = 1,
                         .center = v3_to_public(m4_point(&matrix, bounds.center)),
                         .radius = bounds.radius * v3_length(m4_column(&matrix, 0)),
                         .tint = {1, 1, 1},
                         .melt = body->melt,
                         .melt_floor = body->melt_floor,
                         .actor = body->actor};
    memcpy(item.glow, body->glow, sizeof item.glow);
    memcpy(item.blood_color, body->blood_color, sizeof item.blood_color);
    return item.bones && share_coats(frame, attachment, body, &item) &&
           frame_add_item(frame, &item);
}

bool frame_add_attachments(GoreWorld *world, Frame *frame, const Actor *actor, GoreDrawItem body) {
    FOR_EACH_SYSTEM(world, style_item,
                    system->style_item(world, state, frame, actor, false, &body));
    FOR_EACH_ATTACHMENT(actor, each) {
        if (each->is_on && !add_attachment(frame, each, &body)) return false;
    }
    return true;
}
