from sqlglot import exp


class InvalidStatementError(Exception):
    pass


def require(condition: object, problem: str, node: exp.Expr | None = None) -> None:
    if not condition:
        place = f": {node.sql('snowflake', comments=False)[:300]}" if node else ""
        raise InvalidStatementError(problem + place)
