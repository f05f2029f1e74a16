/* This game imports nothing from ddraw.dll. It prints the name of the device that COM gives it. */
#include <initguid.h>
#include <stdio.h>
#include <windows.h>
#include <ddraw.h>

int main(void)
{
    DDDEVICEIDENTIFIER2 identifier;
    IDirectDraw7 *draw;

    CoInitialize(NULL);
#ifdef WITH_MANIFEST
    MULTI_QI query = {&IID_IDirectDraw7};
    HRESULT failure = !timeGetTime() || CoCreateInstanceEx(&CLSID_DirectDraw7, NULL, CLSCTX_INPROC_SERVER, NULL, 1, &query);
    draw = (IDirectDraw7 *)query.pItf;
#else
    HRESULT failure = CoCreateInstance(&CLSID_DirectDraw7, NULL, CLSCTX_INPROC_SERVER, &IID_IDirectDraw7, (void **)&draw);
#endif
    return failure || IDirectDraw7_Initialize(draw, NULL) || IDirectDraw7_GetDeviceIdentifier(draw, &identifier, 0)
        || puts(identifier.szDescription) < 0;
}
