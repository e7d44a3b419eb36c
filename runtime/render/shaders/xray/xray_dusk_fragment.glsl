// Dims a body's surroundings during an X-ray.

uniform float strength;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0.015, 0.035, 0.06, 0.72 * strength);
}
