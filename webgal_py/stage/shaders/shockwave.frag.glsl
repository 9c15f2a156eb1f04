// A ring about the centre of the stage that bends the picture like a lens.
#include "filter.glsl"
uniform float radius;
uniform float half_width;

vec4 filtered(vec2 point) {
    vec2 outward = point - stage / 2.0;
    float from_center = max(length(outward), 1e-3);
    float across = clamp((from_center - radius) / half_width, -1.0, 1.0);
    float bend = 37.5 * sin(PI * across) * (1.0 - across * across);
    return color_at(point + outward / from_center * bend);
}
