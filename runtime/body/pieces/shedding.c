#include "body/pieces/shedding.h"

#include "base/text.h"
#include "body/attachments/attachments.h"
#include "body/family.h"
#include "body/posing/actor_pose.h"
#include "body/posing/shed_bones.h"
#include "body/props/props.h"
#include "body/wounds/coats.h"

#include <string.h>

static int bone_of(const GoreMesh *mesh, uint32_t index) {
    return mesh->vertices[mesh->indices[index]].bones[0];
}

/// The bone that holds the rigid mesh called `name` and nothing else; or -1.
static int find_mesh_bone(const Actor *actor, const char *name, Error *error) {
    const Anatomy *anatomy = actor_anatomy(actor);
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < anatomy->section_count; i++) {
        const Section *section = &anatomy->sections[i];
        int bone = section_own_bone(anatomy, section);
        if (bone < 0) continue;
        if (strcmp(section->name, name) == 0) return bone;
        suggestion_consider(&suggestion, section->name);
    }
    FOR_EACH_ATTACHMENT(actor, each) suggestion_consider(&suggestion, each->name);
    error_format(error, GORE_NOT_FOUND, "%s has no rigid mesh or attachment \"%s\" to shed%s",
                 actor->type->name, name, suggestion_phrase(&suggestion));
    return -1;
}

static bool wears(Simulation *sim, Actor *actor, int bone) {
    if (v3_length(m4_column(&actor_skin(sim, actor)[bone], 0)) < 2 * COLLAPSED_BONE_SCALE)
        return false;
    for (int i = 0; i < actor->flesh->batch_count; i++) {
        const FleshBatch *batch = &actor->flesh->batches[i];
        for (int j = 0; j < batch->range_count; j++) {
            const GoreMeshRange *range = &batch->ranges[j];
            for (uint32_t k = 0; k < range->index_count; k += 3) {
                if (bone_of(batch->mesh, range->first_index + k) == bone) return true;
            }
        }
    }
    return false;
}

static Actor *find_wearer(Simulation *sim, Actor *actor, int bone) {
    FOR_EACH_IN_FAMILY(actor, other) {
        bool related =
            family_includes(actor, other) && actor_character(other) == actor_character(actor);
        if (related && wears(sim, other, bone)) return other;
    }
    return NULL;
}

bool actor_wears(Simulation *sim, Actor *actor, const char *name) {
    const Attachment *attachment = attachment_find(actor, name).attachment;
    if (attachment) return attachment->is_on;
    Error unknown;
    int bone = find_mesh_bone(actor, name, &unknown);
    return bone >= 0 && find_wearer(sim, actor, bone);
}

Prop *shed_prop_create(Simulation *sim, Actor *wearer, int bone, const Rigid *pose, Error *error) {
    ModelAsset *asset = actor_character(wearer)->model;
    const Model *whole = asset->model;
    const PropModel *model = NULL;
    error_format(error, GORE_NOT_FOUND, "%s has no such mesh to shed", wearer->type->name);
    for (int i = 0; !model && i < whole->section_count; i++) {
        const Section *section = &whole->sections[i];
        if (section->rigid && section->range.index_count > 0 &&
            bone_of(&whole->mesh, section->range.first_index) == bone)
            model = assets_prop_model(&sim->assets, asset, section->name, error);
    }
    if (!model) return NULL;
    Socket socket = socket_in_model_space(actor_anatomy(wearer), model);
    Mat4 matrix =
        pose ? m4_identity() : m4_multiply(actor_skin(sim, wearer)[bone], socket_matrix(&socket));
    Prop *prop = prop_create_dropped(sim, asset, model, pose ? *pose : m4_to_rigid(&matrix),
                                     socket.scale * actor_size(wearer), 0, error);
    Mat4 placed = socket_matrix(&socket);
    BodySpot spot = {wearer, actor_anatomy(wearer)->bone_parts[bone],
                     m4_point(&placed, bounds_center(model->bounds))};
    if (prop) coats_pass_to_prop(sim, spot, prop);
    return prop;
}

static bool shed_mesh(Simulation *sim, Actor *wearer, int bone, const GoreSeverDef *def,
                      Shedding *shedding, Error *error) {
    if (wearer->shed_count == ACTOR_MAX_SHED)
        return FAIL(error, GORE_LIMIT_REACHED, "an actor sheds at most %d meshes", ACTOR_MAX_SHED);
    const Prop *prop = def ? shed_prop_create(sim, wearer, bone, NULL, error) : NULL;
    if (def && !prop) return false;
    if (prop) throw_dropped(sim, wearer, prop, def);
    *shedding = (Shedding){true, prop ? prop->id : (Handle){0}};
    wearer->shed[wearer->shed_count++] = (Shed){bone, shedding->prop};
    if (wearer->limp) {
        Follower *follower = &wearer->followers[bone];
        follower->offset =
            m4_multiply(follower->offset, bone_collapse_matrix(actor_anatomy(wearer), bone));
    }
    wearer->skin_is_current = false;
    return true;
}

bool actor_shed(Simulation *sim, Actor *actor, const char *name, const GoreSeverDef *def,
                Shedding *shedding, Error *error) {
    Worn worn = attachment_find(actor, name);
    if (worn.attachment) {
        if (!worn.attachment->is_on) return true;
        if (def && !attachment_drop(sim, worn, def, error)) return false;
        worn.attachment->is_on = false;
        *shedding = (Shedding){true, worn.attachment->prop};
        return true;
    }
    int bone = find_mesh_bone(actor, name, error);
    if (bone < 0) return false;
    Actor *wearer = find_wearer(sim, actor, bone);
    return !wearer || shed_mesh(sim, wearer, bone, def, shedding, error);
}
