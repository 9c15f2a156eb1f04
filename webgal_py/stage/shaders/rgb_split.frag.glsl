// Red and green slip out of register.
#include "filter.glsl"

vec4 filtered(vec2 point) {
    float red = color_at(point + vec2(-10.0, 0.0)).r;
    float green = color_at(point + vec2(0.0, 10.0)).g;
    return vec4(red, green, color_at(point).ba);
}
