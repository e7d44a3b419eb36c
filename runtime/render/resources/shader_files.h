// The shaders' text: compiled in, or read from a folder that is being edited.
#pragma once

#include "render/render_context.h"

enum { SHADER_NAME_CAPACITY = 64, MAX_SOURCE_PIECES = 128 };

/// Files that stand in for the compiled-in ones of the same names. A zeroed set is empty.
typedef struct ShaderFiles {
    HeapBuffer text; ///< Each file's name and then its text, each ending in a zero.
    size_t size;
} ShaderFiles;

/// A number that changes when a shader in the folder does. False if the folder cannot be read.
bool shader_folder_stamp(const char *folder, uint64_t *stamp);
bool shader_files_read(RenderContext *context, const char *folder, ShaderFiles *files);

typedef struct SourceOrigin {
    char file[SHADER_NAME_CAPACITY];
    int line;
} SourceOrigin;

/// One stage's source, in pieces that each come from one file.
typedef struct ShaderSource {
    const char *pieces[MAX_SOURCE_PIECES];
    GLint lengths[MAX_SOURCE_PIECES];
    SourceOrigin origins[MAX_SOURCE_PIECES];
    int count;
} ShaderSource;

/// The preamble and then the file, with each `#include "name"` replaced, as GLSL has no includes.
bool source_gather(RenderContext *context, const ShaderFiles *files, const char *preamble,
                   const char *file, ShaderSource *source);
uint64_t source_hash(const ShaderSource *source, uint64_t hash);
/// The pieces as one string in `buffer`, or null. Given several strings, some compilers count lines
/// through all of them and others start again in each.
const char *source_join(RenderContext *context, const ShaderSource *source, HeapBuffer *buffer);
/// Records the first error in a compiler's log, with its file and line, and returns false.
bool source_fail(RenderContext *context, const ShaderSource *source, const char *log);
