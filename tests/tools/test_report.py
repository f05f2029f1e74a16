"""These tests open the report's page in Chromium."""

import base64
import io
import os
import shutil

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests import rig
from tests.screen.test_samples import demo
from tests.tools.test_replay import events_in, save

NAME = "</title></script><img src=x onerror=alert(1)>$data.exe"
BROWSER_SWITCHES = (
    "headless disable-gpu disable-quic no-first-run disable-sync disable-background-networking"
)


@pytest.fixture
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for switch in [
        *BROWSER_SWITCHES.split(),
        "disable-component-update",
        *["no-sandbox"] * (not os.geteuid()),
    ]:
        options.add_argument(f"--{switch}")
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with webdriver.Chrome(options, service) as driver:
        yield driver


def test_stepping_through_a_frame(wine, freedirect, stored, browser):
    def text(name):
        return browser.find_element(By.ID, name).text

    def read_canvas(selector):
        data_url = browser.execute_script(
            f"return document.querySelector('{selector}').toDataURL()"
        )
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(data_url.partition(",")[2]))))

    def press(key):
        browser.find_element(By.TAG_NAME, "body").send_keys(key)

    (kind, words, blobs), *others = events_in(stored)
    save(stored, [(kind, words, [NAME.encode(), *blobs[1:]]), *others])
    assert freedirect("report", stored, "--frame", 4, "--out", "page.html")[0] == 0
    browser.get((stored.parent / "page.html").as_uri())
    assert rig.eventually(lambda: text("place").startswith("1 of"))
    assert browser.title == f"Frame 4 of 5, {NAME}"
    assert np.array_equal(read_canvas("#frame")[..., :3], demo(1))
    assert np.array_equal(read_canvas("#target canvas")[..., :3], demo(0))
    assert len(browser.find_elements(By.CSS_SELECTOR, "#surfaces button")) == 5

    press(Keys.END)
    assert "primary" in text("target") and "SetEntries" in text("call")
    assert np.array_equal(read_canvas("#target canvas")[..., :3], demo(1))

    while "BltFast" not in text("call"):
        browser.find_element(By.ID, "back").click()
    assert "with key 0x0" in text("source") and "48x48, 8 bits" in text("source")
    y, x = np.mgrid[:48, :48]
    corners = (2 * x - 47) ** 2 + (2 * y - 47) ** 2 > 48**2
    assert np.array_equal(read_canvas("#source canvas")[..., 3] == 0, corners)
    entries = browser.find_elements(By.CSS_SELECTOR, "#source .palette i")
    assert len(entries) == 256 and entries[200].get_attribute("title") == "200: #185838"
    assert entries[0].get_attribute("class") == "key"

    with_last_ball = read_canvas("#target canvas")
    press(Keys.ARROW_LEFT)
    assert (read_canvas("#target canvas") != with_last_ball).any(axis=2).sum() in range(1, 48 * 48)
    press(Keys.ARROW_RIGHT)
    assert np.array_equal(read_canvas("#target canvas"), with_last_ball)

    browser.find_elements(By.CSS_SELECTOR, "#surfaces button")[-1].click()
    assert "44x7" in text("chosen")
    assert browser.get_log("browser") == []
