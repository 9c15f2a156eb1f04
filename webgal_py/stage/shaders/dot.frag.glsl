// A black and white halftone.
#include "filter.glsl"

const mat2 TURN = mat2(0.2836622, -0.9589243, 0.9589243, 0.2836622);  // 5 radians
const float GOLDEN_RATIO = 1.618034;

vec4 filtered(vec2 point) {
    vec4 color = color_at(point);
    float level = 10.0 * (color.r + color.g + color.b) / (3.0 * max(color.a, 1e-4)) - 5.0;
    // The dots are about as small as pixels: one sample, or a square grid of them, gives a moire.
    float taps = pixel_size < 1.01 ? 1.0 : pixel_size < 2.5 ? 8.0 : 21.0;
    float grey = 0.0;
    for (float tap = 0.0; tap < taps; tap += 1.0) {
        vec2 offset = vec2((tap + 0.5) / taps, fract(0.5 + tap * GOLDEN_RATIO)) - 0.5;
        vec2 wave = sin(TURN * (point + offset * pixel_size));
        grey += clamp(level + 4.0 * wave.x * wave.y, 0.0, 1.0);
    }
    return vec4(vec3(grey / taps), 1.0) * color.a;
}
