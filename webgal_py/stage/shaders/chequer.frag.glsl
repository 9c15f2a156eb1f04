// The chequer behind a transparent picture. Here uv counts squares.
in vec2 uv;
out vec4 pixel;

void main() {
    float odd = mod(floor(uv.x) + floor(uv.y), 2.0);
    pixel = vec4(vec3(0.80, 0.81, 0.85) + 0.07 * odd, 1.0);
}
