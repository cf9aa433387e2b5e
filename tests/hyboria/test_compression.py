import gzip

from django.http import HttpResponse

from hyboria.compression import compression

PAGE = b"<p>Aquilonia marches.</p>" * 100


def test_a_page_is_compressed_only_for_a_browser_that_asks(client, db):
    plain = client.get("/manual/")
    packed = client.get("/manual/", headers={"Accept-Encoding": "gzip, br"})

    assert "Content-Encoding" not in plain
    assert packed["Content-Encoding"] == "gzip"
    assert len(gzip.decompress(packed.content)) == len(plain.content)
    assert int(packed["Content-Length"]) == len(packed.content) < len(plain.content) / 2
    assert all("Accept-Encoding" in response["Vary"] for response in (plain, packed))


def test_the_length_of_a_compressed_page_varies_by_chance(rf):
    site = compression(lambda request: HttpResponse(PAGE))
    pages = [site(rf.get("/", headers={"Accept-Encoding": "gzip"})).content for _ in range(12)]

    assert set(map(gzip.decompress, pages)) == {PAGE}
    assert len(set(map(len, pages))) > 1
