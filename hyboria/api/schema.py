"""The OpenAPI schema: paths from the routes, and shapes from the structs that the code uses."""

from functools import cache
from http import HTTPStatus
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema

from engine.catalogue.orders import order_kinds
from engine.orders.sheet.kinds import Noun
from hyboria.api.authentication import BearerToken
from hyboria.api.endpoint import CONTRACTS, Contract
from hyboria.api.errors import Problem
from hyboria.api.order_json import AnyOrder

Json = dict[str, Any]
REFERENCE = "#/components/schemas/{name}"
ERRORS = (400, 401, 404, 429, 503)
ERRORS_OF_A_CHANGE = (409, 413)


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_document(), content_type="application/json")


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> Json:
        return {"type": "http", "scheme": "bearer", "description": "Made on your account page."}


class ContractSchema(AutoSchema):
    """Reads a handler's contract, where drf-spectacular would look for serializers."""

    @property
    def contract(self) -> Contract:
        contract: Contract = getattr(self.view, self.method.lower()).contract
        return contract

    def get_operation_id(self) -> str:
        return self.contract.name

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2]]

    def get_request_serializer(self) -> None:
        return None

    def get_response_serializers(self) -> Any:
        return {self.contract.status: None}

    def get_operation(self, *args: Any, **kwargs: Any) -> Json | None:
        operation, contract = super().get_operation(*args, **kwargs) or {}, self.contract
        errors = sorted(ERRORS + (() if self.method == "GET" else ERRORS_OF_A_CHANGE))
        shapes = {contract.status: contract.answer} | dict.fromkeys(errors, Problem)
        operation["responses"] = {
            str(status): {"description": HTTPStatus(status).phrase, "content": _content(shape)}
            for status, shape in shapes.items()
        }
        if contract.body:
            operation["requestBody"] = {"required": True, "content": _content(contract.body)}
        if contract.query:
            (query,) = msgspec.json.schema_components([contract.query])[1].values()
            operation.setdefault("parameters", []).extend(
                {"in": "query", "name": name, "schema": shape}
                for name, shape in query["properties"].items()
            )
        return operation


@cache
def _document() -> str:
    document = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    references, components = _shapes()
    document["components"]["schemas"] = components | {"Order": references[AnyOrder]}
    return msgspec.json.encode(document).decode()


def _content(shape: Any) -> Json:
    return {"text/plain" if shape is str else "application/json": {"schema": _shapes()[0][shape]}}


@cache
def _shapes() -> tuple[dict[Any, Json], Json]:
    """All at once, so that each struct is one component."""
    used = (shape for each in CONTRACTS for shape in (each.body, each.answer) if shape)
    shapes = list(dict.fromkeys([*used, Problem, AnyOrder, *order_kinds().values()]))
    found, components = msgspec.json.schema_components(shapes, ref_template=REFERENCE)
    references = dict(zip(shapes, found, strict=True))
    _drop_closed_items([found, components])
    for kind in order_kinds().values():
        component = components[references[kind]["$ref"].rpartition("/")[2]]
        component |= {"title": kind.title, "additionalProperties": False}
        for name, field in kind.fields().items():
            if field.noun in (Noun.KINGDOM, Noun.CHARACTER, Noun.ARMY):
                component["properties"][name]["pattern"] = f"^(?:{field.pattern})$"
    return references, components


def _drop_closed_items(part: object) -> None:
    """Generators cannot read a tuple's `"items": false`, and its `maxItems` says the same."""
    if isinstance(part, dict):
        if part.get("items") is False:
            del part["items"]
        _drop_closed_items(list(part.values()))
    elif isinstance(part, list):
        for each in part:
            _drop_closed_items(each)
