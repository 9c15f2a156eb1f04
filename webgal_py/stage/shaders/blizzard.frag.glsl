// A flake blurred by its speed.
in vec2 spot;
flat in float alpha;
out vec4 pixel;

void main() {
    float cover = max(0.0, 1.0 - dot(spot, spot));
    pixel = vec4(0.96, 0.98, 1.0, 1.0) * cover * cover * alpha;
}
