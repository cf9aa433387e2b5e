import gzip
import re
from pathlib import Path

import pytest
from django.templatetags.static import static

from hyboria.static_files import digest_of

STATIC = Path(__file__).parents[2] / "static"
GZIP = {"Accept-Encoding": "gzip, br"}
FOREVER = "max-age=315360000, public, immutable"


@pytest.mark.django_db
@pytest.mark.parametrize("address", ["/manual/", "/accounts/login/"])
def test_a_pages_scripts_and_styles_are_compressed_and_kept(client, address):
    files = re.findall(r'"(/static/[^"]+\.(?:css|js|svg)\b[^"#]*)', client.get(address).text)
    assert len(files) > 5
    for file in files:
        packed, plain = client.get(file, headers=GZIP), client.get(file)
        assert packed["Cache-Control"] == plain["Cache-Control"] == FOREVER
        assert packed["Vary"] == plain["Vary"] == "Accept-Encoding"
        assert packed["Content-Encoding"] == "gzip"
        assert gzip.decompress(packed.getvalue()) == plain.getvalue()


def test_an_upgrade_gives_a_changed_file_another_address(client, settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]

    def release(script):
        (tmp_path / "changing.js").write_text(script)
        digest_of.cache_clear()
        return static("changing.js")

    old, new = release("one()"), release("two()")
    assert old != new == release("two()")
    assert client.get(new)["Cache-Control"] == FOREVER
    mistaken = client.get(old)
    assert (mistaken.getvalue(), mistaken["Cache-Control"]) == (b"two()", "no-store")


def test_a_plain_address_is_compressed_and_kept_for_a_minute(client):
    response = client.get("/static/css/site.css", headers=GZIP)
    assert response["Cache-Control"] == "max-age=60, public"
    assert gzip.decompress(response.getvalue()) == (STATIC / "css" / "site.css").read_bytes()


def test_a_compressed_file_that_the_browser_still_has_is_not_sent_again(client):
    address = "/static/css/site.css"
    kept = client.get(address, headers=GZIP)["ETag"]
    assert client.get(address, headers=GZIP | {"If-None-Match": kept}).status_code == 304
    assert client.get(address, headers=GZIP | {"If-None-Match": 'W/"other"'}).status_code == 200


def test_a_picture_a_range_and_a_head_are_not_compressed(client):
    style = static("css/site.css")
    picture = client.get(static("img/icon-192.png"), headers=GZIP)
    part = client.get(style, headers=GZIP | {"Range": "bytes=0-299"})
    head = client.head(style, headers=GZIP)
    assert not any(each.has_header("Content-Encoding") for each in (picture, part, head))
    assert picture.getvalue().startswith(b"\x89PNG")
    assert (len(part.getvalue()), head.getvalue()) == (300, b"")


def test_what_is_no_file_and_everything_while_debugging_has_a_plain_address(settings):
    assert static("admin/img/") == "/static/admin/img/"
    assert static("missing.js") == "/static/missing.js"
    settings.DEBUG = True
    assert static("css/site.css") == "/static/css/site.css"


def test_no_script_or_style_names_another_file_whose_address_would_lack_a_digest():
    naming = re.compile(
        r"""url\((?!["']?(data:|#))|@import|^\s*import\b|\bimport\(|/static/""", re.M
    )
    files = [*STATIC.rglob("*.css"), *STATIC.rglob("*.js")]
    assert [file.name for file in files if naming.search(file.read_text())] == []


def test_no_style_makes_the_browser_restyle_a_page_at_every_change():
    on_the_whole_page = re.compile(r"(?<![\w.-])(html|body|main):has\(")
    styles = STATIC.rglob("*.css")
    assert [file.name for file in styles if on_the_whole_page.search(file.read_text())] == []
