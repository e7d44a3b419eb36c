// The scripts of a new project: the templates in project/, filled in for one model.
#pragma once

#include <jansson.h>
#include <stdio.h>

enum { PROJECT_NAME_CAPACITY = 48 };

typedef struct ProjectEnemy {
    char name[PROJECT_NAME_CAPACITY];
    const char *model; ///< As the script names it.
    json_t *report;    ///< From gore_world_inspect.
} ProjectEnemy;

/// Writes an enemy's name that is made from a model's path: "Old Knight.glb" gives "old_knight".
void project_name_enemy(char name[PROJECT_NAME_CAPACITY], const char *model_path);
/// Whatever the model calls its clips and meshes, they end up as text and never as code.
void project_write_script(FILE *out, const char *template, const ProjectEnemy *enemy);
