"""A check's report as text, as JSON, or as annotations for GitHub Actions."""

import json
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from itertools import groupby
from pathlib import Path, PurePosixPath

from cost_attribution.findings import Finding, Report
from cost_attribution.wording import counted, printable, some_of

SHOWN_PER_CHECK = 10
SHOWN_FILES = 3
SHOWN_FOLDERS = 6


def as_text(report: Report) -> str:
    blocks = []
    for check, group in groupby(report.findings, lambda finding: finding.rule):
        findings = list(group)
        blocks += [text_block(finding) for finding in findings[:SHOWN_PER_CHECK]]
        if rest := len(findings[SHOWN_PER_CHECK:]):
            blocks.append(f"... and {rest:,} more of {check}. --format json lists them all.")
    return "\n\n".join([*blocks, summary(report)])


def text_block(finding: Finding) -> str:
    lines = [f"{finding.severity} {finding.rule}: {finding.message}"]
    lines += [f"  {line}" for line in [*whereabouts(finding), f"Fix: {finding.fix}"]]
    return "\n".join(map(printable, lines))


def whereabouts(finding: Finding) -> list[str]:
    if finding.setting or not finding.files:
        place = "In " + ", at ".join(filter(None, [finding.path, finding.setting]))
        return [place, nodes_line(list(finding.files))] if finding.files else [place]
    if len(finding.files) <= SHOWN_FILES:
        return [f"In {path}: {node_id}" for node_id, path in finding.files.items()]
    folders = Counter(top_folder(path) for path in finding.files.values())
    counts = [f"{folder} ({count:,})" for folder, count in folders.most_common()]
    return [f"In {some_of(counts, SHOWN_FOLDERS)}", nodes_line(list(finding.files))]


def top_folder(path: str) -> str:
    parts = PurePosixPath(path).parts
    return "/".join(parts[:-1][:2] or parts)


def nodes_line(node_ids: list[str]) -> str:
    return f"{counted(len(node_ids), 'node')}: {some_of(node_ids, 2)}"


def summary(report: Report) -> str:
    counts = [counted(report.count(name), name) for name in ("error", "warning")]
    text = (
        f"Checked {counted(report.node_count, 'node')} for {report.warehouse_title}, "
        f"on the target {report.target}: {' and '.join(counts)}."
    )
    if report.baselined:
        text += f" The baseline accepts {counted(report.baselined, 'other finding')}."
    if report.skipped_packages:
        text += (
            f"\nNot checked: the installed packages {some_of(report.skipped_packages, 6)}. "
            "To check one, list it in cost_attribution_policy.packages."
        )
    if not report.required:
        text += "\nNo tag is required yet. Set the var cost_attribution_policy: {required: [team]}."
    return text


def as_json(report: Report) -> str:
    findings = [asdict(finding) | {"node_ids": list(finding.files)} for finding in report.findings]
    return json.dumps(
        {
            "warehouse": report.warehouse,
            "target": report.target,
            "node_count": report.node_count,
            "skipped_packages": report.skipped_packages,
            "errors": report.count("error"),
            "warnings": report.count("warning"),
            "baselined": report.baselined,
            "findings": findings,
        },
        indent=2,
    )


def as_github(report: Report) -> str:
    # GitHub wants paths from the root of the repository, which may hold the project in a folder.
    root = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    lines = []
    for finding in report.findings:
        properties = {"title": finding.rule}
        if finding.path:
            path = Path(os.path.relpath(report.project_dir / finding.path, root))
            properties = {"file": path.as_posix()} | properties
        listed = ",".join(f"{name}={escaped(text, ':,')}" for name, text in properties.items())
        body = "\n".join([finding.message, *whereabouts(finding), f"Fix: {finding.fix}"])
        lines.append(f"::{finding.severity} {listed}::{escaped(body)}")
    return "\n".join([*lines, summary(report)])


def escaped(text: str, also: str = "") -> str:
    """Text that cannot end a workflow command, or begin another."""
    return text.translate({ord(c): f"%{ord(c):02X}" for c in "%\r\n" + also})


FORMATS: dict[str, Callable[[Report], str]] = {
    "text": as_text,
    "json": as_json,
    "github": as_github,
}
