// A premultiplied texture. Each feature is compiled in only where it is needed.
uniform sampler2D image;
uniform vec4 tint;
in vec2 uv;
out vec4 pixel;

#ifdef CROSS_BLEND
uniform sampler2D previous;
uniform vec2 previous_uv_scale;
uniform float progress;
#endif

#ifdef COLOR
uniform vec3 tone;  // 1 / gamma, saturation, contrast
uniform vec3 gain;
#endif

#ifdef ROUNDED
uniform vec4 window;
uniform float radius;
in vec2 place;
#endif

void main() {
    vec4 color = texture(image, uv);
#ifdef CROSS_BLEND
    // Mixing before blending keeps what is opaque in both pictures opaque throughout.
    color = mix(texture(previous, uv * previous_uv_scale), color, progress);
#endif
#ifdef COLOR
    vec3 plain = pow(clamp(color.rgb / max(color.a, 1e-4), 1e-9, 1.0), vec3(tone.x));
    plain = mix(vec3(dot(plain, vec3(0.2125, 0.7154, 0.0721))), plain, tone.y);
    plain = mix(vec3(0.5), plain, tone.z) * gain;
    color.rgb = clamp(plain * color.a, 0.0, 1.0);
#endif
#ifdef ROUNDED
    vec2 inner = clamp(place, window.xy + radius, window.zw - radius);
    color *= clamp(0.5 + (radius - distance(place, inner)) / fwidth(place.x), 0.0, 1.0);
#endif
#ifdef TINT
    color *= tint;
#endif
    pixel = color;
}
