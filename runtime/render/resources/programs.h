// Shader programs. Each combination of features is compiled when it is first drawn, so that an item
// pays only for what it has: a software rasteriser runs both sides of every branch. But each
// feature doubles the programs to compile, so what is cheap, or can be a loop, is in all of them.
#pragma once

#include "render/resources/shader_files.h"

typedef enum ProgramKind {
    PROGRAM_ITEM,
    PROGRAM_SHADOW,
    PROGRAM_SKY,
    PROGRAM_STREAK,
    PROGRAM_OCCLUSION,
    PROGRAM_OCCLUSION_BLUR,
    PROGRAM_POST_PROCESS,
    PROGRAM_UPSCALE,
} ProgramKind;

/// Each is a macro of the same name in the shaders.
#define FEATURES(X)                                                                                \
    X(SKINNED)                                                                                     \
    X(COLOR_TEXTURE)                                                                               \
    X(NORMAL_TEXTURE)                                                                              \
    X(ORM_TEXTURE)                                                                                 \
    X(EMISSIVE_TEXTURE)                                                                            \
    X(FLAT_SHADING)                                                                                \
    X(BLENDED)                                                                                     \
    X(ALPHA_CUTOFF)                                                                                \
    X(SUN_ONLY)                                                                                    \
    X(LEVEL_SURFACE)                                                                               \
    X(TISSUE)                                                                                      \
    X(BLOODIED)                                                                                    \
    X(CAVITIES)                                                                                    \
    X(DISTANT_WOUNDS)                                                                              \
    X(MELTING)                                                                                     \
    X(SUBSTANCE)                                                                                   \
    X(COATED)                                                                                      \
    X(OVER_HOST)

#define FEATURE_INDEX(name) FEATURE_INDEX_##name,
enum { FEATURES(FEATURE_INDEX) FEATURE_COUNT };
#define FEATURE_FLAG(name) FEATURE_##name = 1 << FEATURE_INDEX_##name,
enum { FEATURES(FEATURE_FLAG) };
enum {
    FEATURES_OF_GORE = FEATURE_TISSUE | FEATURE_BLOODIED | FEATURE_CAVITIES | FEATURE_MELTING |
                       FEATURE_COATED | FEATURE_SUBSTANCE
};

/// The uniforms outside the Frame block. A program that lacks one has -1 for it, which GL ignores.
#define UNIFORMS(X)                                                                                \
    X(to_clip)                                                                                     \
    X(placement)                                                                                   \
    X(bone_span)                                                                                   \
    X(bone_offsets)                                                                                \
    X(bind_scale)                                                                                  \
    X(base_color)                                                                                  \
    X(emissive)                                                                                    \
    X(metallic)                                                                                    \
    X(roughness)                                                                                   \
    X(alpha_cutoff)                                                                                \
    X(toon_shade)                                                                                  \
    X(toon_range)                                                                                  \
    X(surface_kind)                                                                                \
    X(mesh_low)                                                                                    \
    X(mesh_high)                                                                                   \
    X(level_accent)                                                                                \
    X(level_pattern)                                                                               \
    X(light_count)                                                                                 \
    X(lights)                                                                                      \
    X(missing_slices)                                                                              \
    X(blood_color)                                                                                 \
    X(glow)                                                                                        \
    X(stain_count)                                                                                 \
    X(stains)                                                                                      \
    X(stain_color)                                                                                 \
    X(coat_count)                                                                                  \
    X(coats)                                                                                       \
    X(substance_layers)                                                                            \
    X(layer_count)                                                                                 \
    X(bleeds)                                                                                      \
    X(covers_skin)                                                                                 \
    X(shows_inside)                                                                                \
    X(item_tint)                                                                                   \
    X(xray_depth)                                                                                  \
    X(melt)                                                                                        \
    X(melt_floor)                                                                                  \
    X(wound_origin)                                                                                \
    X(wound_scale)                                                                                 \
    X(skin_color)                                                                                  \
    X(stump_count)                                                                                 \
    X(stumps)

/// Names of files in shaders/. A program is known by the address of its ProgramFiles.
typedef struct ProgramFiles {
    const char *vertex, *fragment;
} ProgramFiles;

typedef struct Program {
    const ProgramFiles *files;
    uint32_t features;
    GLuint name;
    uint64_t source_hash;
#define UNIFORM_FIELD(name) GLint name;
    UNIFORMS(UNIFORM_FIELD)
} Program;

typedef struct Programs {
    HeapBuffer list; ///< Of Program.
    int count;
    GLuint in_use;
    ShaderFiles edited;
    uint64_t seen_stamp, tried_stamp; ///< Of the watched folder: at the last look, and last read.
    bool failed_last;                 ///< What was last read did not compile.
    /// The error in edited text that only a later combination of features met; or empty.
    char late_error[sizeof((RenderContext *)0)->message];
} Programs;

/// Makes a program current. The result lasts until the next call, and is null on failure.
const Program *programs_use(RenderContext *context, Programs *programs, ProgramKind kind,
                            uint32_t features);
/// The same for a pass that brings shaders of its own, and looks up any further uniforms itself.
const Program *programs_use_files(RenderContext *context, Programs *programs,
                                  const ProgramFiles *files, uint32_t features);
/// Whether the folder's shaders have changed, and then stayed the same since the last call.
bool programs_are_stale(Programs *programs, uint64_t folder_stamp);
/// Rebuilds, from the folder, the programs whose text has changed: all of them, or on failure none.
bool programs_reload(RenderContext *context, Programs *programs, const char *folder, bool *changed);
void programs_destroy(RenderContext *context, Programs *programs);
