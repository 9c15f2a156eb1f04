// One axis of a Gaussian. Each fetch lies between two texels, and so weighs both.
uniform sampler2D image;
uniform vec2 texel;
uniform vec3 offsets;
uniform vec4 weights;
in vec2 uv;
out vec4 pixel;

vec4 pair(float offset) {
    return texture(image, uv + texel * offset) + texture(image, uv - texel * offset);
}

void main() {
    pixel = texture(image, uv) * weights.x + pair(offsets.x) * weights.y
        + pair(offsets.y) * weights.z + pair(offsets.z) * weights.w;
}
