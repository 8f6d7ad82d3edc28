uniform sampler2DArray blocks;

in vec3 texel, light;

out vec4 colour;

void main() {
    vec4 paint = textureLod(blocks, texel, 0.0);
    if (paint.a < 0.25) discard;
    colour = vec4(paint.rgb * light, 1.0);
}
