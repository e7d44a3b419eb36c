#include "app/saved_games.h"

#include "app/commands/commands.h"
#include "app/input_file.h"
#include "app/output_file.h"

#include <stdlib.h>
#include <string.h>

void print_losses(const char *losses) {
    while (*losses) {
        int length = (int)strcspn(losses, "\n");
        fprintf(stderr, "warning: %.*s\n", length, losses);
        losses += length + (losses[length] == '\n');
    }
}

bool start_scene(GoreWorld *world, const Options *options) {
    if (!options->restore) return succeeded(world, gore_world_start_scene(world));
    size_t size = 0;
    char *bytes = input_read(options->restore, &size);
    if (!bytes) return false;
    GoreRestoreDef def = gore_restore_def();
    def.start_scene = true;
    const char *losses = "";
    bool restored = gore_world_restore(world, bytes, size, &def, &losses) == GORE_OK;
    free(bytes);
    if (!restored) fprintf(stderr, "%s: %s\n", options->restore, gore_world_error(world));
    print_losses(losses);
    return restored;
}

bool write_save(const char *path, const void *bytes, size_t size) {
    FILE *file = output_open(path, DISK_WRITE);
    if (!file) return false;
    fwrite(bytes, 1, size, file);
    return output_close(file, path);
}

bool save_if_asked(GoreWorld *world, const Options *options) {
    const void *bytes = NULL;
    size_t size = 0;
    return !options->save || (succeeded(world, gore_world_save(world, &bytes, &size)) &&
                              write_save(options->save, bytes, size));
}
