// The functions behind the runtime's table of script hooks. world/scripts.h says what each does.
#pragma once

#include "world/scripts.h"

Scripts *scripts_create(GoreWorld *world, size_t memory_limit);
void scripts_destroy(Scripts *scripts);
bool scripts_load(Scripts *scripts, const GoreScriptDef *def, Error *error);
void scripts_watch(Scripts *scripts);
bool scripts_check(Scripts *scripts, const char *path, Error *error);
bool scripts_build_enemy(Scripts *scripts, const char *name, Error *error);
bool scripts_start_scene(Scripts *scripts, Error *error);
bool scripts_scene_is_running(const Scripts *scripts);
void scripts_run(Scripts *scripts);
bool scripts_are_calling(const Scripts *scripts);
bool scripts_send(Scripts *scripts, const char *name, const GoreValue *fields, Error *error);
bool scripts_define_function(Scripts *scripts, const char *name, const GoreFunctionDef *def,
                             Error *error);
bool scripts_glory_kill(Scripts *scripts, const GoreGloryKillDef *def, Error *error);
bool scripts_pull_trigger(Scripts *scripts, const char *weapon, Error *error);
void scripts_judge_shot(Scripts *scripts, const Prediction *prediction, Verdict *verdict);
float scripts_weigh(void *context, const Actor *actor, const GoreHit *hit);
Thresholds scripts_thresholds(void *context, const Actor *actor, int part, const char *damage_type);
float scripts_cut_depth(void *scripts, const Actor *actor, const GoreHit *hit, float bite);
