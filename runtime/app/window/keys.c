#include "app/window/keys.h"

/// In the order of their scancodes, from A. A space stands for each key that prints nothing.
static const char us_keys[] = "abcdefghijklmnopqrstuvwxyz1234567890     -=[]\\#;'`,./";

static bool is_ascii_graphic(SDL_Keycode code) {
    return code > ' ' && code <= '~';
}

SDL_Keysym keys_by_place(SDL_Keysym key) {
    size_t place = (size_t)key.scancode - SDL_SCANCODE_A;
    if (place >= sizeof us_keys - 1 || us_keys[place] == ' ') return key;
    // Layouts move these two to places that have no other use.
    bool is_sign = (key.sym == SDLK_PLUS || key.sym == SDLK_MINUS) && key.scancode > SDL_SCANCODE_0;
    if (!is_sign) key.sym = (unsigned char)us_keys[place];
    return key;
}

SDL_Keysym keys_by_letter(SDL_Keysym key) {
    return is_ascii_graphic(key.sym) ? key : keys_by_place(key);
}

KeysText keys_relabel(const char *text) {
    KeysText label;
    SDL_strlcpy(label.text, text, sizeof label.text);
    for (size_t i = 0; label.text[i]; i++) {
        if (text[i] < 'A' || text[i] > 'Z' || (i > 0 && text[i - 1] != ' ') ||
            !SDL_strchr(" ,", text[i + 1]))
            continue;
        // Keyboards of other alphabets print the US letter too.
        SDL_Keycode code = SDL_GetKeyFromScancode((SDL_Scancode)(SDL_SCANCODE_A + text[i] - 'A'));
        if (is_ascii_graphic(code)) label.text[i] = (char)SDL_toupper(code);
    }
    return label;
}
