/* This file, part of freedirect-hooks.dll, intercepts COM's creation of our classes, because the registry names the
   DLLs in the system folder. */
#define COBJMACROS
#include <windows.h>
#include <objbase.h>
#include "hooks.h"

/* These generated jumps lead to the core's hook, or to the real function. */
extern __typeof__(CoGetClassObject) next_get_class_object __asm__("jump_CoGetClassObject");
extern __typeof__(CoCreateInstance) next_create_instance __asm__("jump_CoCreateInstance");
extern __typeof__(CoCreateInstanceEx) next_create_instance_ex __asm__("jump_CoCreateInstanceEx");

/* Return DllGetClassObject of the DLL that has the class, or null if the class is not ours. */
static LPFNGETCLASSOBJECT find_class_getter(REFCLSID clsid)
{
    for (const Class *class = classes; clsid && class->dll; class++)
        if (!memcmp(clsid, class->id, sizeof *clsid)) {
            HMODULE module = load_from_game_folder(class->dll);
            return module ? (LPFNGETCLASSOBJECT)GetProcAddress(module, "DllGetClassObject") : NULL;
        }
    return NULL;
}

HRESULT WINAPI intercept_CoGetClassObject(REFCLSID clsid, DWORD context, void *server, REFIID iid, void **object)
{
    LPFNGETCLASSOBJECT get_class_object = find_class_getter(clsid);

    return get_class_object ? get_class_object(clsid, iid, object) : next_get_class_object(clsid, context, server, iid, object);
}

HRESULT WINAPI intercept_CoCreateInstance(REFCLSID clsid, IUnknown *outer, DWORD context, REFIID iid, void **object)
{
    LPFNGETCLASSOBJECT get_class_object = find_class_getter(clsid);
    IClassFactory *factory;

    if (!get_class_object)
        return next_create_instance(clsid, outer, context, iid, object);
    HRESULT result = get_class_object(clsid, &IID_IClassFactory, (void **)&factory);
    if (SUCCEEDED(result)) {
        result = IClassFactory_CreateInstance(factory, outer, iid, object);
        IClassFactory_Release(factory);
    }
    return result;
}

HRESULT WINAPI intercept_CoCreateInstanceEx(REFCLSID clsid, IUnknown *outer, DWORD context, COSERVERINFO *server, DWORD count,
                                      MULTI_QI *queries)
{
    IUnknown *object = NULL;
    DWORD found = 0;

    if (!count || !queries || !find_class_getter(clsid))
        return next_create_instance_ex(clsid, outer, context, server, count, queries);
    HRESULT result = intercept_CoCreateInstance(clsid, outer, context, &IID_IUnknown, (void **)&object);
    for (MULTI_QI *query = queries; query < queries + count; query++) {
        query->pItf = NULL;
        query->hr = FAILED(result) ? result : IUnknown_QueryInterface(object, query->pIID, (void **)&query->pItf);
        found += SUCCEEDED(query->hr);
    }
    if (FAILED(result))
        return result;
    IUnknown_Release(object);
    return found == count ? S_OK : found ? CO_S_NOTALLINTERFACES : E_NOINTERFACE;
}
