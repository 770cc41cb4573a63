name: Images

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  stack:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Make room for the compilers
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - name: Load the worker's AppArmor profile
        run: sudo apparmor_parser -r docker/apparmor
      - name: Build the images, start them, and run a class in the browser
        run: npm run test:stack
        env:
          HOTPATH_APPARMOR: hotpath-worker

  publish:
    if: github.ref_type == 'tag'
    needs: stack
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Make room for the compilers
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      # The variable REGISTRY is the host to publish to. GitHub's own needs no user or token besides.
      - name: Build and push
        env:
          REGISTRY: ${{ vars.REGISTRY }}
          REGISTRY_USER: ${{ vars.REGISTRY_USER || github.actor }}
          REGISTRY_TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
        run: |
          docker login "$REGISTRY" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_TOKEN"
          export HOTPATH_IMAGE="$REGISTRY/${GITHUB_REPOSITORY,,}" HOTPATH_TAG="$GITHUB_REF_NAME"
          docker compose --profile https build
          docker compose --profile https push
