// Rim light: it falls where the picture does not cover a shifted copy of itself.
#include "filter.glsl"
uniform float strength;
uniform vec2 shift;
uniform float softness;
uniform float taps;
uniform vec3 rim;

vec4 filtered(vec2 point) {
    vec4 color = color_at(point);
    float cover = 0.0;
    for (float tap = 0.5; tap < taps; tap += 1.0) {
        cover += color_at(point - shift * (1.0 + softness * (tap / taps - 0.5))).a;
    }
    float light = clamp((color.a - cover / taps) * strength, 0.0, 1.0);
    return vec4(color.rgb + (color.a - color.rgb) * rim * light, color.a);
}
