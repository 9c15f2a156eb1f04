// A rectangle, from vertices that need no buffer. Mesa's software renderer has a quick way for two
// separate triangles, but not for a strip.
const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));
uniform vec4 rect;
uniform vec4 uv_rect;
uniform vec3 to_clip_x;
uniform vec3 to_clip_y;
out vec2 uv;
#ifdef ROUNDED
out vec2 place;
#endif

void main() {
    vec2 corner = CORNERS[gl_VertexID];
    vec3 point = vec3(mix(rect.xy, rect.zw, corner), 1.0);
    uv = mix(uv_rect.xy, uv_rect.zw, corner);
#ifdef ROUNDED
    place = point.xy;
#endif
    gl_Position = vec4(dot(to_clip_x, point), dot(to_clip_y, point), 0.0, 1.0);
}
