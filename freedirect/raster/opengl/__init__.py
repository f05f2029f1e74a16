"""This package is the renderer that draws on a GPU, through OpenGL 3.0."""

VERSION = 1


def start(*, needs_hardware: bool) -> int:
    from freedirect.desktop import wgl
    from freedirect.desktop.presenter import presenter
    from freedirect.raster.choice import Unavailable
    from freedirect.raster.opengl import driver, relay

    try:
        signals = wgl.start_thread(
            lambda get_proc_address: driver.connect(
                get_proc_address, needs_hardware=needs_hardware
            ),
            relay.serve,
        )
    except wgl.NoContext as error:
        raise Unavailable(str(error)) from None
    presenter.expect_detail()
    address: int = relay.create_renderer(signals)
    return address
