float scramble(vec3 cell) {
    uvec3 whole = uvec3(ivec3(cell) + 4096);
    uint bits = whole.x * 1597334677u ^ whole.y * 3812015801u ^ whole.z * 2798796415u;
    bits = (bits ^ bits >> 15u) * 2246822519u;
    return float(bits >> 8u) / 16777216.0;
}

// Each is a small square on a cube around the viewer, which has `cells` from its middle to a face.
float star(vec3 turned, float cells, float share) {
    vec3 size = abs(turned);
    vec3 cell = floor(turned / max(size.x, max(size.y, size.z)) * cells + 0.5);
    float brightness = max(1.0 - (1.0 - scramble(cell)) / share, 0.0);
    return brightness * brightness;
}
