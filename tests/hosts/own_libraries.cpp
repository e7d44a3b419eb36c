// A host with its own Lua 5.4, double-precision Bullet and stb_image, and with a heap behind a lock
// that its other thread keeps taking. It prints the events of a kill, and a sum of a texture.
#include <gore/gore.h>

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <lua.hpp>
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb/stb_image.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <pthread.h>
#include <thread>

static std::mutex heap;

void *operator new(size_t size) {
    std::lock_guard<std::mutex> lock(heap);
    return malloc(size); // NOLINT(clang-analyzer-unix.MismatchedDeallocator)
}

void operator delete(void *block) noexcept {
    std::lock_guard<std::mutex> lock(heap);
    free(block); // NOLINT(clang-analyzer-unix.MismatchedDeallocator)
}

void operator delete(void *block, size_t /*size*/) noexcept {
    operator delete(block);
}

static void require(GoreResult result, const GoreWorld *world) {
    if (result == GORE_OK) return;
    fprintf(stderr, "%s\n", gore_world_error(world));
    _Exit(1);
}

static void play() {
    GoreWorld *world = nullptr;
    require(gore_world_create(nullptr, &world), nullptr);
    require(gore_actor_spawn(world, "zombie", nullptr, nullptr), world);
    const GoreTexture *texture =
        gore_world_draw_list(world)->items[0]->ranges[0].material->color_texture;
    unsigned sum = 0;
    for (size_t i = 0; i < size_t(texture->width) * 4; i++) sum = sum * 31 + texture->pixels[i];
    printf("top row %u\n", sum);

    GoreBodyDef floor = gore_body_def();
    floor.shape = GORE_SHAPE_MODEL;
    floor.model = "floor.obj";
    require(gore_body_create(world, &floor, nullptr), world);
    GoreShotDef shot = gore_shot_def();
    shot.from = {0, 1.2f, 5};
    shot.to = {0, 1.2f, 0};
    shot.has_damage = true;
    shot.damage = 150;
    require(gore_world_shoot(world, &shot), world);
    for (int tick = 0; tick < 120; tick++) {
        gore_world_tick(world);
        while (const GoreEvent *event = gore_world_next_event(world))
            puts(gore_event_json(world, event));
    }
    gore_world_destroy(world);
}

/// With an argument, it uses its own libraries too.
int main(int count, char ** /*arguments*/) {
    if (count == 1) return play(), 0;
    pthread_atfork(abort, nullptr, nullptr);
    signal(SIGCHLD, SIG_IGN);
    stbi_set_flip_vertically_on_load(1);
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    btDbvtBroadphase broadphase;
    std::atomic<bool> done{false};
    std::thread other([&] {
        while (!done) {
            operator delete(operator new(64));
            std::this_thread::yield();
        }
    });
    play();
    done = true;
    other.join();
    bool failed = luaL_dostring(lua, "assert(_VERSION == 'Lua 5.4')");
    lua_close(lua);
    return failed || sizeof(btScalar) != sizeof(double);
}
