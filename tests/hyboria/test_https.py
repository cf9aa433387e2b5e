"""Signing in through Caddy, which docker-compose.yml puts in front of a public site."""

import re
import shutil

import pytest

from tests.support.processes import HYBORIA, Process, answers, free_port, site_environment

# Compose's `caddy reverse-proxy`, held to loopback and to a certificate of its own making.
CADDYFILE = """
{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    ocsp_stapling off
}}
{address} {{
    bind 127.0.0.1
    tls internal
    reverse_proxy 127.0.0.1:{port}
}}
"""


def test_the_gm_signs_in_behind_an_https_proxy(browser, tmp_path):
    if not shutil.which("caddy"):
        pytest.skip("Caddy is not installed.")
    port, address = free_port(), f"https://127.0.0.1:{free_port()}"
    (tmp_path / "Caddyfile").write_text(CADDYFILE.format(address=address, port=port))
    site = Process(
        [*HYBORIA, "serve", "--port", str(port)],
        tmp_path / "site.log",
        env=site_environment(HYBORIA_DATA=tmp_path / "data", HYBORIA_URL=address),
    )
    at_home = site_environment(HOME=tmp_path, XDG_DATA_HOME=tmp_path, XDG_CONFIG_HOME=tmp_path)
    proxy = Process(["caddy", "run"], tmp_path / "caddy.log", cwd=tmp_path, env=at_home)
    with site, proxy, browser.new_context(ignore_https_errors=True) as context:
        proxy.wait_until(lambda: "certificate obtained" in proxy.output, "a certificate")
        site.wait_until(lambda: answers(f"http://127.0.0.1:{port}/healthz"), "the site")
        page = context.new_page()
        response = page.goto(f"{address}/admin/")
        assert "max-age" in response.headers["strict-transport-security"]
        page.get_by_label("Name").fill("gm")
        page.get_by_label("Password").fill(re.search(r"\b(\w{5}-){3}\w{5}\b", site.output)[0])
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(f"{address}/admin/")
        assert page.get_by_text("Reported letters").first.is_visible()
        secure = {cookie["name"]: cookie["secure"] for cookie in context.cookies()}
        assert secure["sessionid"] and secure["csrftoken"]
