"""BigQuery emulator: local-bigquery's REST API, plus label rules and a job log."""

import json
import threading
import time
import unicodedata
from pathlib import Path

import shims
import uvicorn
from announce import listen, state_folder
from local_bigquery.app import app
from local_bigquery.errors import BigQueryError
from local_bigquery.jobs import runner
from local_bigquery.models import Job, JobConfiguration, JobStatistics

MAX_LABELS = 64
MAX_LABEL_LENGTH = 63

original_submit = runner.submit
original_done = runner._done


def is_letter(character: str) -> bool:
    """Lower case, or from a script that has no case."""
    return unicodedata.category(character) in ("Ll", "Lo")


def is_label_text(text: str) -> bool:
    allowed = (is_letter(c) or c.isnumeric() or c in "_-" for c in text)
    return len(text) <= MAX_LABEL_LENGTH and all(allowed)


def label_problem(labels: dict[str, str]) -> str | None:
    """Apply Google's rules for labels; the emulator accepts anything."""
    if len(labels) > MAX_LABELS:
        return f"A job can have at most {MAX_LABELS} labels, not {len(labels)}."
    for key, value in labels.items():
        if not (key and is_letter(key[0]) and is_label_text(key)):
            return f'Label key "{key}" is empty, too long or has invalid characters.'
        if not is_label_text(value or ""):
            return f'Label value "{value}" is too long or has invalid characters.'
    return None


class Recorder:
    """Wraps both ends of the emulator's job runner, which every route uses."""

    def __init__(self, statements: Path) -> None:
        self.statements = statements
        self.lock = threading.Lock()

    def submit(
        self,
        project: str,
        job_id: str,
        config: JobConfiguration,
        upload: str | None = None,
    ) -> Job:
        if problem := label_problem(config.labels or {}):
            self.record(job_id, config, start=time.time(), error=problem)
            raise BigQueryError("invalid", problem)
        return original_submit(project, job_id, config, upload)

    def done(self, job: Job, statistics: JobStatistics, error: BigQueryError | None = None) -> Job:
        # A script's children repeat its text and labels, and a dry run is not a job.
        if not statistics.parentJobId and not job.configuration.dryRun:
            self.record(
                job.jobReference.jobId,
                job.configuration,
                start=int(job.statistics.creationTime) / 1000,
                error=error.message if error else None,
                session=statistics.dump().get("sessionInfo", {}).get("sessionId"),
            )
        return original_done(job, statistics, error)

    def record(
        self,
        job_id: str,
        config: JobConfiguration,
        start: float,
        error: str | None,
        session: str | None = None,
    ) -> None:
        given = config.dump()
        entry = {
            "query_id": job_id,
            "session": session,
            "sql": config.query.query if config.query else None,
            "tags": config.labels or {},
            "job_type": next((kind for kind in runner.JOB_TYPES if kind in given), None),
            "start": start,
            "end": time.time(),
            "ok": error is None,
            "error": error,
        }
        with self.lock, self.statements.open("a") as file:
            file.write(json.dumps(entry) + "\n")


def main() -> None:
    state = state_folder(__doc__)

    shims.install(state)
    recorder = Recorder(state / "statements.jsonl")
    runner.submit, runner._done = recorder.submit, recorder.done
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listen(state)])


if __name__ == "__main__":
    main()
