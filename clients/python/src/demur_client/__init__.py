"""Client for demur, which says no for an advertising seller without giving away why."""

from ._answer import Answer, Exclusion, Finding, Outcome, Screened
from ._async import AsyncClient
from ._client import CallOptions, Client, OnUnreachable
from ._errors import CallError, DemurError, UnreachableError

__all__ = [
    "Answer",
    "AsyncClient",
    "CallError",
    "CallOptions",
    "Client",
    "DemurError",
    "Exclusion",
    "Finding",
    "OnUnreachable",
    "Outcome",
    "Screened",
    "UnreachableError",
]
