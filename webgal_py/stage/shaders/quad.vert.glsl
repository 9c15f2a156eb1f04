// A rectangle, from four vertices that need no buffer.
uniform vec4 rect;
uniform vec4 uv_rect;
uniform vec3 to_clip_x;
uniform vec3 to_clip_y;
out vec2 uv;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec3 point = vec3(mix(rect.xy, rect.zw, corner), 1.0);
    uv = mix(uv_rect.xy, uv_rect.zw, corner);
    gl_Position = vec4(dot(to_clip_x, point), dot(to_clip_y, point), 0.0, 1.0);
}
