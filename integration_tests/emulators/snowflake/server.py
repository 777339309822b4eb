"""Snowflake emulator: fakesnow's HTTP app, plus session state and a statement log."""

import gzip
import json
import logging
import re
import time
import uuid
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import scripts
import shims
import sqlglot
import uvicorn
from announce import listen, state_folder
from sqlglot.tokens import TokenType
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

# `fakesnow.server` is also the name of a function, which a plain import would find.
upstream = import_module("fakesnow.server")
log = logging.getLogger("emulator")

Json = dict[str, Any]

MAX_TAG_LENGTH = 2000
# It is only reported: every statement commits.
ACCOUNT_PARAMETERS = {"autocommit": "true"}
# Views that SHOW still lists, as it does to a role with MANAGE GRANTS.
REVOKED: set[str] = set()
TAG_LITERAL = re.compile(r"(?is)query_tag\s*=\s*(\$\$.*?\$\$|'(?:''|\\.|[^'\\])*')")
ESCAPE = re.compile(r"(?s)''|\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[0-7]{3}|.)")
CONTROL_CHARACTERS = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "0": "\0"}


@dataclass
class Session:
    id: str
    connection: Any
    tag: str
    warehouse: str
    role: str
    user: str


def failure(message: str, code: str = "001003") -> Json:
    data = {"errorCode": code, "sqlState": "42000"}
    return {"success": False, "code": code, "message": message, "data": data}


def one_row(**values: str) -> Json:
    text = {"type": "text", "nullable": True, "precision": None, "scale": None}
    size = {"length": 2**24, "byteLength": 2**24}
    data = {
        "rowtype": [{"name": name, **text, **size} for name in values],
        "rowset": [list(values.values())],
        "total": 1,
        "queryResultFormat": "json",
        "parameters": [],
    }
    return {"success": True, "data": data}


def done() -> Json:
    return one_row(status="Statement executed successfully.")


def unescape(match: re.Match[str]) -> str:
    body = match[0][1:]
    if len(body) == 1:
        return CONTROL_CHARACTERS.get(body, body)
    return chr(int(body[1:], 16) if body[0] in "xu" else int(body, 8))


def string_value(literal: str) -> str:
    """Decode a string constant by Snowflake's rules, independently of sqlglot."""
    if literal.startswith("$$"):
        return literal[2:-2]
    text = ESCAPE.sub(unescape, literal[1:-1])
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def set_tag(session: Session, sql: str) -> Json:
    literal = TAG_LITERAL.search(sql)
    if literal is None:
        return failure("SQL compilation error: QUERY_TAG takes a string constant")
    tag = string_value(literal[1])
    if len(tag) > MAX_TAG_LENGTH:
        return failure("invalid value for parameter 'QUERY_TAG'", "001008")
    session.tag = tag
    return done()


def show_tag(session: Session) -> Json:
    return one_row(
        key="QUERY_TAG",
        value=session.tag,
        default="",
        level="SESSION" if session.tag else "",
        description="",
        type="STRING",
    )


def refusal(sql: str) -> str | None:
    names = (name for name in REVOKED if re.search(rf"(?i)\bfrom\s+{re.escape(name)}\b", sql))
    return next((f"Object '{name}' does not exist or not authorized." for name in names), None)


def run_if_authorized(session: Session, sql: str) -> None:
    if message := refusal(sql):
        raise PermissionError(message)
    session.connection.cursor().execute(sql)


def session_statement(session: Session, sql: str) -> Json | None:
    """Answer a statement about state that fakesnow does not keep, else return None."""
    if returned := scripts.run(sql, lambda query: run_if_authorized(session, query)):
        return one_row(**{"anonymous block": returned})
    if changed := re.match(r"(grant|revoke) select on (snowflake\.\S+)", sql):
        (REVOKED.add if changed[1] == "revoke" else REVOKED.discard)(changed[2])
        return done()
    if message := refusal(sql):
        return failure(message, "002003")
    tokens = sqlglot.tokenize(sql, read="snowflake")
    tokens = [token for token in tokens if token.token_type != TokenType.SEMICOLON]
    match [token.text.lower() for token in tokens]:
        case ["alter", "session", "set", "query_tag", "=", _]:
            return set_tag(session, sql[tokens[0].start :])
        case ["alter", "session", "set", "query_tag", *_]:
            return failure("SQL compilation error: syntax error in ALTER SESSION")
        case ["alter", "session", "unset", "query_tag"]:
            session.tag = ""  # The account's default, not the tag sent at login.
        case ["show", "parameters", "like", "query_tag", *_]:
            return show_tag(session)
        case ["show", "parameters", "like", "autocommit", *_]:
            return one_row(key="AUTOCOMMIT", value=ACCOUNT_PARAMETERS["autocommit"])
        case ["alter", "account", "set", "autocommit", "=", value]:
            ACCOUNT_PARAMETERS["autocommit"] = value
        case ["alter", "account", "set", "default_ddl_collation", "=", collation]:
            shims.account.default_collation = collation
        case [
            "alter",
            "table",
            *name,
            "modify",
            "column",
            column,
            "set",
            "masking",
            "policy",
            rule,
        ]:
            shims.account.tables["".join(name).upper()].policies[column.upper()] = rule
        case ["alter", "table", *name, "modify", "column", column, "unset", "masking", "policy"]:
            del shims.account.tables["".join(name).upper()].policies[column.upper()]
        case ["alter", "session", "set", "timezone", "=", _]:
            duck = session.connection._duck_conn
            duck.execute("set session TimeZone = ?", [tokens[-1].text])
        case ["comment", "on", *_] | [
            "alter",
            "table",
            _,
            ".",
            _,
            ".",
            _,
            "alter",
            _,
            "comment",
            *_,
        ]:
            pass  # fakesnow fails on these descriptions, and nothing reads them back.
        case ["grant" | "revoke", *_]:
            pass  # There are no privileges.
        case ["use", "warehouse", name]:
            session.warehouse = name.upper()
        case ["select", "current_warehouse", *_]:
            return one_row(WAREHOUSE=session.warehouse)
        case _:
            return None
    return done()


async def read_json(request: Request) -> Json:
    body = await request.body()
    zipped = request.headers.get("Content-Encoding") == "gzip"
    return json.loads(gzip.decompress(body) if zipped else body)


async def execute(request: Request, session: Session, sql: str) -> Json:
    """Report every failure as a SQL error: the connector keeps retrying an HTTP 500."""
    try:
        if answer := session_statement(session, sql):
            return answer
        response = await upstream.query_request(request)
    except sqlglot.errors.TokenError:
        return failure("SQL compilation error: unterminated string or comment")
    except Exception:
        log.exception("cannot run %s", sql)
    else:
        if response.status_code == 200:
            return json.loads(response.body)
    return failure("the emulator cannot run this statement; see its output", "009999")


class Warehouse:
    """The two routes that take the place of fakesnow's own."""

    def __init__(self, statements: Path) -> None:
        self.statements = statements
        self.sessions: dict[str, Session] = {}

    async def login(self, request: Request) -> JSONResponse:
        data = (await read_json(request))["data"]
        response = await upstream.login_request(request)
        token = json.loads(response.body)["data"]["token"]
        self.sessions[token] = Session(
            id=str(len(self.sessions) + 1),
            connection=upstream.sessions[token],
            tag=data["SESSION_PARAMETERS"].get("QUERY_TAG", ""),
            warehouse=request.query_params.get("warehouse", "").upper(),
            role=request.query_params.get("roleName", "").upper(),
            user=data.get("LOGIN_NAME", "").upper(),
        )
        return response

    async def query(self, request: Request) -> JSONResponse:
        sql = (await read_json(request))["sqlText"]
        session = self.sessions[upstream.to_token(request)]
        entry = {
            "query_id": str(uuid.uuid4()),
            "session": session.id,
            "sql": sql,
            "tags": session.tag,
            "warehouse": session.warehouse,
            "role": session.role,
            "user": session.user,
            "start": time.time(),
        }
        before = shims.Stopwatch.seconds
        answer = await execute(request, session, sql)
        entry["engine_seconds"] = shims.Stopwatch.seconds - before
        answer["data"]["queryId"] = entry["query_id"]
        self.record(entry, None if answer["success"] else answer["message"])
        return JSONResponse(answer)

    def record(self, entry: Json, error: str | None) -> None:
        outcome = {"end": time.time(), "ok": error is None, "error": error}
        with self.statements.open("a") as file:
            file.write(json.dumps(entry | outcome) + "\n")

    def app(self) -> Starlette:
        routes = [
            Route("/session/v1/login-request", self.login, methods=["POST"]),
            Route("/queries/v1/query-request", self.query, methods=["POST"]),
        ]
        return Starlette(routes=routes + upstream.routes)


def main() -> None:
    state = state_folder(__doc__)

    logging.getLogger("sqlglot").setLevel(logging.ERROR)
    shims.install(upstream.shared_fs.duck_conn)
    app = Warehouse(state / "statements.jsonl").app()
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listen(state)])


if __name__ == "__main__":
    main()
