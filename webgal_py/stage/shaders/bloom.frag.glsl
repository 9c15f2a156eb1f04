// Adds the blurred highlights. Alpha stays, so outside the picture they are pure light.
#include "filter.glsl"
uniform sampler2D glow;
uniform float strength;
uniform float brightness;

vec4 filtered(vec2 point) {
    vec4 color = color_at(point);
    return vec4(color.rgb * brightness + texture(glow, uv).rgb * strength, color.a);
}
