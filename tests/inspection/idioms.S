/* This program imitates code from Microsoft's and Watcom's compilers, since neither runs here.
   EXPECT names the next call, by the offsets of the SDK's headers. "?" means that the call must be
   listed as unresolved, and "-" that it is not a DirectX call. The program is never run. */
    .intel_syntax noprefix

    .macro EXPECT what
    .section .expect, "dr"
    .rva .Lexpected\@
    .asciz "\what"
    .text
.Lexpected\@:
    .endm

    .macro ROUTINE name
    .text
    .balign 16, 0xcc
\name:
    .endm

    /* The assembler has no short syntax for pushing an address. */
    .macro PUSH_ADDRESS name
    .byte 0x68
    .long \name
    .endm

    .macro RELEASE what, object
    mov eax, \object
    push eax
    mov ecx, [eax]
    EXPECT "\what"
    call [ecx + 8]
    .endm

    .data
draw:       .long 0
late_draw:  .long 0
create:     .long 0
sound:      .long 0
input:      .long 0
either:     .long 0
clipper:    .long 0
surfaces:   .fill 8, 4, 0
game:       .long 0
other:      .long 0
video:      .fill 8, 4, 0

    .section .rdata, "dr"
    .balign 4
renderer_vtable: .long renderer_open, renderer_show
other_vtable:    .long nothing, nothing, nothing
clsid_sound: .long 0x47d4d946, 0x11cf62e8, 0x4544bc93, 0x00005453
iid_sound:   .long 0x279afa83, 0x11ce4981, 0x200021a5, 0x60e50baf
iid_draw2:   .long 0xb3a6f3e0, 0x11cf2b43, 0xaa00dea2, 0x5633b900
iid_input:   .long 0x89521360, 0x11cfaa8a, 0x4544c7bf, 0x00005453
create_name: .asciz "DirectDrawCreate"

ROUTINE _main
    .globl _main
    call incremental_thunk
    call nested_arguments
    call reused_slot
    call loaded_by_name
    call through_com
    call objects
    call static_object
    call watcom
    call switch
    call large_frame
    call exception_frame
    call arrays
    call ambiguous
    call unknown_callee
    ret

incremental_thunk:
    .byte 0xe9
    .long pushes - . - 4
create_thunk:
    jmp [__imp__DirectDrawCreate@12]

ROUTINE pushes
    push ebp
    mov ebp, esp
    push 0
    PUSH_ADDRESS draw
    push 2
    EXPECT "DirectDrawCreate device=0x2"
    call create_thunk
    push 0x11
    push [ebp + 8]
    mov eax, [draw]
    push eax
    mov ecx, [draw]
    mov edx, [ecx]
    EXPECT "IDirectDraw::SetCooperativeLevel flags=DDSCL_FULLSCREEN|DDSCL_EXCLUSIVE"
    call [edx + 0x50]
    pop ebp
    ret

/* This routine has no frame pointer, a call among another's arguments, and a deferred pop. */
ROUTINE nested_arguments
    push ecx
    push esi
    push 7
    call nothing
    mov esi, [draw]
    push 1
    push 2
    push 3
    lea eax, [esp + 20]
    push 0
    push eax
    push 0
    push esi
    mov ecx, [esi]
    EXPECT "IDirectDraw::CreateClipper flags=0"
    call [ecx + 0x10]
    push eax
    call nothing
    add esp, 20
    call [__imp__GetActiveWindow@0]
    push eax
    mov eax, [esp + 8]
    push 0
    push eax
    mov edx, [eax]
    EXPECT "IDirectDrawClipper::SetHWnd flags=0"
    call [edx + 0x20]
    pop esi
    pop ecx
    ret

/* One variable holds two interfaces in turn, whose methods differ in their arguments. */
ROUTINE reused_slot
    push ecx
    mov eax, [draw]
    mov [esp], eax
    mov edx, esp
    push edx
    PUSH_ADDRESS iid_draw2
    push eax
    mov ecx, [eax]
    EXPECT "IDirectDraw::QueryInterface iid=IID_IDirectDraw2"
    call [ecx]
    mov eax, [esp]
    push 0
    push 0
    push 16
    push 600
    push 800
    push eax
    mov ecx, [eax]
    EXPECT "IDirectDraw2::SetDisplayMode width=800 height=600 bits=16 frequency=0 flags=0"
    call [ecx + 0x54]
    RELEASE IDirectDraw2::Release, [esp]
    pop ecx
    ret

ROUTINE loaded_by_name
    push esi
    mov esi, [__imp__GetProcAddress@8]
    PUSH_ADDRESS create_name
    push eax
    call esi
    mov [create], eax
    call use_loaded
    pop esi
    ret
ROUTINE use_loaded
    push 0
    PUSH_ADDRESS late_draw
    push 0
    EXPECT "DirectDrawCreate device=NULL"
    call [create]
    RELEASE IDirectDraw::Release, [late_draw]
    ret

    .macro COM_CREATE what, iid, made
    PUSH_ADDRESS \made
    PUSH_ADDRESS \iid
    push 1
    push 0
    PUSH_ADDRESS clsid_sound
    EXPECT "\what"
    call [__imp__CoCreateInstance@20]
    .endm

ROUTINE through_com
    COM_CREATE "CoCreateInstance class=CLSID_DirectSound iid=IID_IDirectSound", iid_sound, sound
    COM_CREATE -, iid_input, input
    RELEASE IDirectSound::Release, [sound]
    RELEASE ?, [input]
    ret

ROUTINE operator_new
    push [esp + 4]
    call [__imp__malloc]
    pop ecx
    ret

/* Two objects come from one allocator, and each has a different value at offset 4. */
ROUTINE objects
    push 0x20
    call operator_new
    add esp, 4
    mov ecx, eax
    call renderer_construct
    mov [game], eax
    push 0x20
    call operator_new
    pop ecx
    mov [other], eax
    mov edx, [input]
    mov [eax + 4], edx
    mov dword ptr [eax], offset other_vtable
    call play
    ret
ROUTINE renderer_construct
    mov eax, ecx
    mov dword ptr [eax], offset renderer_vtable
    mov dword ptr [eax + 4], 0
    ret
ROUTINE play
    mov ecx, [game]
    mov eax, [ecx]
    EXPECT -
    call [eax]
    mov ecx, [other]
    RELEASE ?, "[ecx + 4]"
    mov ecx, [other]
    mov eax, [ecx]
    EXPECT -
    call [eax + 8]
    mov ecx, [game]
    push 1
    mov eax, [ecx]
    EXPECT -
    call [eax + 4]
    ret
ROUTINE renderer_open
    add ecx, 4
    push 0
    push ecx
    call create_surface
    ret
ROUTINE create_surface
    mov eax, [draw]
    push 0
    push [esp + 8]
    push [esp + 16]
    push eax
    mov ecx, [eax]
    EXPECT IDirectDraw::CreateSurface
    call [ecx + 0x18]
    ret 8
ROUTINE renderer_show
    mov eax, [ecx + 4]
    push 1
    push 0
    push eax
    mov ecx, [eax]
    EXPECT "IDirectDrawSurface::Flip target=NULL flags=DDFLIP_WAIT"
    call [ecx + 0x2c]
    ret 4

/* A member is written by its address, and read through `this`. */
ROUTINE static_object
    mov eax, [sound]
    mov [video + 12], eax
    call use_static_object
    ret
ROUTINE use_static_object
    mov ecx, offset video
    call video_close
    ret
ROUTINE video_close
    RELEASE IDirectSound::Release, "[ecx + 12]"
    ret

/* Arguments are in eax, edx, ebx and ecx. The stack check keeps them, and callees keep the rest. */
ROUTINE watcom
    push 16
    call watcom_check
    push ebx
    push ecx
    push edx
    mov ecx, [sound]
    call nothing
    mov ebx, ecx
    mov eax, [draw]
    call watcom_callee
    pop edx
    pop ecx
    pop ebx
    ret
watcom_callee:
    push 24
    call watcom_check
    push ecx
    push edx
    push eax
    mov edx, [eax]
    EXPECT IDirectDraw::RestoreDisplayMode
    call [edx + 0x4c]
    push ebx
    mov eax, [ebx]
    EXPECT IDirectSound::Compact
    call [eax + 0x1c]
    pop edx
    pop ecx
    ret
watcom_check:
    xchg [esp + 4], eax
    call nothing
    mov eax, [esp + 4]
    ret 4

ROUTINE switch
    push esi
    mov esi, [draw]
    cmp eax, 1
    ja 3f
    jmp [4 * eax + 4f]
1:  push 0
    call [__imp__exit]
2:  RELEASE IDirectDraw::Release, esi
3:  pop esi
    ret
    .balign 4
4:  .long 1b, 2b

ROUTINE large_frame
    push [sound]
    call large_frame_callee
    ret
ROUTINE large_frame_callee
    mov eax, 0x2000
    call check_stack
    RELEASE IDirectSound::Release, "[esp + 0x2004]"
    add esp, 0x2000
    ret 4
ROUTINE check_stack
    push ecx
    cmp eax, 0x1000
    lea ecx, [esp + 8]
    jb 2f
1:  sub ecx, 0x1000
    sub eax, 0x1000
    test [ecx], eax
    cmp eax, 0x1000
    jae 1b
2:  sub ecx, eax
    mov eax, esp
    test [ecx], eax
    mov esp, ecx
    mov ecx, [eax]
    mov eax, [eax + 4]
    push eax
    ret

ROUTINE exception_frame
    push [draw]
    call exception_frame_callee
    pop ecx
    ret
ROUTINE exception_frame_callee
    mov eax, offset nothing
    call exception_prologue
    RELEASE IDirectDraw::Release, "[ebp + 8]"
    leave
    ret
ROUTINE exception_prologue
    push -1
    push eax
    mov eax, fs:[0]
    push eax
    mov eax, [esp + 12]
    mov fs:[0], esp
    mov [esp + 12], ebp
    lea ebp, [esp + 12]
    push eax
    ret

/* `surfaces[i - 1]` has the address of the clipper before the array. */
ROUTINE arrays
    push esi
    push edi
    mov edi, [draw]
    push 0
    PUSH_ADDRESS clipper
    push 0
    push edi
    mov eax, [edi]
    call [eax + 0x10]
    mov esi, offset surfaces
1:  push 0
    push esi
    push 0
    push edi
    mov eax, [edi]
    call [eax + 0x18]
    add esi, 4
    cmp esi, offset surfaces + 32
    jb 1b
    mov edx, [esp + 12]
    RELEASE IDirectDrawSurface::Release, "[4 * edx + surfaces]"
    mov edx, [esp + 12]
    RELEASE ?, "[4 * edx + surfaces - 4]"
    pop edi
    pop esi
    ret

ROUTINE ambiguous
    mov eax, [draw]
    mov [either], eax
    mov eax, [sound]
    mov [either], eax
    RELEASE "IDirectDraw or IDirectSound::Release", [either]
    mov eax, [either]
    push eax
    mov ecx, [eax]
    EXPECT ?
    call [ecx + 0x1c]
    mov eax, [draw]
    push eax
    mov ecx, [eax]
    EXPECT ?  /* SetCooperativeLevel, but with too few arguments */
    call [ecx + 0x50]
    ret

/* Nothing shows that the callee pops one word. A guess of two would mistake `sound` for `draw`. */
ROUTINE unknown_callee
    sub esp, 8
    mov eax, [draw]
    mov [esp + 4], eax
    mov eax, [sound]
    mov [esp], eax
    push 1
    push 2
    call [esp + 20]
    RELEASE ?, "[esp + 4]"
    add esp, 12
    ret

ROUTINE never_called
    EXPECT ?
    call create_thunk
    ret

ROUTINE nothing
    ret
