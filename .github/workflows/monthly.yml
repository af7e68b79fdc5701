# New releases of the dependencies can break an unchanged course.
# GitHub turns off a scheduled workflow after 60 days without activity, so this one stands apart from the checks on a push.
name: Monthly

on:
  schedule:
    - cron: "17 5 1 * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml
