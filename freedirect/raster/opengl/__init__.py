"""The renderer that draws on a graphics card, through OpenGL 3.0."""

VERSION = 1


def start(*, needs_hardware: bool) -> int:
    from freedirect.desktop import wgl
    from freedirect.desktop.presenter import presenter
    from freedirect.raster.choice import Unavailable
    from freedirect.raster.opengl import driver, relay

    try:
        signals = wgl.start_thread(
            lambda find: driver.connect(find, needs_hardware=needs_hardware), relay.serve
        )
    except wgl.NoContext as error:
        raise Unavailable(str(error)) from None
    presenter.expect_detail()
    address: int = relay.renderer(signals)
    return address
