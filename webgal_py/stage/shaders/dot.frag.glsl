// A black and white halftone.
#include "filter.glsl"

const mat2 TURN = mat2(0.2836622, -0.9589243, 0.9589243, 0.2836622);  // 5 radians

vec4 filtered(vec2 point) {
    vec4 color = color_at(point);
    float level = 10.0 * (color.r + color.g + color.b) / (3.0 * max(color.a, 1e-4)) - 5.0;
    // The dots are about as small as pixels, so one sample of them would give a moire.
    float side = clamp(ceil(pixel_size - 0.01), 1.0, 6.0);
    float grey = 0.0;
    for (float y = 0.5; y < side; y += 1.0) {
        for (float x = 0.5; x < side; x += 1.0) {
            vec2 wave = sin(TURN * (point + (vec2(x, y) / side - 0.5) * pixel_size));
            grey += clamp(level + 4.0 * wave.x * wave.y, 0.0, 1.0);
        }
    }
    return vec4(vec3(grey / (side * side)), 1.0) * color.a;
}
