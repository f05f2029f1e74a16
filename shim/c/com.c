/* Part of the loader. The registry sends COM to the DLLs in the system folder, so we get there first. */
#define COBJMACROS
#include <windows.h>
#include <objbase.h>
#include "loader.h"

static __typeof__(CoGetClassObject) *next_get_class_object;
static __typeof__(CoCreateInstance) *next_create_instance;

/* From the DLL beside this one, which the game need not have loaded. Null if the class is not ours. */
static LPFNGETCLASSOBJECT maker_of(REFCLSID wanted)
{
    for (const Class *class = classes; wanted && class->dll; class++)
        if (!memcmp(wanted, class->id, sizeof *wanted)) {
            HMODULE module = load_neighbour(class->dll);
            return module ? (LPFNGETCLASSOBJECT)GetProcAddress(module, "DllGetClassObject") : NULL;
        }
    return NULL;
}

static HRESULT WINAPI get_class_object(REFCLSID wanted, DWORD context, void *server, REFIID iid, void **found)
{
    LPFNGETCLASSOBJECT maker = maker_of(wanted);

    return maker ? maker(wanted, iid, found) : next_get_class_object(wanted, context, server, iid, found);
}

static HRESULT WINAPI create_instance(REFCLSID wanted, IUnknown *outer, DWORD context, REFIID iid, void **made)
{
    static const IID factory_iid = {1, 0, 0, {0xc0, 0, 0, 0, 0, 0, 0, 0x46}};
    LPFNGETCLASSOBJECT maker = maker_of(wanted);
    IClassFactory *factory;

    if (!maker)
        return next_create_instance(wanted, outer, context, iid, made);
    HRESULT result = maker(wanted, &factory_iid, (void **)&factory);
    if (SUCCEEDED(result)) {
        result = IClassFactory_CreateInstance(factory, outer, iid, made);
        IClassFactory_Release(factory);
    }
    return result;
}

void intercept_com(void)
{
    /* This import makes sure that ole32 is loaded, since DllMain may not load it. */
    static void *volatile anchor;
    anchor = CoGetClassObject;
    /* Since Windows 8, ole32's exports and the API sets all lead to combase. */
    const char *home = GetModuleHandleA("combase") ? "combase" : "ole32";
    /* These come first, since another thread may call as soon as its import is redirected. */
    next_get_class_object = (void *)GetProcAddress(GetModuleHandleA(home), "CoGetClassObject");
    next_create_instance = (void *)GetProcAddress(GetModuleHandleA(home), "CoCreateInstance");
    redirect_everywhere(&(Redirect){home, "CoGetClassObject", get_class_object});
    redirect_everywhere(&(Redirect){home, "CoCreateInstance", create_instance});
}
