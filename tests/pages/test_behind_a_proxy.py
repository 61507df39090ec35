"""A real nginx stands in for a club's proxy, and for a tunnel."""

import io

import pytest
import segno
from playwright.async_api import expect

from tests.pages.devices import press, sees
from tests.support.nginx import nginx

pytestmark = pytest.mark.nginx


async def invites_to(page, link):
    await expect(page.locator(".invite-link a")).to_have_attribute("href", link)
