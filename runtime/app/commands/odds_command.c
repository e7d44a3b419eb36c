// `gore odds`: how often the bullet-cam's rules allow a cam, over many predicted shots at one
// enemy.
#include "app/app_defaults.h"
#include "app/commands/commands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BAND_COUNT = 6, MAX_ROWS = 32, NAME_CAPACITY = 64 };
static const float band_edges[BAND_COUNT + 1] = {2, 15, 30, 60, 100, 200, 400}; ///< Metres.
static const float aim_error = 0.06f; ///< The most, each way, as a share of the enemy's height.
static const float eye_height = 1.65f;

typedef struct Row {
    char name[NAME_CAPACITY];
    long kills[BAND_COUNT], cams[BAND_COUNT];
} Row;

typedef struct Table {
    Row rows[MAX_ROWS];
    int count;
} Table;

typedef struct Totals {
    Table zones;
    Table refusals; ///< Counts the kills that each rule refused.
    long hits, kills, cams;
    float most_damage;
} Totals;

/// Uniform from `low` to `high`: Knuth's linear congruential generator.
static float random_uniform(uint64_t *state, float low, float high) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(*state >> 40U) / (float)(1U << 24U);
}

/// Once the table is full, its last row takes all the rest.
static Row *row_named(Table *table, const char *name) {
    int index = 0;
    while (index < table->count && strcmp(table->rows[index].name, name) != 0) index++;
    if (index < table->count) return &table->rows[index];
    if (table->count < MAX_ROWS) table->count++;
    Row *row = &table->rows[table->count - 1];
    snprintf(row->name, sizeof row->name, "%s", table->count < MAX_ROWS ? name : "(others)");
    return row;
}

/// The groin and the extremities have rows of their own, since rules so often single them out.
static const char *zone_of(const GoreHit *hit) {
    if (strstr(hit->part, "foot")) return "foot";
    if (strstr(hit->part, "hand")) return "hand";
    for (uint32_t i = 0; i < hit->through_count; i++) {
        if (strcmp(hit->through[i], "groin") == 0) return "groin";
    }
    return hit->zone;
}

static void count_shot(Totals *totals, const GoreShotOdds *odds, float roll) {
    totals->hits += odds->hit != NULL;
    if (odds->hit) totals->most_damage = fmaxf(totals->most_damage, odds->hit->damage);
    if (!odds->hit || odds->kills == 0) return;
    int band = 0;
    while (band + 1 < BAND_COUNT && odds->hit->distance >= band_edges[band + 1]) band++;
    bool fires = roll < odds->chance;
    Row *zone = row_named(&totals->zones, zone_of(odds->hit));
    zone->kills[band]++;
    zone->cams[band] += fires;
    totals->kills++;
    totals->cams += fires;
    if (!fires) row_named(&totals->refusals, odds->rule)->kills[band]++;
}

/// From any side, near a part picked at random. The aim is then corrected for the bullet's drop.
static bool try_shot(GoreWorld *world, GoreActorId actor, const Options *options, int band,
                     uint64_t *random, const GoreShotOdds **odds) {
    const GoreActorState *state = NULL;
    const GorePartState *part = NULL;
    if (!succeeded(world, gore_actor_state(world, actor, &state))) return false;
    float error = aim_error * state->height;
    uint32_t index =
        (uint32_t)random_uniform(random, 0, (float)state->part_count) % state->part_count;
    const char *name = gore_actor_part_name(world, actor, index);
    if (!succeeded(world, gore_actor_part(world, actor, name, &part))) return false;

    GoreShotDef shot = gore_shot_def();
    float distance = random_uniform(random, band_edges[band], band_edges[band + 1]);
    float bearing = random_uniform(random, 0, 6.2831853f);
    shot.weapon = options->weapon;
    shot.from = (GoreVec3){distance * sinf(bearing), eye_height, distance * cosf(bearing)};
    shot.to = part->position;
    shot.to.x += random_uniform(random, -error, error);
    shot.to.y += random_uniform(random, -error, error);
    shot.to.z += random_uniform(random, -error, error);
    const GoreWeapon *weapon = NULL;
    for (uint32_t i = 0; (weapon = gore_world_weapon(world, i)); i++) {
        if (strcmp(weapon->name, options->weapon) != 0 || weapon->muzzle_speed <= 0) continue;
        float seconds = distance / weapon->muzzle_speed;
        shot.to.y -= gore_world_def().gravity.y * seconds * seconds / 2;
    }
    return succeeded(world, gore_world_explain_shot(world, &shot, odds));
}

static void print_bands(const char *title) {
    printf("\n%-16s", title);
    for (int band = 0; band < BAND_COUNT; band++) {
        char label[NAME_CAPACITY];
        snprintf(label, sizeof label, "%g-%g m", band_edges[band], band_edges[band + 1]);
        printf("%11s", label);
    }
    printf("\n");
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Row *)a)->name, ((const Row *)b)->name);
}

static void print_table(const char *title, Table *table, bool as_shares) {
    qsort(table->rows, (size_t)table->count, sizeof(Row), compare_names);
    print_bands(title);
    for (const Row *row = table->rows; row < table->rows + table->count; row++) {
        printf("%-16s", row->name);
        for (int band = 0; band < BAND_COUNT; band++) {
            if (row->kills[band] == 0)
                printf("%11s", "-");
            else if (as_shares)
                printf("%10.0f%%", 100.0 * (double)row->cams[band] / (double)row->kills[band]);
            else
                printf("%11ld", row->kills[band]);
        }
        printf("\n");
    }
}

/// False, after saying why, if a script has failed.
static bool no_script_failed(GoreWorld *world) {
    const GoreEvent *event = gore_world_next_event(world);
    while (event && event->type != GORE_EVENT_SCRIPT_ERROR) event = gore_world_next_event(world);
    if (event) print_script_error(event);
    return !event;
}

static bool try_shots(GoreWorld *world, GoreActorId actor, const Options *options, Totals *totals) {
    *totals = (Totals){0};
    uint64_t random = options->seed;
    for (uint64_t i = 0; i < options->shots; i++) {
        const GoreShotOdds *odds = NULL;
        int band = (int)(i % BAND_COUNT);
        if (!try_shot(world, actor, options, band, &random, &odds) || !no_script_failed(world))
            return false;
        count_shot(totals, odds, random_uniform(&random, 0, 1));
    }
    return true;
}

static bool report_odds(GoreWorld *world, const Options *options) {
    const float last_health = 1e-6f;
    GorePlaceDef place = gore_place_def();
    GoreActorId actor;
    Totals totals;
    if (!succeeded(world, gore_actor_spawn(world, options->enemy, &place, &actor)) ||
        !try_shots(world, actor, options, &totals))
        return false;
    if (totals.hits > 0 && totals.kills == 0) {
        printf("No shot of the %s kills the %s at full health; the best does %g damage.\n"
               "These are the odds of the shot that finishes it off.\n",
               options->weapon, options->enemy, totals.most_damage);
        if (!succeeded(world, gore_actor_set_health(world, actor, last_health)) ||
            !try_shots(world, actor, options, &totals))
            return false;
    }
    printf("%llu shots of the %s at the %s: %ld hit, %ld kill, %ld get a cam.\n"
           "Each is judged as a scene's first, on open ground.\n",
           (unsigned long long)options->shots, options->weapon, options->enemy, totals.hits,
           totals.kills, totals.cams);
    if (totals.kills == 0) printf("No shot kills, so there are no odds to show.\n");
    if (totals.kills > 0) print_table("Kills with a cam", &totals.zones, true);
    if (totals.kills > totals.cams) print_table("Kills refused by", &totals.refusals, false);
    return true;
}

int command_odds(const Options *options) {
    AppDefault enemy = app_default("--enemy"), weapon = app_default("--weapon");
    Options filled = *options;
    if (!filled.enemy) filled.enemy = enemy.text;
    if (!filled.weapon) filled.weapon = weapon.text;
    GoreWorld *world = open_world(options);
    bool done = world && load_script(world, options->file_count ? options->files[0] : NULL, NULL) &&
                report_odds(world, &filled);
    gore_world_destroy(world);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
