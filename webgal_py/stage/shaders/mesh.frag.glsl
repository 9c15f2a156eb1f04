uniform sampler2D picture;
uniform sampler2D mask;  // of the target's size
uniform float outside;  // 1 to show only outside the mask
in vec2 uv;
flat in vec4 light;
flat in vec3 dark;
out vec4 color;

void main() {
    vec4 texel = texture(picture, uv);
#ifdef MASK
    color = vec4(texel.a);
#else
    color = vec4(texel.rgb * light.rgb + (texel.a - texel.rgb) * dark, texel.a * light.a);
#endif
#ifdef MASKED
    color *= abs(outside - texelFetch(mask, ivec2(gl_FragCoord.xy), 0).r);
#endif
}
