"""These tests give `inspect` damaged or foreign files, and names with special characters."""

import html.parser
import json
import random
import shutil
import struct

import pefile
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shim import UserError
from shim.cli import main
from shim.inspection import findings, page, report, text
from shim.install import doctor


def patched(change):
    def make(data):
        image = pefile.PE(data=data)
        change(image)
        return bytes(image.write())

    return make


def with_signature(signature):
    return lambda _: struct.pack("<2s22xH34xI", b"MZ", 0x40, 0x40) + signature + bytes(200)


def as_64_bit(image):
    image.FILE_HEADER.Machine, image.OPTIONAL_HEADER.Magic = 0x8664, 0x20B


def encrypt(image):
    code = image.sections[0]
    image.set_bytes_at_offset(code.PointerToRawData, random.Random(1).randbytes(code.SizeOfRawData))


def overlap(image):
    for section in image.sections:
        section.PointerToRawData, section.SizeOfRawData = 0x400, len(image.__data__) - 0x400


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda _: b"", "not a Windows program"),
        (lambda _: b"\x7fELF" + bytes(200), "not a Windows program"),
        (lambda _: b"MZ" + bytes(200), "16-bit DOS"),
        (with_signature(b"NE"), "16-bit Windows"),
        (with_signature(b"LE"), "DOS-extended"),
        (patched(as_64_bit), "64-bit"),
        (patched(lambda image: setattr(image.FILE_HEADER, "Machine", 0x1C0)), "for ARM"),
        (patched(lambda image: setattr(image.sections[0], "Name", b"UPX0")), "packed with UPX"),
        (patched(encrypt), "packed with an unknown packer"),
        (patched(overlap), "sections overlap"),
        *((lambda data, n=n: data[:n], "truncated") for n in (2, 0x50, 0x100, 0x400, -1)),
    ],
)
def test_the_cause_is_named(idioms, tmp_path, capsys, make, cause):
    (game := tmp_path / "환세취호전.exe").write_bytes(make(idioms.read_bytes()))
    assert main(["inspect", str(game)]) == 1
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert "환세취호전.exe" in output.err
    assert cause in output.err


@pytest.mark.parametrize(("name", "cause"), [("", "is a folder"), ("no.exe", "does not exist")])
def test_what_is_no_file_is_named(tmp_path, capsys, name, cause):
    assert main(["inspect", str(tmp_path / name)]) == 1
    assert cause in capsys.readouterr().err


@settings(max_examples=60)
@given(st.integers(), st.sampled_from(["header", "code", "anywhere"]))
def test_damage_gives_a_report_or_a_message(idioms, seed, where):
    data, generator = bytearray(idioms.read_bytes()), random.Random(seed)
    ranges = {"header": range(0x300), "code": range(0x400, 0xE00), "anywhere": range(len(data))}
    for offset in generator.sample(ranges[where], 6 if where == "header" else 150):
        data[offset] = generator.randrange(256)
    (game := idioms.with_name("damaged.exe")).write_bytes(data)
    assert doctor.format_report(list(doctor.examine(game)))
    try:
        result = findings.inspect(game)
    except UserError as error:
        assert str(error).startswith(f"{game} is ")
    else:
        assert json.loads(text.as_json(result))["verdict"]


class Page(html.parser.HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, attributes))

    def handle_data(self, data):
        self.text += data


def findings_named(name):
    function = report.Function(name, name, 0x401000)
    return report.Findings(name, 0x400000, [function], missing=[name], left_to_system=[name])


MARKUP = st.sampled_from(["<script>", "</title>", "&lt;", '"', "\x1b[2J", "\u202e", "\n", "\x7f"])


@given(st.lists(MARKUP | st.text(st.characters(), max_size=4), min_size=1).map("".join))
def test_any_name_stays_text(name):
    result, plain = findings_named(name), findings_named("plain")
    terminal, as_json = text.for_terminal(result), text.as_json(result)
    assert terminal.count("\n") == text.for_terminal(plain).count("\n")
    assert (terminal + as_json).replace("\n", "").isprintable()
    assert json.loads(as_json)["program"] == json.loads(json.dumps(name))
    assert Page(page.page(result)).tags == Page(page.page(plain)).tags


def test_the_three_forms_agree(idioms, tmp_path, capsys):
    game = shutil.copy(idioms, tmp_path / "환세 & 취호전.exe")

    def output(*flags):
        assert main(["inspect", str(game), *flags]) == 0
        return capsys.readouterr().out

    terminal, result, html_page = output(), json.loads(output("--json")), Page(output("--html"))
    (flip,) = (call for call in result["calls"] if call["method"] == "Flip")
    assert (flip["offset"], flip["returns_to"] - flip["address"]) == (0x2C, 3)
    for form in (terminal, html_page.text):
        for part in (game.name, f"{flip['address']:#010x}", "DDFLIP_WAIT", *result["verdict"]):
            assert part in form
    assert terminal.splitlines()[-1].startswith("freedirect implements all that was found")
    links = [value for _, pairs in html_page.tags for key, value in pairs if key in ("src", "href")]
    assert all(link.startswith("#") for link in links)


def test_what_freedirect_lacks_is_the_verdict(idioms, tmp_path):
    data = idioms.read_bytes()
    (game := tmp_path / "game.exe").write_bytes(
        data.replace(b"DirectDrawCreate", b"DirectDrawInvent")
    )
    assert text.verdict(findings.inspect(game))[-1].endswith(
        "implement ddraw.dll!DirectDrawInvent."
    )
    game.write_bytes(data.replace(b"DirectDrawCreate", b"GetOLEThunkData\0"))
    assert findings.inspect(game).missing == ["GetOLEThunkData"]
