// Keys go by their place on the keyboard, as walking does, whatever its layout prints on them.
// The code and the manual name each place by what a US keyboard has there.
#pragma once

#include <SDL.h>
#include <stdbool.h>

/// The key, with the keycode that its place has on a US keyboard.
SDL_Keysym keys_by_place(SDL_Keysym key);
/// For editing text, where Ctrl-V goes by its letter: only keys of other alphabets go by place.
SDL_Keysym keys_by_letter(SDL_Keysym key);

typedef struct KeysText {
    char text[64];
} KeysText;

/// `text`, with each capital that stands alone changed to what the layout prints in that place.
KeysText keys_relabel(const char *text);
