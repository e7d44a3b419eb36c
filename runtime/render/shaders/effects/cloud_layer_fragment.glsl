// Lays the picture of the clouds over the scene.

uniform sampler2D color_texture;

in vec2 screen_place;
layout(location = 0) out vec4 result;

void main() {
    result = textureLod(color_texture, screen_place, 0.0);
}
