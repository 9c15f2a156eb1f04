layout(location = 0) in vec4 corner;  // x, y, u, v
layout(location = 1) in vec4 corner_light;
layout(location = 2) in vec4 corner_dark;
uniform vec4 to_clip;  // a scale, then a shift
out vec2 uv;
flat out vec4 light;
flat out vec3 dark;

void main() {
    gl_Position = vec4(corner.xy * to_clip.xy + to_clip.zw, 0.0, 1.0);
    uv = corner.zw;
    light = corner_light;
    dark = corner_dark.rgb;
}
