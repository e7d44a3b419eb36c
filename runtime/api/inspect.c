// The report behind `gore inspect`: the anatomy's own, then clips, slices and innards.
#include "anatomy/anatomy_report.h"
#include "world/world_state.h"

#include <string.h>

typedef const char *NameAt(const Character *character, int index);

static const char *clip_name(const Character *character, int index) {
    return index < character->clip_count ? character->clips[index].name : NULL;
}

static const char *slice_name(const Character *character, int index) {
    return index < character->sliced->slice_count ? character->sliced->slices[index].name : NULL;
}

static const char *inner_name(const Character *character, int index) {
    return index < character->innards->count ? character->innards->items[index].name : NULL;
}

/// The bone at which each strand of springs starts.
static const char *strand_name(const Character *character, int index) {
    const SpringRig *rig = &character->springs;
    if (index >= rig->strand_count) return NULL;
    return character->anatomy->skeleton.bones[rig->joints[rig->strands[index].root].bone].name;
}

static void put_list(Text *text, bool json, const char *key, const char *title,
                     const Character *character, NameAt *name_at) {
    enum { LINE_WIDTH = 96 };
    size_t column = LINE_WIDTH;
    text_print(text, json ? ",\"%s\":[" : "\n%s", json ? key : title);
    const char *name = NULL;
    for (int i = 0; (name = name_at(character, i)); i++) {
        if (i > 0) text_print(text, ",");
        if (json) {
            text_json_string(text, name);
            continue;
        }
        column += strlen(name) + 2;
        text_print(text, column > LINE_WIDTH ? "\n  %s" : " %s", name);
        if (column > LINE_WIDTH) column = strlen(name) + 2;
    }
    text_print(text, json ? "]" : name_at(character, 0) ? "\n" : "\n  none\n");
}

static void put_roles(Text *text, bool json, const EnemyType *type) {
    text_print(text, json ? ",\"roles\":{" : "\nRoles\n");
    for (int role = 0; role < ROLE_COUNT; role++) {
        const Clip *clip = type->roles[role];
        if (!json) {
            text_print(text, "  %-15s%s\n", role_names[role],
                       clip ? clip->name : "(no clip's name says so)");
            continue;
        }
        text_print(text, "%s\"%s\":%s", role > 0 ? "," : "", role_names[role], clip ? "" : "null");
        if (clip) text_json_string(text, clip->name);
    }
    if (json) text_print(text, "}");
}

/// The files that the model was read from, its own first.
static void put_files(Text *text, const ModelAsset *model) {
    text_print(text, ",\"files\":[");
    for (int i = 0; i < model->files.count; i++) {
        if (!model->files.items[i].stamp) continue;
        if (i > 0) text_print(text, ",");
        text_json_string(text, model->files.items[i].path);
    }
    text_print(text, "]");
}

GoreResult gore_world_inspect(GoreWorld *world, const char *name, bool json, const char **report) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (!world_require(world, name, "name") || !world_require(world, report, "report"))
        return world->error.code;
    EnemyType *type = world_subject(world, name);
    if (!type) return world->error.code;
    Text *text = &world->replies.report;
    text_clear(text);
    if (json) text_print(text, "{");
    anatomy_report(type->character->anatomy, (ReportScale){type->size, type->mass_scale}, json,
                   text);
    if (json) put_files(text, type->character->model);
    put_roles(text, json, type);
    put_list(text, json, "clips", "Clips", type->character, clip_name);
    put_list(text, json, "springs", "Springs", type->character, strand_name);
    put_list(text, json, "slices", "Slices", type->character, slice_name);
    put_list(text, json, "innards", "Bones and organs", type->character, inner_name);
    if (json) text_print(text, "}\n");
    enemy_type_release(&world->sim.assets, type);
    *report = text_string(text);
    return world_result(world, !text->failed || FAIL_MEMORY(&world->error));
}
