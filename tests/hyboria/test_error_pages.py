from django.template.loader import render_to_string
from django.test import Client


def test_a_missing_page_offers_a_way_home(client, db):
    answer = client.get("/nowhere/")
    assert answer.status_code == 404
    assert "Go to the home page" in answer.text


def test_a_stale_form_says_what_to_do(db):
    answer = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert answer.status_code == 403
    assert "reload the page" in answer.text


def test_an_unknown_host_points_at_the_setting(client, db):
    answer = client.get("/accounts/login/", headers={"Host": "elsewhere.example.org"})
    assert answer.status_code == 400
    assert "HYBORIA_URL" in answer.text


def test_the_server_error_page_needs_neither_request_nor_database():
    assert "Something broke on our side" in render_to_string("500.html")
