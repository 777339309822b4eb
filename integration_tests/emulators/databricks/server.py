"""Databricks SQL warehouse emulator: Thrift over HTTPS in front of Apache Spark."""

import json
import os
import re
import shutil
import signal
import ssl
import subprocess
import sys
import threading
import time
import uuid
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import pyarrow as pa
import tags
from announce import announce, state_folder
from databricks.sql.thrift_api.TCLIService import TCLIService, ttypes
from spark import Spark, text_table
from thrift.protocol.TBinaryProtocol import TBinaryProtocol
from thrift.transport.TTransport import TMemoryBuffer

OK = ttypes.TStatus(statusCode=ttypes.TStatusCode.SUCCESS_STATUS)
LEADING_COMMENTS = re.compile(r"(?s)^(?:\s|/\*.*?\*/|--[^\n]*\n)+")
TRAILING_COMMENT = re.compile(r"(?s)/\*(?:(?!\*/).)*\*/\s*$")
THRIFT_TYPES = (
    (pa.types.is_boolean, ttypes.TTypeId.BOOLEAN_TYPE),
    (pa.types.is_integer, ttypes.TTypeId.BIGINT_TYPE),
    (pa.types.is_floating, ttypes.TTypeId.DOUBLE_TYPE),
    (pa.types.is_decimal, ttypes.TTypeId.DECIMAL_TYPE),
    (pa.types.is_timestamp, ttypes.TTypeId.TIMESTAMP_TYPE),
    (pa.types.is_date, ttypes.TTypeId.DATE_TYPE),
    (pa.types.is_map, ttypes.TTypeId.MAP_TYPE),
    (pa.types.is_struct, ttypes.TTypeId.STRUCT_TYPE),
    (pa.types.is_list, ttypes.TTypeId.ARRAY_TYPE),
)


@dataclass
class Session:
    id: str
    opened_with: str
    tags: tags.Tags
    time_zone: str


def new_handle() -> ttypes.THandleIdentifier:
    return ttypes.THandleIdentifier(uuid.uuid4().bytes, uuid.uuid4().bytes)


def thrift_type(arrow: pa.DataType) -> ttypes.TTypeDesc:
    matches = (type_id for test, type_id in THRIFT_TYPES if test(arrow))
    entry = ttypes.TPrimitiveTypeEntry(next(matches, ttypes.TTypeId.STRING_TYPE))
    if pa.types.is_decimal(arrow):
        precision = ttypes.TTypeQualifierValue(i32Value=arrow.precision)
        scale = ttypes.TTypeQualifierValue(i32Value=arrow.scale)
        qualifiers = {"precision": precision, "scale": scale}
        entry.typeQualifiers = ttypes.TTypeQualifiers(qualifiers)
    return ttypes.TTypeDesc([ttypes.TTypeEntry(primitiveEntry=entry)])


def result_metadata(schema: pa.Schema) -> ttypes.TGetResultSetMetadataResp:
    columns = [
        ttypes.TColumnDesc(field.name, thrift_type(field.type), position)
        for position, field in enumerate(schema, start=1)
    ]
    return ttypes.TGetResultSetMetadataResp(
        status=OK,
        resultFormat=ttypes.TSparkRowSetType.ARROW_BASED_SET,
        lz4Compressed=False,
        arrowSchema=schema.serialize().to_pybytes(),
        schema=ttypes.TTableSchema(columns),
    )


def direct_results(table: pa.Table) -> ttypes.TSparkDirectResults:
    """Put the whole result in the first reply, so the client never polls or fetches."""
    batches = [
        ttypes.TSparkArrowBatch(batch.serialize().to_pybytes(), batch.num_rows)
        for batch in table.to_batches()
    ]
    rows = ttypes.TRowSet(startRowOffset=0, rows=[], arrowBatches=batches)
    finished = ttypes.TOperationState.FINISHED_STATE
    return ttypes.TSparkDirectResults(
        operationStatus=ttypes.TGetOperationStatusResp(OK, operationState=finished),
        resultSetMetadata=result_metadata(table.schema),
        resultSet=ttypes.TFetchResultsResp(OK, hasMoreRows=False, results=rows),
        closeOperation=ttypes.TCloseOperationResp(OK),
    )


class Warehouse:
    """The Thrift service. The protocol dictates the capitalised method names."""

    def __init__(self, spark: Spark, statements: Path) -> None:
        self.spark = spark
        self.statements = statements
        self.sessions: dict[bytes, Session] = {}
        self.lock = threading.Lock()

    def OpenSession(self, request: ttypes.TOpenSessionReq) -> ttypes.TOpenSessionResp:
        handle = new_handle()
        settings = {key.upper(): value for key, value in (request.configuration or {}).items()}
        raw, time_zone = settings.get("QUERY_TAGS") or "", settings.get("TIMEZONE", "UTC")
        session_id = str(uuid.UUID(bytes=handle.guid))
        self.sessions[handle.guid] = Session(
            session_id, raw, tags.from_session_config(raw), time_zone
        )
        return ttypes.TOpenSessionResp(
            status=OK,
            serverProtocolVersion=ttypes.TProtocolVersion.SPARK_CLI_SERVICE_PROTOCOL_V7,
            sessionHandle=ttypes.TSessionHandle(handle),
            canUseMultipleCatalogs=True,
            initialNamespace=request.initialNamespace,
        )

    def CloseSession(self, _request: object) -> ttypes.TCloseSessionResp:
        return ttypes.TCloseSessionResp(OK)

    def CloseOperation(self, _request: object) -> ttypes.TCloseOperationResp:
        return ttypes.TCloseOperationResp(OK)

    def ExecuteStatement(
        self, request: ttypes.TExecuteStatementReq
    ) -> ttypes.TExecuteStatementResp:
        session, handle = (
            self.sessions[request.sessionHandle.sessionId.guid],
            new_handle(),
        )
        entry = {
            "query_id": str(uuid.UUID(bytes=handle.guid)),
            "session": session.id,
            "sql": request.statement,
            "tags": session.tags,
            "opened_with": session.opened_with,
            "start": time.time(),
        }
        with self.lock:
            try:
                results = direct_results(self.execute(session, request.statement))
            except Exception as error:
                self.record(entry, str(error))
                failed = ttypes.TStatusCode.ERROR_STATUS
                status = ttypes.TStatus(failed, errorMessage=str(error))
                return ttypes.TExecuteStatementResp(status)
            self.record(entry, None)
        kind = ttypes.TOperationType.EXECUTE_STATEMENT
        operation = ttypes.TOperationHandle(handle, kind, hasResultSet=True)
        return ttypes.TExecuteStatementResp(OK, operation, directResults=results)

    def execute(self, session: Session, text: str) -> pa.Table:
        # The shims recognise a statement by its ends, where dbt puts its query comment.
        sql = TRAILING_COMMENT.sub("", LEADING_COMMENTS.sub("", text)).strip()
        if re.match(r"(?i)set\s+query_tags", sql):
            session.tags = tags.after_set(session.tags, sql)
            return text_table(["key", "value"], list(session.tags.items()))
        return self.spark.run(sql, text, session.time_zone)

    def record(self, entry: dict[str, Any], error: str | None) -> None:
        outcome = {"end": time.time(), "ok": error is None, "error": error}
        with self.statements.open("a") as file:
            file.write(json.dumps(entry | outcome) + "\n")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    processor: TCLIService.Processor

    def do_GET(self) -> None:
        # The adapter asks for /.well-known/databricks-config before it connects.
        self.reply(200 if self.path.startswith("/.well-known/") else 404, b"{}")

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not self.path.startswith("/sql/"):
            self.reply(400, b'{"message": "the emulator has no REST API"}')
            return
        out = TMemoryBuffer()
        self.processor.process(TBinaryProtocol(TMemoryBuffer(body)), TBinaryProtocol(out))
        self.reply(200, out.getvalue(), "application/x-thrift")

    def reply(self, code: int, body: bytes, kind: str = "application/json") -> None:
        self.send_response(code)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_args: object) -> None:
        pass


def self_signed(state: Path) -> ssl.SSLContext:
    """The adapter speaks only HTTPS, so make a certificate for it to trust."""
    key, certificate = state / "key.pem", state / "cert.pem"
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "7"]
    command += ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    command += ["-keyout", str(key), "-out", str(certificate)]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


def check_programs() -> None:
    if not shutil.which("openssl"):
        sys.exit("The Databricks emulator needs openssl. Install it: apt install openssl")
    home = os.environ.get("JAVA_HOME")
    java = shutil.which(Path(home, "bin", "java") if home else "java")
    version = subprocess.run([java, "-version"], capture_output=True).stderr if java else b""
    if not re.search(rb'version "17\b', version):
        sys.exit(
            "The Databricks emulator needs Java 17, in JAVA_HOME or else on PATH. "
            "Install it: apt install openjdk-17-jre-headless"
        )


def main() -> None:
    state = state_folder(__doc__)
    check_programs()

    warehouse = Warehouse(Spark(state), state / "statements.jsonl")
    Handler.processor = TCLIService.Processor(warehouse)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.socket = self_signed(state).wrap_socket(server.socket, server_side=True)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    announce(state, server.server_port)
    try:
        server.serve_forever()
    finally:
        warehouse.spark.session.stop()


if __name__ == "__main__":
    main()
