// Enlarges a picture that was drawn smaller than the view.

uniform sampler2D color_texture;
in vec2 screen_place;
layout(location = 0) out vec4 result;

void main() {
    result = texture(color_texture, screen_place);
}
