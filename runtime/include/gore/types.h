/// Plain values shared by the whole API.
///
/// Units are metres, seconds, kilograms and radians. Space is right-handed with +Y up, and
/// characters face +Z.
#ifndef GORE_TYPES_H
#define GORE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define GORE_LINKAGE extern "C"
#else
#define GORE_LINKAGE extern
#endif

#ifdef __GNUC__
#define GORE_API GORE_LINKAGE __attribute__((visibility("default")))
#else
#define GORE_API GORE_LINKAGE
#endif

/// Declares `Type name(void)`, which returns a definition with its size and its defaults filled in.
/// It is inline, so that the size is the one that the host was compiled with, and a later library
/// writes no further. Other languages call the exported `name_fill(def, size)`.
#define GORE_DEFAULTS(Type, name)                                                                  \
    GORE_API void name##_fill(void *def, uint32_t size);                                           \
    static inline Type name(void) {                                                                \
        Type def;                                                                                  \
        name##_fill(&def, sizeof def);                                                             \
        return def;                                                                                \
    }                                                                                              \
    struct Type

#define GORE_VERSION "0.2.0"
/// The version of the library that is running, which may be later than these headers'.
GORE_API const char *gore_version(void);

typedef struct GoreVec3 {
    float x, y, z;
} GoreVec3;

/// A unit quaternion; {0, 0, 0, 1} is no rotation.
typedef struct GoreQuat {
    float x, y, z, w;
} GoreQuat;

/// Column-major, as OpenGL has it: the translation is m[12], m[13], m[14].
typedef struct GoreMat4 {
    float m[16];
} GoreMat4;

/// A body of the level is solid only on its layers, and a cast or a shot meets only the bodies that
/// share a layer with it. These are bits.
typedef enum GoreLayer {
    GORE_LAYER_CASTS = 1 << 0,    ///< Casts and overlap queries, unless they name other layers.
    GORE_LAYER_SHOTS = 1 << 1,    ///< Bullets likewise; and it is cover from blasts.
    GORE_LAYER_CORPSES = 1 << 2,  ///< Ragdolls and pieces; also blood, particles and cameras.
    GORE_LAYER_PROPS = 1 << 3,    ///< Loose bodies.
    GORE_LAYER_ENEMIES = 1 << 4,  ///< Standing enemies walk on it or round it, and it can ram them.
    GORE_LAYERS_DEFAULT = 0xFFFF, ///< All of Gore's own, now and later.
    GORE_LAYER_HOST = 1 << 16,    ///< This bit and those above it are the host's to give meaning.
} GoreLayer;

/// What simulates a world's ragdolls and props. Every feature works on both, and bodies fall alike
/// but not the same.
typedef enum GorePhysics {
    GORE_PHYSICS_WIDE,   ///< Gore's own solver, which is several times as fast.
    GORE_PHYSICS_BULLET, ///< A private Bullet world.
} GorePhysics;

/// Every result code with its description. New codes are added at the end.
#define GORE_RESULTS(X)                                                                            \
    X(GORE_OK, "success")                                                                          \
    X(GORE_INVALID_ARGUMENT, "invalid argument")                                                   \
    X(GORE_STALE_ID, "the id names something that is gone")                                        \
    X(GORE_NOT_FOUND, "not found")                                                                 \
    X(GORE_BAD_FILE, "the file cannot be used")                                                    \
    X(GORE_SCRIPT_ERROR, "script error")                                                           \
    X(GORE_LIMIT_REACHED, "a limit was reached")                                                   \
    X(GORE_OUT_OF_MEMORY, "out of memory")                                                         \
    X(GORE_GRAPHICS_ERROR, "graphics error")

#define GORE_RESULT_ENUMERATOR(name, description) name,
typedef enum GoreResult { GORE_RESULTS(GORE_RESULT_ENUMERATOR) } GoreResult;
#undef GORE_RESULT_ENUMERATOR

/// A short description of `result`. The text lives as long as the program.
GORE_API const char *gore_result_describe(GoreResult result);

/// Where Gore gets its own memory. With `reallocate` null, it uses the C library's.
typedef struct GoreAllocator {
    /// Works as realloc does, aligned to 16 bytes; a `size` of 0 frees `memory`.
    void *(*reallocate)(void *context, void *memory, size_t size);
    void *context;
} GoreAllocator;

/// A share of a world's work. Shares of one batch may run at the same time.
typedef void GoreTask(void *batch, uint32_t index);

/// The host's own threads. With `run` null, Gore starts its own.
typedef struct GoreScheduler {
    /// Calls `task(batch, index)` once for each index below `count`, in any order and on any
    /// threads, and returns when all have returned. No task waits for another.
    void (*run)(void *context, GoreTask *task, void *batch, uint32_t count);
    void *context;
} GoreScheduler;

/// The host's own files, such as an archive. With both functions null, Gore reads the disk.
/// Paths are UTF-8 with forward slashes. They are built from those that the host and the scripts
/// give, so they may hold "..".
typedef struct GoreFiles {
    /// False if there is no such file. Otherwise gives its size in bytes, and a `stamp` that
    /// changes whenever its contents do, such as the time it was saved; leave that 0 if they never
    /// change.
    bool (*find)(void *context, const char *path, uint64_t *size, uint64_t *stamp);
    /// Reads the whole of a file that `find` said has `size` bytes. False if that fails.
    bool (*read)(void *context, const char *path, void *bytes, size_t size);
    void *context;
} GoreFiles;

typedef enum GoreLogLevel { GORE_LOG_NOTE, GORE_LOG_WARNING, GORE_LOG_ERROR } GoreLogLevel;

/// Receives what scripts print, their errors, reloads, and faults in models that load all the same.
typedef struct GoreLog {
    /// `message` has no final newline, and is valid until this returns.
    void (*write)(void *context, GoreLogLevel level, const char *message);
    void *context;
} GoreLog;

#endif
