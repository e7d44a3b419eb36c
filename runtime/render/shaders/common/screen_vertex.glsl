// One triangle that covers the view, as far away as can be.

out vec2 screen_place; // 0 to 1

void main() {
    screen_place = vec2(float(gl_VertexID & 1), float(gl_VertexID >> 1)) * 2.0;
    gl_Position = vec4(screen_place * 2.0 - 1.0, 1.0, 1.0);
}
