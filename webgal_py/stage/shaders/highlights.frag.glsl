// The pixels that are light enough to bloom.
#include "filter.glsl"
uniform float threshold;

vec4 filtered(vec2 point) {
    vec4 color = color_at(point);
    float lightest = max(color.r, max(color.g, color.b));
    float darkest = min(color.r, min(color.g, color.b));
    return (lightest + darkest) / 2.0 > threshold * color.a ? color : vec4(0.0);
}
