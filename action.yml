name: dbt cost attribution
description: Checks a dbt project's cost tags, and says in the pull request what the change will cost.

inputs:
  state:
    description: The directory with production's manifest.json.
    required: true
  results:
    description: The run_results.json of this pull request's build. Without it, the code is priced as it was.
  max-increase:
    description: Fails the job if the change adds more than this amount a month, or cannot be measured.
  max-cost:
    description: Fails the job if one build of the change costs more than this amount.
  project-dir:
    description: The directory of dbt_project.yml.
    default: "."
  profiles-dir:
    description: The directory of profiles.yml.
  target:
    description: The dbt target that CI builds with.
  attribution-target:
    description: The dbt target that has the cost models, if it is another.
  env:
    description: The environment whose runs give the prices. The default is the one that costs most.
  vars:
    description: dbt's vars, as YAML.
  fail-on-error:
    description: Whether the job also fails when this action cannot do its work.
    default: "false"
  github-token:
    description: The token that writes the comment.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # An environment of its own leaves the job's dbt as it is.
    - id: install
      name: Install cost-attribution
      shell: bash
      continue-on-error: ${{ inputs.fail-on-error != 'true' }}
      run: |
        python3 -P -m venv "$RUNNER_TEMP/cost-attribution"
        "$RUNNER_TEMP/cost-attribution/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    # Inputs go through `env`, so the shell never reads them as code.
    - name: Check, plan and comment
      if: ${{ steps.install.outcome == 'success' }}
      shell: bash
      env:
        INPUT_STATE: ${{ inputs.state }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_MAX_INCREASE: ${{ inputs.max-increase }}
        INPUT_MAX_COST: ${{ inputs.max-cost }}
        INPUT_PROJECT_DIR: ${{ inputs.project-dir }}
        INPUT_PROFILES_DIR: ${{ inputs.profiles-dir }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_ATTRIBUTION_TARGET: ${{ inputs.attribution-target }}
        INPUT_ENV: ${{ inputs.env }}
        INPUT_VARS: ${{ inputs.vars }}
        INPUT_FAIL_ON_ERROR: ${{ inputs.fail-on-error }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
      run: |
        "$RUNNER_TEMP/cost-attribution/bin/python" -P -m cost_attribution.github.action
