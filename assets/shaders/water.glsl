// Clear from above, and a mirror of the sky at low angles. `ray` leads from the eye to the surface,
// and then says how much of the sky that mirrors: -1 for water's sides, -2 for glass.
vec4 see_through(Surface surface, vec4 paint, vec4 ray, vec2 ripple, out vec3 bounce) {
    vec3 body = paint.rgb * surface.light.rgb * tint_of(surface) + surface.mist.rgb;
    vec3 direction = normalize(ray.xyz);
    float steep = abs(direction.y);
    bounce = vec3(direction.x, steep, direction.z) + ripple.xyy * vec3(0.1, 0.14, 0.1) * steep;
    float low = 1.0 - bounce.y;
    float mirror = low * low * low;
    vec3 mirrored = sky_colour(bounce) * ray.w + surface.mist.rgb;
    vec3 water = mix(body, mirrored, (0.05 + 0.62 * mirror * mirror) * min(4.0 * ray.w, 1.0));
    if (ray.w < -0.5) return vec4(body, ray.w < -1.5 ? paint.a : 0.45);
    return vec4(water, mix(0.55, 0.96, mirror));
}
