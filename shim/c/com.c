/* Part of freedirect-hooks.dll. The registry sends COM to the DLLs in the system folder, so we answer first. */
#define COBJMACROS
#include <windows.h>
#include <objbase.h>
#include "hooks.h"

/* These generated jumps lead to the core's hook, or to the real function. */
extern __typeof__(CoGetClassObject) next_get_class_object __asm__("jump_CoGetClassObject");
extern __typeof__(CoCreateInstance) next_create_instance __asm__("jump_CoCreateInstance");
extern __typeof__(CoCreateInstanceEx) next_create_instance_ex __asm__("jump_CoCreateInstanceEx");

/* Returns DllGetClassObject of the DLL that has the class, or null if the class is not ours. */
static LPFNGETCLASSOBJECT maker_of(REFCLSID wanted)
{
    for (const Class *class = classes; wanted && class->dll; class++)
        if (!memcmp(wanted, class->id, sizeof *wanted)) {
            HMODULE module = load_from_game_folder(class->dll);
            return module ? (LPFNGETCLASSOBJECT)GetProcAddress(module, "DllGetClassObject") : NULL;
        }
    return NULL;
}

HRESULT WINAPI own_CoGetClassObject(REFCLSID wanted, DWORD context, void *server, REFIID iid, void **found)
{
    LPFNGETCLASSOBJECT maker = maker_of(wanted);

    return maker ? maker(wanted, iid, found) : next_get_class_object(wanted, context, server, iid, found);
}

HRESULT WINAPI own_CoCreateInstance(REFCLSID wanted, IUnknown *outer, DWORD context, REFIID iid, void **made)
{
    LPFNGETCLASSOBJECT maker = maker_of(wanted);
    IClassFactory *factory;

    if (!maker)
        return next_create_instance(wanted, outer, context, iid, made);
    HRESULT result = maker(wanted, &IID_IClassFactory, (void **)&factory);
    if (SUCCEEDED(result)) {
        result = IClassFactory_CreateInstance(factory, outer, iid, made);
        IClassFactory_Release(factory);
    }
    return result;
}

HRESULT WINAPI own_CoCreateInstanceEx(REFCLSID wanted, IUnknown *outer, DWORD context, COSERVERINFO *server, DWORD count,
                                      MULTI_QI *queries)
{
    IUnknown *made = NULL;
    DWORD found = 0;

    if (!count || !queries || !maker_of(wanted))
        return next_create_instance_ex(wanted, outer, context, server, count, queries);
    HRESULT result = own_CoCreateInstance(wanted, outer, context, &IID_IUnknown, (void **)&made);
    for (MULTI_QI *query = queries; query < queries + count; query++) {
        query->pItf = NULL;
        query->hr = FAILED(result) ? result : IUnknown_QueryInterface(made, query->pIID, (void **)&query->pItf);
        found += SUCCEEDED(query->hr);
    }
    if (FAILED(result))
        return result;
    IUnknown_Release(made);
    return found == count ? S_OK : found ? CO_S_NOTALLINTERFACES : E_NOINTERFACE;
}
