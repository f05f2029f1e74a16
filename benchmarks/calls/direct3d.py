"""This module declares the calls of Direct3D. A draw is one triangle, and a clear is 16x16."""

from benchmarks.calls import reasons
from benchmarks.calls.model import Api, Call, Family
from freedirect.api.d3d import interfaces as i

_LIST = "D3DPT_TRIANGLELIST"
_CLEAR = "1, &corner, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER"


def _in_scene(code: str, *versions: int) -> Call:
    return Call(code, before="BeginScene()", after="EndScene()", versions=versions)


_DIRECT3D = Family(
    i.DIRECT3DS,
    "direct3d",
    [
        Call(
            "CreateVertexBuffer(&vertex_desc, (void *)&made, 0, 0); release_made()", versions=(3,)
        ),
        Call("CreateVertexBuffer(&vertex_desc, (void *)&made, 0); release_made()", versions=(7,)),
    ],
    exempt={
        reasons.CREATES_DEVICE: "CreateDevice Initialize",
        reasons.ENUMERATES_HARDWARE: "EnumDevices FindDevice EnumZBufferFormats",
    },
)

_DEVICE = Family(
    i.DEVICES,
    "device",
    [
        Call(
            "GetCaps(SIZED(D3DDEVICEDESC), starting_with(second_output, sizeof(D3DDEVICEDESC)))",
            versions=(1, 2, 3),
        ),
        "EnumTextureFormats(callbacks[2], NULL)",
        Call("SwapTextureHandles(textures[0], textures[1])", before="get_texture_handles()"),
        "AddViewport(viewports[2]); DeleteViewport(viewports[2])",
        # Wine adds no reference to the result, so nothing releases it.
        "NextViewport(viewports[0], output, D3DNEXT_HEAD)",
        "SetCurrentViewport(viewports[~i & 1])",
        "SetRenderTarget(targets[~i & 1], 0)",
        "BeginScene(); EndScene()",
        f"Clear({_CLEAR}, 0, 1, 0)",
        "CreateExecuteBuffer(&execute_desc, (void *)&made, NULL); release_made()",
        _in_scene("Execute(execute_buffer, viewports[0], D3DEXECUTE_CLIPPED)"),
        "Pick(execute_buffer, viewports[0], 0, &(D3DRECT){{2}, {2}, {2}, {2}})",
        "GetPickRecords(starting_with(second_output, 1), output)",
        "CreateMatrix(&handle); DeleteMatrix(handle)",
        "SetMatrix(matrix_handle, &matrices[i & 1])",
        "GetMatrix(matrix_handle, output)",
        "SetRenderState(D3DRENDERSTATE_ALPHABLENDENABLE, ~i & 1)",
        "GetRenderState(D3DRENDERSTATE_ALPHABLENDENABLE, output)",
        "SetLightState(D3DLIGHTSTATE_MATERIAL, material_handles[i & 1])",
        "GetLightState(D3DLIGHTSTATE_MATERIAL, output)",
        "SetTextureStageState(0, D3DTSS_MAGFILTER, i & 1 ? D3DTFG_POINT : D3DTFG_LINEAR)",
        "GetTextureStageState(0, D3DTSS_MAGFILTER, output)",
        "SetTexture(0, textures[i & 1])",
        Call("GetTexture(0, (void *)&made); release_made()", before="SetTexture(0, textures[0])"),
        "ValidateDevice(output)",
        "SetTransform(D3DTRANSFORMSTATE_WORLD, &matrices[i & 1])",
        "GetTransform(D3DTRANSFORMSTATE_WORLD, output)",
        "MultiplyTransform(D3DTRANSFORMSTATE_WORLD, &matrices[i & 1])",
        "SetViewport(&viewport7_values[i & 1])",
        "SetMaterial(&material7_values[i & 1])",
        "SetLight(0, &light7_values[i & 1])",
        "GetLight(0, output)",
        "LightEnable(0, i & 1)",
        "GetLightEnable(0, output)",
        "SetClipPlane(0, planes[i & 1])",
        "GetClipPlane(0, output)",
        "SetClipStatus(&clip_status)",
        _in_scene(
            f"Begin({_LIST}, vertex_format, 0); "
            "Vertex(triangle); Vertex(triangle + 1); Vertex(triangle + 2); End(0)"
        ),
        _in_scene(
            f"BeginIndexed({_LIST}, vertex_format, triangle, 3, 0); "
            "Index(0); Index(1); Index(2); End(0)"
        ),
        _in_scene(f"DrawPrimitive({_LIST}, vertex_format, triangle, 3, 0)"),
        _in_scene(f"DrawIndexedPrimitive({_LIST}, vertex_format, triangle, 3, corners, 3, 0)"),
        _in_scene(f"DrawPrimitiveStrided({_LIST}, D3DFVF_XYZ, &strided, 3, 0)"),
        _in_scene(f"DrawIndexedPrimitiveStrided({_LIST}, D3DFVF_XYZ, &strided, 3, corners, 3, 0)"),
        _in_scene(f"DrawPrimitiveVB({_LIST}, vertex_buffers[0], 0, 3, 0)"),
        _in_scene(f"DrawIndexedPrimitiveVB({_LIST}, vertex_buffers[0], corners, 3, 0)", 3),
        _in_scene(f"DrawIndexedPrimitiveVB({_LIST}, vertex_buffers[0], 0, 3, corners, 3, 0)", 7),
        "ComputeSphereVisibility((void *)model, &(float){1}, 1, 0, output)",
        "BeginStateBlock(); SetRenderState(D3DRENDERSTATE_ZENABLE, TRUE); EndStateBlock(&handle); "
        "DeleteStateBlock(handle)",
        "CreateStateBlock(D3DSBT_ALL, &handle); DeleteStateBlock(handle)",
        "ApplyStateBlock(state_blocks[~i & 1])",
        "CaptureStateBlock(state_blocks[0])",
        Call("PreLoad(managed)", before="void *managed = new_managed_texture()"),
        "Load(textures[0], NULL, textures[2], NULL, 0)",
        "GetInfo(D3DDEVINFOID_TEXTUREMANAGER, output, 44)",
    ],
    exempt={reasons.CREATES_DEVICE: "Initialize"},
)

_TEXTURE = Family(
    i.TEXTURES,
    "textures[0]",
    ["GetHandle(device, output)", "PaletteChanged(0, 256)", "Load(textures[2])"],
)

_LIGHT = Family(
    [i.IDirect3DLight],
    "light_objects[0]",
    ["SetLight((void *)&light_values[i & 1])", "GetLight(SIZED(D3DLIGHT2))"],
)

_MATERIAL = Family(
    i.MATERIALS,
    "materials[0]",
    [
        "SetMaterial(&material_values[i & 1])",
        "GetMaterial(SIZED(D3DMATERIAL))",
        "GetHandle(device, output)",
        "Reserve(); Unreserve()",
    ],
)

_VIEWPORT = Family(
    i.VIEWPORTS,
    "viewports[0]",
    [
        "SetViewport(&viewport_values[i & 1])",
        "GetViewport(SIZED(D3DVIEWPORT))",
        "SetViewport2(&viewport2_values[i & 1])",
        "GetViewport2(SIZED(D3DVIEWPORT2))",
        "TransformVertices(3, &transform_data, D3DTRANSFORM_CLIPPED, output)",
        "LightElements(0, SIZED(D3DLIGHTDATA))",
        "SetBackground(material_handles[i & 1])",
        "SetBackgroundDepth(i & 1 ? NULL : depth)",
        "SetBackgroundDepth2(i & 1 ? NULL : depth)",
        f"Clear({_CLEAR})",
        f"Clear2({_CLEAR}, 0, 1, 0)",
        "AddLight(light_objects[1]); DeleteLight(light_objects[1])",
        "NextLight(light_objects[0], (void *)&made, D3DNEXT_HEAD); release_made()",
    ],
)

_EXECUTE_BUFFER = Family(
    [i.IDirect3DExecuteBuffer],
    "execute_buffer",
    [
        "Lock(SIZED(D3DEXECUTEBUFFERDESC)); Unlock()",
        "SetExecuteData(&execute_data)",
        "GetExecuteData(SIZED(D3DEXECUTEDATA))",
    ],
)

_VERTEX_BUFFER = Family(
    i.VERTEX_BUFFERS,
    "vertex_buffers[1]",
    [
        "Lock(DDLOCK_WAIT, output, NULL); Unlock()",
        "GetVertexBufferDesc(SIZED(D3DVERTEXBUFFERDESC))",
        "ProcessVertices(D3DVOP_TRANSFORM, 0, 3, vertex_buffers[0], 0, device, 0)",
        "ProcessVerticesStrided(D3DVOP_TRANSFORM, 0, 3, &strided, D3DFVF_XYZ, device, 0)",
        # A buffer can be optimized only once.
        Call(
            "self = made = new_vertex_buffer(D3DFVF_VERTEX); Optimize(device, 0); release_made()",
            "with creating and filling",
        ),
    ],
    fixture_versions={i.IDirect3DVertexBuffer: 3},
)

DIRECT3D = Api(
    "Direct3D",
    [_DIRECT3D, _DEVICE, _TEXTURE, _LIGHT, _MATERIAL, _VIEWPORT, _EXECUTE_BUFFER, _VERTEX_BUFFER],
)
