"""The GitHub Action, which action.yml at the root of the repository starts."""
