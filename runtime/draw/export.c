// The posed actors as a Wavefront OBJ file.
#include "anatomy/limb_fractures.h"
#include "animation/skinning.h"
#include "base/ascii.h"
#include "body/attachments/armor.h"
#include "body/posing/actor_pose.h"
#include "body/posing/flops.h"
#include "world/world_state.h"

enum { EXACT_FLOAT_DIGITS = 9, NORMAL_DIGITS = 4 };

typedef struct Export {
    Text text;
    Arena *scratch;
    uint32_t vertices_written;
} Export;

/// A name from a model or script, as one word that cannot break the line that it is on.
static void put_name(Text *text, const char *keyword, const char *name) {
    text_print(text, "%s %s", keyword, name && name[0] ? "" : "unnamed");
    for (; name && *name; name++)
        text_append(text, ascii_is_alphanumeric((unsigned char)*name) ? name : "_", 1);
}

static void put_vector(Text *text, const char *keyword, Vec3 value, int digits) {
    text_print(text, "%s", keyword);
    for (int i = 0; i < 3; i++) {
        text_append(text, " ", 1);
        text_json_number(text, value.raw[i], digits);
    }
    text_append(text, "\n", 1);
}

static bool put_batch(Export *export, const FleshBatch *batch, PosedBatch posed) {
    const GoreMesh *mesh = posed.mesh;
    const Mat4 *skin = posed.bones;
    uint32_t *numbers = ARENA_NEW(export->scratch, uint32_t, mesh->vertex_count);
    if (!numbers || !skin) return false;
    for (int r = 0; r < batch->range_count; r++) {
        const GoreMeshRange *range = &batch->ranges[r];
        const uint32_t *indices = mesh->indices + range->first_index;
        for (uint32_t i = 0; i < range->index_count; i++) {
            if (numbers[indices[i]]) continue;
            numbers[indices[i]] = ++export->vertices_written;
            Vec3 position, normal;
            skin_vertices(SKINNING_PORTABLE, &mesh->vertices[indices[i]], 1, skin, &position,
                          &normal);
            put_vector(&export->text, "v", position, EXACT_FLOAT_DIGITS);
            put_vector(&export->text, "vn", normal, NORMAL_DIGITS);
        }
        put_name(&export->text, "usemtl", range->material->name);
        text_append(&export->text, "\n", 1);
        for (uint32_t i = 0; i < range->index_count; i += 3) {
            uint32_t a = numbers[indices[i]], b = numbers[indices[i + 1]],
                     c = numbers[indices[i + 2]];
            text_print(&export->text, "f %u//%u %u//%u %u//%u\n", a, a, b, b, c, c);
        }
    }
    return true;
}

/// Armour that is a mesh of the actor's own model is written as part of its body.
static bool put_own_armor(Export *export, const Actor *actor, const Attachment *worn,
                          const Mat4 *skin) {
    if (!worn->is_on || !worn->armor || worn->asset != actor_character(actor)->model) return true;
    int count = actor_anatomy(actor)->skeleton.bone_count;
    Mat4 *bones = ARENA_RAW(export->scratch, Mat4, count);
    for (int i = 0; bones && i < count; i++)
        bones[i] = m4_multiply(skin[worn->armor->is_skinned ? i : worn->socket.bone],
                               socket_matrix(&worn->socket));
    const PropModel *model = worn->model;
    return put_batch(export,
                     &(FleshBatch){.ranges = model->ranges, .range_count = model->range_count},
                     (PosedBatch){&model->mesh, bones, count});
}

static bool put_actor(Export *export, Simulation *sim, Actor *actor) {
    put_name(&export->text, "o", actor->type->name);
    text_print(&export->text, "_%u\n", actor->number);
    const Mat4 *skin = actor_skin(sim, actor);
    FleshBatch plain;
    int count = 0;
    const FleshBatch *batches = actor_batches(actor, &plain, &count);
    for (int i = 0; i < count; i++) {
        PosedBatch posed = flesh_pose_batch(actor->flesh, &batches[i], skin,
                                            flops_jaw_turn(actor, 0, skin), export->scratch);
        if (!put_batch(export, &batches[i], posed)) return false;
    }
    FOR_EACH_ATTACHMENT(actor, each) {
        if (!put_own_armor(export, actor, each, skin)) return false;
    }
    return true;
}

GoreResult gore_world_export(GoreWorld *world, const char *path) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (!world_require(world, path, "path")) return world->error.code;
    Export export = {.text = {.allocator = &world->allocator}, .scratch = &world->sim.scratch};
    text_print(&export.text, "# Gore %s: posed bodies, in metres, +Y up\n", GORE_VERSION);
    FOR_EACH_ACTOR(&world->sim, actor) {
        arena_reset(export.scratch);
        export.text.failed |= !put_actor(&export, &world->sim, actor);
    }
    bool written = export.text.failed ? FAIL_MEMORY(&world->error)
                                      : file_write(path, export.text.characters, export.text.length,
                                                   &world->error);
    text_free(&export.text);
    return world_result(world, written);
}
