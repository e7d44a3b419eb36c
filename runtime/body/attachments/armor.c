#include "body/attachments/armor.h"

#include "assets/worn_meshes.h"
#include "body/family.h"
#include "body/posing/links.h"
#include "body/props/primitives.h"

#include <stdio.h>
#include <string.h>

/// Armour stays on a piece that has this share of the part beneath it.
static const float supporting_share = 0.5f;
static const float falling_scatter = 2; ///< m/s

float damage_share(const DamageShares *shares, const char *damage_type) {
    for (int i = 0; i < shares->count; i++) {
        if (strcmp(shares->items[i].damage_type, damage_type) == 0) return shares->items[i].share;
    }
    return shares->other;
}

bool armor_stops(const Attachment *attachment, const char *damage_type) {
    return !attachment->armor->is_weak_point &&
           damage_share(&attachment->armor->protection, damage_type) > 0;
}

bool armor_meets(const Attachment *attachment, const char *damage_type) {
    return attachment->armor->is_weak_point || armor_stops(attachment, damage_type);
}

static bool keep_names(Arena *arena, DamageShares *shares) {
    for (int i = 0; i < shares->count; i++) {
        shares->items[i].damage_type = arena_print(arena, "%s", shares->items[i].damage_type);
        if (!shares->items[i].damage_type) return false;
    }
    return true;
}

static bool find_covered(const EnemyType *type, const ArmorDef *def, Armor *armor, Error *error) {
    for (int i = 0; i < def->cover_count; i++) {
        uint64_t parts = character_parts_named(type->character, def->covers[i]);
        if (!parts)
            character_report_unknown(type->character, "part or zone", def->covers[i], error);
        if (!parts) return false;
        armor->covers |= parts;
    }
    return true;
}

/// For armour with nothing to draw: it sits in the largest part that it covers.
static void place_in_covered(const Anatomy *anatomy, Armor *armor) {
    const Part *largest = NULL;
    for (int i = 0; i < anatomy->part_count; i++) {
        const Part *part = &anatomy->parts[i];
        if ((armor->covers & bit(i)) && (!largest || part->volume > largest->volume))
            largest = part;
    }
    if (!largest) return;
    armor->fresh.socket = (Socket){largest->center_bone, {quat_identity(), largest->center}, 1};
}

static bool take_model(Assets *assets, EnemyType *type, const ArmorDef *def, Armor *armor,
                       Error *error) {
    Attachment *fresh = &armor->fresh;
    fresh->asset = type->character->model;
    if (def->model) {
        fresh->asset = assets_model(assets, def->model, error);
        if (!fresh->asset) return false;
        type->armor_models[type->armor_count] = fresh->asset;
    }
    fresh->model = assets_prop_model(assets, fresh->asset, def->mesh, error);
    return fresh->model != NULL;
}

static Vec3 middle_of(const Attachment *attachment) {
    Mat4 matrix = socket_matrix(&attachment->socket);
    return m4_point(&matrix,
                    attachment->model ? bounds_center(attachment->model->bounds) : v3(0, 0, 0));
}

static bool place(const EnemyType *type, const ArmorDef *def, Armor *armor, Error *error) {
    const Character *character = type->character;
    Attachment *fresh = &armor->fresh;
    bool has_socket = def->bone || def->hand;
    if (has_socket && !socket_find(type, def->bone, def->hand, &fresh->socket, error)) return false;
    if (!has_socket && fresh->model)
        fresh->socket = socket_in_model_space(character->anatomy, fresh->model);
    if (!has_socket && !fresh->model) place_in_covered(character->anatomy, armor);
    socket_adjust(&fresh->socket, type, (Rigid){def->rotation, def->offset}, def->scale);
    fresh->anchor = middle_of(fresh);
    float gap = 0;
    const FleshHull *nearest =
        flesh_nearest_hull(character->sliced->whole, NO_PART, fresh->anchor, &gap);
    bool is_own = fresh->asset == character->model;
    if (!has_socket && fresh->model && !is_own) fresh->socket.bone = nearest ? nearest->bone : 0;
    armor->is_skinned = !has_socket && is_own && fresh->model->is_skinned;
    return true;
}

/// How far beyond the flesh it can stand out, in body space.
static float overhang(const EnemyType *type, const Armor *armor) {
    const Attachment *fresh = &armor->fresh;
    float gap = 0;
    flesh_nearest_hull(type->character->sliced->whole, NO_PART, fresh->anchor, &gap);
    return gap + (fresh->model ? prop_model_sphere(fresh->model).radius * fresh->socket.scale
                               : armor->radius);
}

/// A bare weak point is drawn as a ball if it glows. A glow is added to its model's materials.
static bool choose_looks(Arena *arena, Armor *armor) {
    const PropModel *model = armor->fresh.model;
    bool glows = glms_vec3_max(armor->glow) > 0;
    if (model) {
        armor->mesh = &model->mesh;
        armor->ranges = model->ranges;
        armor->range_count = model->range_count;
        if (!armor->is_weak_point && !dent_mesh_build(arena, &armor->dent_mesh)) return false;
    }
    if (!glows || (!model && armor->radius == 0)) return true;
    static const GoreMaterial ember = {"weak point", .color = {0.2f, 0.2f, 0.2f, 1},
                                       .roughness = 0.3f};
    GoreMeshRange whole = {&ember, 0, 0};
    if (!model) {
        GoreMesh *ball = ARENA_NEW(arena, GoreMesh, 1);
        if (!ball || !primitive_sphere(arena, armor->radius / armor->fresh.socket.scale, ball))
            return false;
        mesh_compute_key(ball);
        whole.index_count = ball->index_count;
        armor->mesh = ball;
        armor->range_count = 1;
    }
    GoreMeshRange *ranges =
        ARENA_COPY(arena, GoreMeshRange, model ? model->ranges : &whole, armor->range_count);
    for (int i = 0; ranges && i < armor->range_count; i++) {
        GoreMaterial *material = ARENA_COPY(arena, GoreMaterial, ranges[i].material, 1);
        if (!material) return false;
        // It shines through its own picture, so that its pattern stays.
        material->emissive_texture = material->color_texture;
        memcpy(material->emissive, armor->glow.raw, sizeof material->emissive);
        memcpy(material->emissive_factor, armor->glow.raw, sizeof material->emissive_factor);
        ranges[i].material = material;
    }
    armor->ranges = ranges;
    return ranges != NULL;
}

bool enemy_type_add_armor(Assets *assets, EnemyType *type, const ArmorDef *def, Error *error) {
    Armor *armor = &type->armor[type->armor_count];
    *armor =
        (Armor){.fresh = {.mass = def->mass, .is_on = true, .armor = armor, .health = def->health},
                .is_weak_point = def->is_weak_point,
                .weight = def->weight,
                .resistance = def->resistance,
                .protection = def->protection,
                .glow = def->glow};
    snprintf(armor->fresh.name, NAME_CAPACITY, "%s", def->name);
    if (!find_covered(type, def, armor, error)) return false;
    // A mesh with no flesh beneath it has stayed in the body, and covers the parts that it forms.
    uint64_t formed =
        def->mesh && !def->model ? worn_mesh_parts(type->character->anatomy, def->mesh) : 0;
    armor->covers |= formed;
    bool has_model = !formed && (def->model || def->mesh);
    if (!has_model && !armor->covers) armor->radius = def->radius / type->size;
    if ((has_model && !take_model(assets, type, def, armor, error)) ||
        !place(type, def, armor, error))
        return false;
    if (!keep_names(&type->arena, &armor->resistance) ||
        !keep_names(&type->arena, &armor->protection) || !choose_looks(&type->arena, armor))
        return FAIL_MEMORY(error);
    type->armor_overhang = fmaxf(type->armor_overhang, overhang(type, armor) * type->size);
    type->armor_count++;
    return true;
}

const Armor *enemy_type_armor(const EnemyType *type, const char *name) {
    for (int i = 0; i < type->armor_count; i++) {
        if (strcmp(type->armor[i].fresh.name, name) == 0) return &type->armor[i];
    }
    return NULL;
}

bool actor_wear_armor(Simulation *sim, Actor *actor) {
    for (int i = 0; !actor_is_piece(actor) && i < actor->type->armor_count; i++) {
        const Attachment *fresh = &actor->type->armor[i].fresh;
        bool wanted =
            !attachment_find(actor, fresh->name).attachment &&
            actor_has_part(actor, bit(actor_anatomy(actor)->bone_parts[fresh->socket.bone]));
        // It may have been shed as a plain mesh, before it was declared.
        for (int k = 0; k < actor->shed_count; k++)
            wanted &= actor->shed[k].bone != fresh->socket.bone;
        if (wanted && !attachment_add(sim, actor, fresh)) return false;
    }
    return true;
}

void attachment_redeclare(Simulation *sim, Attachment *attachment, const Armor *armor) {
    Attachment old = *attachment;
    *attachment = armor->fresh;
    attachment->next = old.next;
    attachment->is_on = old.is_on;
    attachment->prop = old.prop;
    attachment->lost = old.lost;
    if (attachment->model == old.model) attachment->dents = old.dents;
    if (attachment->asset) attachment->asset->ref_count++;
    assets_release_model(&sim->assets, old.asset);
}

void actor_drop_unsupported_armor(Simulation *sim, Actor *actor) {
    const Anatomy *anatomy = actor_anatomy(actor);
    const GoreSeverDef loose = {.has_scatter = true, .scatter = falling_scatter};
    FOR_EACH_ATTACHMENT(actor, each) {
        if (!each->is_on || !each->armor) continue;
        int part = anatomy->bone_parts[each->socket.bone], link = flesh_link_of(actor->flesh, part);
        float left = link == NO_LINK ? 0 : actor->flesh->parts[link].mass;
        if (left >= supporting_share * anatomy->parts[part].mass) continue;
        Error ignored; // With no room for a prop, it just goes.
        attachment_drop(sim, (Worn){actor, each}, &loose, &ignored);
        each->is_on = false;
    }
}
