#include "atmosphere.glsl"
#include "terrain.glsl"

#ifdef FAR
in vec3 finished;
#else
in vec4 texel, light, mist;
#endif
#ifdef SEE_THROUGH
in vec4 ray;
// The colour of the sun or the moon, and the direction toward whichever is up.
uniform vec3 glint;
uniform vec3 shining;
#endif

out vec4 colour;

#ifdef SEE_THROUGH
// A triangle wave from -1 to 1. A software renderer is slow at sines.
vec2 wave(vec2 at) {
    return abs(4.0 * fract(at) - 2.0) - 1.0;
}

// Clear from above, and a rippled mirror of the sky at low angles.
vec4 water(vec3 body, float grain) {
    vec3 direction = normalize(ray.xyz);
    // In steps of one pixel of a texture. Every wave fits the distance by which the origin jumps.
    vec2 at = floor((ray.xz + eye.xz) * 16.0) / 16.0;
    vec2 swell = wave(vec2(at.x + 2.0 * at.y, 3.0 * at.x - at.y) / 16.0 + CLOCK * vec2(0.15, -0.2));
    vec2 ripple = swell + wave(at.yx * 0.5 + swell * 0.45 + grain + CLOCK * vec2(0.3, 0.25));
    float steep = abs(direction.y);
    vec3 bounce = vec3(direction.x, steep, direction.z) + ripple.xyy * vec3(0.1, 0.14, 0.1) * steep;
    float low = 1.0 - bounce.y;
    float mirror = low * low * low;
    float sparkle = clamp(dot(normalize(bounce), shining) * 160.0 - 159.1, 0.0, 1.0) * ray.w;
    sparkle *= sparkle * (3.0 * grain - 2.0);
    vec3 mirrored = sky_colour(bounce) * ray.w + mist.rgb;
    vec3 surface = mix(body, mirrored, (0.05 + 0.62 * mirror * mirror) * min(4.0 * ray.w, 1.0));
    return vec4(surface + sparkle * glint, mix(0.55, 0.96, max(mirror, sparkle)));
}
#endif

void main() {
#ifdef FAR
    colour = vec4(finished, 1.0);
#else
    Surface surface = Surface(texel, light, mist);
    vec4 paint = texture(blocks, texel.xyz);
#ifdef SEE_THROUGH
    vec3 body = paint.rgb * light.rgb * tint_of(surface) + mist.rgb;
    colour = ray.w < -0.5 ? vec4(body, ray.w < -1.5 ? paint.a : 0.45) : water(body, paint.r);
#else
    if (paint.a < 0.5 * cutout_of(surface)) discard;
    colour = vec4(painted(surface, paint), 1.0);
#endif
#endif
}
