// The lower half mirrors the upper, with ripples that grow towards the viewer.
#include "filter.glsl"

const vec2 WAVELENGTHS = vec2(30.0, 100.0);

vec4 filtered(vec2 point) {
    float half_height = (frame.w - frame.y) / 2.0;
    float below = max(point.y - frame.y - half_height, 0.0);
    float depth = min(below / half_height, 1.0);
    float wavelength = mix(WAVELENGTHS.x, WAVELENGTHS.y, depth);
    // The integral of 1 / wavelength: how many ripples lie above this row.
    float ripples = half_height * log(wavelength / WAVELENGTHS.x) / (WAVELENGTHS.y - WAVELENGTHS.x);
    return color_at(point + vec2(20.0 * depth * sin(2.0 * PI * ripples), -2.0 * below));
}
