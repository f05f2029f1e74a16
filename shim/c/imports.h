/* Part of the loader: points a module's imports at other functions. */
#pragma once

typedef struct {
    const char *dll, *name;
    void *replacement;
} Redirect;

/* `redirects` ends with an empty entry. With `undo`, the real functions are put back. */
void redirect_imports(void *module, const Redirect *redirects, int undo);

/* For every module of the process, those loaded later, and GetProcAddress. Name the DLL that has
   the code, not one that forwards to it. Call it under the loader lock, so that no module goes. */
void redirect_everywhere(const Redirect *redirect);
