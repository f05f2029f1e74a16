"""The GLSL. A program begins with a `Choices` as constants, which leave little of the rest."""

from freedirect.api.d3d.flags import D3DCMP, D3DFOG, D3DTA, D3DTOP
from freedirect.api.raster import FOG, RASTER

_CONSTANTS = "".join(
    f"const int {family.prefix}{name} = {value};\n"
    for family in (D3DCMP, D3DFOG, D3DTA, D3DTOP, FOG)
    for name, value in vars(family).items()
    if name.isupper()
)

# The members of `Choices` and `Numbers` in programs.pxd, in their order.
HEAD = f"""#version 130
{_CONSTANTS}
const float REACH = {RASTER.LARGEST}.0;  // of the viewport, each way from the origin
uniform vec4 numbers[6];
#define FINENESS numbers[0].x
#define ALPHA_REFERENCE numbers[0].y
#define FACTOR numbers[1]
#define FOG_COLOUR numbers[2].rgb
#define FOG_END numbers[3].x
#define FOG_SCALE numbers[3].y
#define FOG_DENSITY numbers[3].z
#define LEVEL_BIAS(stage) numbers[4 + stage].x
#define FIRST_LEVEL(stage) numbers[4 + stage].y
#define LEAST_ALPHA(stage) numbers[4 + stage].z
""".encode()

CHOICES = b"""
const bool FINE = bool(%d), SPECULAR = bool(%d);
const int FOG_SOURCE = %d, FOG_CURVE = %d, ALPHA_TEST = %d, STAGES = %d;
const bool TEXTURED0 = bool(%d), PROJECTED0 = bool(%d), KEYED0 = bool(%d);
const ivec3 COLOUR0 = ivec3(%d, %d, %d), ALPHA0 = ivec3(%d, %d, %d);
const bool TEXTURED1 = bool(%d), PROJECTED1 = bool(%d), KEYED1 = bool(%d);
const ivec3 COLOUR1 = ivec3(%d, %d, %d), ALPHA1 = ivec3(%d, %d, %d);
"""

VERTEX = b"""
in vec4 place, diffuse_bytes, specular_bytes;
in vec3 first_coordinates, second_coordinates;
// With a w of 1, places and depths stay exact. So we correct for perspective ourselves.
out vec4 diffuse_by_w, specular_by_w;
out vec3 coordinates0_by_w, coordinates1_by_w;
out float rhw;
out vec3 grid;  // how far the vertex was moved, and 1 if it lay on a whole or half pixel
invariant gl_Position;

// The centre of a coarse pixel is that of the first fine pixel in its square. An edge at a whole
// number then runs between squares. One at a half covers the same pixels as one at the next whole
// number, so it moves there.
void main() {
    vec2 moved = FINE ? 0.5 * vec2(equal(fract(place.xy), vec2(0.5))) : vec2(0);
    grid = vec3(moved, float(fract(place.xy + moved) == vec2(0)));
    vec2 fine = (place.xy + moved) * FINENESS + 0.5;
    gl_Position = vec4(fine / REACH, 2.0 * place.z - 1.0, 1);
    rhw = place.w;
    diffuse_by_w = diffuse_bytes.bgra * rhw;
    specular_by_w = specular_bytes.bgra * rhw;
    coordinates0_by_w = first_coordinates * rhw;
    coordinates1_by_w = second_coordinates * rhw;
}
"""

FRAGMENT = b"""
uniform sampler2D texture0, texture1;
in vec4 diffuse_by_w, specular_by_w;
in vec3 coordinates0_by_w, coordinates1_by_w, grid;
in float rhw;
out vec4 result;

vec4 diffuse, specular;

// A sprite or a tile: upright, on the coarse grid, and with no more texels than pixels.
bool is_2d(vec2 texels_across, vec2 texels_down) {
    vec2 slant = abs(vec2(texels_across.y, texels_down.x));
    vec2 density = abs(vec2(texels_across.x, texels_down.y)) * FINENESS;
    return grid.z > 0.9999 && max(slant.x, slant.y) < 0.002 && max(density.x, density.y) < 1.02;
}

vec4 read(int stage, sampler2D picture, vec3 by_w, bool projected) {
    vec2 place = by_w.xy / (projected ? by_w.z : rhw);
    vec2 size = vec2(textureSize(picture, 0));
    vec2 across = dFdx(place), down = dFdy(place);
    vec2 texels_across = across * size, texels_down = down * size;
    float longest = max(dot(texels_across, texels_across), dot(texels_down, texels_down));
    // Read between the coarse pixels, it would take in texels from beyond its edges.
    if (FINE && is_2d(texels_across, texels_down)) {
        vec2 centre = (floor(gl_FragCoord.xy / FINENESS) + grid.xy) * FINENESS + 0.5;
        place += across * (centre.x - gl_FragCoord.x) + down * (centre.y - gl_FragCoord.y);
        longest *= FINENESS * FINENESS;
    }
    // The level counts from the first that may be used, but the filter depends on the largest.
    float level = 0.5 * log2(max(longest, 1e-20)) + LEVEL_BIAS(stage);
    level = level + FIRST_LEVEL(stage) > 0.001 ? max(level, 0.004) : 0.0;
    // Games put pixels exactly on the edges of texels, where rounding must not choose.
    return textureLod(picture, place + 1e-6, level);
}

vec4 argument(int code, vec4 current, vec4 texel) {
    int source = code & D3DTA_SELECTMASK;
    vec4 value = source == D3DTA_DIFFUSE ? diffuse
        : source == D3DTA_CURRENT ? current
        : source == D3DTA_TEXTURE ? texel
        : source == D3DTA_TFACTOR ? FACTOR
        : specular;
    if ((code & D3DTA_COMPLEMENT) != 0) value = 1.0 - value;
    return (code & D3DTA_ALPHAREPLICATE) != 0 ? value.aaaa : value;
}

vec4 operate(ivec3 operation, vec4 current, vec4 texel) {
    int code = operation.x;
    vec4 a = argument(operation.y, current, texel), b = argument(operation.z, current, texel);
    return code == D3DTOP_SELECTARG1 ? a
        : code == D3DTOP_SELECTARG2 ? b
        : code == D3DTOP_MODULATE ? a * b
        : code == D3DTOP_MODULATE2X ? 2.0 * a * b
        : code == D3DTOP_MODULATE4X ? 4.0 * a * b
        : code == D3DTOP_ADD ? a + b
        : code == D3DTOP_ADDSIGNED ? a + b - 0.5
        : code == D3DTOP_ADDSIGNED2X ? 2.0 * (a + b - 0.5)
        : code == D3DTOP_SUBTRACT ? a - b
        : code == D3DTOP_ADDSMOOTH ? a + b - a * b
        : code == D3DTOP_BLENDDIFFUSEALPHA ? mix(b, a, diffuse.a)
        : code == D3DTOP_BLENDTEXTUREALPHA ? mix(b, a, texel.a)
        : code == D3DTOP_BLENDFACTORALPHA ? mix(b, a, FACTOR.a)
        : code == D3DTOP_BLENDTEXTUREALPHAPM ? a + b * (1.0 - texel.a)
        : code == D3DTOP_BLENDCURRENTALPHA ? mix(b, a, current.a)
        : code == D3DTOP_MODULATEALPHA_ADDCOLOR ? a + a.a * b
        : code == D3DTOP_MODULATECOLOR_ADDALPHA ? a * b + a.a
        : code == D3DTOP_MODULATEINVALPHA_ADDCOLOR ? a + (1.0 - a.a) * b
        : code == D3DTOP_MODULATEINVCOLOR_ADDALPHA ? (1.0 - a) * b + a.a
        : vec4(dot(2.0 * a.rgb - 1.0, 2.0 * b.rgb - 1.0));
}

vec4 combine(ivec3 colour, ivec3 alpha, vec4 current, vec4 texel) {
    vec4 combined = operate(colour, current, texel);
    if (colour.x != D3DTOP_DOTPRODUCT3) combined.a = operate(alpha, current, texel).a;
    return clamp(combined, 0.0, 1.0);
}

float clearness() {
    if (FOG_SOURCE == FOG_VERTEX) return specular.a;
    float depth = FOG_SOURCE == FOG_BY_Z ? gl_FragCoord.z : 1.0 / rhw;
    if (FOG_CURVE == D3DFOG_LINEAR) return (FOG_END - depth) * FOG_SCALE;
    float thickness = depth * FOG_DENSITY;
    return exp(-(FOG_CURVE == D3DFOG_EXP2 ? thickness * thickness : thickness));
}

float as_byte(float channel) {
    return floor(channel * 255.0 + 0.5);
}

// Less D3DCMP_NEVER, a comparison has a bit each for less, equal and greater.
bool passes(float alpha) {
    int outcome = alpha < ALPHA_REFERENCE ? 1 : alpha == ALPHA_REFERENCE ? 2 : 4;
    return ((ALPHA_TEST - D3DCMP_NEVER) & outcome) != 0;
}

void main() {
    diffuse = diffuse_by_w / rhw;
    specular = specular_by_w / rhw;
    vec4 first = vec4(1), second = vec4(1), colour = diffuse;
    if (TEXTURED0) first = read(0, texture0, coordinates0_by_w, PROJECTED0);
    if (TEXTURED1) second = read(1, texture1, coordinates1_by_w, PROJECTED1);
    if (STAGES > 0) colour = combine(COLOUR0, ALPHA0, colour, first);
    if (STAGES > 1) colour = combine(COLOUR1, ALPHA1, colour, second);
    if (SPECULAR) colour.rgb = min(colour.rgb + specular.rgb, 1.0);
    if (FOG_SOURCE != FOG_OFF)
        colour.rgb = mix(FOG_COLOUR, colour.rgb, clamp(clearness(), 0.0, 1.0));
    if (KEYED0 && as_byte(first.a) < LEAST_ALPHA(0)) discard;
    if (KEYED1 && as_byte(second.a) < LEAST_ALPHA(1)) discard;
    if (ALPHA_TEST != D3DCMP_ALWAYS && !passes(as_byte(colour.a))) discard;
    result = colour;
}
"""
