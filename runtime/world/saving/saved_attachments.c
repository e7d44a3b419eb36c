// The section "attachments": each one that an actor has on, or has dropped.
#include "body/attachments/attachments.h"
#include "world/saving/sections.h"
#include "world/world_state.h"

static const float smallest_scale = 1e-12f, largest_scale = 1e12f;

typedef struct SavedAttachment {
    Attachment attachment;
    const char *model, *mesh;
    bool has_prop;
    SavedBody body;
} SavedAttachment;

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
    if (!saved->has_prop) return;
    archive_handle(archive, &attachment->prop);
    snapshot_body(snapshot, &saved->body);
}

static void save_attachment(Snapshot *snapshot, const char *folder, const SavedActor *wearer,
                            const Attachment *attachment) {
    const Prop *prop = pool_get(&snapshot->sim->props, attachment->prop);
    SavedAttachment saved = {
        *attachment, portable_path(&snapshot->sim->assets, folder, attachment->asset->model->path),
        attachment->model->mesh_name, .has_prop = prop != NULL};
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
    Worn worn = {wearer->actor, put_back(snapshot, folder, wearer, &saved, &error)};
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
    snapshot_close(snapshot);
}
