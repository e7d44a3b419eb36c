#include "app/window/display.h"

#include <epoxy/gl.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

struct Display {
    bool video_started;
    SDL_Window *window;
    SDL_GLContext context;
    /// A hidden window's own pixels are undefined, so a display that is not visible draws here.
    GLuint framebuffer, color_buffer;
    int width, height;
};

static bool driver_has_screen(const char *driver) {
    return driver && SDL_strcmp(driver, "offscreen") && SDL_strcmp(driver, "dummy") &&
           SDL_strcmp(driver, "evdev");
}

bool display_is_available(void) {
#ifdef __linux__
    // With nothing to connect to, SDL's search makes Wayland's library print an error.
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("SDL_VIDEODRIVER"))
        return false;
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO)) return false;
    bool available =
        driver_has_screen(SDL_GetCurrentVideoDriver()) && SDL_GetNumVideoDisplays() > 0;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return available;
}

static bool create_framebuffer(Display *display) {
    glGenRenderbuffers(1, &display->color_buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, display->color_buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, display->width, display->height);
    glGenFramebuffers(1, &display->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, display->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              display->color_buffer);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return true;
    SDL_SetError("cannot make a picture of %d by %d pixels", display->width, display->height);
    return false;
}

static bool start(Display *display, const char *title, bool visible) {
    if (SDL_InitSubSystem(SDL_INIT_VIDEO)) return false;
    display->video_started = true;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Uint32 flags = visible ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN;
    display->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       visible ? display->width : 1, visible ? display->height : 1,
                                       flags | SDL_WINDOW_OPENGL);
    if (!display->window) return false;
    display->context = SDL_GL_CreateContext(display->window);
    if (!display->context) return false;
    if (!visible) return create_framebuffer(display);
    // A late frame tears instead of waiting, where the driver offers that.
    if (SDL_GL_SetSwapInterval(-1)) SDL_GL_SetSwapInterval(1);
    return true;
}

/// Undoes `start`, however far it got, and keeps SDL's error.
static void stop(Display *display) {
    char error[512];
    SDL_GetErrorMsg(error, sizeof error);
    if (display->context) SDL_GL_DeleteContext(display->context);
    if (display->window) SDL_DestroyWindow(display->window);
    if (display->video_started) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    *display = (Display){.width = display->width, .height = display->height};
    SDL_SetError("%s", error);
}

/// Tries the driver that needs no screen, whatever the environment asks for.
static bool start_offscreen(Display *display, const char *title) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    bool started = start(display, title, false);
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    if (!started) stop(display);
    return started;
}

Display *display_open(const char *title, int width, int height, bool visible) {
    Display *display = SDL_calloc(1, sizeof *display);
    if (!display) {
        SDL_OutOfMemory();
        return NULL;
    }
    display->width = width;
    display->height = height;
    // SDL would otherwise turn Ctrl-C into an event, which a program with no window never reads.
    if (!visible) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if ((!visible && start_offscreen(display, title)) || start(display, title, visible))
        return display;
    display_close(display);
    return NULL;
}

void display_close(Display *display) {
    if (!display) return;
#ifdef __SANITIZE_ADDRESS__
    // Now instead of at exit: once Mesa is unloaded, blocks that its globals held look like leaks.
    __lsan_do_leak_check();
#endif
    stop(display);
    SDL_free(display);
}

SDL_Window *display_window(Display *display) {
    return display->window;
}

void display_size(Display *display, int *width, int *height) {
    if (!display->framebuffer)
        SDL_GL_GetDrawableSize(display->window, &display->width, &display->height);
    *width = display->width;
    *height = display->height;
}

uint32_t display_framebuffer(Display *display) {
    return display->framebuffer;
}

void display_present(Display *display) {
    if (display->framebuffer)
        glFinish();
    else
        SDL_GL_SwapWindow(display->window);
}

void display_read(Display *display, uint8_t *rgb) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, display->framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, display->width, display->height, GL_RGB, GL_UNSIGNED_BYTE, rgb);
    size_t row_size = 3 * (size_t)display->width;
    for (int y = 0; y < display->height / 2; y++) {
        uint8_t *upper = rgb + y * row_size, *lower = rgb + (display->height - 1 - y) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            uint8_t kept = upper[i];
            upper[i] = lower[i];
            lower[i] = kept;
        }
    }
}
