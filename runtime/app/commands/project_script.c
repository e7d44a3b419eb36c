#include "app/commands/project_script.h"

#include "platform/file.h"

#include "app/app_defaults.h"

#include <ctype.h>
#include <string.h>

enum { LINE_WIDTH = 100, MAX_NAMES_LISTED = 40, MAX_CLIPS_LISTED = 10 };

void project_name_enemy(char name[PROJECT_NAME_CAPACITY], const char *model_path) {
    const char *file = path_file_name(model_path);
    const char *dot = strrchr(file, '.');
    int length = 0;
    for (; *file && file != dot && length < PROJECT_NAME_CAPACITY - 1; file++) {
        if (isalnum((unsigned char)*file)) {
            name[length++] = (char)tolower((unsigned char)*file);
        } else if (length > 0 && name[length - 1] != '_') {
            name[length++] = '_';
        }
    }
    name[length > 0 && name[length - 1] == '_' ? length - 1 : length] = '\0';
    if (!name[0]) snprintf(name, PROJECT_NAME_CAPACITY, "enemy");
}

/// Writes a Lua string. It takes one line, so it is safe in a comment too.
static int write_quoted(FILE *out, const char *text) {
    int length = fprintf(out, "\"");
    for (const unsigned char *next = (const unsigned char *)text; next && *next; next++) {
        const char *format = iscntrl(*next) ? "\\%03d" : strchr("\"\\", *next) ? "\\%c" : "%c";
        length += fprintf(out, format, *next);
    }
    return length + fprintf(out, "\"");
}

/// Writes a comment that lists strings, or the names of objects.
static void write_names(FILE *out, const char *title, const json_t *list, size_t most) {
    size_t count = json_array_size(list);
    if (count == 0) return;
    int column = fprintf(out, "  -- %s:", title);
    for (size_t i = 0; i < count && i < most; i++) {
        const json_t *item = json_array_get(list, i);
        const char *name =
            json_string_value(json_is_object(item) ? json_object_get(item, "name") : item);
        if (column + (int)strlen(name ? name : "") + 4 > LINE_WIDTH)
            column = fprintf(out, "\n  --  ");
        column += fprintf(out, " ");
        column += write_quoted(out, name);
        column += fprintf(out, i + 1 < count ? "," : "");
    }
    fprintf(out, count > most ? " and %zu more\n" : "\n", count - most);
}

/// Writes a warning as a wrapped comment. No line of it can end the comment or start a long one.
static void write_warning(FILE *out, const char *text) {
    int column = fprintf(out, "  -- Warning:");
    while (text && *text) {
        int length = (int)strcspn(text, " \n\r");
        if (column + 1 + length > LINE_WIDTH) column = fprintf(out, "\n  --  ");
        column += fprintf(out, " %.*s", length, text);
        text += length + (text[length] != '\0');
    }
    fprintf(out, "\n");
}

static void write_model(FILE *out, const ProjectEnemy *enemy) {
    const json_t *report = enemy->report, *clips = json_object_get(report, "clips");
    const json_t *idle = json_object_get(json_object_get(report, "roles"), "idle");
    fprintf(out, "  model = ");
    write_quoted(out, enemy->model);
    fprintf(out, ",\n  height = %.3g, -- metres\n\n",
            json_number_value(json_object_get(report, "height")));
    fprintf(out,
            "  -- `gore inspect %s --script main.lua` shows all that Gore made of the model.\n",
            enemy->name);
    const json_t *warnings = json_object_get(report, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        write_warning(out, json_string_value(json_array_get(warnings, i)));
    write_names(out, "Parts", json_object_get(report, "parts"), MAX_NAMES_LISTED);
    write_names(out, "Meshes", json_object_get(report, "meshes"), MAX_NAMES_LISTED);
    if (json_array_size(json_object_get(report, "meshes")) > 1)
        fprintf(out, "  -- hide_meshes = {}, -- leaves some out, such as spare weapons\n");
    write_names(out, "Clips", clips, MAX_CLIPS_LISTED);
    for (size_t i = 0; i < json_array_size(clips); i++) {
        if (!json_equal(idle, json_array_get(clips, i))) continue;
        fprintf(out, "  -- clips = { idle = ");
        write_quoted(out, json_string_value(idle));
        fprintf(out, " }, -- chooses the clip for a role\n");
        break;
    }
    fprintf(out, "\n");
}

void project_write_script(FILE *out, const char *template, const ProjectEnemy *enemy) {
    // What the templates say where the enemy's own name and model go.
    char name_placeholder[LINE_WIDTH], model_placeholder[LINE_WIDTH];
    AppDefault name = app_default("project_enemy"), model = app_default("project_model");
    snprintf(name_placeholder, sizeof name_placeholder, "\"%s\"", name.text);
    snprintf(model_placeholder, sizeof model_placeholder, "  model = \"%s\",\n", model.text);
    while (*template) {
        if (strncmp(template, name_placeholder, strlen(name_placeholder)) == 0) {
            write_quoted(out, enemy->name);
            template += strlen(name_placeholder);
        } else if (strncmp(template, model_placeholder, strlen(model_placeholder)) == 0) {
            write_model(out, enemy);
            template += strlen(model_placeholder);
        } else {
            fputc(*template ++, out);
        }
    }
}
