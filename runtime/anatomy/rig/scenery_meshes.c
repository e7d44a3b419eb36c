// Scenery does not move with the limbs, and does not lie on the body. So first each section is
// classed by the bones that it follows, and then the doubtful ones are held against the box round
// the sure ones.
#include "anatomy/rig/scenery_meshes.h"

#include <string.h>

enum { MOST_NAMES_LISTED = 4 };

// Shares of the body's size.
static const float CONTACT_GAP = 0.03f; ///< Nearer than this, a mesh touches the body's box.
static const float FLOOR_WIDTH = 0.2f;  ///< The least, both ways.
static const float OVERHANG = 0.3f;     ///< No worn thing sticks out further.
/// A loose mesh this long is a leftover copy of the body, and not eyes that lost their parent.
static const float COPY_LENGTH = 0.5f;
static const float FLOOR_THICKNESS = 0.25f; ///< The most, as a share of the floor's own width.
typedef enum Attachment {
    ATTACHED_NOWHERE, ///< To no joint, and to nothing that clips move.
    ATTACHED_TO_ROOT, ///< To one bone that carries the whole skeleton.
    ATTACHED_TO_BODY,
} Attachment;

/// Exporters that bake give every object a track, so a track counts only if its value changes.
static bool track_varies(const Track *track) {
    int width = track->channel == CHANNEL_ROTATION ? 4 : 3;
    int stride = track->interpolation == INTERPOLATION_CUBIC ? 3 * width : width;
    const float *first = track->values + (stride == width ? 0 : width);
    for (int key = 1; key < track->key_count; key++) {
        for (int i = 0; i < width; i++) {
            if (fabsf(first[key * stride + i] - first[i]) > 1e-4f * (1 + fabsf(first[i])))
                return true;
        }
    }
    return false;
}

/// A bone articulates if a skin lists it or a clip moves it. With no skin, a limb's name will do.
static bool classify_bones(RigAnalysis *rig, bool skinned, Attachment *attachments) {
    const Model *model = rig->anatomy->model;
    const Bone *bones = model->skeleton.bones;
    int count = model->skeleton.bone_count, total = 0;
    bool *articulates = ARENA_NEW(&rig->scratch, bool, count);
    int *below = ARENA_NEW(&rig->scratch, int, count); // Articulating bones, itself included.
    if (!articulates || !below) return false;
    for (int i = 0; i < model->clip_count; i++) {
        for (int k = 0; k < model->clips[i].track_count; k++) {
            const Track *track = &model->clips[i].tracks[k];
            articulates[track->bone] = articulates[track->bone] || track_varies(track);
        }
    }
    for (int i = count - 1; i >= 0; i--) {
        NameHint hint = name_hint(bones[i].name);
        articulates[i] |= bones[i].is_joint || (!skinned && (hint.tag >= TAG_NECK || hint.trunk));
        below[i] += articulates[i];
        total += articulates[i];
        if (bones[i].parent >= 0) below[bones[i].parent] += below[i];
    }
    for (int i = 0; i < count; i++) {
        Attachment inherited =
            bones[i].parent < 0 ? ATTACHED_NOWHERE : attachments[bones[i].parent];
        Attachment own = !articulates[i]     ? ATTACHED_NOWHERE
                         : below[i] == total ? ATTACHED_TO_ROOT
                                             : ATTACHED_TO_BODY;
        attachments[i] = own > inherited ? own : inherited;
    }
    return true;
}

typedef struct SectionShape {
    Bounds bounds;
    Attachment attachment;
} SectionShape;

static SectionShape measure_section(const Model *model, const Section *section,
                                    const Attachment *attachments) {
    SectionShape shape = {bounds_empty(), ATTACHED_NOWHERE};
    const uint32_t *indices = model->mesh.indices + section->range.first_index;
    for (uint32_t i = 0; i < section->range.index_count; i++) {
        const GoreVertex *vertex = &model->mesh.vertices[indices[i]];
        shape.bounds = bounds_include(shape.bounds, v3_from_public(vertex->position));
        if (attachments[vertex->bones[0]] > shape.attachment)
            shape.attachment = attachments[vertex->bones[0]];
        if (vertex->bones[0] != model->mesh.vertices[indices[0]].bones[0])
            shape.attachment = ATTACHED_TO_BODY;
    }
    return shape;
}

/// Whether the box is a wide slab under the body's, with Y or Z up.
static bool is_floor(Bounds box, Bounds body, float size) {
    Vec3 extent = v3_sub(box.high, box.low), body_extent = v3_sub(body.high, body.low);
    for (int up = 1; up <= 2; up++) {
        float width = fminf(extent.x, extent.raw[3 - up]);
        // With Z up, the body must be tall that way: a shield on the back is a slab too.
        if (up == 2 && body_extent.z < body_extent.y) continue;
        if (width > FLOOR_WIDTH * size && extent.raw[up] < FLOOR_THICKNESS * width &&
            box.high.raw[up] < body.low.raw[up] + CONTACT_GAP * size) {
            return true;
        }
    }
    return false;
}

static bool is_scenery(SectionShape shape, Bounds body, bool skinned) {
    float size = glms_vec3_max(v3_sub(body.high, body.low));
    Bounds box = shape.bounds;
    if (shape.attachment == ATTACHED_TO_BODY) return false;
    if (is_floor(box, body, size)) return true;
    if (shape.attachment == ATTACHED_TO_ROOT) return false;
    float gap = glms_vec3_max(v3_max(v3_sub(box.low, body.high), v3_sub(body.low, box.high)));
    float overhang = glms_vec3_max(v3_max(v3_sub(body.low, box.low), v3_sub(box.high, body.high)));
    // A skin is the whole body, while rigid limbs may lack the unmoving trunk and head between
    // them.
    if (!skinned) return gap > OVERHANG * size || overhang > size;
    return overhang > OVERHANG * size ||
           glms_vec3_max(v3_sub(box.high, box.low)) > COPY_LENGTH * size ||
           bounds_gap(body, bounds_center(box)) > CONTACT_GAP * size;
}

static bool is_kept(const AnatomyOverrides *overrides, const char *name) {
    for (int i = 0; i < overrides->kept_mesh_count; i++) {
        if (!strcmp(overrides->kept_meshes[i], name)) return true;
    }
    return false;
}

static void warn_of_scenery(RigAnalysis *rig, const bool *scenery) {
    const Model *model = rig->anatomy->model;
    const char *list = "", *first = NULL, *last = NULL;
    int count = 0;
    for (int i = 0; i < model->section_count; i++) {
        const char *name = model->sections[i].name;
        if (!scenery[i] || (last && !strcmp(last, name))) continue;
        if (count < MOST_NAMES_LISTED)
            list = RIG_PRINT(rig, "%s%s\"%s\"", list, count ? ", " : "", name);
        if (count++ == 0) first = name;
        last = name;
    }
    if (count == 0) return;
    if (count > MOST_NAMES_LISTED)
        list = RIG_PRINT(rig, "%s and %d more", list, count - MOST_NAMES_LISTED);
    rig_record_guess(rig, "scenery", list, "it neither moves with the body nor lies on it");
    rig_warn(rig, RIG_PRINT(rig,
                            "left out as scenery: %s. To keep a mesh, list it as in "
                            "keep_meshes = { \"%s\" }; to drop it with no warning, in "
                            "hide_meshes = { \"%s\" }",
                            list, first, first));
}

bool scenery_meshes_mark(RigAnalysis *rig, bool *left_out) {
    const Model *model = rig->anatomy->model;
    Attachment *attachments = ARENA_NEW(&rig->scratch, Attachment, model->skeleton.bone_count);
    SectionShape *shapes = ARENA_NEW(&rig->scratch, SectionShape, model->section_count);
    bool *scenery = ARENA_NEW(&rig->scratch, bool, model->section_count), skinned = false;
    for (int i = 0; i < model->section_count; i++) skinned |= !model->sections[i].rigid;
    if (!attachments || !shapes || !scenery || !classify_bones(rig, skinned, attachments))
        return false;

    Bounds body = bounds_empty();
    for (int i = 0; i < model->section_count; i++) {
        if (left_out[i] || model->sections[i].range.index_count == 0) continue;
        shapes[i] = measure_section(model, &model->sections[i], attachments);
        if (shapes[i].attachment == ATTACHED_TO_BODY)
            body =
                bounds_include(bounds_include(body, shapes[i].bounds.low), shapes[i].bounds.high);
    }
    if (body.low.x > body.high.x) return true;
    bool found = false;
    for (int i = 0; i < model->section_count; i++) {
        const Section *section = &model->sections[i];
        scenery[i] = !left_out[i] && section->range.index_count > 0 &&
                     !is_kept(rig->overrides, section->name) &&
                     is_scenery(shapes[i], body, skinned);
        found |= scenery[i];
    }
    // In a file with scenery, all that is loose is scenery, even a stone between the feet.
    for (int i = 0; i < model->section_count && found; i++) {
        scenery[i] |= skinned && !left_out[i] && shapes[i].attachment == ATTACHED_NOWHERE &&
                      model->sections[i].range.index_count > 0 &&
                      !is_kept(rig->overrides, model->sections[i].name);
        left_out[i] |= scenery[i];
    }
    warn_of_scenery(rig, scenery);
    return true;
}
