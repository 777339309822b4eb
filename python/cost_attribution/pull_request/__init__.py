"""What an edit will cost: its build in CI, compared with builds in production."""
