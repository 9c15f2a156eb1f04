// A rounded panel with a gradient, an outline and a shadow. Here uv is pixels from its centre.
uniform vec2 half_size;
uniform vec3 shape;  // corner radius, outline width, shadow reach
uniform vec4 top;
uniform vec4 bottom;
uniform vec4 outline;
uniform vec4 shadow;
uniform float opacity;
in vec2 uv;
out vec4 pixel;

void main() {
    vec2 corner = abs(uv) - half_size + shape.x;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.x;
    vec4 fill = mix(top, bottom, clamp(uv.y / half_size.y * 0.5 + 0.5, 0.0, 1.0));
    vec4 edge = outline * clamp(outside + shape.y + 0.5, 0.0, 1.0);
    float glow = 1.0 - clamp(outside / max(shape.z, 1.0), 0.0, 1.0);
    vec4 body = edge + fill * (1.0 - edge.a);
    pixel = mix(body, shadow * glow * glow * glow, clamp(outside + 0.5, 0.0, 1.0)) * opacity;
}
