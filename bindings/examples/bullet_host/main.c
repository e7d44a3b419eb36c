// A game with its own Bullet world, whose crates and car meet Gore's bodies. game.c has all that
// passes between the two.
//
//     c++ -c engine.cpp $(pkg-config --cflags bullet)
//     cc *.c engine.o $(pkg-config --cflags --libs gore-gl gore sdl2 epoxy bullet) -lstdc++ -lm
//
// With --report it plays by itself for so many seconds, and prints a table.
#include "game.h"

#include <SDL2/SDL.h>
#include <epoxy/gl.h>
#include <gore/gl.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 540 };

static const char usage[] =
    "usage: bullet_host crates|car [--ice] [--physics bullet] [--report SECONDS [PICTURE.bmp]]\n"
    "Space throws a corpse, and the arrow keys drive.\n";

typedef struct Options {
    bool car, ice;
    GorePhysics physics; ///< Gore's, which has nothing to do with the game's.
    double seconds;
    const char *picture;
} Options;

static bool read_options(char **words, Options *options) {
    if (!*words || (strcmp(*words, "car") != 0 && strcmp(*words, "crates") != 0)) return false;
    *options = (Options){.car = strcmp(*words, "car") == 0};
    while (*++words) {
        if (strcmp(*words, "--ice") == 0) {
            options->ice = true;
        } else if (strcmp(*words, "--physics") == 0 && words[1]) {
            if (strcmp(*++words, "bullet") == 0) options->physics = GORE_PHYSICS_BULLET;
            if (options->physics == GORE_PHYSICS_WIDE && strcmp(*words, "wide") != 0) return false;
        } else if (strcmp(*words, "--report") == 0 && words[1]) {
            options->seconds = SDL_atof(*++words);
            if (!(options->seconds > 0)) return false;
        } else if (options->seconds > 0 && !options->picture && **words != '-') {
            options->picture = *words;
        } else {
            return false;
        }
    }
    return true;
}

/// Each row has the momenta along Z, and the height of the top crate or of the highest wheel.
static void report(Game *game, double seconds) {
    puts("seconds  game's N·s  Gore's N·s  height");
    for (int step = 0; step <= seconds * 60; step++) {
        float height = engine_placement(game->boxes[game->box_count - 1].body).position.y;
        for (int i = 0; game->has_car && i < WHEELS; i++) {
            float wheel = engine_wheel(game->engine, i).position.y;
            height = i == 0 ? wheel : fmaxf(height, wheel);
        }
        printf("%7.3f  %10.1f  %10.1f  %6.3f\n", step / 60.0, game_own_momentum(game),
               game_actors_momentum(game), height);
        game_step(game);
    }
}

static bool draw(const Game *game, GoreRenderer *renderer) {
    Triple at = game->has_car ? engine_placement(game->boxes[0].body).position : (Triple){0};
    float away = game->has_car ? 1.5f : 1;
    GoreViewDef view = gore_view_def();
    view.camera =
        (GoreCamera){.position = {at.x + 4.8f * away, 0.6f + 2.16f * away, at.z - 2.88f * away},
                     .forward = {-0.8f, -0.36f, 0.48f},
                     .up = {-0.309f, 0.933f, 0.185f},
                     .field_of_view = 0.9f};
    view.width = WIDTH;
    view.height = HEIGHT;
    return gore_renderer_draw(renderer, gore_world_draw_list(game->world), &view) == GORE_OK;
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

/// False once the player has quit.
static bool take_input(Game *game) {
    const float engine_force = 9000, steering_lock = 0.4f;
    for (SDL_Event input; SDL_PollEvent(&input);) {
        if (input.type == SDL_QUIT) return false;
        if (input.type == SDL_KEYDOWN && input.key.keysym.sym == SDLK_SPACE)
            game_throw_corpse(game);
    }
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    int ahead = keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN];
    int left = keys[SDL_SCANCODE_LEFT] - keys[SDL_SCANCODE_RIGHT];
    if (game->has_car)
        engine_drive(game->engine, engine_force * (float)ahead, steering_lock * (float)left);
    return true;
}

static bool play(Game *game, SDL_Window *window, GoreRenderer *renderer) {
    const double step_milliseconds = 1000.0 / 60, longest_frame = 100;
    for (double stepped = (double)SDL_GetTicks64(); take_input(game);) {
        double now = (double)SDL_GetTicks64();
        stepped = fmax(stepped, now - longest_frame);
        while (stepped < now) {
            game_step(game);
            stepped += step_milliseconds;
        }
        if (!draw(game, renderer)) return false;
        SDL_GL_SwapWindow(window);
    }
    return true;
}

/// Plays in a window; or draws one frame in a hidden one, and saves it as `picture`.
static bool show(Game *game, const char *picture) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        window = SDL_CreateWindow("Gore in a Bullet host", SDL_WINDOWPOS_CENTERED,
                                  SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT,
                                  SDL_WINDOW_OPENGL | (picture ? SDL_WINDOW_HIDDEN : 0));
    }
    GoreRendererDef def = gore_renderer_def();
    GoreRenderer *renderer = NULL;
    bool shown =
        window && SDL_GL_CreateContext(window) &&
        gore_renderer_create(&def, &renderer) == GORE_OK &&
        (picture ? draw(game, renderer) && save_picture(picture) : play(game, window, renderer));
    if (!shown) fprintf(stderr, "%s %s\n", SDL_GetError(), gore_renderer_error(renderer));
    gore_renderer_destroy(renderer);
    SDL_Quit();
    return shown;
}

int main(int count, char **arguments) {
    Options options;
    if (count < 1 || !read_options(arguments + 1, &options)) {
        fputs(usage, stderr);
        return 2;
    }
    Game game = game_create(options.physics, options.ice);
    (options.car ? game_add_car : game_add_crates)(&game);
    if (options.seconds > 0) report(&game, options.seconds);
    bool failed = (options.seconds == 0 || options.picture) && !show(&game, options.picture);
    game_destroy(&game);
    return failed;
}
