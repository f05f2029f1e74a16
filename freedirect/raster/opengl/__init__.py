"""This package is the renderer that draws on a GPU, through OpenGL 3.0."""

VERSION = 2  # of the renderer interface


def start(*, needs_hardware: bool) -> int:
    """Start the OpenGL thread, and return the address of the `Renderer` struct."""
    from freedirect.desktop import wgl
    from freedirect.desktop.present.presenter import presenter
    from freedirect.raster.opengl import command_queue, driver
    from freedirect.raster.selection import Unavailable

    try:
        signals = wgl.start_thread(
            lambda get_proc_address: driver.connect(
                get_proc_address, needs_hardware=needs_hardware
            ),
            command_queue.serve,
        )
    except wgl.ContextError as error:
        raise Unavailable(str(error)) from None
    presenter.enable_high_res()
    return command_queue.create_renderer(signals)
