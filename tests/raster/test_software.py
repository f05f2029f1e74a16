"""What only the software renderer has: its threads, its queue and its runs."""

import _thread
import importlib
import os
import signal
import time

import numpy as np
import pytest

from freedirect.api.raster import FOG
from tests.raster import model
from tests.raster.judge import COLOUR, SHIFT, check
from tests.raster.scene import (
    COLOURS,
    DEPTHS,
    Address,
    Argument,
    Blend,
    Change,
    Compare,
    Fog,
    Mipmaps,
    Op,
    Recipe,
    Session,
    Sheet,
    Stage,
    Stencil,
    corners,
    texture,
    vertices,
)

pytestmark = pytest.mark.parametrize("renderer", ["software"], indirect=True)

MODULATE = (Op.MODULATE, Argument.TEXTURE, Argument.CURRENT)


@pytest.fixture
def crowded(renderer):
    """With as many workers as it will take, whatever this machine has."""
    crew = importlib.import_module("freedirect.raster.software.crew")
    while number := crew.hire():
        _thread.start_new_thread(crew.work, (number,))
    return renderer


def scattered(random, count, size, reach):
    places = random.uniform(0, size, (count, 1, 2)) + random.uniform(-reach, reach, (count, 3, 2))
    made = vertices(np.rint(places * 16) / 16, z=random.random(3 * count))
    made["coordinates"][:, :, :2] = places.reshape(-1, 1, 2) / 40
    made["rhw"] = 1 + random.random(3 * count) * random.choice([0, 0.002, 1], count).repeat(3)
    made["diffuse"], made["specular"] = random.integers(0, 1 << 32, (2, 3 * count))
    return made


@pytest.mark.parametrize(("colours", "depths"), [("565", "16"), ("8888", "stencil")])
def test_threads_and_batches_change_nothing(crowded, colours, depths):
    random = np.random.default_rng(0)
    stage = Stage(texture(64, 64, levels=7), MODULATE, MODULATE, mipmaps=Mipmaps.LINEAR)
    stage.smooth_smaller = True
    common = {"stages": [stage], "depth_test": Compare.LESSEQUAL, "dither": True}
    counting = Stencil(Compare.GREATER * (depths == "stencil"), 200, on_pass=Change.INCR)
    recipes = [
        Recipe(**common, depth_write=True, fog=Fog(FOG.BY_W), specular=True),
        Recipe(**common, depth_write=True, alpha_test=Compare.GREATER, alpha_reference=60),
        Recipe(**common, source_blend=Blend.SRCALPHA, target_blend=Blend.INVSRCALPHA),
        Recipe(**common, stencil=counting, alpha_test=Compare.LESS, alpha_reference=90),
    ]
    # More triangles, and more changes of recipe, than a job holds.
    calls = [(recipe, scattered(random, 700, (200, 300), 25)) for recipe in recipes]
    calls += [(recipes[n % 4], scattered(random, 1, (200, 300), 25)) for n in range(600)]

    def picture(one_by_one):
        sheets = Sheet(COLOURS[colours], 200, 300), Sheet(DEPTHS[depths], 200, 300, seed=1)
        with Session(crowded, *sheets) as session:
            for recipe, made in calls:
                for part in made.reshape(-1, 3) if one_by_one else [made]:
                    session.draw(recipe, part)
                    if one_by_one:  # too little to wake a worker for
                        session.colour.give_back()
                        crowded.aim(session.colour, session.depth)
        return np.array([sheet.read() for sheet in sheets])

    assert (picture(one_by_one=False) == picture(one_by_one=True)).all()


def test_texture_of_a_running_job_is_waited_for(crowded):
    levels, target = [np.full((4, 4), 1, np.uint32)], Sheet(COLOURS["8888"], 320, 240)
    target.write(0)
    adding = Recipe(stages=[Stage(levels)], target_blend=Blend.ONE)
    with Session(crowded, target) as session:
        session.draw(adding, vertices(corners(0, 0, 320, 240) * 20))
        session.draw(
            Recipe(target_blend=Blend.ONE), vertices(corners(0, 0, 320, 240) * 10, diffuse=0)
        )
        session.texture(levels).forget()
        levels[0][:] = 2
    assert (target.read() == 20).all()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_killed_workers_are_not_awaited_for_ever(crowded):
    """A forked process has no workers, like one that Windows is ending."""
    stage = Stage(texture(8, 8), smooth_larger=True)
    with Session(crowded, Sheet(COLOURS["palette"], 4096, 1024)) as session:
        made = vertices([(0, 0), (8000, 0), (0, 8000)], uv=[(0, 0), (99, 0), (0, 99)])
        session.draw(Recipe(stages=[stage]), made)
        session.colour.fill((0, 0, 1, 1), 0, 0xFFFFFFFF)  # this sets the job going
        time.sleep(0.02)  # while the workers take their bands
        if not (child := os.fork()):
            signal.alarm(60)
            session.colour.give_back()
            crowded.aim(session.colour, None)
            session.draw(Recipe(), vertices(corners(0, 0, 4096, 1024), diffuse=0xFF0000))
            session.colour.give_back()
            os._exit(int((session.sheets[0].rows != 5).any()))
    assert os.waitpid(child, 0)[1] == 0


def test_small_triangles_against_the_model(renderer):
    made = scattered(np.random.default_rng(1), 12, (48, 40), 12)
    made["rhw"] = 1 + np.arange(len(made)) % 3 * 0.008
    stage = Stage(texture(8, 8, levels=4), MODULATE, MODULATE, mipmaps=Mipmaps.POINT)
    check(renderer, [(Recipe(stages=[stage], specular=True), made)])


@pytest.mark.parametrize("far_rhw", [1, 0.9, 0.3, 0.02])
def test_perspective_along_the_widest_row(renderer, far_rhw):
    """The texture's colour is its u, so the picture says where each pixel has read."""
    target = Sheet(COLOURS["8888"], 4096, 2)
    places = np.array(corners(-0.5, -1, 4095.5, 2))
    right = places[:, 0] > 0
    made = vertices(
        places, uv=np.stack([right * 64, right * 0], 1), rhw=np.where(right, far_rhw, 1)
    )
    with Session(renderer, target) as session:
        session.draw(Recipe(stages=[Stage([np.arange(4096, dtype=np.uint32)[None]])]), made)

    def texel(x):
        share = (x + 0.5) / 4096
        return 64 * 4096 * share * far_rhw / (1 - share + share * far_rhw)

    low, high = (texel(np.arange(4096) + shift) for shift in (-SHIFT, SHIFT))
    assert ((target.read() - np.floor(low)) % 4096 <= high - low + 1).all()


def test_long_gradients(renderer):
    target, depth = Sheet(COLOURS["8888"], 4096, 3), Sheet(DEPTHS["x24"], 4096, 3)
    made = vertices([(-8000, -9), (8000, 1), (0, 8000)], z=[0, 1, 0.3], rhw=[1, 1.1, 1])
    made["diffuse"] = 0xFF00FF00, 0x00FF00FF, 0xFFFF0000
    check(renderer, [(Recipe(depth_write=True), made)], target, depth, gain=1 / COLOUR)


def test_spans_that_fall_into_single_pixels(renderer):
    target, depth = Sheet(COLOURS["565"], 4096, 4), Sheet(DEPTHS["16"], 4096, 4)
    depth.write(np.arange(4096) % 2 * 0xFFFF)
    recipe = Recipe(depth_test=Compare.LESS, depth_write=True)
    check(renderer, [(recipe, vertices([(-9, -1), (8000, -1), (0, 900)]))], target, depth)


@pytest.mark.parametrize("address", [Address.CLAMP, Address.BORDER])
def test_projection_through_infinity(renderer, address):
    stage = Stage(texture(4, 4), address_u=address, address_v=address, projected=True)
    made = vertices([(0, 0), (48, 0), (0, 40)], uv=[(0.3, 0.1), (-0.6, -0.2), (0.4, 0.9)])
    made["coordinates"][:, 0, 2] = 1, -0.937, 1.1
    check(renderer, [(Recipe(stages=[stage]), made)])


@pytest.mark.parametrize("smooth", [False, True])
def test_large_picture_is_copied_exactly(renderer, smooth):
    levels, target = texture(1024, 64), Sheet(COLOURS["8888"], 1024, 64)
    # Games that read the nearest texel often leave out the half pixel.
    places = np.array(corners(0, 0, 1024, 64)) - 0.5 * smooth
    stage = Stage(levels, smooth_larger=smooth, smooth_smaller=smooth)
    with Session(renderer, target) as session:
        session.draw(Recipe(stages=[stage]), vertices(places, uv=corners(0, 0, 1, 1)))
    assert (model.colours_of(target) == model.channels(levels[0])).all()
