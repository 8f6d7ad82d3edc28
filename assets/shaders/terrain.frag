uniform sampler2DArray blocks;

in vec3 texel;
in vec3 light;
in vec3 tint;
in vec4 mist;
flat in float cutout;
#ifdef WATER
in vec3 away;
#endif

out vec4 colour;

void main() {
    vec4 paint = texture(blocks, texel);
#ifdef WATER
    // Clear from above, and a mirror of the sky at low angles.
    float low = 1.0 - abs(away.y) * inversesqrt(dot(away, away));
    float mirror = low * low * low;
    vec3 water = mix(paint.rgb * tint * light, horizon * paint.r * (1.0 - mist.a), 0.42 * mirror * mirror);
    colour = vec4(water + mist.rgb, mix(0.62, 0.94, mirror));
#else
    if (paint.a < 0.5 * cutout) discard;
    float tinted = max(cutout, 2.0 * paint.a - 1.0);
    colour = vec4(paint.rgb * mix(vec3(1.0), tint, tinted) * light + mist.rgb, 1.0);
#endif
}
