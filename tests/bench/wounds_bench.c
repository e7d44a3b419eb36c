// What wounds cost: an actor's memory, and drawing a crowd on software GL. frames_bench.c times a
// wounding hit.
#include "app/window/display.h"
#include "tests/support/bench_report.h"
#include "tests/support/worlds/host_world.h"

#include "body/wounds/wounds.h"
#include "world/world_state.h"

#include <epoxy/gl.h>
#include <gore/gl.h>
#include <time.h>

enum { COLUMNS = 10, ROWS = 5, WIDTH = 960, HEIGHT = 540, FRAMES = 8 };

static void add_wound(GoreWorld *world, GoreActorId actor, GoreWoundKind kind, Vec3 point) {
    GoreWoundDef wound = gore_wound_def();
    wound.kind = kind;
    wound.point = v3_to_public(point);
    EXPECT_OK(world, gore_actor_wound(world, actor, &wound));
}

/// Rows of zombies from 4 to 10 m away. A wounded one has taken a shotgun blast, a cut and a
/// cavity.
static GoreWorld *open_crowd(bool wounded) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world,
              host_world_load(world, "gore.enemy('subject', { extends = 'zombie', health = 1e9 })\n"
                                     "gore.particles('flesh_chunks', { count = 0 })"));
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        Vec3 feet =
            v3(((float)column - 4.5f) * (0.75f + 0.2f * (float)row), 0, -4 - 1.5f * (float)row);
        GoreActorId actor = host_world_spawn(world, "subject", v3_to_public(feet));
        if (!wounded) continue;
        GoreShotDef shot = gore_shot_def();
        shot.weapon = "shotgun";
        shot.has_impulse = true;
        shot.bulletcam = false;
        shot.from = v3_to_public(v3_add(feet, v3(0, 1.3f, 1.2f)));
        shot.to = v3_to_public(v3_add(feet, v3(0, 1.3f, 0)));
        EXPECT_OK(world, gore_world_shoot(world, &shot));
        add_wound(world, actor, GORE_WOUND_GASH, v3_add(feet, v3(0.1f, 0.7f, 0.2f)));
        add_wound(world, actor, GORE_WOUND_CAVITY, v3_add(feet, v3(-0.08f, 1.1f, 0.2f)));
    }
    for (int tick = 0; tick < 60; tick++) EXPECT_OK(world, gore_world_update(world, 1.0 / 60));
    return world;
}

/// Processor time over all threads, for the bodies and the ground, without blood on it or in the
/// air.
static double milliseconds_to_draw(GoreRenderer *renderer, GoreWorld *world,
                                   const GoreViewDef *view) {
    GoreDrawList list = *gore_world_draw_list(world);
    list.particles = NULL;
    list.blood = NULL;
    clock_t start = clock();
    EXPECT(gore_renderer_draw(renderer, &list, view) == GORE_OK, "%s",
           gore_renderer_error(renderer));
    glFinish();
    return 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

/// `worlds` are the clean one and the wounded one.
static void compare_views(BenchReport *report, const char *measure, GoreRenderer *renderer,
                          GoreWorld *const worlds[2], const GoreViewDef *view, double times) {
    enum { WARM_UP_FRAMES = 4 }; // They compile shaders and make levels of detail.
    double least[] = {INFINITY, INFINITY};
    for (int frame = 0; frame < 2 * (WARM_UP_FRAMES + FRAMES); frame++) {
        double taken = milliseconds_to_draw(renderer, worlds[frame % 2], view);
        if (frame >= 2 * WARM_UP_FRAMES) least[frame % 2] = fmin(least[frame % 2], taken);
    }
    bench_compare(report, measure, "ms", least[1], least[0], times);
}

static void compare_crowds(BenchReport *report) {
    Display *display = display_open("", WIDTH, HEIGHT, false);
    EXPECT(display, "%s", SDL_GetError());
    GoreRendererDef def = gore_renderer_def();
    def.quality = GORE_QUALITY_LOW;
    GoreRenderer *renderer = NULL;
    assert_int_equal(gore_renderer_create(&def, &renderer), GORE_OK);
    GoreViewDef view = gore_view_def();
    view.width = WIDTH;
    view.height = HEIGHT;
    view.framebuffer = display_framebuffer(display);
    view.camera.position.y = 1.6f;
    GoreWorld *worlds[] = {open_crowd(false), open_crowd(true)};
    compare_views(report, "drawing 50 wounded, against 50 clean", renderer, worlds, &view, 1 / 1.5);
    // From there, every wound is drawn as a distant one. From here, the front row has all detail.
    view.camera.position.z = -2;
    compare_views(report, "the same, with the front row at 2 m", renderer, worlds, &view, 0);
    for (int i = 0; i < COUNT_OF(worlds); i++) gore_world_destroy(worlds[i]);
    gore_renderer_destroy(renderer);
    display_close(display);
    SDL_Quit();
}

/// The volume and the list of an actor that has been wounded all over.
static double kibibytes_of_wounds(const char *enemy) {
    enum { WOUNDS = 600 };
    GoreWorld *world = host_world_open(NULL);
    GoreActorId id = host_world_spawn(world, enemy, (GoreVec3){0});
    const Actor *actor = world_actor(world, id);
    const GoreMesh *mesh = &actor_anatomy(actor)->mesh;
    for (uint32_t i = 0; i < WOUNDS; i++) {
        add_wound(world, id, GORE_WOUND_CAVITY,
                  v3_from_public(mesh->vertices[i * mesh->vertex_count / WOUNDS].position));
    }
    const WoundVolume *volume = actor->volume;
    size_t bytes =
        (size_t)((const char *)(volume->bricks + volume->capacity) - (const char *)volume) +
        GORE_MAX_WOUNDS * sizeof(GoreWound);
    gore_world_destroy(world);
    return (double)bytes / 1024;
}

int main(int count, char **arguments) {
    BenchReport report = bench_open("wounds", count, arguments);
    bench_bound(&report, "a zombie's 600 wounds", "KiB", kibibytes_of_wounds("zombie"), 256);
    bench_bound(&report, "a demon's 600 wounds", "KiB", kibibytes_of_wounds("demon"), 256);
    compare_crowds(&report);
    return bench_close(&report);
}
