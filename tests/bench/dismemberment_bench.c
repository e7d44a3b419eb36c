// What dismemberment costs, against loading the same character with Assimp and skinning it once.
// It takes the stock zombie and two third-party characters of about 15,000 triangles, or the one
// that `--model FILE` names. The targets hold for characters of that size.
#include "animation/skinning.h"
#include "base/random.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/posing/actor_pose.h"
#include "platform/file.h"
#include "tests/support/bench_report.h"
#include "world/world_state.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <stdlib.h>

enum { REPEATS = 7, PLANES = 41, SMALLEST_JUDGED_TRIANGLES = 10000 };
static const double prepare_target = 10, sever_target = 1, cut_target = 20;

/// Keeps in `least` the shortest time that the statement has taken.
#define TIME(least, ...)                                                                           \
    do {                                                                                           \
        double start_ = stopwatch_thread_seconds();                                                \
        __VA_ARGS__;                                                                               \
        (least) = fmin(least, stopwatch_thread_seconds() - start_);                                \
    } while (0)

typedef struct Subject {
    GoreWorld *world;
    EnemyType *type;
} Subject;

static void require(bool holds, const GoreWorld *world) {
    if (holds) return;
    fprintf(stderr, "%s\n", gore_world_error(world));
    exit(EXIT_FAILURE);
}

/// Every one is in the same pose.
static Actor *spawn(Subject subject) {
    Simulation *sim = &subject.world->sim;
    FOR_EACH_ACTOR(sim, actor) actor_destroy(sim, actor);
    sim->random = (Random){1};
    GorePlaceDef place = gore_place_def();
    Actor *actor = actor_spawn(sim, subject.type, &place, &subject.world->error);
    require(actor, subject.world);
    return actor;
}

static double time_skinning(Subject subject) {
    const Mat4 *skin = actor_skin(&subject.world->sim, spawn(subject));
    const GoreMesh *mesh = &subject.type->character->anatomy->mesh;
    Vec3 *posed = calloc(mesh->vertex_count, 2 * sizeof *posed);
    double least = INFINITY;
    for (int i = 0; posed && i < REPEATS; i++) {
        TIME(least, skin_vertices(skinning_best_path(), mesh->vertices, mesh->vertex_count, skin,
                                  posed, posed + mesh->vertex_count));
    }
    free(posed);
    return least;
}

static double time_sever(Subject subject) {
    double least = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        GoreActorId actor = ID_OF(GoreActorId, spawn(subject)->id);
        TIME(least, require(gore_actor_sever(subject.world, actor, "leg", NULL, NULL) == GORE_OK,
                            subject.world));
    }
    return least;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// Whole planes at random angles through the middles of random parts; fills `times` in order.
static void time_cuts(Subject subject, bool ragged, double times[PLANES]) {
    Random random = {1};
    for (int plane = 0; plane < PLANES; plane++) {
        Actor *actor = spawn(subject);
        int link = (int)random_between(&random, 0, (float)actor->flesh->part_count);
        GoreCutDef cut = gore_cut_def();
        cut.point = v3_to_public(actor_link_center(&subject.world->sim, actor, link));
        cut.normal = v3_to_public(random_direction(&random));
        cut.ragged = ragged;
        times[plane] = INFINITY;
        for (int i = 0; i < 3; i++) {
            GoreActorId id = ID_OF(GoreActorId, spawn(subject)->id);
            TIME(times[plane],
                 require(gore_actor_cut(subject.world, id, &cut, NULL) == GORE_OK, subject.world));
        }
    }
    qsort(times, PLANES, sizeof times[0], compare_times);
}

static void add_row(BenchReport *report, const char *path, const char *what, const char *unit,
                    double ratio, double most) {
    char name[80];
    snprintf(name, sizeof name, "%.24s: %s", path_file_name(path), what);
    bench_bound(report, name, unit, ratio, most);
}

static void measure(BenchReport *report, const char *path) {
    Subject subject = {0};
    require(gore_world_create(NULL, &subject.world) == GORE_OK, NULL);
    Assets *assets = &subject.world->sim.assets;
    double assimp = INFINITY, prepare = INFINITY, cuts[PLANES], mean = 0, ragged = 0;
    for (int i = 0; i < 3; i++) {
        TIME(assimp, aiReleaseImport(aiImportFile(path, aiProcess_Triangulate |
                                                            aiProcess_PopulateArmatureData)));
        enemy_type_release(assets, subject.type);
        CharacterDef def = {.path = path, .anatomy = anatomy_overrides_default()};
        TIME(prepare,
             subject.type = enemy_type_create(assets, "subject", &def, &subject.world->error));
        require(subject.type, subject.world);
    }
    double skinning = time_skinning(subject), sever = time_sever(subject);
    time_cuts(subject, true, cuts);
    for (int i = 0; i < PLANES; i++) ragged += cuts[i] / PLANES;
    time_cuts(subject, false, cuts);
    for (int i = 0; i < PLANES; i++) mean += cuts[i] / PLANES;

    uint32_t triangles = subject.type->character->anatomy->mesh.index_count / 3;
    double scale = triangles < SMALLEST_JUDGED_TRIANGLES ? INFINITY : 1;
    add_row(report, path, "triangles", "", triangles, INFINITY);
    add_row(report, path, "prepare", "loads", prepare / assimp, scale * prepare_target);
    add_row(report, path, "sever a leg", "skins", sever / skinning, scale * sever_target);
    add_row(report, path, "mean cut", "skins", mean / skinning, scale * cut_target);
    add_row(report, path, "worst cut", "skins", cuts[PLANES - 1] / skinning, INFINITY);
    add_row(report, path, "mean ragged cut", "skins", ragged / skinning, INFINITY);
    enemy_type_release(assets, subject.type);
    gore_world_destroy(subject.world);
}

int main(int count, char **arguments) {
    static const char *const usual[] = {"../shared/models/Mannequiny.glb",
                                        "../shared/models/AnimationLibrary_Godot_Standard.gltf",
                                        "content/models/zombie.glb"};
    BenchReport report = bench_open("dismemberment, in loads and skinnings", count, arguments);
    const char *named = bench_option(&report, "--model", NULL);
    for (int i = 0; i < (named ? 1 : COUNT_OF(usual)); i++) {
        const char *path = named ? named : usual[i];
        if (named || file_stamp(NULL, path)) {
            measure(&report, path);
        } else {
            printf("%s is skipped: the file is absent\n", path_file_name(path));
        }
    }
    return bench_close(&report);
}
