/* Part of the loader. The registry sends COM to the DLLs in the system folder, so we get there first. */
#define COBJMACROS
#include <windows.h>
#include <objbase.h>
#include "loader.h"

HRESULT WINAPI export_DllGetClassObject(REFCLSID, REFIID, void **);

static __typeof__(CoGetClassObject) *next_get_class_object;
static __typeof__(CoCreateInstance) *next_create_instance;

static BOOL is_ours(REFCLSID wanted)
{
    for (size_t index = 0; wanted && index < class_count; index++)
        if (!memcmp(wanted, classes[index], sizeof *wanted))
            return TRUE;
    return FALSE;
}

static HRESULT WINAPI get_class_object(REFCLSID wanted, DWORD context, void *server, REFIID iid, void **found)
{
    if (!is_ours(wanted))
        return next_get_class_object(wanted, context, server, iid, found);
    return export_DllGetClassObject(wanted, iid, found);
}

static HRESULT WINAPI create_instance(REFCLSID wanted, IUnknown *outer, DWORD context, REFIID iid, void **made)
{
    static const IID factory_iid = {1, 0, 0, {0xc0, 0, 0, 0, 0, 0, 0, 0x46}};
    IClassFactory *factory;

    if (!is_ours(wanted))
        return next_create_instance(wanted, outer, context, iid, made);
    HRESULT result = export_DllGetClassObject(wanted, &factory_iid, (void **)&factory);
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
    next_get_class_object = redirect_everywhere(&(Redirect){"ole32", "CoGetClassObject", get_class_object});
    next_create_instance = redirect_everywhere(&(Redirect){"ole32", "CoCreateInstance", create_instance});
}
