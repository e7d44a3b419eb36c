#include "render/resources/shader_files.h"

#include "platform/file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The text of a file in shaders/, or null. The build generates this function.
const char *shader_source(const char *path);

enum { LONGEST_SHADER_BYTES = 1 << 20 };

/// FNV-1a.
static uint64_t hash_append(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    return hash;
}

/// A shader is known by its file name alone, whichever of these folders holds it. The first wins.
static const char *const subfolders[] = {"",        "common/", "effects/", "items/",     "screen/",
                                         "wounds/", "xray/",   "coats/",   "substances/"};

/// A walk over the shaders in a folder and its `subfolders`.
typedef struct Listing Listing;
struct Listing {
    void (*take)(Listing *listing, const char *name, const char *path, DiskFacts facts);
    char folder[PATH_CAPACITY];
    uint64_t stamp;
    RenderContext *context;
    ShaderFiles *files;
    bool failed;
};

static bool visit_name(void *visitor, const char *name) {
    Listing *listing = visitor;
    char path[PATH_CAPACITY];
    DiskFacts facts;
    if (name[0] != '.' && path_has_extension(name, ".glsl") &&
        path_join(path, listing->folder, name) && disk_facts(path, &facts) && facts.is_file)
        listing->take(listing, name, path, facts);
    return !listing->failed;
}

/// False if the folder itself cannot be read.
static bool walk(Listing *listing, const char *folder) {
    for (int i = 0; i < LENGTH_OF(subfolders) && !listing->failed; i++) {
        bool listed = path_join(listing->folder, folder, subfolders[i]) &&
                      disk_list(listing->folder, visit_name, listing);
        if (!listed && i == 0) return false;
    }
    return true;
}

static void add_stamp(Listing *listing, const char *name, const char *path, DiskFacts facts) {
    (void)name;
    (void)path;
    listing->stamp += facts.stamp;
}

bool shader_folder_stamp(const char *folder, uint64_t *stamp) {
    Listing listing = {.take = add_stamp, .stamp = 1};
    if (!walk(&listing, folder)) return false;
    *stamp = listing.stamp;
    return true;
}

static bool read_file(RenderContext *context, ShaderFiles *files, const char *name,
                      const char *path, size_t size) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t name_size = strlen(name) + 1;
    if (size > LONGEST_SHADER_BYTES)
        return render_fail(context, GORE_GRAPHICS_ERROR, "%s: it is too long", path);
    char *all = render_reserve(context, &files->text, files->size + name_size + size + 1);
    if (!all) return false;
    FILE *stream = disk_open(path, DISK_READ);
    if (!stream) return render_fail(context, GORE_GRAPHICS_ERROR, "%s: cannot read it", path);
    char *text = all + files->size + name_size;
    memcpy(all + files->size, name, name_size);
    text[fread(text, 1, size, stream)] = '\0';
    fclose(stream);
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        memset(text, ' ', strlen(byte_order_mark));
    files->size += name_size + strlen(text) + 1;
    return true;
}

static void add_file(Listing *listing, const char *name, const char *path, DiskFacts facts) {
    listing->failed = !read_file(listing->context, listing->files, name, path, (size_t)facts.size);
}

bool shader_files_read(RenderContext *context, const char *folder, ShaderFiles *files) {
    Listing listing = {.take = add_file, .context = context, .files = files};
    if (!walk(&listing, folder))
        return render_fail(context, GORE_GRAPHICS_ERROR, "%s: cannot read this folder", folder);
    return !listing.failed;
}

static const char *find_text(const ShaderFiles *files, const char *wanted) {
    for (size_t place = 0; place < files->size;) {
        const char *name = (const char *)files->text.memory + place,
                   *text = name + strlen(name) + 1;
        if (strcmp(name, wanted) == 0) return text;
        place += strlen(name) + strlen(text) + 2;
    }
    const char *text = NULL;
    for (int i = 0; !text && wanted[0] && i < LENGTH_OF(subfolders); i++) {
        char path[2 * SHADER_NAME_CAPACITY];
        snprintf(path, sizeof path, "%s%s", subfolders[i], wanted);
        text = shader_source(path);
    }
    return text;
}

static int count_lines(const char *text, size_t length) {
    int count = 0;
    for (size_t i = 0; i < length; i++) count += text[i] == '\n';
    return count;
}

/// Leaves `origin` at the piece's end.
static bool append(RenderContext *context, ShaderSource *source, const char *text, size_t length,
                   SourceOrigin *origin) {
    if (source->count == MAX_SOURCE_PIECES)
        return render_fail(context, GORE_GRAPHICS_ERROR,
                           "%s:%d: too many includes; does it include itself?", origin->file,
                           origin->line);
    source->pieces[source->count] = text;
    source->origins[source->count] = *origin;
    source->lengths[source->count++] = (GLint)length;
    origin->line += count_lines(text, length);
    return true;
}

/// `origin` names the file, and `includer` is the place that includes it.
static bool append_file(RenderContext *context, const ShaderFiles *files, ShaderSource *source,
                        SourceOrigin origin, const SourceOrigin *includer) {
    static const char directive[] = "#include \"";
    const char *text = find_text(files, origin.file);
    if (!text)
        return render_fail(context, GORE_GRAPHICS_ERROR, "%s:%d: there is no shader \"%s\"",
                           includer->file, includer->line, origin.file);
    for (const char *found; (found = strstr(text, directive));) {
        const char *name = found + strlen(directive);
        size_t length = strcspn(name, "\"\n");
        SourceOrigin included = {.line = 1};
        snprintf(included.file, sizeof included.file, "%.*s", (int)length, name);
        if (!append(context, source, text, (size_t)(found - text), &origin) ||
            !append_file(context, files, source, included, &origin))
            return false;
        text = name + length + (name[length] == '"');
    }
    return append(context, source, text, strlen(text), &origin);
}

bool source_gather(RenderContext *context, const ShaderFiles *files, const char *preamble,
                   const char *file, ShaderSource *source) {
    SourceOrigin start = {"the preamble", 1}, origin = {.line = 1};
    snprintf(origin.file, sizeof origin.file, "%s", file);
    source->count = 0;
    return append(context, source, preamble, strlen(preamble), &start) &&
           append_file(context, files, source, origin, &start);
}

uint64_t source_hash(const ShaderSource *source, uint64_t hash) {
    for (int i = 0; i < source->count; i++)
        hash = hash_append(hash, source->pieces[i], (size_t)source->lengths[i]);
    return hash;
}

const char *source_join(RenderContext *context, const ShaderSource *source, HeapBuffer *buffer) {
    size_t size = 0;
    for (int i = 0; i < source->count; i++) size += (size_t)source->lengths[i];
    char *text = render_reserve(context, buffer, size + 1), *end = text;
    if (!text) return NULL;
    for (int i = 0; i < source->count; end += source->lengths[i++])
        memcpy(end, source->pieces[i], (size_t)source->lengths[i]);
    *end = '\0';
    return text;
}

/// Where a line of the joined text came from.
static SourceOrigin find_origin(const ShaderSource *source, long line) {
    int piece = 0;
    for (; piece + 1 < source->count; piece++) {
        size_t length = (size_t)source->lengths[piece];
        int lines = count_lines(source->pieces[piece], length);
        bool has_open_line = length > 0 && source->pieces[piece][length - 1] != '\n';
        if (line <= lines + has_open_line) break;
        line -= lines;
    }
    if (piece == 0)
        return source->origins[1]; // An early end is blamed on the preamble's last line.
    SourceOrigin origin = source->origins[piece];
    origin.line += (int)line - 1;
    return origin;
}

/// Compilers start a message with "0:12(3): error:", "0(12) : error" or "ERROR: 0:12:", and may put
/// warnings before it.
bool source_fail(RenderContext *context, const ShaderSource *source, const char *log) {
    const char *error = strstr(log, "ERROR:");
    if (!error) error = strstr(log, "error");
    if (!error) error = log;
    const char *start = error;
    while (start > log && start[-1] != '\n') start--;
    const char *zero = strchr(start, '0');
    if (!zero || (zero[1] != ':' && zero[1] != '(') || !isdigit((unsigned char)zero[2]))
        return render_fail(context, GORE_GRAPHICS_ERROR, "%s: %s", source->origins[1].file, log);
    char *after_line = NULL;
    SourceOrigin origin = find_origin(source, strtol(zero + 2, &after_line, 10));
    bool label_is_first = error < zero;
    const char *message = label_is_first ? after_line : error;
    return render_fail(context, GORE_GRAPHICS_ERROR, "%s:%d: %s%.*s", origin.file, origin.line,
                       label_is_first ? "error" : "", (int)strcspn(message, "\n"), message);
}
