// Shows only a soft-edged circle about the centre of the stage.
#include "filter.glsl"
uniform float radius;

vec4 filtered(vec2 point) {
    float outside = distance(point, stage / 2.0) - radius;
    return color_at(point) * (1.0 - smoothstep(0.0, 0.05 * stage.y, outside));
}
