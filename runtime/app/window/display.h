// A window with a current OpenGL 3.3 core context, or the same with nothing on screen.
#pragma once

#include <SDL.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Display Display;

/// Whether there is a real screen to put a window on.
bool display_is_available(void);

/// A display that is not `visible` needs no screen. Null on failure, with SDL_GetError set.
Display *display_open(const char *title, int width, int height, bool visible);
void display_close(Display *display);

SDL_Window *display_window(Display *display);
/// The size of the framebuffer, in pixels. It changes when the window does.
void display_size(Display *display, int *width, int *height);
/// The GL name of the framebuffer to draw into. It is bound from the start.
uint32_t display_framebuffer(Display *display);
void display_present(Display *display);
/// Copies the frame, top row first, at 3 bytes a pixel. Call it before `display_present`.
void display_read(Display *display, uint8_t *rgb);
