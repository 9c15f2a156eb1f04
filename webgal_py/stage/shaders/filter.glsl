// What every filter shares. A filter defines filtered(), in layout units and premultiplied colour.
uniform sampler2D image;  // covers the stage, upside down
uniform vec4 frame;  // the object's left, top, right and bottom, cut to the stage
uniform float pixel_size;  // of the screen, in layout units
uniform float opacity;
in vec2 uv;
out vec4 pixel;

uniform vec2 stage;  // its width and height
const float PI = 3.14159265;

// Beyond the stage its edge repeats, so that a background never shows a gap.
vec4 color_at(vec2 point) {
    return texture(image, vec2(point.x / stage.x, 1.0 - point.y / stage.y));
}

// From 0 to 1 across the object.
vec2 in_frame(vec2 point) {
    return (point - frame.xy) / (frame.zw - frame.xy);
}

vec4 filtered(vec2 point);

void main() {
    pixel = clamp(filtered(vec2(uv.x, 1.0 - uv.y) * stage), 0.0, 1.0) * opacity;
}
