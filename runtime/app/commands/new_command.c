// `gore new`: a project that plays, checks and tests at once, with completion in the editor.
#include "app/app_defaults.h"
#include "app/commands/commands.h"
#include "app/commands/project_script.h"
#include "app/output_file.h"
#include "platform/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/// Each returns the text of a file that is compiled in, or for "" their names, one on each line.
const char *project_source(const char *path);
const char *annotation_source(const char *path);
const char *stock_script_source(const char *path);

enum { MAX_PATH = 2048, COPY_BYTES = 1 << 16 };

static const char editor_settings[] = "{\n"
                                      "  \"runtime.version\": \"LuaJIT\",\n"
                                      "  \"workspace.library\": [\".gore\"],\n"
                                      "  \"workspace.checkThirdParty\": false\n"
                                      "}\n";

static bool print_errno(const char *path) {
    fprintf(stderr, "%s: %s\n", path, strerror(errno));
    return false;
}

static bool join(char path[MAX_PATH], const char *folder, const char *name) {
    errno = ENAMETOOLONG;
    return snprintf(path, MAX_PATH, "%s/%s", folder, name) < MAX_PATH || print_errno(folder);
}

/// Opens a file that must not exist yet, making its folders. Null after saying why it cannot.
static FILE *create(const char *folder, const char *name) {
    char path[MAX_PATH];
    if (!join(path, folder, name)) return NULL;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        disk_make_folder(path);
        *slash = '/';
    }
    return output_open(path, DISK_WRITE_NEW);
}

static bool exists(const char *folder, const char *name) {
    char path[MAX_PATH];
    return join(path, folder, name) && (disk_facts(path, &(DiskFacts){0}) || disk_is_link(path));
}

/// One that is there already is kept.
static bool write_text(const char *folder, const char *name, const char *text) {
    if (exists(folder, name)) return true;
    FILE *file = create(folder, name);
    if (file) fputs(text, file);
    return file && output_close(file, name);
}

static bool write_editor_files(const char *folder) {
    bool written = write_text(folder, ".luarc.json", editor_settings) &&
                   write_text(folder, ".gore/spec.lua", stock_script_source("spec.lua"));
    for (const char *next = annotation_source(""); written && *next;) {
        static const char prefix[] = ".gore/annotations/";
        char name[MAX_PATH];
        int length = (int)strcspn(next, "\n");
        snprintf(name, sizeof name, "%s%.*s", prefix, length, next);
        written = write_text(folder, name, annotation_source(name + strlen(prefix)));
        next += length + 1;
    }
    return written;
}

static bool copy_file(const char *from, const char *folder, const char *name) {
    char bytes[COPY_BYTES];
    FILE *source = disk_open(from, DISK_READ);
    if (!source) return print_errno(from);
    FILE *copy = create(folder, name);
    for (size_t size; copy && (size = fread(bytes, 1, sizeof bytes, source)) > 0;)
        fwrite(bytes, 1, size, copy);
    bool read = !ferror(source) || print_errno(from);
    fclose(source);
    return copy && output_close(copy, name) && read;
}

/// Copies the model into models/, with the files that it uses where its import will find them.
static bool copy_model(const json_t *files, const char *folder, char model[MAX_PATH]) {
    const char *first = json_string_value(json_array_get(files, 0));
    if (!first) return false;
    size_t shared = (size_t)(path_file_name(first) - first);
    bool copied = join(model, "models", path_file_name(first));
    for (size_t i = 0; copied && i < json_array_size(files); i++) {
        char name[MAX_PATH];
        const char *path = json_string_value(json_array_get(files, i));
        bool below = strncmp(path, first, shared) == 0 && path[shared] != '/' &&
                     !strstr(path + shared, "../");
        copied = join(name, "models", below ? path + shared : path_file_name(path)) &&
                 ((i > 0 && exists(folder, name)) || copy_file(path, folder, name));
    }
    return copied;
}

/// Names the model as the script should, copying it in unless it is in the project already.
static bool place_model(const json_t *files, const char *folder, char model[MAX_PATH]) {
    const char *first = json_string_value(json_array_get(files, 0));
    char whole[PATH_CAPACITY], root[PATH_CAPACITY];
    size_t length =
        first && disk_real_path(whole, first) && disk_real_path(root, folder) ? strlen(root) : 0;
    bool inside = length && strncmp(whole, root, length) == 0 && whole[length] == '/';
    if (inside) snprintf(model, MAX_PATH, "%s", whole + length + 1);
    return inside || copy_model(files, folder, model);
}

static bool write_script(const char *folder, const char *name, const ProjectEnemy *enemy) {
    FILE *file = create(folder, name);
    if (file) project_write_script(file, project_source(name), enemy);
    return file && output_close(file, name);
}

/// Null after saying why the model cannot be an enemy.
static json_t *inspect(const Options *options, const char *model) {
    GoreWorld *world = open_world(options);
    const char *text = NULL;
    json_t *report = NULL;
    if (world && succeeded(world, gore_world_inspect(world, model, true, &text))) {
        json_error_t error;
        report = json_loads(text, 0, &error);
        if (!report) fprintf(stderr, "%s: its report cannot be read: %s\n", model, error.text);
    }
    const json_t *warnings = json_object_get(report, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        fprintf(stderr, "%s: warning: %s\n", model, json_string_value(json_array_get(warnings, i)));
    gore_world_destroy(world);
    return report;
}

/// Declaring a stock enemy's name again would change that enemy everywhere, so the name is altered.
static void name_enemy(char name[PROJECT_NAME_CAPACITY], const char *model) {
    char wanted[PROJECT_NAME_CAPACITY], script[MAX_PATH];
    project_name_enemy(wanted, model);
    snprintf(script, sizeof script, "enemies/%s.lua", wanted);
    bool stock = stock_script_source(script) != NULL;
    snprintf(name, PROJECT_NAME_CAPACITY, stock ? "my_%.40s" : "%s", wanted);
    if (stock) printf("\"%s\" is a stock enemy, so yours is called \"%s\".\n", wanted, name);
}

int command_new(const Options *options) {
    const char *folder = options->files[0][0] ? options->files[0] : ".";
    if (exists(folder, "main.lua") || exists(folder, "main_spec.lua")) {
        fprintf(stderr, "%s: it holds a project already; nothing was changed\n", folder);
        return EXIT_FAILURE;
    }
    char model[MAX_PATH];
    AppDefault usual_name = app_default("project_enemy"),
               usual_model = app_default("project_model");
    snprintf(model, sizeof model, "%s", usual_model.text);
    ProjectEnemy enemy = {"", model, inspect(options, options->model ? options->model : model)};
    snprintf(enemy.name, sizeof enemy.name, "%s", usual_name.text);
    if (options->model) name_enemy(enemy.name, options->model);
    bool made =
        enemy.report &&
        (!options->model || place_model(json_object_get(enemy.report, "files"), folder, model)) &&
        write_editor_files(folder) && write_script(folder, "main.lua", &enemy) &&
        write_script(folder, "main_spec.lua", &enemy);
    json_decref(enemy.report);
    if (!made) return EXIT_FAILURE;
    printf("Made a project in %s, with the enemy \"%s\". From that folder:\n\n"
           "  gore play main.lua     play; save main.lua, and your last kill plays anew\n"
           "  gore check main.lua    list mistakes\n"
           "  gore test              run main_spec.lua\n",
           folder, enemy.name);
    return EXIT_SUCCESS;
}
