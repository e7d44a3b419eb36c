// The section "attachments": each one that an actor has on, or has dropped.
#include "body/attachments/armor.h"
#include "world/saving/sections.h"
#include "world/world_state.h"

static const float smallest_scale = 1e-12f, largest_scale = 1e12f;

typedef struct SavedAttachment {
    Attachment attachment;
    const char *model, *mesh;
    bool has_prop, is_armor;
    SavedBody body;
} SavedAttachment;

static void dent_fields(Snapshot *snapshot, const SavedRig *rig, Dents *dents) {
    Archive *archive = &snapshot->archive;
    archive_count(archive, &dents->count, MAX_DENTS);
    archive_int(archive, &dents->next, 0, MAX_DENTS - 1);
    for (Dent *dent = dents->items; dent < dents->items + dents->count; dent++) {
        archive_vector(archive, &dent->point, ARCHIVE_LARGE);
        archive_vector(archive, &dent->normal, 2);
        archive_vector(archive, &dent->along, ARCHIVE_LARGE);
        archive_float(archive, &dent->radius, 0, ARCHIVE_LARGE);
        snapshot_number(snapshot, &rig->bones, &dent->bone);
        if (dent->bone < 0) *dent = (Dent){.normal = v3(0, 0, 1)}; // Its bone is gone.
    }
}

static void attachment_fields(Snapshot *snapshot, const SavedRig *rig, SavedAttachment *saved) {
    Archive *archive = &snapshot->archive;
    Attachment *attachment = &saved->attachment;
    archive_name(archive, attachment->name, sizeof attachment->name);
    archive_string(archive, &saved->model);
    archive_string(archive, &saved->mesh);
    snapshot_number(snapshot, &rig->bones, &attachment->socket.bone);
    archive_rigid(archive, &attachment->socket.frame);
    archive_float(archive, &attachment->socket.scale, smallest_scale, largest_scale);
    archive_vector(archive, &attachment->anchor, ARCHIVE_PLACE);
    archive_float(archive, &attachment->mass, 0, ARCHIVE_LARGE);
    archive_bool(archive, &attachment->is_on);
    archive_bool(archive, &saved->has_prop);
    if (saved->has_prop) {
        archive_handle(archive, &attachment->prop);
        snapshot_body(snapshot, &saved->body);
    }
    archive_bool(archive, &saved->is_armor);
    if (!saved->is_armor) return;
    archive_float(archive, &attachment->lost, 0, 1);
    dent_fields(snapshot, rig, &attachment->dents);
}

static void save_attachment(Snapshot *snapshot, const char *folder, const SavedActor *wearer,
                            const Attachment *attachment) {
    const Prop *prop = pool_get(&snapshot->sim->props, attachment->prop);
    SavedAttachment saved = {*attachment, "", "", .has_prop = prop != NULL,
                             .is_armor = attachment->armor != NULL};
    if (!saved.is_armor) {
        saved.model = portable_path(&snapshot->sim->assets, folder, attachment->asset->model->path);
        saved.mesh = attachment->model->mesh_name;
    }
    if (prop) saved.body = saved_body_of(snapshot, prop);
    archive_flag(&snapshot->archive, true);
    ArchiveBlock block = archive_begin(&snapshot->archive);
    snapshot_actor(snapshot, &wearer->actor->id);
    attachment_fields(snapshot, wearer->rig, &saved);
    archive_end(&snapshot->archive, block);
}

/// Gives the actor the attachment, with its model. Null on failure.
static Attachment *put_back(Snapshot *snapshot, const char *folder, const SavedActor *wearer,
                            const SavedAttachment *saved, Error *error) {
    Assets *assets = &snapshot->sim->assets;
    Attachment made = saved->attachment, *added = NULL;
    made.prop = (Handle){0};
    made.socket.frame.position = v3_scale(made.socket.frame.position, wearer->rig->scale);
    made.anchor = v3_scale(made.anchor, wearer->rig->scale);
    char path[PATH_CAPACITY];
    assets_find(assets, folder, saved->model, path);
    error_format(error, GORE_NOT_FOUND, "its bone is gone");
    made.asset = made.socket.bone < 0 ? NULL : assets_model(assets, path, error);
    made.model = made.asset ? assets_prop_model(assets, made.asset, saved->mesh, error) : NULL;
    if (made.model) added = attachment_add(snapshot->sim, wearer->actor, &made);
    if (made.model && !added) (void)FAIL_MEMORY(error);
    assets_release_model(assets, made.asset);
    return added;
}

/// The same for armour, of which only the damage is taken from the save.
static Attachment *put_back_armor(Snapshot *snapshot, Actor *wearer, const Attachment *saved,
                                  Error *error) {
    const Armor *armor = enemy_type_armor(wearer->type, saved->name);
    Attachment *added = armor ? attachment_add(snapshot->sim, wearer, &armor->fresh) : NULL;
    if (!armor) error_format(error, GORE_NOT_FOUND, "%s no longer declares it", wearer->type->name);
    if (armor && !added) (void)FAIL_MEMORY(error);
    if (!added) return NULL;
    added->is_on = saved->is_on;
    added->lost = saved->lost;
    if (added->model && !armor->is_weak_point) added->dents = saved->dents;
    return added;
}

static void restore_attachment(Snapshot *snapshot, const char *folder) {
    Simulation *sim = snapshot->sim;
    Handle id = {0};
    const SavedActor *wearer = snapshot_actor(snapshot, &id);
    if (!wearer) return;
    SavedAttachment saved = {.attachment.socket = {-1, rigid_identity(), 1},
                             .model = "",
                             .mesh = "",
                             .body.pose = rigid_identity()};
    attachment_fields(snapshot, wearer->rig, &saved);
    Error error;
    Worn worn = {wearer->actor,
                 saved.is_armor ? put_back_armor(snapshot, wearer->actor, &saved.attachment, &error)
                                : put_back(snapshot, folder, wearer, &saved, &error)};
    if (worn.attachment && !worn.attachment->model) return;
    const Prop *prop = NULL;
    if (worn.attachment && saved.has_prop && !saved.attachment.is_on) {
        if (snapshot->is_world) pool_offer(&sim->props, saved.attachment.prop);
        prop = attachment_make_prop(sim, worn, saved.body.pose, &error);
    }
    if (prop) saved_body_resume(snapshot, &saved.body, prop);
    if (!worn.attachment || (saved.has_prop && !saved.attachment.is_on && !prop))
        snapshot_lose(snapshot, "the attachment \"%s\" is left out: %s", saved.attachment.name,
                      error.message);
}

void section_attachments(Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    const GoreWorld *world = snapshot->world;
    char folder[PATH_CAPACITY];
    path_folder(folder, world->hooks->path(world->scripts));
    snapshot_open(snapshot, "attachments");
    for (int i = 0; !archive->reading && i < snapshot->actor_count; i++) {
        const SavedActor *wearer = &snapshot->actors[i];
        FOR_EACH_ATTACHMENT(wearer->actor, each) save_attachment(snapshot, folder, wearer, each);
    }
    while (archive->reading && archive_flag(archive, false)) {
        ArchiveBlock block = archive_begin(archive);
        restore_attachment(snapshot, folder);
        archive_end(archive, block);
    }
    // Armour may have been declared since the save.
    for (int i = 0; archive->reading && i < snapshot->actor_count; i++)
        snapshot->out_of_memory |= !actor_wear_armor(snapshot->sim, snapshot->actors[i].actor);
    snapshot_close(snapshot);
}
