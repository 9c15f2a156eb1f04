// Five slices, each shifted sideways.
#include "filter.glsl"

const vec4 CUTS = vec4(0.17, 0.41, 0.52, 0.79);
const float SHIFTS[5] = float[5](-36.0, 52.0, -100.0, 24.0, -68.0);

vec4 filtered(vec2 point) {
    int slice = int(dot(step(CUTS, vec4(in_frame(point).y)), vec4(1.0)));
    // Folding back at the stage's edges fills the gap with picture rather than with streaks.
    float x = stage.x - abs(stage.x - abs(point.x - SHIFTS[slice]));
    return color_at(vec2(x, point.y));
}
