// A game with its own window, loop, level, shader, character and animation, that hands its deaths
// to Gore. Click to shoot, right-click for a blast, and press space for a new enemy.
//
//     cc *.c $(pkg-config --cflags --libs gore sdl2 epoxy) -lm -o sdl_host
//     ./sdl_host rules.lua [PICTURE.bmp SECONDS]
//
// With a picture, it plays by itself for that long in a hidden window, and saves the last frame.
#include "dummy.h"
#include "painter.h"

#include <SDL2/SDL.h>
#include <epoxy/gl.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 540 };

typedef struct Game {
    GoreWorld *world;
    GoreActorId dummy;
    GoreBodyId sweeper;
    double time; ///< Slowed when Gore's is.
    int score;
} Game;

static const GoreVec3 eye = {0, 1.6f, 3.4f}, gaze = {0, -0.22f, -1};

static void check(GoreWorld *world, GoreResult result) {
    if (result == GORE_OK) return;
    fprintf(stderr, "%s\n", gore_world_error(world));
    exit(1);
}

static void write_log(void *context, GoreLogLevel level, const char *message) {
    (void)context;
    fprintf(level == GORE_LOG_NOTE ? stdout : stderr, "%s\n", message);
}

/// gore.host.score(points) -> the total
static bool add_score(void *context, GoreWorld *world, const GoreValue *arguments, uint32_t count,
                      GoreValue *result) {
    (void)world;
    Game *game = context;
    if (count != 1 || arguments[0].kind != GORE_VALUE_NUMBER || fabs(arguments[0].number) > 1000) {
        result->string = "it takes a number of points, up to 1000";
        return false;
    }
    game->score += (int)arguments[0].number;
    *result = (GoreValue){.kind = GORE_VALUE_NUMBER, .number = game->score};
    return true;
}

/// A floor, a back wall and a ramp; and a bar that the game moves. A game that draws its own level
/// would clear `visible`.
static void build_level(Game *game) {
    static const GoreVec3 corners[] = {{-6, 0, 5},     {6, 0, 5},        {6, 0, -1.6f},
                                       {-6, 0, -1.6f}, {6, 3.5f, -1.6f}, {-6, 3.5f, -1.6f},
                                       {-4, 1, -1.6f}, {-4, 0, 1},       {-1.8f, 0, -1.6f}};
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5, 6, 7, 8};
    GoreSectionDef concrete = gore_section_def();
    concrete.index_count = SDL_arraysize(triangles);
    concrete.color = (GoreVec3){0.42f, 0.42f, 0.4f};
    GoreModelDef room = gore_model_def();
    room.positions = corners;
    room.vertex_count = SDL_arraysize(corners);
    room.indices = triangles;
    room.index_count = SDL_arraysize(triangles);
    room.sections = &concrete;
    room.section_count = 1;
    check(game->world, gore_model_define(game->world, "room", &room));

    GoreBodyDef level = gore_body_def(), bar = gore_body_def();
    level.shape = GORE_SHAPE_MODEL;
    level.model = "room";
    check(game->world, gore_body_create(game->world, &level, NULL));
    bar.extents = (GoreVec3){0.2f, 0.3f, 2.4f};
    bar.position = (GoreVec3){3, 0.15f, -0.3f};
    bar.color = (GoreVec3){0.5f, 0.3f, 0.03f};
    bar.moving = true;
    check(game->world, gore_body_create(game->world, &bar, &game->sweeper));
}

static void start(Game *game, const char *script_path) {
    GoreWorldDef def = gore_world_def();
    def.ground = false;
    def.log.write = write_log;
    check(NULL, gore_world_create(&def, &game->world));
    GoreFunctionDef score = gore_function_def();
    score.call = add_score;
    score.context = game;
    check(game->world, gore_function_define(game->world, "score", &score));
    check(game->world, dummy_define(game->world, "dummy_model"));
    build_level(game);

    GoreScriptDef script = gore_script_def();
    script.path = script_path;
    check(game->world, gore_world_load(game->world, &script));
    check(game->world, gore_actor_spawn(game->world, "dummy", NULL, &game->dummy));
    GoreValue place = {.name = "position", .kind = GORE_VALUE_VECTOR, .vector = {1, 0, -0.6f}};
    check(game->world, gore_world_send(game->world, "visitor", &place, 1));

    GoreAttackerDef player = gore_attacker_def();
    player.position = (GoreVec3){eye.x, 0, eye.z};
    player.eye = eye;
    player.forward = gaze;
    check(game->world, gore_world_set_attacker(game->world, &player));
}

static void advance(Game *game, double seconds) {
    GoreWorld *world = game->world;
    gore_world_watch(world);
    game->time += seconds * gore_world_time_scale(world);
    GoreVec3 place = {2.4f + 0.6f * cosf((float)game->time), 0.15f, -0.3f};
    gore_body_move(world, game->sweeper, place, (GoreQuat){0, 0, 0, 1});
    gore_world_update(world, seconds);

    // Once the dummy is dead, Gore ignores this; and once it has been cleared away, refuses it.
    GoreMat4 bones[DUMMY_BONES];
    dummy_walk((float)game->time, bones);
    gore_actor_set_bones(world, game->dummy, bones, DUMMY_BONES);

    for (const GoreEvent *event; (event = gore_world_next_event(world));) {
        if (event->type == GORE_EVENT_DEATH) printf("%s died\n", event->enemy);
        if (event->type == GORE_EVENT_SEVER) printf("%s lost its %s\n", event->enemy, event->part);
    }
}

static void shoot(Game *game, GoreVec3 target, float damage) {
    GoreShotDef shot = gore_shot_def();
    shot.from = eye;
    shot.to = target;
    shot.has_damage = true;
    shot.damage = damage;
    gore_world_shoot(game->world, &shot);
}

static void click(Game *game, const SDL_MouseButtonEvent *button) {
    if (!gore_world_player_has_control(game->world)) return;
    GoreCastDef ray = gore_cast_def();
    ray.from = eye;
    ray.to = painter_far_point(gore_world_camera(game->world), (float)button->x / WIDTH,
                               (float)button->y / HEIGHT, (float)WIDTH / HEIGHT);
    const GoreCastHit *hit = NULL;
    if (button->button == SDL_BUTTON_LEFT) {
        shoot(game, ray.to, 60);
    } else if (gore_world_cast(game->world, &ray, &hit) == GORE_OK && hit) {
        GoreExplosionDef blast = gore_explosion_def();
        blast.position = (GoreVec3){hit->point.x, hit->point.y + 0.2f, hit->point.z + 0.2f};
        gore_world_explode(game->world, &blast);
    }
}

/// False once the player has quit.
static bool take_input(Game *game) {
    for (SDL_Event input; SDL_PollEvent(&input);) {
        if (input.type == SDL_QUIT) return false;
        if (input.type == SDL_MOUSEBUTTONDOWN) click(game, &input.button);
        if (input.type != SDL_KEYDOWN || input.key.keysym.sym != SDLK_SPACE) continue;
        gore_actor_kill(game->world, game->dummy);
        gore_actor_spawn(game->world, "dummy", NULL, &game->dummy);
    }
    return true;
}

/// Wounds the dummy, takes its arm, and kills it.
static void play_alone(Game *game, double seconds) {
    static const struct {
        int frame;
        const char *part;
        float damage;
    } shots[] = {{20, "torso", 20}, {50, "left_forearm", 60}, {100, "head", 60}};
    for (int frame = 0; frame < seconds * 60; frame++) {
        advance(game, 1.0 / 60);
        for (size_t i = 0; i < SDL_arraysize(shots); i++) {
            const GorePartState *part = NULL;
            if (shots[i].frame != frame) continue;
            check(game->world, gore_actor_part(game->world, game->dummy, shots[i].part, &part));
            shoot(game, part->position, shots[i].damage);
        }
    }
    const GoreBones *bones = NULL;
    check(game->world, gore_actor_bones(game->world, game->dummy, &bones));
    printf("score %d; its %s are %.2f m up\n", game->score, bones->names[0],
           bones->matrices[0].m[13]);
}

static void draw(const Game *game, Painter *painter) {
    GoreCamera camera = gore_world_camera(game->world);
    const GoreBatchList *list = NULL;
    check(game->world, gore_world_batches(game->world, &camera, &list));
    painter_draw(painter, list, camera, WIDTH, HEIGHT);
}

static bool save_picture(const char *path) {
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    for (int row = 0; picture && row < HEIGHT; row++) {
        glReadPixels(0, HEIGHT - 1 - row, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (char *)picture->pixels + (size_t)row * (size_t)picture->pitch);
    }
    bool saved = picture && SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    return saved;
}

static SDL_Window *open_window(bool hidden) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return NULL;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window =
        SDL_CreateWindow("Gore in an SDL host", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         WIDTH, HEIGHT, SDL_WINDOW_OPENGL | (hidden ? SDL_WINDOW_HIDDEN : 0));
    return window && SDL_GL_CreateContext(window) ? window : NULL;
}

int main(int count, char **arguments) {
    bool alone = count == 4;
    if (count != 2 && !alone) {
        fprintf(stderr, "usage: sdl_host rules.lua [PICTURE.bmp SECONDS]\n");
        return 2;
    }
    SDL_Window *window = open_window(alone);
    if (!window) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    Game game = {0};
    Painter painter = painter_create();
    start(&game, arguments[1]);
    if (alone) {
        play_alone(&game, SDL_atof(arguments[3]));
        draw(&game, &painter);
    }
    for (Uint64 last = SDL_GetTicks64(); !alone && take_input(&game);) {
        Uint64 now = SDL_GetTicks64();
        advance(&game, SDL_min((double)(now - last) / 1000, 0.1));
        last = now;
        draw(&game, &painter);
        SDL_GL_SwapWindow(window);
    }
    bool failed = alone && !save_picture(arguments[2]);
    if (failed) fprintf(stderr, "%s\n", SDL_GetError());
    painter_free(&painter);
    gore_world_destroy(game.world);
    SDL_Quit();
    return failed;
}
