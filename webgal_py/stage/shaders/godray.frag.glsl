// Parallel shafts of light, which fade on their way down the object.
#include "filter.glsl"
#include "random.glsl"

const vec2 ACROSS_RAYS = vec2(0.8660254, 0.5);  // 30 degrees
const float GAIN = 0.5;
const float LACUNARITY = 2.5;

vec4 filtered(vec2 point) {
    vec4 color = color_at(point);
    float across = dot(point, ACROSS_RAYS) / 210.0;
    float rays = 0.0;
    float weight = 0.55;
    for (int octave = 0; octave < 4; octave++) {
        rays += weight * wander(across);
        across = across * LACUNARITY + 17.0;
        weight *= GAIN;
    }
    float height = clamp(1.0 - in_frame(point).y, 0.0, 1.0);
    float light = (0.06 + 0.56 * smoothstep(0.3, 0.9, rays)) * height;
    return vec4(color.rgb + max(color.a - color.rgb, 0.0) * light, color.a);
}
