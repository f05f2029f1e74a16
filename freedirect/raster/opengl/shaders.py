"""This module holds the GLSL source of the shaders.

Each program begins with its `ProgramKey` as constants, so the compiler removes most branches. With
HIGH_RES, each game pixel is drawn as a square of RENDER_SCALE by RENDER_SCALE pixels.
"""

from freedirect.api.d3d.flags import D3DCMP, D3DFOG, D3DTA, D3DTOP
from freedirect.state.raster import FOG, RASTER

_CONSTANTS = "".join(
    f"const int {group.prefix}{name} = {value};\n"
    for group in (D3DCMP, D3DFOG, D3DTA, D3DTOP, FOG)
    for name, value in vars(group).items()
    if name.isupper()
)

# HEADER and KEY_TEMPLATE name the members of `Uniforms` and `ProgramKey` (programs.pxd), in order.
HEADER = f"""#version 130
{_CONSTANTS}
const float VIEWPORT_EXTENT = {RASTER.MAX_SIZE}.0;  // in pixels, each way from the origin
uniform vec4 uniforms[6];
#define RENDER_SCALE uniforms[0].x
#define ALPHA_REFERENCE uniforms[0].y
#define TEXTURE_FACTOR uniforms[1]
#define FOG_COLOUR uniforms[2].rgb
#define FOG_END uniforms[3].x
#define FOG_SCALE uniforms[3].y
#define FOG_DENSITY uniforms[3].z
#define LOD_BIAS(stage) uniforms[4 + stage].x
#define BASE_LEVEL(stage) uniforms[4 + stage].y
#define MIN_ALPHA(stage) uniforms[4 + stage].z
""".encode()

KEY_TEMPLATE = b"""
const bool HIGH_RES = bool(%d), SPECULAR = bool(%d);
const int FOG_SOURCE = %d, FOG_MODE = %d, ALPHA_TEST = %d, STAGES = %d;
const bool TEXTURED0 = bool(%d), PROJECTED0 = bool(%d), KEYED0 = bool(%d);
const ivec3 COLOUR0 = ivec3(%d, %d, %d), ALPHA0 = ivec3(%d, %d, %d);
const bool TEXTURED1 = bool(%d), PROJECTED1 = bool(%d), KEYED1 = bool(%d);
const ivec3 COLOUR1 = ivec3(%d, %d, %d), ALPHA1 = ivec3(%d, %d, %d);
"""

VERTEX = b"""
in vec4 position, diffuse_bytes, specular_bytes;
in vec3 coordinates0, coordinates1;
// A w of 1 keeps positions and depths exact, so the fragment shader corrects for perspective.
out vec4 diffuse_by_w, specular_by_w;
out vec3 coordinates0_by_w, coordinates1_by_w;
out float rhw;
out vec3 grid;  // xy: how far the vertex was snapped; z: 1 if it lay on a whole or half pixel
invariant gl_Position;

// The centre of a game pixel is that of the first high-resolution pixel in its square, so an edge
// at a whole coordinate runs between squares. An edge at a half covers the same game pixels as an
// edge at the next whole coordinate, so it is snapped to there.
void main() {
    vec2 snap = HIGH_RES ? 0.5 * vec2(equal(fract(position.xy), vec2(0.5))) : vec2(0);
    grid = vec3(snap, float(fract(position.xy + snap) == vec2(0)));
    vec2 high_res = (position.xy + snap) * RENDER_SCALE + 0.5;
    gl_Position = vec4(high_res / VIEWPORT_EXTENT, 2.0 * position.z - 1.0, 1);
    rhw = position.w;
    diffuse_by_w = diffuse_bytes.bgra * rhw;
    specular_by_w = specular_bytes.bgra * rhw;
    coordinates0_by_w = coordinates0 * rhw;
    coordinates1_by_w = coordinates1 * rhw;
}
"""

FRAGMENT = b"""
uniform sampler2D texture0, texture1;
in vec4 diffuse_by_w, specular_by_w;
in vec3 coordinates0_by_w, coordinates1_by_w, grid;
in float rhw;
out vec4 result;

vec4 diffuse, specular;

// Detect a sprite or a tile: upright, on the game's pixel grid, and not minified.
bool is_2d(vec2 texels_dx, vec2 texels_dy) {
    vec2 skew = abs(vec2(texels_dx.y, texels_dy.x));
    vec2 density = abs(vec2(texels_dx.x, texels_dy.y)) * RENDER_SCALE;
    return grid.z > 0.9999 && max(skew.x, skew.y) < 0.002 && max(density.x, density.y) < 1.02;
}

vec4 sample_stage(int stage, sampler2D image, vec3 by_w, bool projected) {
    vec2 uv = by_w.xy / (projected ? by_w.z : rhw);
    vec2 size = vec2(textureSize(image, 0));
    vec2 uv_dx = dFdx(uv), uv_dy = dFdy(uv);
    vec2 texels_dx = uv_dx * size, texels_dy = uv_dy * size;
    float max_footprint = max(dot(texels_dx, texels_dx), dot(texels_dy, texels_dy));
    // Sample a sprite at the centres of game pixels, or texels from beyond its edges bleed in.
    if (HIGH_RES && is_2d(texels_dx, texels_dy)) {
        vec2 centre = (floor(gl_FragCoord.xy / RENDER_SCALE) + grid.xy) * RENDER_SCALE + 0.5;
        uv += uv_dx * (centre.x - gl_FragCoord.x) + uv_dy * (centre.y - gl_FragCoord.y);
        max_footprint *= RENDER_SCALE * RENDER_SCALE;
    }
    // textureLod counts from the base level, but the choice of filter depends on level 0.
    float level = 0.5 * log2(max(max_footprint, 1e-20)) + LOD_BIAS(stage);
    level = level + BASE_LEVEL(stage) > 0.001 ? max(level, 0.004) : 0.0;
    // Games put pixels exactly on the edges of texels, so a bias decides, and not rounding.
    return textureLod(image, uv + 1e-6, level);
}

vec4 argument(int code, vec4 current, vec4 texel) {
    int source = code & D3DTA_SELECTMASK;
    vec4 value = source == D3DTA_DIFFUSE ? diffuse
        : source == D3DTA_CURRENT ? current
        : source == D3DTA_TEXTURE ? texel
        : source == D3DTA_TFACTOR ? TEXTURE_FACTOR
        : specular;
    if ((code & D3DTA_COMPLEMENT) != 0) value = 1.0 - value;
    return (code & D3DTA_ALPHAREPLICATE) != 0 ? value.aaaa : value;
}

vec4 apply_operation(ivec3 operation, vec4 current, vec4 texel) {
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
        : code == D3DTOP_BLENDFACTORALPHA ? mix(b, a, TEXTURE_FACTOR.a)
        : code == D3DTOP_BLENDTEXTUREALPHAPM ? a + b * (1.0 - texel.a)
        : code == D3DTOP_BLENDCURRENTALPHA ? mix(b, a, current.a)
        : code == D3DTOP_MODULATEALPHA_ADDCOLOR ? a + a.a * b
        : code == D3DTOP_MODULATECOLOR_ADDALPHA ? a * b + a.a
        : code == D3DTOP_MODULATEINVALPHA_ADDCOLOR ? a + (1.0 - a.a) * b
        : code == D3DTOP_MODULATEINVCOLOR_ADDALPHA ? (1.0 - a) * b + a.a
        : vec4(dot(2.0 * a.rgb - 1.0, 2.0 * b.rgb - 1.0));
}

vec4 combine(ivec3 colour, ivec3 alpha, vec4 current, vec4 texel) {
    vec4 combined = apply_operation(colour, current, texel);
    if (colour.x != D3DTOP_DOTPRODUCT3) combined.a = apply_operation(alpha, current, texel).a;
    return clamp(combined, 0.0, 1.0);
}

float fog_factor() {
    if (FOG_SOURCE == FOG_VERTEX) return specular.a;
    float depth = FOG_SOURCE == FOG_BY_Z ? gl_FragCoord.z : 1.0 / rhw;
    if (FOG_MODE == D3DFOG_LINEAR) return (FOG_END - depth) * FOG_SCALE;
    float exponent = depth * FOG_DENSITY;
    return exp(-(FOG_MODE == D3DFOG_EXP2 ? exponent * exponent : exponent));
}

float as_byte(float channel) {
    return floor(channel * 255.0 + 0.5);
}

// A D3DCMP minus D3DCMP_NEVER has a bit each for less, equal and greater.
bool passes_alpha_test(float alpha) {
    int outcome = alpha < ALPHA_REFERENCE ? 1 : alpha == ALPHA_REFERENCE ? 2 : 4;
    return ((ALPHA_TEST - D3DCMP_NEVER) & outcome) != 0;
}

void main() {
    diffuse = diffuse_by_w / rhw;
    specular = specular_by_w / rhw;
    vec4 texel0 = vec4(1), texel1 = vec4(1), colour = diffuse;
    if (TEXTURED0) texel0 = sample_stage(0, texture0, coordinates0_by_w, PROJECTED0);
    if (TEXTURED1) texel1 = sample_stage(1, texture1, coordinates1_by_w, PROJECTED1);
    if (STAGES > 0) colour = combine(COLOUR0, ALPHA0, colour, texel0);
    if (STAGES > 1) colour = combine(COLOUR1, ALPHA1, colour, texel1);
    if (SPECULAR) colour.rgb = min(colour.rgb + specular.rgb, 1.0);
    if (FOG_SOURCE != FOG_OFF)
        colour.rgb = mix(FOG_COLOUR, colour.rgb, clamp(fog_factor(), 0.0, 1.0));
    if (KEYED0 && as_byte(texel0.a) < MIN_ALPHA(0)) discard;
    if (KEYED1 && as_byte(texel1.a) < MIN_ALPHA(1)) discard;
    if (ALPHA_TEST != D3DCMP_ALWAYS && !passes_alpha_test(as_byte(colour.a))) discard;
    result = colour;
}
"""
