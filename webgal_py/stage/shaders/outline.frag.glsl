// Lights the shape in a mask's red channel, and draws a line around it.
uniform sampler2D image;
uniform vec2 reach;  // of the line, in uv
uniform vec4 fill;
uniform vec4 line;
in vec2 uv;
out vec4 pixel;

void main() {
    float inside = texture(image, uv).r, near = 0.0;
    for (int n = 0; n < 12; n++) {
        float turn = float(n) * 0.5235988;
        near += texture(image, uv + reach * vec2(cos(turn), sin(turn))).r;
    }
    pixel = mix(line * clamp(near / 2.0, 0.0, 1.0), fill, inside);
}
