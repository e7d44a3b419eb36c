// The player's offscreen display and its overlay.
#include "tests/support/testing.h"

#include "app/window/display.h"

// Compiled in, so that a test can take its fonts away.
#include "app/window/overlay.c" // NOLINT(bugprone-suspicious-include)

enum { WIDTH = 201, HEIGHT = 61 };

typedef struct Canvas {
    Display *display;
    Overlay *overlay;
    uint8_t pixels[HEIGHT][WIDTH][3];
} Canvas;

static int open_canvas(void **state) {
    static Canvas canvas;
    canvas.display = display_open("", WIDTH, HEIGHT, false);
    EXPECT(canvas.display, "%s", SDL_GetError());
    canvas.overlay = overlay_create();
    EXPECT(canvas.overlay, "no overlay");
    *state = &canvas;
    return 0;
}

static int close_canvas(void **state) {
    Canvas *canvas = *state;
    overlay_destroy(canvas->overlay);
    display_close(canvas->display);
    SDL_Quit();
    return 0;
}

static void begin_black(Canvas *canvas) {
    overlay_start_frame(canvas->overlay, WIDTH, HEIGHT);
    overlay_rectangle(canvas->overlay, 0, 0, WIDTH, HEIGHT, 0x000000FF);
}

static void finish(Canvas *canvas) {
    overlay_end(canvas->overlay);
    display_read(canvas->display, &canvas->pixels[0][0][0]);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

/// The pixels' worth of red in a rectangle.
static float red_within(const Canvas *canvas, int left, int top, int right, int bottom) {
    int sum = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) sum += canvas->pixels[y][x][0];
    return (float)sum / 255;
}

TEST(a_rectangle_blends_over_exactly_its_pixels_from_the_top_left) {
    Canvas *canvas = *state;
    begin_black(canvas);
    overlay_rectangle(canvas->overlay, 10, 5, 20, 8, 0xFF000080);
    finish(canvas);
    EXPECT_NEAR(red_within(canvas, 10, 5, 30, 13), 20 * 8 / 2.0, 1);
    EXPECT_NEAR(red_within(canvas, 0, 0, WIDTH, HEIGHT), 20 * 8 / 2.0, 1);
}

TEST(a_slanting_line_covers_its_length_times_its_width) {
    Canvas *canvas = *state;
    begin_black(canvas);
    overlay_line(canvas->overlay, 10, 10, 130, 45, 2.5f, 0xFF0000FF);
    finish(canvas);
    EXPECT_NEAR(red_within(canvas, 0, 0, WIDTH, HEIGHT), 125 * 2.5, 5);
}

TEST(text_fills_the_box_that_is_measured_for_it_with_or_without_fonts) {
    static const char text[] = "Hg 90\xC2\xB0\nM\xFF\xE2";
    Canvas *canvas = *state;
    Font *font = &canvas->overlay->fonts[OVERLAY_MONO];
    for (int pass = 0; pass < 2; pass++, font->loaded = false) {
        int right = 20 + (int)overlay_text_width(canvas->overlay, OVERLAY_MONO, text);
        int line = (int)overlay_line_height(canvas->overlay, OVERLAY_MONO);
        begin_black(canvas);
        overlay_text(canvas->overlay, 20, 7, OVERLAY_MONO, 0xFF0000FF, text);
        finish(canvas);
        assert_true(red_within(canvas, right - 8, 7, right, 7 + line) > 2);
        assert_true(red_within(canvas, 20, 7 + line, 28, 7 + 2 * line) > 2);
        EXPECT_NEAR(red_within(canvas, 20, 7, right, 7 + 2 * line),
                    red_within(canvas, 0, 0, WIDTH, HEIGHT), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_blends_over_exactly_its_pixels_from_the_top_left),
        cmocka_unit_test(a_slanting_line_covers_its_length_times_its_width),
        cmocka_unit_test(text_fills_the_box_that_is_measured_for_it_with_or_without_fonts),
    };
    return cmocka_run_group_tests(tests, open_canvas, close_canvas);
}
