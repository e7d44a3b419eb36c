// The shaders' text: what GLSL leaves undefined, and errors as other compilers word them.
#include "tests/support/testing.h"

#include "render/resources/shader_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *shader_source(const char *path);

static bool has_rising_constant_edges(const char *arguments) {
    char *next = NULL, *end = NULL;
    float low = strtof(arguments, &next);
    return next > arguments && *next == ',' && strtof(next + 1, &end) > low && *end == ',';
}

static bool has_bounded_base(const char *arguments) {
    return strncmp(arguments, "max(", strlen("max(")) == 0;
}

static bool is_refused(const char *arguments) {
    (void)arguments;
    return false;
}

TEST(no_shader_calls_a_function_where_it_is_undefined) {
    static const struct {
        const char *call;
        bool (*is_defined)(const char *arguments);
    } rules[] = {{"smoothstep(", has_rising_constant_edges},
                 {"pow(", has_bounded_base},
                 {"texture(shadow_map", is_refused}}; // Shadows are looked up after discards.
    int calls = 0;
    for (const char *name = shader_source(""); *name; name = strchr(name, '\n') + 1) {
        char path[128];
        snprintf(path, sizeof path, "%.*s", (int)strcspn(name, "\n"), name);
        for (int i = 0; i < COUNT_OF(rules); i++) {
            for (const char *at = shader_source(path); (at = strstr(at, rules[i].call)); calls++) {
                at += strlen(rules[i].call);
                EXPECT(rules[i].is_defined(at), "%s: %s%.40s", path, rules[i].call, at);
            }
        }
    }
    assert_true(calls > 0);
    assert_false(has_rising_constant_edges("1.0, 0.7, x)"));
}

TEST(an_error_names_its_file_and_line_in_any_compilers_words) {
    // Joined, these are: the preamble, outer:1, inner:1, inner:2, outer:3.
    static char files[] = "outer.glsl\0a\n#include \"inner.glsl\"\nb\n\0inner.glsl\0c\nd";
    const char *cases[][2] = {
        {"0:3(7): error: bad\n", "inner.glsl:1: error: bad"},
        {"0(2) : warning C7050: odd\n0(4) : error C1008: bad\n", "inner.glsl:2: error C1008: bad"},
        {"WARNING: 0:3: odd\nERROR: 0:5: 'b' : syntax error\n",
         "outer.glsl:3: error: 'b' : syntax error"},
        {"it crashed", "outer.glsl: it crashed"}};
    RenderContext context = {0};
    ShaderSource source;
    HeapBuffer joined = {0};
    assert_true(source_gather(&context, &(ShaderFiles){{files, sizeof files}, sizeof files},
                              "#version 330\n", "outer.glsl", &source));
    assert_string_equal(source_join(&context, &source, &joined), "#version 330\na\nc\nd\nb\n");
    heap_buffer_free(&context.allocator, &joined);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(source_fail(&context, &source, cases[i][0]));
        assert_string_equal(context.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shader_calls_a_function_where_it_is_undefined),
        cmocka_unit_test(an_error_names_its_file_and_line_in_any_compilers_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
